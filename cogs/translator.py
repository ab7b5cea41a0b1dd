"""The commands' descriptions and choices, in each language."""

from functools import cache

from discord import Locale, app_commands
from discord.app_commands import TranslationContextLocation as Location

from wording.languages import LANGUAGES, language_of
from wording.words import read_catalogue

_NAMES = (Location.command_name, Location.group_name, Location.parameter_name)


def is_translated(text: str, context: app_commands.TranslationContextTypes) -> bool:
    """Say whether a text is for the catalogues. What people type after a slash is not."""
    if context.location in _NAMES:
        return isinstance(context.data, app_commands.ContextMenu)
    return not text.isdecimal() and text not in LANGUAGES.values()


class CommandTranslator(app_commands.Translator):
    """Looks each text up by its English, so a command needs no mark to be translated."""

    def __init__(self) -> None:
        read = cache(read_catalogue)
        self._catalogues = {locale: read(language_of(locale.value)) for locale in Locale}

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        text = string.message
        if not is_translated(text, context):
            return None
        translation = self._catalogues[locale].gettext(text)
        return None if translation == text else translation
