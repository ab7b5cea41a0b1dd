"""What the database has to say about the bot as a whole."""

from data import contests, servers
from referee.core.context import Context


def server_ids(ctx: Context) -> list[int]:
    """List the servers in which anyone has a wallet."""
    return servers.with_wallets(ctx.db)


def live_matches(ctx: Context) -> int:
    return contests.count_live_matches(ctx.db)


def prove_writable(ctx: Context) -> None:
    servers.set_fact(ctx.db, "written", str(ctx.now))
