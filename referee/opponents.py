"""The AIs that can take a seat: built-in ones and the host's language models."""

from data import limits, players
from data.players import PlayerRow
from engine.ai.strategies import BUILT_IN
from referee.ai import roster
from referee.ai.models.config import ModelList
from referee.context import Actor, Context
from referee.errors import NotFound, OverLimit


def find_ai(models: ModelList, typed: str) -> str:
    """Return an AI's name as it is written, given the name in any letter case."""
    # A phone sometimes sends the whole autocomplete line, "name: description".
    wanted = typed.partition(":")[0].strip().casefold()
    for name in (names := roster.names(models)):
        if name.casefold() == wanted:
            return name
    raise NotFound(f"No AI has that name. Choose from: {', '.join(names)}.")


def is_model(ai: str | None) -> bool:
    return ai is not None and ai not in BUILT_IN


def open_ai(ctx: Context, server_id: int, name: str) -> PlayerRow:
    key = name.casefold()
    found = players.find(ctx.db, server_id, key)
    return found or players.get(ctx.db, players.add(ctx.db, server_id, key, name))


def count_against_caps(ctx: Context, actor: Actor, server_id: int) -> None:
    """Count one more seat for a model, unless that breaks a daily cap."""
    caps = ctx.models.caps
    for scope, cap, who in (
        (f"player {limits.marker(actor.user_id)}", caps.player, "You have"),
        (f"server {server_id}", caps.server, "This server has"),
        ("bot", caps.bot, "This bot has"),
    ):
        if limits.count_model_match(ctx.db, ctx.today, scope) > cap:
            raise OverLimit(
                f"{who} used today's {cap:,} matches with language models. "
                f"Play a built-in AI, or come back in {ctx.until_tomorrow}."
            )
