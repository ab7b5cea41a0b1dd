"""The longest screens fit in a message in every language, with nothing cut off."""

from dataclasses import replace

import pytest

from cogs.render.admin import log as log_page
from cogs.render.admin.members import member_screen
from cogs.render.admin.settings import overview_screen, page_screen
from cogs.render.chart import chart_screen
from cogs.render.contest import public_screen
from cogs.render.guide import fair_screen, rules_screen
from cogs.render.history import movements_screen
from cogs.render.screen import LONGEST_MESSAGE
from cogs.render.words import WordsFactory
from engine.amounts import LARGEST_AMOUNT
from engine.cards import DECK
from engine.games import GAMES
from referee.admin import moderation, undo
from referee.contests import tables, tournaments
from referee.core.views import Currency, Topic
from referee.players import stats
from referee.servers import configuration, log
from referee.servers import settings as limits
from tests.support.casino import ADMIN, ANN, CHANNEL
from wording.languages import LANGUAGES
from wording.settings import PAGES

AWKWARD = "@" * 32  # Each of which takes three characters once escaped.


def too_long(draw):
    words_factory = WordsFactory()
    lengths = {
        language: len(draw(words_factory.words(language, Currency(), False)).text)
        for language in LANGUAGES
    }
    return {language: length for language, length in lengths.items() if length > LONGEST_MESSAGE}


def act(casino, user, action, *args, **kwargs):
    return casino.referee.act(action, casino.actor(user)._replace(name=AWKWARD), *args, **kwargs)


def public(casino, contest_id):
    view = casino.table(contest_id)
    return lambda words: public_screen(words, view, Topic.TABLE, casino.now)


async def test_a_full_table_with_the_longest_hands(casino):
    await casino.act(ADMIN, configuration.change, starting_chips=10**6)
    casino.stacker.waiting.append(("2S",) * 6 * len(DECK))
    users = range(ANN + 10, ANN + 17)
    for user in users:
        table = await act(casino, user, tables.open_table, "10000")
    await casino.wait(casino.timings.table_betting)
    for move in ("split", *["hit"] * 18):
        await casino.wait(1)
        for user in users:
            await casino.move(user, move)
            assert too_long(public(casino, table.id)) == {}
    assert len(casino.table(table.id).match.result.hands) == 14


@pytest.mark.parametrize("format_", ["arena", "knockout"])
async def test_a_crowded_tournament(casino, format_):
    asked = tournaments.TournamentTerms(format_, "1000")
    lobby = await act(casino, ANN, tournaments.open_lobby, asked)
    for user in range(ANN + 10, ANN + 50):
        await act(casino, user, tournaments.join, lobby.id)
    assert too_long(public(casino, lobby.id)) == {}
    await act(casino, ANN, tournaments.start_now, lobby.id)
    assert too_long(public(casino, lobby.id)) == {}


async def test_the_log_and_a_wallet_with_the_longest_names_and_reasons(casino):
    reason = "@" * log.LONGEST_REASON
    for _ in range(11):
        await act(casino, ADMIN, moderation.adjust, ANN, AWKWARD, "1b", reason, take=False)
    entries = casino.read(ADMIN, log.entries, None, 11, 0)
    member = casino.read(ADMIN, undo.member, ANN, 11, 0)
    movements = casino.read(ANN, stats.movements, 11, 0)
    assert too_long(lambda words: log_page.log_screen(words, entries, 0, 0)) == {}
    assert too_long(lambda words: member_screen(words, member, 0)) == {}
    assert too_long(lambda words: movements_screen(words, 0, movements)) == {}


def test_the_settings_when_all_are_at_their_longest():
    settings = replace(
        limits.DEFAULTS,
        **{name: min(most, LARGEST_AMOUNT) for name, (_, most) in limits.NUMBERS.items()},
        **dict.fromkeys((*limits.CHANNEL_SETTINGS, *limits.ROLE_SETTINGS), 10 * CHANNEL),
        channels=(10 * CHANNEL,) * limits.MOST_CHANNELS,
        games_off=tuple(GAMES),
        paused=True,
        language="pt_BR",
        currency_name="@" * configuration.LONGEST_CURRENCY_NAME,
        currency_singular="@" * configuration.LONGEST_CURRENCY_NAME,
        currency_emoji=f"<a:{'x' * 32}:{10 * CHANNEL}>",
        season_period="month",
    )
    assert too_long(lambda words: overview_screen(words, settings)) == {}
    for page in PAGES:
        assert too_long(lambda words, page=page: page_screen(words, page, settings)) == {}


@pytest.mark.parametrize("game", GAMES)
def test_the_guides(game):
    assert too_long(lambda words: rules_screen(words, game, limits.DEFAULTS)) == {}
    assert too_long(lambda words: fair_screen(words, "f" * 64)) == {}
    for page in range(6):
        assert too_long(lambda words, page=page: chart_screen(words, game, page)) == {}
