"""What is translated outside the sentences themselves."""

from gettext import NullTranslations

from cogs import translator
from cogs.render.words import WordsFactory
from referee.admin.privacy import ERASED_NAME
from referee.core.views import Currency


async def test_a_changed_translation_registers_the_commands_again(server, monkeypatch):
    def registrations():
        calls = server.env.http_requests
        return sum(call.method == "PUT" and call.path.endswith("/commands") for call in calls)

    await server.crash_and_restart(translated=True)
    before = registrations()
    await server.crash_and_restart(translated=True)
    assert registrations() == before

    class Corrected(NullTranslations):
        def gettext(self, message):
            return "Los geht's" if message == "Start here" else super().gettext(message)

    def read_catalogue(language, read=translator.read_catalogue):
        catalogue = Corrected() if language == "de" else NullTranslations()
        catalogue.add_fallback(read(language))
        return catalogue

    monkeypatch.setattr(translator, "read_catalogue", read_catalogue)
    await server.crash_and_restart(translated=True)
    assert registrations() == before + 1


def test_an_erased_player_is_named_in_the_reader_s_language():
    words = WordsFactory().words("fr", Currency(), False)
    assert words.person(None, ERASED_NAME) == "Profil supprimé"
