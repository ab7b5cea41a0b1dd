"""The daily caps on language models: hands for each player, server and the bot, and tokens."""

from collections.abc import Iterable

from data import limits, players
from referee.ai.roster import is_model
from referee.core.context import Actor, Context
from referee.core.refusals.play import (
    BotModelCapReached,
    ModelCapReached,
    ServerModelCapReached,
    TokenCapReached,
)
from referee.state.contest import Contest

_TOKENS = "tokens"


def is_language_model(ctx: Context, ai: str | None) -> bool:
    """Say whether an AI counts against the caps, which limit spending. Others cost nothing."""
    return is_model(ai) and not ctx.models.function(ai or "")


def require_room(ctx: Context, actor: Actor, ais: Iterable[str], matches: int) -> None:
    hands, caps = matches * sum(is_language_model(ctx, ai) for ai in ais), ctx.models.caps
    if not hands:
        return
    refusals = (BotModelCapReached, ServerModelCapReached, ModelCapReached)
    scopes = _scopes(actor.server, actor.user_id)
    for scope, cap, refusal in zip(
        scopes, (caps.bot, caps.server, caps.player), refusals, strict=False
    ):
        if limits.model_usage(ctx.db, ctx.today, scope) + hands > cap:
            raise refusal(cap, ctx.tomorrow)
    if not has_tokens_left(ctx):
        raise TokenCapReached(caps.tokens, ctx.tomorrow)


def count_hand(ctx: Context, contest: Contest, hands: int) -> None:
    """Count a model's hand against whoever asked for it, or with -1, give one back."""
    row = contest.row
    asker = players.get(ctx.db, row.organiser_id) if row.organiser_id else contest.entrant(0)
    for scope in _scopes(row.server_id, asker.user_id):
        limits.add_model_usage(ctx.db, ctx.today, scope, hands)


def count_tokens(ctx: Context, tokens: int) -> None:
    limits.add_model_usage(ctx.db, ctx.today, _TOKENS, tokens)


def has_tokens_left(ctx: Context) -> bool:
    return limits.model_usage(ctx.db, ctx.today, _TOKENS) < ctx.models.caps.tokens


def _scopes(server_id: int, user_id: int | None) -> list[str]:
    return [
        "bot",
        f"server {server_id}",
        *([f"player {limits.marker(user_id)}"] if user_id else []),
    ]
