"""The languages that Upcard speaks."""

LANGUAGES = {"en": "English"}
"""Each one's own name for itself, by its catalogue's code."""


def language_of(locale: str) -> str:
    """Return the language to use for one of Discord's locales.

    >>> language_of("en-GB"), language_of("xx")
    ('en', 'en')
    """
    code = locale.replace("-", "_")
    return next((one for one in (code, code.partition("_")[0]) if one in LANGUAGES), "en")
