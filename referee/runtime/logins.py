"""What the bot remembers of its own application and its logins."""

from data import servers, users
from referee.core.context import Context

# Discord resets the token of a bot that identifies 1,000 times in a day.
FREE_LOGINS = 20


def adopt_application(ctx: Context, application_id: int) -> str | None:
    """Store the application's id, and return the digest of the commands last registered."""
    if servers.fact(ctx.db, "application") != str(application_id):
        users.forget_dm_channels(ctx.db)  # A DM channel belongs to one bot.
        servers.set_fact(ctx.db, "application", str(application_id))
    return servers.fact(ctx.db, "commands")


def remember_commands(ctx: Context, digest: str) -> None:
    servers.set_fact(ctx.db, "commands", digest)


def count_login(ctx: Context) -> float:
    """Return how long this start has to wait, so that a restart loop can't use up the day's logins.

    Each start uses one of `FREE_LOGINS`, which come back slowly. With none left, it waits for one.
    """
    gap, last = ctx.timings.login_gap, float(servers.fact(ctx.db, "login_earned_at") or 0)
    earned_at = min(max(last, ctx.now - FREE_LOGINS * gap), ctx.now) + gap
    servers.set_fact(ctx.db, "login_earned_at", str(earned_at))
    return round(max(earned_at - ctx.now, 0), 3)
