"""A person across all servers, and the secret of the next contest that they propose."""

import secrets

from data import users
from data.users import UserRow
from engine.fairness.shuffle import SECRET_BYTES, commitment
from referee.core.context import Actor, Context


def new_secret() -> bytes:
    return secrets.token_bytes(SECRET_BYTES)


def open_user(ctx: Context, actor: Actor) -> UserRow:
    user = users.find(ctx.db, actor.user_id)
    if user is None:
        user = UserRow(actor.user_id, new_secret(), language=actor.language or "en")
        users.add(ctx.db, user)
    return user


def take_secret(ctx: Context, actor: Actor) -> bytes:
    """Use up a person's next secret, and give them a new one. The bot itself gets a fresh one."""
    if not actor.user_id:
        return new_secret()
    secret = open_user(ctx, actor).secret
    users.set_secret(ctx.db, actor.user_id, new_secret())
    return secret


def next_commitment(ctx: Context, actor: Actor) -> str:
    return commitment(open_user(ctx, actor).secret)
