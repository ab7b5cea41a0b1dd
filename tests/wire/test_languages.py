"""People with different languages, on the loopback Discord."""

import re

import pytest
import pytest_asyncio

from tests.wire.reading import control, decision_of
from tests.wire.stage import PATIENCE, SLOW_CLOCKS, staged, until
from wording.words import read_catalogue

pytestmark = pytest.mark.asyncio(loop_scope="module")

LOCALES = {"es-ES", "es-419", "pt-BR", "fr", "de"}


@pytest_asyncio.fixture(loop_scope="module", scope="module")
async def stage(tmp_path_factory):
    """Every card is a two, and the loopback refuses commands that are too long in any language."""
    folder, timings = tmp_path_factory.mktemp("languages"), SLOW_CLOCKS | {"double_click": 0}
    async with staged(folder, timings, script="tests/wire/stacked_bot.py") as stage:
        await stage.open()
        yield stage
        stage.check_conduct()


def spanish_channel(stage):
    return stage.discord.add_channel(stage.discord.add_guild(locale="es-ES"))


def labels(message):
    return [button.label for button in message.buttons]


def has_sentence(text, language, template, **values):
    """Say whether a text has a template's translation, with these values written out."""
    translated = read_catalogue(language).gettext(template)
    assert translated != template, f"{language} has no translation"
    return re.sub(r"\{(\w+)[^}]*\}", lambda found: values[found[1]], translated) in text


async def type_move(stage, user, word):
    """Wait until the hand counts as seen, since a typed move answers only one that does."""
    match, seat, _ = decision_of(await stage.hand(user, stage.lobby))
    seen = "SELECT 1 FROM seats WHERE match_id = ? AND number = ? AND shown_at IS NOT NULL"
    await until(lambda: stage.query(seen, match, seat))
    return await stage.discord.shown(stage.discord.type_dm(user, word), seconds=PATIENCE)


async def test_a_german_and_a_french_player_duel_in_a_spanish_server(stage):
    discord, channel = stage.discord, spanish_channel(stage)
    jan, zoe = discord.add_user("Jan", locale="de"), discord.add_user("Zoé", locale="fr")
    await stage.configure(channel, daily_chips=900)
    assert "900 Chips" in (await stage.slash(jan, channel, "daily")).text
    assert "1\N{NARROW NO-BREAK SPACE}900" in (await stage.slash(zoe, channel, "daily")).text
    assert "ambigu" in (await stage.slash(zoe, channel, "challenge", stake="1.500")).text

    _, table = await stage.deal(channel, jan, zoe, opponent=zoe, stake="1.500")
    assert table.shown_at(lambda shown: "**1.500 fichas**" in shown.text.partition("\n")[0])
    german, french = await stage.hand(jan, channel), await stage.hand(zoe, channel)
    assert (labels(german), labels(french)) == (["Karte", "Halten"], ["Tirer", "Rester"])
    assert "„Karte“ oder „Halten“ schreiben" in german.text
    assert "écrire tirer ou rester" in french.text

    assert "Schreib „Karte“ oder „Halten“" in (await type_move(stage, jan, "h")).text
    drawn = await type_move(stage, jan, "KARTE")
    assert decision_of(drawn).step == 1
    own_hand = "Your hand against {rival:who}: {total}."
    assert has_sentence(drawn.text, "de", own_hand, rival="Zoé", total="**6**")
    await type_move(stage, zoe, "Rester !")
    await type_move(stage, jan, "halten")

    result = await stage.result(channel)
    assert "Jan le gana a Zoé, 6 a 4." in result.text
    assert "Otra partida" in labels(result)
    won = await discord.wait_for(discord.dm(jan), "**+1.500**", seconds=PATIENCE)
    assert has_sentence(won.text, "de", "You win, {own} to {other}.", own="6", other="4")
    assert "3.400 Chips" in won.text
    loss = "**−1\N{NARROW NO-BREAK SPACE}500**"
    lost = await discord.wait_for(discord.dm(zoe), loss, seconds=PATIENCE)
    assert has_sentence(lost.text, "fr", "You lose, {own} to {other}.", own="4", other="6")
    assert "400 jetons" in lost.text

    form = await discord.click(jan, result, control(result, "ask_again"))
    assert form.data["title"] == "Wähle einen Einsatz"
    assert "1,5k" in form.data["components"][0]["component"]["placeholder"]


async def test_an_admin_s_language_is_logged_and_reaches_a_live_match(stage):
    channel, user = spanish_channel(stage), stage.person()
    _, table = await stage.deal(channel, user, command="blackjack")
    await until(lambda: "Plantarse" in labels(table))
    chosen = await stage.slash(stage.admin, channel, "admin language", language="pt_BR")
    assert "Language: **Português do Brasil**" in chosen.text
    await stage.press(user, table, "hit")
    await until(lambda: "Parar" in labels(table))

    await stage.slash(stage.admin, channel, "admin language", language="discord")
    await stage.press(user, table, "hit")
    await until(lambda: "Plantarse" in labels(table))
    log = await stage.slash(stage.admin, channel, "admin log")
    logged = re.findall(r"Language: \*\*(.*)\*\*", log.text)
    assert logged == ["As the server is set in Discord", "Português do Brasil"]


async def test_the_last_language_is_kept_but_not_of_someone_who_is_erased(stage):
    channel, user = spanish_channel(stage), stage.person()

    async def stored_after_using(locale):
        stage.discord.set_locale(user, locale)
        await stage.slash(user, channel, "balance")
        return stage.query("SELECT language FROM users WHERE id = ?", user)

    await stage.slash(user, channel, "fair")
    assert await stored_after_using("es-419") == [("es_419",)]
    assert await stored_after_using("ja") == [("en",)]
    page = await stage.slash(user, channel, "privacy")
    await stage.press(user, page, "ask_erase")
    stage.discord.set_locale(user, "de")
    await stage.press(user, page, "erase")
    await until(lambda: "gelöscht" in page.text)
    assert stage.query("SELECT language FROM users WHERE id = ?", user) == []


async def test_descriptions_and_choices_are_translated_and_names_are_not(stage):
    def parts(part):
        yield part
        for option in part.get("options") or ():
            yield from parts(option)

    for command in stage.discord.commands.values():
        for part in parts(command):
            assert part["description_localizations"].keys() == LOCALES
            assert not part.get("name_localizations")
    [game] = stage.discord.commands["rules"]["options"]
    assert game["choices"][1]["name_localizations"]["es-419"] == "clásico"
    assert stage.discord.user_menus["Challenge"]["name_localizations"]["fr"] == "Défier"
