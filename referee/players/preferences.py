"""A person across all servers: their next secret, their preferences and their break."""

import secrets

from data import limits, users
from data.users import UserRow
from engine.errors import Refusal
from engine.fairness.shuffle import SECRET_BYTES, commitment
from referee.context import DAY_SECONDS, Actor, Context
from referee.errors import DeletedToday, OnABreak
from referee.views import Preferences


def new_secret() -> bytes:
    return secrets.token_bytes(SECRET_BYTES)


def open_user(ctx: Context, actor: Actor) -> UserRow:
    user = users.find(ctx.db, actor.user_id)
    if user is None:
        user = UserRow(actor.user_id, new_secret(), language=actor.language or "en")
        users.add(ctx.db, user)
    return user


def take_secret(ctx: Context, actor: Actor) -> bytes:
    """Use up a person's next secret, and give them a new one. The host has none to show."""
    if not actor.user_id:
        return new_secret()
    secret = open_user(ctx, actor).secret
    users.set_secret(ctx.db, actor.user_id, new_secret())
    return secret


def next_commitment(ctx: Context, actor: Actor) -> str:
    return commitment(open_user(ctx, actor).secret)


def preferences_of(user: UserRow) -> Preferences:
    return Preferences(
        *map(bool, (user.hand_by_dm, user.reactions, user.challenges, user.pictures))
    )


def preferences(ctx: Context, user_id: int) -> Preferences:
    user = users.find(ctx.db, user_id)
    return preferences_of(user) if user else Preferences()


def language_of(ctx: Context, user_id: int) -> str:
    user = users.find(ctx.db, user_id)
    return user.language if user else "en"


def set_preferences(ctx: Context, actor: Actor, /, **chosen: bool | None) -> Preferences:
    """Change the preferences that are given, and return them all."""
    user = open_user(ctx, actor)
    for name in Preferences._fields:
        if (choice := chosen.get(name)) is not None:
            setattr(user, name, choice)
    users.save(ctx.db, user)
    return preferences_of(user)


def break_until(ctx: Context, user_id: int) -> float | None:
    until = limits.break_until(ctx.db, user_id)
    return until if until > ctx.now else None


def erased_today(ctx: Context, user_id: int) -> bool:
    erased_at = limits.erased_at(ctx.db, limits.marker(user_id))
    return erased_at is not None and erased_at >= ctx.today * DAY_SECONDS


def staking_refusal(ctx: Context, user_id: int) -> Refusal | None:
    if until := break_until(ctx, user_id):
        return OnABreak(until)
    # The day's limits on the boards went with their data.
    return DeletedToday(ctx.tomorrow) if erased_today(ctx, user_id) else None


def require_may_stake(ctx: Context, user_id: int) -> None:
    if refusal := staking_refusal(ctx, user_id):
        raise refusal
