"""Counting what is finished in its players' stats."""

from data import stats
from data.bets import BetRow
from data.contests import EntrantRow
from data.matches import SeatRow
from data.stats import Tally
from engine.games.base import Verdict
from referee.contests.contest import Contest
from referee.context import Context
from referee.matches.match import Match

PODIUM = 3


def count_match(ctx: Context, match: Match) -> None:
    for seat in match.seats:
        entrant = match.entrant(seat)
        # What finished a model's hand for it was not that model's play.
        if _is_erased(entrant) or (entrant.ai and seat.finished_by):
            continue
        verdict = match.result.verdict_of(seat.number)
        tally = Tally(
            verdict is Verdict.WIN, verdict is Verdict.LOSS, verdict is Verdict.TIE, seat.net or 0
        )
        stats.add_counts(ctx.db, entrant.player_id, _counts(match, seat, verdict))
        stats.add_result(ctx.db, entrant.player_id, tally)
        if not match.game.banked:
            _count_rivalry(ctx, entrant, match.entrant(match.seats[1 - seat.number]), tally)


def count_contest(ctx: Context, contest: Contest) -> None:
    """Count the chips of a contest whose matches carried none, and a tournament's honours."""
    entrants = contest.entrants
    for entrant in entrants:
        if _is_erased(entrant):
            continue
        counts, place = _chips(entrant.net), entrant.place or 0
        if contest.format.tournament:
            honoured = entrant.standing.played > 0 and place < len(entrants)
            counts["tournaments"] = 1
            counts["titles"] = honoured and place == 1
            counts["podiums"] = honoured and place <= PODIUM
        else:
            _count_rivalry(ctx, entrant, entrants[1 - entrant.number], Tally(net=entrant.net))
        stats.add_counts(ctx.db, entrant.player_id, counts)
        stats.add_net(ctx.db, entrant.player_id, entrant.net)


def count_bet(ctx: Context, bet: BetRow, payout: int) -> None:
    net = payout - bet.amount
    kind = "bets won" if net > 0 else "bets lost" if net else "bets refunded"
    stats.add_counts(ctx.db, bet.player_id, {kind: 1, "bets net": net})


def _is_erased(entrant: EntrantRow) -> bool:
    return entrant.user_id is None and entrant.ai is None


def _chips(net: int) -> dict[str, int]:
    return {"chips won": max(net, 0), "chips lost": max(-net, 0)}


def _counts(match: Match, seat: SeatRow, verdict: Verdict) -> dict[str, int]:
    result = match.result
    hands = result.hands_of(seat.number)
    return _chips(seat.net or 0) | {
        f"{verdict} {match.game.name} {result.outcome_of(seat.number)}": 1,
        "chips refunded": seat.held if verdict is Verdict.TIE else 0,
        "blackjacks": sum(map(result.holds_natural, hands)),
        "busts": sum(hand.bust for hand in hands),
    }


def _count_rivalry(ctx: Context, entrant: EntrantRow, rival: EntrantRow, tally: Tally) -> None:
    if rival.player_id != entrant.player_id:
        stats.add_rivalry(ctx.db, entrant.player_id, rival.player_id, tally)
