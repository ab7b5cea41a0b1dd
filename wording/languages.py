"""The languages that Upcard speaks."""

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

    >>> [language_of(locale) for locale in ("en-GB", "es-ES", "es-419", "pt-BR", "ja")]
    ['en', 'es', 'es', 'pt_BR', 'en']
    """
    code = locale.replace("-", "_")
    return next((one for one in (code, code.partition("_")[0]) if one in LANGUAGES), "en")
