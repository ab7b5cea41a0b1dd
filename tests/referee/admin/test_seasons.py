"""A season's end: on time, once, and with an honest podium."""

import pytest

from referee.admin import jobs, seasons
from referee.contests import tables, tournaments
from referee.contests.tournaments import TournamentTerms
from referee.core.context import DAY_SECONDS
from referee.core.refusals.chips import SeasonUnderWay
from referee.economy import wallets
from referee.players import boards
from referee.runtime import outbox
from referee.servers import announcements, configuration, winner_roles
from tests.support import decks
from tests.support.casino import ADMIN, ANN, BO, CHANNEL, CY, DI, SERVER
from tests.support.contests import block, table, verified_record
from tests.support.decks import FIRST_WINS, TIED

ROLE = 77


async def shortly_before_the_end(casino):
    await casino.act(ADMIN, seasons.schedule, seasons.Period.MONTH, CHANNEL)
    await casino.wait(casino.referee.read(seasons.ends_at, SERVER) - casino.now - 20)


async def end_now(casino):
    await casino.act(ADMIN, jobs.confirm, await casino.act(ADMIN, jobs.propose, "season", CHANNEL))
    await casino.background.run_jobs()


async def announced(casino):
    await casino.background.run_jobs()
    ended = []
    while waiting := casino.referee.read(announcements.next_in, CHANNEL):
        ended.append(waiting.subject_id)
        await casino.referee.run(outbox.delivered, waiting.id)
    return ended


def holders(casino):
    return {
        one.user_id for one in casino.referee.read(winner_roles.holders, SERVER, ROLE) if one.keeps
    }


async def test_no_lobby_puts_off_a_season_and_friendlies_neither_wait_nor_delay(casino):
    await shortly_before_the_end(casino)
    await casino.stand_off(FIRST_WINS)
    paid = await casino.act(
        CY, tournaments.open_lobby, TournamentTerms(buy_in="10", starts_in=1440)
    )
    free = await casino.act(DI, tournaments.open_lobby, TournamentTerms(starts_in=1440))
    friendly = await casino.deal(TIED, stake=None)
    await casino.wait(20)
    assert await announced(casino) == [1]
    phases = [casino.table(number).phase for number in (paid.id, free.id, friendly)]
    assert phases == ["cancelled", "offered", "playing"]
    assert casino.read(ANN, boards.leaderboard, "chips", 1, 0, 1)[0].score == 1100
    assert casino.referee.read(seasons.ends_at, SERVER) > casino.now + 27 * DAY_SECONDS


@pytest.mark.parametrize(("deck", "nets"), [(FIRST_WINS, [100, -100]), (TIED, [0, 0])])
async def test_a_series_ends_with_the_hand_in_play_and_meanwhile_only_friendlies_start(
    casino, deck, nets
):
    contest_id = await casino.deal(deck, best_of=7)
    await end_now(casino)
    with pytest.raises(SeasonUnderWay):
        await casino.challenge(CY, DI)
    await casino.deal(TIED, DI, None, user=CY)
    for user in (ANN, BO):
        await casino.move(user, "stand")
    assert [one["net"] for one in verified_record(casino, contest_id)["entrants"]] == nets
    assert await announced(casino) == [1]


async def test_a_table_plays_out_its_round_with_every_move_and_returns_the_next_bets(casino):
    casino.stacker.waiting.append(decks.shoe("K♦ 8♦", "5♠ 6♠ K♠"))
    contest_id = await table(casino, {ANN: "100"})
    await casino.act(BO, tables.bet, contest_id)
    await end_now(casino)
    await casino.move(ANN, "double")
    # Not their balances, which the season's end may already have reset.
    assert [one["net"] for one in verified_record(casino, contest_id)["entrants"]] == [200, 0]


async def test_a_season_ends_once_and_one_in_which_no_chips_moved_is_not_kept(casino):
    await shortly_before_the_end(casino)
    await casino.stand_off(FIRST_WINS)
    await end_now(casino)
    await casino.balances(CY)
    await casino.wait(20)
    assert await announced(casino) == [1]
    await casino.act(CY, wallets.claim_daily)
    await end_now(casino)
    assert await announced(casino) == [2]


async def test_a_blocked_leader_takes_no_place_and_those_who_tie_share_the_role(casino):
    await casino.act(ADMIN, configuration.set_role, "champion_role", ROLE)
    await casino.stand_off(FIRST_WINS, stake="900")
    for user in (CY, DI):
        await casino.act(user, wallets.claim_daily)
    await block(casino, ANN)
    await end_now(casino)
    outcome = await casino.referee.run(seasons.award_champion, SERVER, 1)
    assert [(line.place, line.user_id) for line in outcome.podium] == [(1, CY), (1, DI)]
    assert holders(casino) == {CY, DI}
    await block(casino, CY)
    assert holders(casino) == {DI}


async def test_a_season_of_friendlies_goes_on_with_its_wins(casino):
    await casino.stand_off(FIRST_WINS, stake=None)
    await end_now(casino)
    assert await announced(casino) == []
    assert casino.read(ANN, boards.own_line, "wins").score == 1
