"""What a player's decisions cost, and the ratings that follow from that."""

from data import skill
from data.matches import SeatRow
from data.skill import Habits, Rated
from engine.ai.finishing import FinishedBy
from engine.ai.rating import FEWEST_FOR_A_RATING
from engine.ai.review import Decision, judge, review
from engine.cards import Move
from engine.games import DUEL
from engine.games.base import on_timeout
from engine.games.house import RAISES, without_raises
from referee.core.context import Context
from referee.players import training
from referee.state.match import Match, decisions, had_stand_in

HISTORY_STEP, HISTORY_LENGTH = 10, 50
"""A rating is kept after every so many matches, and so many of those are kept."""
BLUNDER = 0.1
"""The least cost that a replay marks. Classic's move values are estimates, seldom this far off."""

# Each habit: whether its hands are soft, their totals, and the move that shows it.
_HABITS = (
    (False, range(17, 21), Move.HIT),
    (False, range(12, 17), Move.STAND),
    (True, range(17, 19), Move.HIT),
)


def judged(match: Match, seat: SeatRow) -> list[Decision]:
    """Review every move of a seat's, against the best that its player could afford."""
    every_seat = [decisions(other.moves) for other in match.seats]
    made = review(
        match.game, match.state.deck, every_seat, seat.number, for_points=match.for_points
    )
    return [
        judge(without_raises(decision.sight), decision.move)
        if seat.short_steps >> step & 1 and decision.move not in RAISES
        else decision
        for step, decision in enumerate(made)
    ]


def own_decisions(match: Match, seat: SeatRow) -> tuple[Decision, ...]:
    """Review the moves that a seat's player chose."""
    return tuple(judged(match, seat)[: seat.own_moves])


def blunders(match: Match) -> tuple[Decision, ...]:
    """Return the costly moves that the players of a finished match chose."""
    made = (decision for seat in match.seats for decision in own_decisions(match, seat))
    return tuple(decision for decision in made if decision.cost >= BLUNDER)


def count_match(ctx: Context, match: Match) -> None:
    for seat in match.seats:
        never_played = seat.finished_by == FinishedBy.BACKSTOP and not seat.own_moves
        if not (match.entrant(seat).is_erased or had_stand_in(seat) or never_played):
            _rate_seat(ctx, match, seat)


def _rate_seat(ctx: Context, match: Match, seat: SeatRow) -> None:
    entrant, rules, made = match.entrant(seat), match.game.name, judged(match, seat)
    own = made[: seat.own_moves]
    charged = own if seat.finished_by == FinishedBy.BACKSTOP else made
    cost = sum(
        _hinted_cost(decision) if seat.hinted >> step & 1 else decision.cost
        for step, decision in enumerate(charged)
    )
    rating, chips_lost, habits, history = skill.rated(ctx.db, entrant.player_id, rules)
    if rating.points and (not history or rating.matches % HISTORY_STEP == 0):
        history = " ".join(
            [*history.split()[1 - HISTORY_LENGTH :], f"{rating.matches}:{rating.points}"]
        )
    rating, board_score = rating.add(cost), None
    if rules == DUEL.name:
        habits = _with_habits(habits, own)
        if entrant.user_id and rating.matches >= FEWEST_FOR_A_RATING:
            board_score = -rating.cautious
    new = Rated(rating, chips_lost + cost * seat.stake, habits, history)
    skill.save(ctx.db, entrant.player_id, rules, match.contest.row.server_id, board_score, new)
    if cost and entrant.user_id:
        training.note_mistakes(ctx, entrant.player_id, own)


def _hinted_cost(decision: Decision) -> float:
    """Return a hinted decision's cost: that of the timeout's move, or of the move made if worse.

    Otherwise a hint on 11, where a timeout hits, would let a player stand and end the hand free.
    """
    return max(decision.cost, judge(decision.sight, on_timeout(decision.sight)).cost)


def _with_habits(habits: Habits, made: list[Decision]) -> Habits:
    counts = list(habits)
    for sight, move, _, _ in made:
        for number, (soft, totals, shown_by) in enumerate(_HABITS):
            if sight.hand.soft == soft and sight.hand.total in totals:
                counts[2 * number] += move is shown_by
                counts[2 * number + 1] += 1
    return Habits(*counts)
