"""How a person likes to play, in every server."""

from data import users
from data.users import UserRow
from referee.core.context import Actor, Context
from referee.core.views import Preferences
from referee.state.user import open_user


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
