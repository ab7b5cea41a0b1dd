"""Judging a match that is over, paying its stakes and counting it."""

from data import matches
from engine.ai.finishing import FinishedBy
from engine.formats.base import Played
from engine.games.base import Verdict
from referee.core.context import Context
from referee.economy import pots
from referee.players import scoring, skill
from referee.state.match import Match


def settle(ctx: Context, match: Match) -> list[Played]:
    """Return each entrant's part in the match, for its contest's format to count."""
    contest, result = match.contest, match.result
    match.row.outcome = result.outcome
    for seat in match.seats:
        entrant, seat.net = match.entrant(seat), 0
        if contest.format.match_stakes:
            won = result.net_of(seat.number, seat.stake)
            seat.net = pots.within_allowance(ctx, contest, entrant, won, shared=result.shared)
            seat.held = entrant.held
            entrant.score += result.verdict_of(seat.number) is Verdict.WIN
    if contest.format.match_stakes:
        nets = {seat.entrant: seat.net or 0 for seat in match.seats}
        pots.pay_entrants(ctx, contest, nets, f"{match.id}")
    scoring.count_match(ctx, match)
    skill.count_match(ctx, match)
    matches.save(ctx.db, match.row)
    for seat in match.seats:
        matches.save_seat(ctx.db, seat)
    if not contest.format.one_match:
        ctx.log(f"match {match.id}, in {contest.id}: {result.outcome}")
    return [
        Played(seat.entrant, result.placing_of(seat.number), seat.finished_by == FinishedBy.TIMEOUT)
        for seat in match.seats
    ]
