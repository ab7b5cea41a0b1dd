"""A person across all servers: their next secret, their preferences and their break."""

import secrets
from typing import NamedTuple

from data import limits, users
from data.users import UserRow
from engine.fairness.shuffle import SECRET_BYTES, commitment
from referee.context import Actor, Context, span
from referee.errors import NotAllowed


class Preferences(NamedTuple):
    """How a person likes to play."""

    hand_by_dm: bool
    reactions: bool
    challenges: bool


def open_user(ctx: Context, user_id: int) -> UserRow:
    user = users.find(ctx.db, user_id)
    if user is None:
        user = UserRow(user_id, secrets.token_bytes(SECRET_BYTES))
        users.save(ctx.db, user)
    return user


def take_secret(ctx: Context, user_id: int) -> bytes:
    """Use up a person's next secret, and give them a new one."""
    secret = open_user(ctx, user_id).secret
    users.set_secret(ctx.db, user_id, secrets.token_bytes(SECRET_BYTES))
    return secret


def next_commitment(ctx: Context, actor: Actor) -> str:
    return commitment(open_user(ctx, actor.user_id).secret)


def preferences_of(user: UserRow) -> Preferences:
    return Preferences(bool(user.hand_by_dm), bool(user.reactions), bool(user.challenges))


def set_preferences(
    ctx: Context,
    actor: Actor,
    hand_by_dm: bool | None = None,
    reactions: bool | None = None,
    challenges: bool | None = None,
) -> Preferences:
    """Change the preferences that are given, and return them all."""
    user = open_user(ctx, actor.user_id)
    user.hand_by_dm = user.hand_by_dm if hand_by_dm is None else hand_by_dm
    user.reactions = user.reactions if reactions is None else reactions
    user.challenges = user.challenges if challenges is None else challenges
    users.save(ctx.db, user)
    return preferences_of(user)


def break_left(ctx: Context, user_id: int) -> float:
    return max(limits.break_until(ctx.db, user_id) - ctx.now, 0)


def require_no_break(ctx: Context, user_id: int) -> None:
    if left := break_left(ctx, user_id):
        raise NotAllowed(
            f"You are on a break from stakes and bets for {span(left)} more. "
            "A friendly, with no stake, is always open."
        )
