"""Daily limits on chips moving between people, so that spare accounts can't farm chips.

A new account's chips count from the moment that another person could win them, so that no
settlement ever has to be refused.
"""

from math import inf

from data import members, players
from data.players import PlayerRow
from referee.core.context import DAY_SECONDS, Context
from referee.core.refusals.chips import GiftTooSoon, NewAccount, NewAccountUsedUp, TooManyGiftChips
from referee.servers.settings import MOST_NEW_DAYS, settings_of
from referee.state.contest import Contest, load_contest

DISCORD_EPOCH = 1_420_070_400


def created_at(user_id: int) -> float:
    """Return when a Discord account was made, which its id holds.

    >>> created_at(175928847299117063)
    1462015105.796
    """
    return (user_id >> 22) / 1000 + DISCORD_EPOCH


def room(ctx: Context, player: PlayerRow) -> float:
    """Return how much more someone may pass to other people today."""
    if not _may_be_new(ctx, player.user_id) or new_until(ctx, player) <= ctx.now:
        return inf
    passed = members.daily_transfers(
        ctx.db, player.server_id, player.user_id or 0, ctx.today
    ).passed
    return settings_of(ctx, player.server_id).new_account_chips - passed - at_stake(ctx, player)


def require_room(ctx: Context, player: PlayerRow, amount: int, *, counted: bool = False) -> None:
    """Refuse an amount over a new account's limit. `counted` means `at_stake` includes it."""
    left = room(ctx, player) + (amount if counted else 0)
    if amount > left:
        settings, lifts_at = settings_of(ctx, player.server_id), new_until(ctx, player)
        limits = settings.new_account_days, settings.new_account_chips
        refusal = NewAccount if left > 0 else NewAccountUsedUp
        raise refusal(*limits, int(max(left, 0)), min(ctx.tomorrow, lifts_at), lifts_at)


def can_reach_another_person(contest: Contest, user_id: int | None) -> bool:
    """Say whether what someone has in a contest's pot could end with another person."""
    if contest.game.banked:
        return False
    return (
        contest.format.tournament
        or not contest.entrant_of(user_id or 0)
        or not any(entrant.ai for entrant in contest.entrants)
    )


def at_stake(ctx: Context, player: PlayerRow) -> int:
    return sum(
        chips
        for contest_id, chips in players.holds(ctx.db, player.id)
        if can_reach_another_person(load_contest(ctx, contest_id), player.user_id)
    )


def count(ctx: Context, server_id: int, user_id: int | None, chips: int) -> None:
    """Count chips that went from someone to other people or, if negative, came from them."""
    if chips and user_id and _may_be_new(ctx, user_id):
        traffic = members.daily_transfers(ctx.db, server_id, user_id, ctx.today)
        traffic.passed += chips
        members.save_daily_transfers(ctx.db, server_id, user_id, traffic)


def gift_room(ctx: Context, receiver: PlayerRow) -> int:
    traffic = members.daily_transfers(ctx.db, receiver.server_id, receiver.user_id or 0, ctx.today)
    return max(settings_of(ctx, receiver.server_id).gift_chips - traffic.received, 0)


def count_gift(ctx: Context, giver: PlayerRow, receiver: PlayerRow, amount: int) -> None:
    """Count a gift, or refuse it."""
    server_id, giver_id, receiver_id = giver.server_id, giver.user_id or 0, receiver.user_id or 0
    require_room(ctx, giver, amount)
    if amount > (left := gift_room(ctx, receiver)):
        raise TooManyGiftChips(settings_of(ctx, server_id).gift_chips, left, ctx.tomorrow)
    gave = members.daily_transfers(ctx.db, server_id, giver_id, ctx.today)
    if gave.gave_at <= ctx.now < gave.gave_at + ctx.timings.gift_gap:
        raise GiftTooSoon(gave.gave_at + ctx.timings.gift_gap)
    got = members.daily_transfers(ctx.db, server_id, receiver_id, ctx.today)
    gave.gave_at, got.received = ctx.now, got.received + amount
    members.save_daily_transfers(ctx.db, server_id, giver_id, gave)
    members.save_daily_transfers(ctx.db, server_id, receiver_id, got)
    count(ctx, server_id, giver_id, amount)
    count(ctx, server_id, receiver_id, -amount)


def _may_be_new(ctx: Context, user_id: int | None) -> bool:
    """Rule out nearly everyone by their id, with no look-up."""
    return user_id is not None and ctx.now < created_at(user_id) + MOST_NEW_DAYS * DAY_SECONDS


def new_until(ctx: Context, player: PlayerRow) -> float:
    days = settings_of(ctx, player.server_id).new_account_days
    return created_at(player.user_id or 0) + days * DAY_SECONDS if days else 0
