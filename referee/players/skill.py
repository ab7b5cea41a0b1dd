"""What a player's decisions cost."""

from collections import Counter

from data import stats
from data.matches import SeatRow
from engine.ai.review import Decision, review
from engine.games import DUEL
from referee.context import Context
from referee.matches.match import Match, decisions

FEWEST_RANKED_DECISIONS = 50


def own_decisions(match: Match, seat: SeatRow) -> tuple[Decision, ...]:
    """Review the moves that a seat's player chose."""
    every_seat = [decisions(other.moves) for other in match.seats]
    return review(match.game, match.state.deck, every_seat, seat.number)[: seat.own_moves]


def count_decisions(ctx: Context, match: Match, seat: SeatRow) -> None:
    judged = own_decisions(match, seat) if match.game is DUEL else ()
    if not judged:
        return
    entrant, seat.mistake_cost = match.entrant(seat), sum(decision.cost for decision in judged)
    counts: Counter[str] = Counter()
    counts["decisions"] = len(judged)
    counts["best moves"] = sum(decision.move == decision.best for decision in judged)
    counts["cost per million"] = round(seat.mistake_cost * 1_000_000)
    stats.add_counts(ctx.db, entrant.player_id, counts)
    if entrant.ai is None:
        stats.rank_accuracy(
            ctx.db, entrant.player_id, "best moves", "decisions", FEWEST_RANKED_DECISIONS
        )
