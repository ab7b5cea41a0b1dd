"""Ways in which someone might renew a limit, or leave chips stuck."""

import pytest

from engine.cards import Move
from engine.errors import NoMoveNow
from referee.admin import privacy
from referee.contests import challenges, moves, rematches, tournaments
from referee.contests.tournaments import TournamentTerms
from referee.core.context import DAY_SECONDS
from referee.core.refusals.admin import NothingToMove
from referee.core.refusals.play import (
    ChallengesOff,
    HouseHasNoOpponent,
    Repeated,
    TooManyChallenges,
)
from referee.economy import breaks, wallets
from referee.players import preferences
from tests.support import decks
from tests.support.casino import ADMIN, ANN, BO
from tests.support.decks import FIRST_WINS


async def win_the_whole_allowance(casino):
    await casino.deal(FIRST_WINS, "basic", "1000")
    await casino.move(ANN, "stand")


async def use_up_unanswered_challenges(casino):
    for _ in range(challenges.MOST_UNANSWERED):
        await casino.act(ANN, challenges.decline, await casino.challenge(ANN, BO, None))


async def test_erasure_renews_no_chips_daily_allowance_or_break(casino):
    await casino.act(ANN, wallets.claim_daily)
    await win_the_whole_allowance(casino)
    await casino.act(ANN, privacy.take_break, 3600)

    await casino.act(ANN, privacy.erase)

    assert await casino.act(ANN, wallets.balance) == (0, 0, False, 0, False)
    assert casino.referee.read(breaks.break_until, ANN) == casino.now + 3600


async def test_erasure_does_not_renew_the_limit_on_unanswered_challenges(casino):
    await use_up_unanswered_challenges(casino)

    await casino.act(ANN, privacy.erase)

    with pytest.raises(TooManyChallenges):
        await casino.challenge(ANN, BO, None)


async def test_a_clock_set_back_over_midnight_renews_no_allowance(casino):
    await win_the_whole_allowance(casino)
    casino.now += DAY_SECONDS
    await win_the_whole_allowance(casino)

    casino.now -= DAY_SECONDS

    assert (await casino.act(ANN, wallets.balance)).allowance_left == 0


async def test_offers_to_play_again_that_are_turned_down_are_limited(casino):
    match_id = await casino.stand_off(FIRST_WINS)

    async def pester():
        for _ in range(challenges.MOST_UNANSWERED + 1):
            offer = await casino.act(ANN, rematches.play_again, match_id)
            await casino.act(BO, challenges.decline, offer.id)

    with pytest.raises(TooManyChallenges):
        await pester()


async def test_an_old_result_is_no_way_to_challenge_someone_who_turned_challenges_off(casino):
    match_id = await casino.stand_off(FIRST_WINS)
    await casino.act(BO, preferences.set_preferences, challenges=False)
    casino.now += 30 * DAY_SECONDS

    with pytest.raises(ChallengesOff):
        await casino.act(ANN, rematches.play_again, match_id)


async def test_a_move_that_was_refused_draws_no_card_when_its_event_comes_again(casino):
    await casino.deal(decks.classic("K♠ 9♠", "K♥ Q♥", "K♦ 8♠", "5♣"), rules="classic")
    too_early = casino.actor(BO)
    with pytest.raises(NoMoveNow):
        await casino.referee.act(moves.command, too_early, Move.HIT)
    await casino.move(ANN, "stand")

    with pytest.raises(Repeated):
        await casino.referee.act(moves.command, too_early, Move.HIT)


async def test_a_tournament_cannot_be_sponsored_with_nothing(casino):
    with pytest.raises(NothingToMove):
        await casino.act(ADMIN, tournaments.open_lobby, TournamentTerms(prize="0", sponsored=True))


@pytest.mark.parametrize(("opponent", "pool"), [(None, True), ("basic", False)])
async def test_the_house_game_takes_no_pool_and_no_opponent(casino, opponent, pool):
    with pytest.raises(HouseHasNoOpponent):
        await casino.challenge(ANN, opponent, rules="house", pool=pool)
