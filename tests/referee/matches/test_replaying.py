"""A match that can't be replayed holds up nothing, and can still be voided."""

import pytest

from referee.admin import audit, moderation
from referee.contests import records
from tests.support.casino import ADMIN, ANN, BO, CY, DI
from tests.support.decks import FIRST_WINS, TIED

DAMAGE = ["UPDATE seats SET moves = 'insure'", "UPDATE matches SET version = 99"]


@pytest.mark.logs_errors
@pytest.mark.parametrize("best_of", [1, 3])
@pytest.mark.parametrize("damage", DAMAGE)
async def test_voiding_needs_no_replay_and_other_clocks_run_on(casino, damage, best_of):
    broken = await casino.deal(TIED, best_of=best_of)
    await casino.wait(0)
    await casino.referee.run(lambda ctx: ctx.db.execute(damage).rowcount)
    await casino.deal(FIRST_WINS, DI, user=CY)

    await casino.wait(60)
    await casino.act(ADMIN, moderation.void, broken)

    assert casino.table(broken).cancellation == "void"
    assert await casino.balances(ANN, BO, CY, DI) == [1000, 1000, 1100, 900]
    await casino.stand_off(TIED)


@pytest.mark.parametrize(
    ("damage", "repair", "finding"),
    [
        ("seats SET moves = 'insure'", "seats SET moves = 'stand'", "moves that its cards do not"),
        ("seats SET moves = ''", "seats SET moves = 'stand'", "do not finish it"),
        ("seats SET net = -net", "seats SET net = -net", "paid seat 0 -100"),
        ("matches SET outcome = 'bust'", "matches SET outcome = 'higher_total'", "stored as bust"),
    ],
)
async def test_the_audit_names_a_result_that_does_not_replay(casino, damage, repair, finding):
    await casino.stand_off(FIRST_WINS)
    await casino.referee.run(lambda ctx: ctx.db.execute(f"UPDATE {damage}").rowcount)
    assert finding in casino.referee.read(audit.check_results, 0, 9)[0]
    await casino.referee.run(lambda ctx: ctx.db.execute(f"UPDATE {repair}").rowcount)


async def test_a_players_own_check_names_a_wrong_payout(casino):
    match_id = await casino.stand_off(FIRST_WINS)

    def swap_payouts(ctx):
        ctx.db.execute("UPDATE seats SET net = -net")

    await casino.referee.run(swap_payouts)
    assert "Hand 1's net" in casino.read(ANN, records.proof, match_id).problem
    await casino.referee.run(swap_payouts)
