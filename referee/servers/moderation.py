"""What a server's admins can do. Each function checks the permission itself."""

from data import bets, ledger, players
from data.ledger import HOUSE, Reason
from engine.amounts import LARGEST_AMOUNT, read_amount, read_count
from referee import errors
from referee.contests import lifecycle
from referee.context import Actor, Context
from referee.economy import wallets
from referee.economy.imports import write_balances
from referee.matches.match import contest_numbered
from referee.servers import settings
from referee.servers.settings import DEFAULTS, Settings, settings_of
from referee.views import Cancellation

LONGEST_REASON = 100


def current_settings(ctx: Context, actor: Actor) -> Settings:
    return settings_of(ctx, actor.managed_server)


def set_number(ctx: Context, actor: Actor, name: str, text: str) -> Settings:
    server_id = actor.managed_server
    wants_default = text.strip().casefold() == "default"
    number = getattr(DEFAULTS, name) if wants_default else read_count(text, actor.language)
    return settings.change(ctx, server_id, {name: number})


def allow_channel(ctx: Context, actor: Actor, channel_id: int | None, allowed: bool) -> Settings:
    """List or unlist a channel. Allowing no channel in particular allows them all."""
    listed = current_settings(ctx, actor).channels
    if not allowed:
        if channel_id is None:
            raise errors.NoChannelNamed
        if channel_id not in listed:
            raise errors.ChannelNotListed
        if listed == (channel_id,):
            raise errors.LastListedChannel
    others = tuple(listed_id for listed_id in listed if listed_id != channel_id)
    channels = () if channel_id is None else (*others, channel_id) if allowed else others
    return settings.change(ctx, actor.server, {"channels": channels})


def allow_game(ctx: Context, actor: Actor, rules: str, allowed: bool) -> Settings:
    others = tuple(name for name in current_settings(ctx, actor).games_off if name != rules)
    return settings.change(
        ctx, actor.server, {"games_off": others if allowed else (*others, rules)}
    )


def pause(ctx: Context, actor: Actor, paused: bool) -> Settings:
    return settings.change(ctx, actor.managed_server, {"paused": paused})


def adjust(
    ctx: Context, actor: Actor, user_id: int, name: str, text: str, reason: str, *, take: bool
) -> tuple[int, int]:
    """Grant or take chips. Return the change, and the new balance."""
    server_id = actor.managed_server
    wallets.require_no_bulk_job(ctx, server_id)
    player = wallets.wallet_of_other(ctx, server_id, user_id, name)
    if take:
        most = min(player.balance, LARGEST_AMOUNT)
        change = -read_amount(text, player.balance, most, actor.language)
        if -change > player.balance:
            raise errors.NotThatManyToTake(player.balance)
    else:
        change = read_count(text, actor.language)
        wallets.require_room(player, change)
    if not change:
        raise errors.NothingToMove
    note = reason[:LONGEST_REASON]
    ledger.transfer(
        ctx.db, Reason.ADMIN, HOUSE, player.id, change, ctx.now, once=actor.event, note=note
    )
    ctx.log(f"server {server_id}: {actor.user_id} gave wallet {player.id} {change:+}")
    return change, player.balance + change


def void(ctx: Context, actor: Actor, number: int, reason: str | None = None) -> int:
    """Call off the contest with this number, or with a match of this number, and return its own."""
    contest = contest_numbered(ctx, number, actor.managed_server)
    if not contest.is_open:
        raise errors.AlreadyOver(number)
    admin = wallets.wallet_of(ctx, actor)
    if contest.entrant_of(actor.user_id) or bets.find(ctx.db, contest.id, admin.id):
        raise errors.VoidingOwnMatch
    contest.row.voided_by, contest.row.void_reason = admin.id, reason and reason[:LONGEST_REASON]
    ctx.log(f"match {contest.id}: voided by {actor.user_id}")
    lifecycle.cancel(ctx, contest, Cancellation.VOID)
    return contest.id


def export(ctx: Context, actor: Actor, for_spreadsheet: bool) -> str:
    """Write every balance as CSV: a long read."""
    return write_balances(players.holdings(ctx.db, actor.managed_server), for_spreadsheet)
