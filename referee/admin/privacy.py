"""A person's say over their own play and data: a break, and erasure."""

from data import (
    bets,
    contests,
    ledger,
    limits,
    outbox,
    players,
    servers,
    skill,
    stats,
    users,
)
from data.contests import Phase
from data.limits import ErasedWallet
from data.players import PlayerRow
from engine.formats.events import Event
from referee.admin import personal_data
from referee.contests import lifecycle, removal
from referee.core.context import Actor, Context
from referee.core.refusals.chips import StillHoldingChips
from referee.core.views import Cancellation
from referee.economy import wallets
from referee.economy.breaks import break_until
from referee.state.contest import Contest, load_contest

ERASED_NAME = "Former player"


def take_break(ctx: Context, actor: Actor, seconds: int) -> float:
    """Start a break or lengthen one, and return when it ends. It can't be shortened."""
    until = max(ctx.now + seconds, break_until(ctx, actor.user_id) or 0)
    limits.set_break(ctx.db, actor.user_id, until)
    for contest, entrant in removal.entries(ctx, actor.user_id):
        for_chips = entrant.held or contest.row.prize
        if for_chips and (contest.is_in(Phase.OFFERED) or contest.format.shared_table):
            removal.take_out(ctx, contest, entrant, Event.LEFT)
    return until


def count_wallets(ctx: Context, user_id: int | None, server_id: int | None) -> int:
    """Count the wallets of a person or, if `user_id` is None, of a server."""
    if user_id is None:
        return ledger.in_wallets(ctx.db, server_id or 0)[0]
    return len(players.of_user(ctx.db, user_id))


def erase(ctx: Context, actor: Actor) -> None:
    """Erase a person. Their matches and transfers stay, anonymised, for others' histories."""
    user_id = actor.user_id
    own = players.of_user(ctx.db, user_id)
    for contest_id in contests.inviting(ctx.db, user_id):
        lifecycle.cancel(ctx, load_contest(ctx, contest_id), Cancellation.DECLINED)
    for player in own:
        for contest_id in contests.open_with(ctx.db, player.id, player.server_id):
            _leave(ctx, load_contest(ctx, contest_id), player)
        if any(bet.payout is None for bet in bets.of_player(ctx.db, player.id)):
            raise StillHoldingChips
        _forget(ctx, player, user_id)
    for contest in ctx.loaded(Contest).values():
        if entrant := contest.entrant_of(user_id):
            entrant.user_id, entrant.name = None, ERASED_NAME
            contest.redraw_private.discard(entrant.number)
    personal_data.erase(ctx, user_id, own, ERASED_NAME)
    contests.forget_person(ctx.db, user_id)
    outbox.forget_person(ctx.db, user_id)
    users.delete(ctx.db, user_id)
    limits.note_erasure(ctx.db, limits.marker(user_id), ctx.now)
    ctx.effects.erased_data = True
    ctx.log(f"a player was erased, with {len(own)} wallets")


def _leave(ctx: Context, contest: Contest, player: PlayerRow) -> None:
    """Take a player out of an open contest, or raise `StillHoldingChips` if it must end first."""
    entrant = contest.entrant_of(player.user_id or 0)
    if contest.is_in(Phase.OFFERED) and contest.row.organiser_id == player.id:
        lifecycle.cancel(ctx, contest, Cancellation.WITHDRAWN)
    elif entrant:
        limits.bar_entry(ctx.db, contest.id, player.user_id or 0, limits.EntryBar.ERASED)
        if not removal.take_out(ctx, contest, entrant, Event.ERASED):
            raise StillHoldingChips


def _forget(ctx: Context, player: PlayerRow, user_id: int) -> None:
    season, won = servers.season(ctx.db, player.server_id), max(player.allowance_used, 0)
    given = ErasedWallet(season, player.daily_day, player.allowance_day, won)
    limits.remember_wallet(ctx.db, player.server_id, user_id, given)
    wallets.empty(ctx, player.id)
    ledger.erase_notes(ctx.db, player.id)
    stats.erase(ctx.db, player.id)
    skill.erase(ctx.db, player.id)
    players.anonymise(ctx.db, player.id, ERASED_NAME)
