"""Moving chips by hand, and calling off contests. Each function checks the permission itself."""

from data import ledger, players
from data.ledger import HOUSE, Reason
from engine.amounts import LARGEST_AMOUNT, read_amount, read_count
from referee.admin import conflicts
from referee.admin.imports import write_balances
from referee.contests import lifecycle
from referee.core.context import Actor, Context
from referee.core.refusals.admin import (
    AlreadyOver,
    NothingToMove,
    NotThatManyToTake,
    NoWallet,
    VoidingOwnMatch,
)
from referee.core.views import Cancellation
from referee.economy import wallets
from referee.servers import announcements, log, saved_requests
from referee.servers.announcements import News
from referee.servers.log import LONGEST_REASON, LoggedAction
from referee.servers.permissions import moderated_server
from referee.servers.settings import settings_of
from referee.state.match import contest_numbered


def adjust(
    ctx: Context,
    actor: Actor,
    user_id: int,
    name: str | None,
    text: str,
    reason: str,
    *,
    take: bool,
    tell: bool = False,
    ask_if_large: bool = False,
    is_staff: bool = False,
) -> tuple[log.LogEntry, int]:
    """Grant or take chips. Return the entry in the log, and the new balance.

    With no `name` it is a bot or someone who has left, and they must have a wallet already.
    """
    server_id = moderated_server(ctx, actor)
    wallets.require_no_bulk_job(ctx, server_id)
    conflicts.require_no_interest(ctx, actor, user_id)
    conflicts.require_outranked(actor, user_id, is_staff=take and is_staff)
    if name is not None:
        player = wallets.wallet_of_other(ctx, server_id, user_id, name)
    elif found := players.find(ctx.db, server_id, user_id):
        player = found
    else:
        raise NoWallet
    text = settings_of(ctx, server_id).without_currency(text)
    if take:
        most = min(player.balance, LARGEST_AMOUNT)
        change = -read_amount(text, player.balance, most, actor.language)
        if -change > player.balance:
            raise NotThatManyToTake(player.balance)
    else:
        change = read_count(text, actor.language)
        wallets.require_room(player, change)
    if not change:
        raise NothingToMove
    if ask_if_large:
        saved_requests.require_small(settings_of(ctx, server_id), change)
    note = reason[:LONGEST_REASON]
    ledger.transfer(
        ctx.db, Reason.ADMIN, HOUSE, player.id, change, ctx.now, once=actor.event, note=note
    )
    entry = log.record(
        ctx,
        actor,
        LoggedAction.TAKE if take else LoggedAction.GRANT,
        member=(user_id, player.name),
        subject_id=ledger.last_transfer(ctx.db),
        reason=reason,
        change=change,
    )
    if tell:
        announcements.post(ctx, server_id, actor.channel_id, News.GRANT, entry.id)
    return entry, player.balance + change


def confirm_grant(ctx: Context, actor: Actor, request_id: int) -> tuple[log.LogEntry, int]:
    user_id, name, amount, reason, tell = saved_requests.take_grant(ctx, actor, request_id)
    return adjust(ctx, actor, user_id, name, amount, reason, take=False, tell=tell)


def void(ctx: Context, actor: Actor, number: int, reason: str | None = None) -> int:
    """Cancel a contest, given its number or that of one of its matches. Return the contest's id."""
    contest = contest_numbered(ctx, number, moderated_server(ctx, actor))
    if not contest.is_open:
        raise AlreadyOver(number)
    if conflicts.has_interest_in(ctx, actor, contest):
        raise VoidingOwnMatch
    admin = wallets.wallet_of(ctx, actor)
    contest.row.voided_by, contest.row.void_reason = admin.id, reason and reason[:LONGEST_REASON]
    log.record(ctx, actor, LoggedAction.VOID, subject_id=contest.id, reason=reason)
    lifecycle.cancel(ctx, contest, Cancellation.VOID)
    return contest.id


def export(ctx: Context, actor: Actor, for_spreadsheet: bool) -> str:
    """Write every balance as CSV. This is slow, so call it through `Referee.scan`."""
    return write_balances(players.holdings(ctx.db, actor.managed_server), for_spreadsheet)


def note_export(ctx: Context, actor: Actor) -> None:
    log.record(ctx, actor._replace(server_id=actor.managed_server), LoggedAction.EXPORT)
