"""What a player's decisions cost, and the ratings that follow from that."""

from data import skill
from data.matches import SeatRow
from data.skill import Mistake, Rated
from engine.ai.drill import Kind
from engine.ai.finishing import FinishedBy
from engine.ai.rating import FEWEST_FOR_A_LEVEL
from engine.ai.review import Decision, judge, review
from engine.games import DUEL
from engine.games.base import Sight
from engine.games.house import RAISES
from referee.context import Context
from referee.matches.match import Match, decisions, load

# One batch takes a few milliseconds, which is how long it can delay a live move.
BATCH_SIZE = 20


def without_raises(sight: Sight) -> Sight:
    return sight._replace(moves=tuple(move for move in sight.moves if move not in RAISES))


def judged(match: Match, seat: SeatRow) -> list[Decision]:
    """Review every move of a seat's, against the best that its player could afford."""
    every_seat = [decisions(other.moves) for other in match.seats]
    return [
        judge(without_raises(decision.sight), decision.move)
        if seat.short_steps >> step & 1 and decision.move not in RAISES
        else decision
        for step, decision in enumerate(
            review(match.game, match.state.deck, every_seat, seat.number)
        )
    ]


def own_decisions(match: Match, seat: SeatRow) -> tuple[Decision, ...]:
    """Review the moves that a seat's player chose."""
    return tuple(judged(match, seat)[: seat.own_moves])


def count_match(ctx: Context, match: Match) -> None:
    """Rate a match as it is settled, unless older ones are still to be rated before it."""
    reached = skill.rated_up_to(ctx.db)
    if reached is None or match.id <= reached:
        _rate(ctx, match)


def is_behind(ctx: Context) -> bool:
    return skill.rated_up_to(ctx.db) is not None


def catch_up(ctx: Context) -> None:
    """Rate the next few matches of a database that is older than the ratings."""
    reached = skill.rated_up_to(ctx.db)
    if reached is None:
        return
    batch = skill.matches_after(ctx.db, reached, BATCH_SIZE)
    for match_id, finished in batch:
        if finished:
            _rate(ctx, load(ctx, match_id))
    skill.set_rated_up_to(ctx.db, batch[-1][0] if batch else None)
    if not batch:
        ctx.log("every stored match is now rated")


def _rate(ctx: Context, match: Match) -> None:
    rules, server_id = match.game.name, match.contest.row.server_id
    for seat in match.seats:
        entrant = match.entrant(seat)
        helped = seat.hinted or (seat.finished_by and FinishedBy(seat.finished_by).stood_in)
        if helped or not (entrant.user_id or entrant.ai):
            continue
        made = judged(match, seat)
        cost = sum(decision.cost for decision in made)
        rating = skill.rating(ctx.db, entrant.player_id, rules).add(cost)
        listed = entrant.user_id and rules == DUEL.name and rating.matches >= FEWEST_FOR_A_LEVEL
        new, score = Rated(rating, cost * seat.stake), -rating.cautious if listed else None
        skill.save_rating(ctx.db, entrant.player_id, rules, server_id, new, score)
        if cost and entrant.user_id:
            own = (decision for decision in made[: seat.own_moves] if decision.cost)
            slips = (Mistake(rules, Kind.of(one.sight).key, one.cost) for one in own)
            skill.add_mistakes(ctx.db, entrant.player_id, slips)
