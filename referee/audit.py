"""Checking that the ledger agrees with every wallet, escrow and result."""

from collections.abc import Iterator
from typing import NamedTuple

from data import audit, matches
from engine.errors import IllegalMove
from engine.games.base import Outcome, chips
from referee.context import Context
from referee.match import load

MOST_OF_A_KIND = 20


class Audit(NamedTuple):
    """What was checked, and what is wrong."""

    wallets: int
    matches: int
    transfers: int
    problems: list[str]


def check_ledger(ctx: Context) -> Audit:
    return Audit(*audit.sizes(ctx.db), audit.disagreements(ctx.db, None, MOST_OF_A_KIND))


def check_results(ctx: Context, after: int, limit: int) -> tuple[list[int], list[str]]:
    """Replay the next finished matches. Return their ids, and where they differ from the books."""
    match_ids = matches.finished_after(ctx.db, after, limit)
    return match_ids, [problem for match_id in match_ids for problem in _replay(ctx, match_id)]


def _replay(ctx: Context, match_id: int) -> Iterator[str]:
    try:
        match = load(ctx, match_id)
    except (IllegalMove, ValueError, IndexError):
        yield f"match {match_id} has moves that its cards do not allow"
        return
    if not match.round.over:
        yield f"match {match_id} has a result, but its moves do not finish it"
        return
    result = match.game.result(match.round)
    if result.outcome != match.row.ending:
        yield f"match {match_id} is stored as {match.row.ending}, but replays as {result.outcome}"
    for seat in match.seats:
        due, net = chips(result.halves_of(seat.number), match.row.stake), seat.net or 0
        may_be_capped = result.outcome is Outcome.DEALER_BUST and len(match.seats) > 1
        if net != due and not (may_be_capped and 0 <= net < due):
            yield f"match {match_id} paid seat {seat.number} {net}, but its cards win {due}"
