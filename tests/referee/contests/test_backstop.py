"""What the backstop's moves count towards."""

from referee.players import stats
from tests.support.casino import ANN, BO
from tests.support.contests import verified_record
from tests.support.decks import FIRST_WINS, SECOND_WINS, house

BACKSTOP = 660


async def test_a_series_is_not_forfeited_by_hands_that_were_never_shown(casino):
    casino.shows_hands = False
    contest_id = await casino.deal(FIRST_WINS, best_of=3)
    casino.stacker.waiting.extend([SECOND_WINS, FIRST_WINS])
    for _ in range(3):
        assert not casino.table(contest_id).is_over
        await casino.wait(BACKSTOP)
        await casino.wait(3)
    assert await casino.balances(ANN, BO) == [1100, 900]
    seats = verified_record(casino, contest_id)["matches"][0]["seats"]
    assert [seat["finished_by"] for seat in seats] == ["backstop"] * 2


async def test_only_a_players_own_moves_are_rated(casino):
    await casino.deal(house("5♠ 6♠", "6♦ 7♦", "9♥ 9♦"), rules="house")
    await casino.wait(0)
    casino.shows_hands = False
    await casino.restart()
    await casino.wait(BACKSTOP + 1)
    assert casino.read(ANN, stats.profile, ANN).skill == {}

    casino.shows_hands = True
    await casino.deal(house("5♠ 6♠", "6♦ 7♦", "2♥ 9♦"), rules="house")
    await casino.wait(0)
    casino.shows_hands = False
    await casino.move(ANN, "hit")
    await casino.wait(BACKSTOP + 1)
    (rated,) = casino.read(ANN, stats.profile, ANN).skill.values()
    assert round(rated.rating.mean, 3) == 0.341  # Hitting 11 against a 6, in place of doubling.
