"""A database that is really full, and callers that do not wait for their answer."""

import asyncio

import pytest

from engine.cards import Move
from engine.errors import StorageFailed
from referee.contests import moves
from referee.core.refusals.chips import DailyIsWaiting
from referee.economy import wallets
from tests.ledger.faulty import everything, writer_of
from tests.support.casino import ANN, BO, CY, DI
from tests.support.decks import FIRST_WINS


async def leave_room(casino, pages):
    writer = await writer_of(casino)
    (size,) = writer.execute("PRAGMA page_count").fetchone()
    writer.execute(f"PRAGMA max_page_count = {size + pages}")


@pytest.mark.parametrize("at_once", [1, 7])
async def test_a_full_database_loses_nothing_and_play_goes_on_once_there_is_room(casino, at_once):
    await casino.deal(FIRST_WINS)
    await casino.move(ANN, "stand")
    await leave_room(casino, 0)
    answers = []
    while not any(isinstance(answer, Exception) for answer in answers):
        gifts = [casino.act(CY, wallets.give, DI, "Di", "1") for _ in range(at_once)]
        answers += await asyncio.gather(*gifts, return_exceptions=True)

    for failure in (answer for answer in answers if answer != 1):
        assert isinstance(failure, StorageFailed)
        assert str(failure) == (
            f"The database {casino.path} can't grow: the disk is full. "
            "Free some space; nothing was lost."
        )
    before = everything(casino)
    with pytest.raises(StorageFailed, match="the disk is full"):
        await casino.act(BO, moves.command, Move.STAND)
    assert everything(casino) == before

    await leave_room(casino, 1000)
    await casino.move(BO, "stand")
    await casino.restart()
    given = answers.count(1)
    assert await casino.balances(ANN, BO, CY, DI) == [1100, 900, 1000 - given, 1000 + given]


@pytest.mark.parametrize("turns_of_the_loop", [1, 2, 3])
async def test_a_cancelled_caller_still_gets_its_action_committed_whole(casino, turns_of_the_loop):
    await casino.deal(FIRST_WINS)
    await casino.move(ANN, "stand")
    announced = []
    casino.referee.listeners.append(lambda effects: announced.append(effects.ended_a_contest))

    caller = asyncio.create_task(casino.move(BO, "stand"))
    for _ in range(turns_of_the_loop):
        await asyncio.sleep(0)
    caller.cancel()
    with pytest.raises(asyncio.CancelledError):
        await caller

    assert await casino.balances(ANN, BO) == [1100, 900]
    assert announced.count(True) == 1


async def test_closing_waits_for_actions_that_nobody_awaits(casino):
    for _ in range(200):
        casino.act(ANN, wallets.give, BO, "Bo", "1").cancel()

    await casino.restart()

    assert await casino.balances(ANN, BO) == [800, 1200]


async def test_a_refusal_undoes_its_own_writes_and_no_others_in_the_batch(casino):
    first, refused, last = await asyncio.gather(
        casino.act(ANN, wallets.give, BO, "Bo", "1"),
        casino.act(CY, wallets.give, BO, "Bo", "5000"),  # Opens Cy's wallet, then is refused.
        casino.act(ANN, wallets.give, BO, "Bo", "2"),
        return_exceptions=True,
    )

    assert (first, type(refused), last) == (1, DailyIsWaiting, 2)
    assert len(everything(casino)["players"]) == 2
    assert await casino.balances(ANN, BO) == [997, 1003]
