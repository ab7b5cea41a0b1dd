"""Following a member's chips, and undoing a grant, a take or a gift."""

from typing import NamedTuple

from data import admin_log, ledger, members, players, servers, transfer_history
from data.ledger import HOUSE, Reason
from data.players import PlayerRow
from data.transfer_history import Counterparty
from referee.admin import conflicts
from referee.core.context import Actor, Context
from referee.core.refusals.admin import (
    AlreadyUndone,
    FromAnEarlierSeason,
    FromBeforeAnImport,
    NothingToUndo,
    NoWallet,
)
from referee.core.refusals.play import PlayerDeleted
from referee.economy import wallets
from referee.players.stats import Movement, movements_of
from referee.servers import log
from referee.servers.log import LONGEST_REASON, LoggedAction
from referee.servers.permissions import blocked_until, moderated_server

__all__ = ["Counterparty"]

TRACED_MOVEMENTS = 1_000
UNDOABLE = (Reason.ADMIN, Reason.GIFT)


class MemberReport(NamedTuple):
    """What a moderator sees of someone."""

    user_id: int
    name: str
    balance: int
    held: int
    departed: bool
    blocked_until: float | None
    counterparties: list[Counterparty]
    movements: list[Movement]


class Undone(NamedTuple):
    """How much of a transfer came back, and where the rest is."""

    user_id: int | None
    name: str
    amount: int
    recovered: int
    held: int
    moved_on: list[Counterparty]


def member(ctx: Context, actor: Actor, user_id: int, limit: int, offset: int) -> MemberReport:
    """Describe anyone who has a wallet here, with a page of its history. Use `Referee.scan`."""
    server_id = moderated_server(ctx, actor)
    player = players.find(ctx.db, server_id, user_id)
    listing = members.listing(ctx.db, server_id, user_id)
    if not (player and listing):
        raise NoWallet
    return MemberReport(
        user_id,
        player.name,
        player.balance,
        players.held(ctx.db, player.id),
        listing.departed,
        blocked_until(ctx, server_id, user_id),
        [] if offset else transfer_history.of_wallet(ctx.db, player.id, TRACED_MOVEMENTS),
        list(movements_of(ctx, player.id, limit, offset)),
    )


def holder_of(ctx: Context, actor: Actor, number: int) -> int | None:
    """Return the user whom undoing a transfer would take chips from."""
    holder = _wallet(ctx, _undoable(ctx, moderated_server(ctx, actor), number).target)
    return holder.user_id if holder else None


def undo(
    ctx: Context, actor: Actor, number: int, reason: str | None = None, *, is_staff: bool = False
) -> Undone:
    """Send back as much of a transfer as is still there. If none is, it can be tried again."""
    server_id = moderated_server(ctx, actor)
    wallets.require_no_bulk_job(ctx, server_id)
    made = _undoable(ctx, server_id, number)
    giver, holder = (_wallet(ctx, account) for account in (made.source, made.target))
    concerned = holder or giver
    if concerned is None or concerned.user_id is None:
        raise PlayerDeleted
    conflicts.require_outranked(actor, concerned.user_id, is_staff=is_staff)
    for wallet in filter(None, (giver, holder)):
        conflicts.require_no_interest(ctx, actor, wallet.user_id or 0)
    recovered = min(made.amount, holder.balance) if holder else made.amount
    moved_on = []
    if recovered < made.amount:
        since = transfer_history.of_wallet(ctx.db, concerned.id, TRACED_MOVEMENTS, after=number)
        moved_on = [counterparty for counterparty in since if counterparty.net < 0]
    member = concerned.user_id, concerned.name
    if recovered:
        back_to = HOUSE
        if giver and giver.user_id:
            wallets.require_room(giver, recovered)
            back_to = giver.id
        note = reason and reason[:LONGEST_REASON]
        ledger.transfer(ctx.db, Reason.UNDO, made.target, back_to, recovered, ctx.now, note=note)
        change = -recovered if holder else recovered
        log.record(
            ctx,
            actor,
            LoggedAction.UNDO,
            member=member,
            subject_id=number,
            reason=reason,
            change=change,
        )
    return Undone(*member, made.amount, recovered, players.held(ctx.db, concerned.id), moved_on)


def _undoable(ctx: Context, server_id: int, number: int) -> transfer_history.Transfer:
    made = transfer_history.find_transfer(ctx.db, server_id, number)
    if made is None or made.reason not in UNDOABLE:
        raise NothingToUndo(number)
    if admin_log.is_undone(ctx.db, number):
        raise AlreadyUndone(number)
    if number <= servers.season_start(ctx.db, server_id):
        raise FromAnEarlierSeason(number)
    involved = {made.source, made.target} - {HOUSE}
    if any(transfer_history.imported_since(ctx.db, one, number) for one in involved):
        raise FromBeforeAnImport(number)
    return made


def _wallet(ctx: Context, account: int) -> PlayerRow | None:
    return None if account == HOUSE else players.get(ctx.db, account)
