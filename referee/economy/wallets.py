"""Wallets: opening them, the daily chips and gifts."""

from typing import NamedTuple

from data import jobs, ledger, limits, players, servers, users
from data.ledger import HOUSE, Reason
from data.players import PlayerRow
from engine.amounts import LARGEST_AMOUNT, read_amount
from referee.core.context import Actor, Context
from referee.core.refusals.chips import (
    BrokeUntil,
    DailyCollected,
    DailyIsOff,
    DailyIsWaiting,
    GiftToSelf,
    ImportUnderWay,
    NotEnoughChips,
    SeasonUnderWay,
    WalletFull,
)
from referee.core.refusals.play import Paused, PlayerDeleted
from referee.economy import allowance, transfer_limits
from referee.economy.breaks import staking_refusal
from referee.servers.permissions import require_other_unblocked, require_unblocked
from referee.servers.settings import Settings, settings_of

# Gifts and grants stop here, thousands of times below SQLite's largest integer, so that a payout
# always has room.
LARGEST_BALANCE = 1_000 * LARGEST_AMOUNT


class Wallet(NamedTuple):
    """A person's chips in one server."""

    balance: int
    held: int
    daily_ready: bool
    allowance_left: int
    may_stake: bool


def add_wallet(ctx: Context, server_id: int, user_id: int, name: str) -> tuple[int, bool]:
    """Add an empty wallet. Return its id, and whether this season's starting chips are due."""
    player_id = players.add(ctx.db, server_id, user_id, name)
    erased = limits.erased_wallet(ctx.db, server_id, user_id)
    if erased is None:
        return player_id, True
    players.set_daily_day(ctx.db, player_id, erased.daily_day)
    players.set_allowance(ctx.db, player_id, erased.allowance_day, erased.allowance_used)
    return player_id, erased.season != servers.season(ctx.db, server_id)


def open_wallet(ctx: Context, server_id: int, user_id: int, name: str) -> PlayerRow:
    """Return a person's wallet, with its starting chips if it is new."""
    player = players.find(ctx.db, server_id, user_id)
    if player is None:
        player_id, chips_due = add_wallet(ctx, server_id, user_id, name)
        if chips_due:
            chips = settings_of(ctx, server_id).starting_chips
            ledger.transfer(ctx.db, Reason.START, HOUSE, player_id, chips, ctx.now, once="new")
        return players.get(ctx.db, player_id)
    if player.name != name:
        players.rename(ctx.db, player.id, name)
        return player._replace(name=name)
    return player


def wallet_of(ctx: Context, actor: Actor) -> PlayerRow:
    return open_wallet(ctx, actor.server, actor.user_id, actor.name)


def last_server(ctx: Context, user_id: int) -> int | None:
    """Return the server in which someone played last, which their requests in a DM are about."""
    return players.last_server(ctx.db, user_id)


def wallet_of_other(ctx: Context, server_id: int, user_id: int, name: str) -> PlayerRow:
    """Open someone else's wallet. Only they themselves can undo the deletion of their data."""
    if is_deleted(ctx, server_id, user_id):
        raise PlayerDeleted
    return open_wallet(ctx, server_id, user_id, name)


def is_deleted(ctx: Context, server_id: int, user_id: int) -> bool:
    erased = limits.erased_at(ctx.db, limits.marker(user_id)) and not users.find(ctx.db, user_id)
    marked = erased or limits.erased_wallet(ctx.db, server_id, user_id)
    return bool(marked) and not players.find(ctx.db, server_id, user_id)


def available_chips(ctx: Context, server_id: int, user_id: int, settings: Settings) -> int:
    """Return the most that someone could stake soon: balance, held chips and an unclaimed daily."""
    player = players.find(ctx.db, server_id, user_id)
    if player is None:
        return settings.starting_chips + settings.daily_chips
    daily = settings.daily_chips if _daily_is_due(ctx, player) else 0
    return player.balance + players.held(ctx.db, player.id) + daily


def empty(ctx: Context, player_id: int) -> None:
    balance = ledger.balance(ctx.db, player_id)
    ledger.transfer(ctx.db, Reason.ERASURE, player_id, HOUSE, balance, ctx.now)


def require_no_bulk_job(ctx: Context, server_id: int) -> None:
    if job := jobs.find(ctx.db, server_id, confirmed=True):
        raise SeasonUnderWay if job.kind == "season" else ImportUnderWay


def require_open(ctx: Context, actor: Actor) -> None:
    require_unblocked(ctx, actor)
    if settings_of(ctx, actor.server).paused:
        raise Paused
    require_no_bulk_job(ctx, actor.server)


def require_chips(ctx: Context, player: PlayerRow, amount: int, affordable: int = 0) -> None:
    """Refuse an amount that is over the balance. `affordable` is a stake to offer in its place."""
    if amount > player.balance:
        daily = settings_of(ctx, player.server_id).daily_chips
        if not daily:
            raise NotEnoughChips(amount, player.balance, affordable)
        if _daily_is_due(ctx, player):
            raise DailyIsWaiting(amount, player.balance, affordable)
        raise BrokeUntil(amount, player.balance, affordable, daily, ctx.tomorrow)


def require_room(player: PlayerRow, amount: int) -> None:
    if player.balance + amount > LARGEST_BALANCE:
        raise WalletFull(LARGEST_BALANCE)


def balance(ctx: Context, actor: Actor) -> Wallet:
    player = wallet_of(ctx, actor)
    settings = settings_of(ctx, actor.server)
    return Wallet(
        player.balance,
        players.held(ctx.db, player.id),
        settings.daily_chips > 0 and _daily_is_due(ctx, player),
        allowance.left(player, settings.allowance, ctx.today),
        staking_refusal(ctx, actor.user_id) is None,
    )


def claim_daily(ctx: Context, actor: Actor, server_id: int | None = None) -> tuple[int, int]:
    """Pay today's chips, and return them with the new balance. From a DM, name the server."""
    if actor.server_id is None and (own := players.find(ctx.db, server_id or 0, actor.user_id)):
        actor = actor._replace(server_id=server_id, name=own.name)
    require_open(ctx, actor)
    player = wallet_of(ctx, actor)
    chips = settings_of(ctx, actor.server).daily_chips
    if not chips:
        raise DailyIsOff
    if not _daily_is_due(ctx, player):
        raise DailyCollected(ctx.tomorrow)
    players.set_daily_day(ctx.db, player.id, ctx.today)
    ledger.transfer(ctx.db, Reason.DAILY, HOUSE, player.id, chips, ctx.now, once=ctx.today)
    return chips, player.balance + chips


def give(ctx: Context, actor: Actor, user_id: int, name: str, amount_text: str) -> int:
    """Give chips to another person, and return how many."""
    if user_id == actor.user_id:
        raise GiftToSelf
    require_open(ctx, actor)
    require_other_unblocked(ctx, actor.server, user_id)
    giver, receiver = wallet_of(ctx, actor), wallet_of_other(ctx, actor.server, user_id, name)
    most = min(
        giver.balance, transfer_limits.room(ctx, giver), transfer_limits.gift_room(ctx, receiver)
    )
    amount_text = settings_of(ctx, actor.server).without_currency(amount_text)
    amount = read_amount(amount_text, giver.balance, max(int(most), 1), actor.language)
    require_chips(ctx, giver, amount)
    require_room(receiver, amount)
    transfer_limits.count_gift(ctx, giver, receiver, amount)
    ledger.transfer(ctx.db, Reason.GIFT, giver.id, receiver.id, amount, ctx.now, once=actor.event)
    return amount


def _daily_is_due(ctx: Context, player: PlayerRow) -> bool:
    return player.daily_day < ctx.today
