"""Counting a finished match in its players' stats."""

from collections import Counter

from data import stats
from data.bets import BetRow
from data.matches import SeatRow
from data.stats import Tally
from engine.ai.review import Decision, review
from engine.cards import Move
from engine.games.base import Result
from referee.context import Context
from referee.match import Match, refunded
from referee.match import decisions as moves_of
from referee.terms import Aid

FEWEST_RANKED_DECISIONS = 50

# Each habit: whether its hands are soft, their totals, and the move that shows it.
HABITS = {
    "pushes": (False, range(17, 21), Move.HIT),
    "stops early": (False, range(12, 17), Move.STAND),
    "hits soft": (True, range(17, 19), Move.HIT),
}


def own_decisions(match: Match, seat: SeatRow) -> tuple[Decision, ...]:
    """Review the moves that a seat's player chose."""
    moves = [moves_of(each) for each in match.seats]
    return review(match.game, match.round.deck, moves, seat.number)[: seat.chosen]


def count_match(ctx: Context, match: Match, result: Result) -> None:
    for seat in match.seats:
        if seat.aid == Aid.STAND_IN:
            continue  # It was not this model's play.
        halves, net = result.halves_of(seat.number), seat.net or 0
        tally = Tally(halves > 0, halves < 0, halves == 0, net)
        decisions = own_decisions(match, seat)
        seat.mistake_cost = sum(decision.cost for decision in decisions) if decisions else None
        counts = _count_result(match, result, seat) | _count_decisions(decisions)
        stats.add_counts(ctx.db, seat.player_id, counts)
        stats.add_result(ctx.db, seat.player_id, tally)
        if decisions and seat.ai is None:
            stats.rank_accuracy(
                ctx.db, seat.player_id, "best moves", "decisions", FEWEST_RANKED_DECISIONS
            )
        for rival in match.seats:
            if rival.player_id != seat.player_id:
                stats.add_rivalry(ctx.db, seat.player_id, rival.player_id, tally)


def count_bet(ctx: Context, bet: BetRow, payout: int, *, given_back: bool) -> None:
    kind = "bets refunded" if given_back else "bets won" if payout else "bets lost"
    stats.add_counts(ctx.db, bet.player_id, {kind: 1, "bets net": payout - bet.amount})


def _count_result(match: Match, result: Result, seat: SeatRow) -> dict[str, int]:
    halves, net = result.halves_of(seat.number), seat.net or 0
    hands = [hand for hand in result.hands if hand.seat == seat.number]
    verdict = "win" if halves > 0 else "loss" if halves < 0 else "tie"
    return {
        f"{verdict} {match.game.name} {result.outcome}": 1,
        "chips won": max(net, 0),
        "chips lost": max(-net, 0),
        "chips refunded": refunded(result, seat),
        "blackjacks": sum(map(result.holds_natural, hands)),
        "busts": sum(hand.bust for hand in hands),
    }


def _count_decisions(decisions: tuple[Decision, ...]) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for sight, move, best, cost in decisions:
        counts["decisions"] += 1
        counts["best moves"] += move == best
        counts["cost per million"] += round(cost * 1_000_000)
        total, soft = sight.hand.total, sight.hand.soft
        for habit, (soft_hands, totals, shown_by) in HABITS.items():
            if soft == soft_hands and total in totals:
                counts[f"{habit} chances"] += 1
                counts[habit] += move == shown_by
    return dict(counts)
