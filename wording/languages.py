"""The languages that Upcard speaks."""

from engine.numerals import SEPARATORS

LANGUAGES = {
    "en": "English",
    "es": "Español",
    "pt_BR": "Português do Brasil",
    "fr": "Français",
    "de": "Deutsch",
}
"""Each one's own name for itself, by its catalogue's code."""


def language_of(locale: str) -> str:
    """Return the language to use for one of Discord's locales.

    A region that writes numbers in its own way keeps its code, and has its language's words.

    >>> [language_of(locale) for locale in ("en-GB", "es-ES", "es-419", "pt-BR", "ja")]
    ['en', 'es', 'es_419', 'pt_BR', 'en']
    """
    code = locale.replace("-", "_")
    return next(
        (one for one in (code, code.partition("_")[0]) if one in SEPARATORS or one in LANGUAGES),
        "en",
    )
