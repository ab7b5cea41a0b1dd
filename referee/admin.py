"""What a server's admins can do. Each function checks the permission itself."""

from typing import NamedTuple

from data import audit, bets, jobs, ledger, matches, players, servers
from data.ledger import HOUSE, Reason
from engine.amounts import LARGEST_AMOUNT, read_amount, read_count
from engine.errors import BadSetting
from referee import settings, wallets
from referee.context import Actor, Context
from referee.economy.imports import write_balances
from referee.errors import NotAllowed, NotEnoughChips, NotNow
from referee.match import load
from referee.settings import DEFAULTS, Settings, settings_of
from referee.settlement import cancel
from referee.terms import Cancellation

LONGEST_REASON = 100


class Economy(NamedTuple):
    """Where a server's chips came from, and where they are."""

    season: int
    wallets: int
    in_wallets: int
    held: int
    flows: dict[Reason, int]
    problems: list[str]
    waiting_job: str | None


def current_settings(ctx: Context, actor: Actor) -> Settings:
    return settings_of(ctx, actor.managed_server)


def set_number(ctx: Context, actor: Actor, name: str, text: str) -> Settings:
    server_id = actor.managed_server
    wants_default = text.strip().casefold() == "default"
    number = getattr(DEFAULTS, name) if wants_default else read_count(text)
    return settings.change(ctx, server_id, {name: number})


def allow_channel(ctx: Context, actor: Actor, channel_id: int | None, allowed: bool) -> Settings:
    """List or unlist a channel. Allowing no channel in particular allows them all."""
    listed = current_settings(ctx, actor).channels
    if channel_id is None and not allowed:
        raise BadSetting("Name the channel to remove. To stop all play, use `/admin pause`.")
    if channel_id is not None and not allowed and channel_id not in listed:
        raise BadSetting("That channel isn't listed. To keep play out of it, allow the others.")
    if not allowed and listed == (channel_id,):
        raise BadSetting(
            "That is the only channel listed. Allow another first, or use `/admin pause`. "
            "To allow every channel, choose True and leave out the channel."
        )
    others = tuple(listed_id for listed_id in listed if listed_id != channel_id)
    channels = () if channel_id is None else (*others, channel_id) if allowed else others
    return settings.change(ctx, actor.server, {"channels": channels})


def allow_game(ctx: Context, actor: Actor, rules: str, allowed: bool) -> Settings:
    now_on = current_settings(ctx, actor).games
    games = tuple(name for name in DEFAULTS.games if (allowed if name == rules else name in now_on))
    return settings.change(ctx, actor.server, {"games": games})


def pause(ctx: Context, actor: Actor, paused: bool) -> Settings:
    return settings.change(ctx, actor.managed_server, {"paused": paused})


def adjust(
    ctx: Context, actor: Actor, user_id: int, name: str, text: str, reason: str, *, take: bool
) -> tuple[int, int]:
    """Grant or take chips. Return the change, and the new balance."""
    server_id = actor.managed_server
    wallets.require_no_bulk_job(ctx, server_id)
    player = wallets.open_wallet(ctx, server_id, user_id, name)
    if take:
        change = -read_amount(text, player.balance, min(player.balance, LARGEST_AMOUNT))
        if -change > player.balance:
            raise NotEnoughChips(f"They have {player.balance:,} chips free. Take that or less.")
    else:
        change = read_count(text)
        wallets.require_room(player, change)
    if not change:
        raise BadSetting("That comes to zero chips. Name an amount of 1 or more.")
    note = reason[:LONGEST_REASON]
    ledger.transfer(ctx.db, Reason.ADMIN, actor.event, HOUSE, player.id, change, ctx.now, note)
    ctx.log_lines.append(f"server {server_id}: {actor.user_id} gave wallet {player.id} {change:+}")
    return change, player.balance + change


def void(ctx: Context, actor: Actor, match_id: int) -> None:
    server_id = actor.managed_server
    match = load(ctx, match_id, server_id)
    if not match.is_open:
        raise NotNow(f"Match {match_id} is over. To put chips right, use `/admin grant`.")
    admin = players.find(ctx.db, server_id, actor.user_id)
    if match.seat_of(actor.user_id) or (admin and bets.find(ctx.db, match_id, admin.id)):
        raise NotAllowed("You can't void a match that you play or bet in. Ask another admin.")
    ctx.log_lines.append(f"match {match_id}: voided by {actor.user_id}")
    cancel(ctx, match, Cancellation.VOID)


def economy(ctx: Context, actor: Actor) -> Economy:
    """Add up a server's ledger and audit it: a long read."""
    server_id = actor.managed_server
    count, in_wallets = players.count_and_total(ctx.db, server_id)
    job = jobs.find(ctx.db, server_id, confirmed=True)
    return Economy(
        season=servers.season(ctx.db, server_id),
        wallets=count,
        in_wallets=in_wallets,
        held=matches.in_escrow(ctx.db, server_id),
        flows=ledger.flows(ctx.db, server_id),
        problems=audit.disagreements(ctx.db, server_id, most_each=1),
        waiting_job=job.kind if job else None,
    )


def export(ctx: Context, actor: Actor, for_spreadsheet: bool) -> str:
    """Write every balance as CSV: a long read."""
    return write_balances(players.holdings(ctx.db, actor.managed_server), for_spreadsheet)
