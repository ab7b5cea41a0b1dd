"""Someone who deletes their data, and comes back, gains nothing by it."""

import pytest

from referee.admin import privacy
from referee.contests import tables, tournaments
from referee.core.context import DAY_SECONDS
from referee.core.refusals.play import DeletedToday, EnteredBefore, OpponentCantPay
from referee.economy import wallets
from referee.players import boards
from tests.support.casino import ANN, BO, CY
from tests.support.contests import lobby, tournament
from tests.support.decks import FIRST_WINS


async def test_there_is_no_play_for_chips_until_the_next_day(casino):
    with_prize = await lobby(casino, "arena", [], buy_in=None, prize="100", starts_in=60)
    await casino.balances(BO)
    await casino.act(BO, privacy.erase)
    await casino.act(BO, wallets.claim_daily)
    for action, subject in ((tables.open_table, "100"), (tournaments.join, with_prize)):
        with pytest.raises(DeletedToday):
            await casino.act(BO, action, subject)
    with pytest.raises(OpponentCantPay):
        await casino.challenge(ANN, BO)
    await casino.wait(DAY_SECONDS / 2)
    await casino.stand_off(FIRST_WINS)


async def test_a_friend_who_deletes_their_data_is_no_new_opponent_on_the_board(casino):
    for _ in range(2):
        for _ in range(5):
            await casino.stand_off(FIRST_WINS, stake=None)
        await casino.act(BO, privacy.erase)
    assert casino.read(ANN, boards.own_line, "wins").score == 5


async def test_nobody_enters_one_tournament_twice(casino):
    casino.stacker.waiting.append(FIRST_WINS)
    contest_id = await tournament(casino, "arena", [ANN, BO, CY], buy_in=None)
    (idle,) = (user for user in (ANN, BO, CY) if not casino.hand(user, contest_id).turn)
    await casino.act(idle, privacy.erase)
    with pytest.raises(EnteredBefore):
        await casino.act(idle, tournaments.join, contest_id)
