"""Asking models for their moves, outside any transaction."""

from data import deadlines
from data.deadlines import DeadlineKind
from engine.ai.finishing import FinishedBy
from engine.cards import Move
from engine.games.base import Sight
from referee.ai import usage
from referee.ai.models.player import ModelPlayers
from referee.contests import lifecycle
from referee.contests.moves import DecisionId
from referee.core.context import Context
from referee.matches import play
from referee.runtime.service import Referee
from referee.state.match import load_match


def waiting(ctx: Context) -> list[tuple[int, int]]:
    """Return each match and seat whose model has to move."""
    return [(match_id, seat) for _, match_id, seat in deadlines.of_kind(ctx.db, DeadlineKind.MODEL)]


async def play_seat(referee: Referee, models: ModelPlayers, match_id: int, seat: int) -> None:
    """Make every move that is this model's to make now."""
    while question := referee.read(_question, match_id, seat):
        name, decision, sight = question
        if referee.read(_may_ask, match_id, name):
            answer = await models.ask(name, sight)
            await referee.run(answer_for_model, decision, answer.choice, answer.tokens)
        else:
            await referee.run(answer_for_model, decision, FinishedBy.CAPPED)


def answer_for_model(
    ctx: Context, decision: DecisionId, choice: Move | FinishedBy, tokens: int = 0
) -> None:
    """Make a model's move, or have its hand finished for it. A late answer changes no card."""
    usage.count_tokens(ctx, tokens)
    match = load_match(ctx, decision.match_id)
    seat = match.seats[decision.seat]
    if seat.step == decision.step and match.sight(seat):
        if isinstance(choice, Move):
            play.decide(ctx, match, seat, choice)
        else:
            play.finish_for(ctx, match, seat, choice)
        lifecycle.after_move(ctx, match)


def _may_ask(ctx: Context, match_id: int, ai: str) -> bool:
    """Check the token cap. An exhibition is exempt, because a stand-in would cancel its bets."""
    contest = load_match(ctx, match_id).contest
    return (
        contest.is_exhibition or not usage.is_language_model(ctx, ai) or usage.has_tokens_left(ctx)
    )


def _question(ctx: Context, match_id: int, number: int) -> tuple[str, DecisionId, Sight] | None:
    """Return which model to ask, about which decision, and all that it may see."""
    match = load_match(ctx, match_id)
    seat = match.seats[number]
    ai, sight = match.entrant(seat).ai, match.sight(seat)
    return (ai, DecisionId(match_id, number, seat.step), sight) if ai and sight else None
