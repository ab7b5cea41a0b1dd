"""Playing again: the same players and game, for the same stake or another."""

from data import contests
from data.contests import Phase
from referee.contests import admission, challenges, lifecycle
from referee.contests.challenges import Challenge
from referee.core.context import Actor, Context
from referee.core.refusals.play import (
    AlreadyAskedAgain,
    AlreadyDealtAgain,
    NotOverYet,
    OfferClosed,
    OtherStakeOffered,
    PlayerDeleted,
)
from referee.core.views import Cancellation, ContestRef
from referee.economy.stakes import SAME_STAKE
from referee.state.contest import Contest, load_contest


def play_again(
    ctx: Context, actor: Actor, previous_id: int, stake: str | None = SAME_STAKE
) -> ContestRef:
    """Offer another round, or accept the other player's offer of one for the same stake.

    An offer for a new stake, or for none, takes the place of any that is open.
    """
    previous, offer = _last_round(ctx, actor, previous_id)
    if stake == SAME_STAKE:
        stake = str(previous.row.stake) if previous.row.stake else None
        if offer:
            return _accept(ctx, actor, previous, offer)
    elif offer:
        lifecycle.cancel(ctx, offer, Cancellation.DECLINED)
    return _propose(ctx, actor, previous, stake)


def needs_new_message(ctx: Context, previous_id: int, stake: str | None) -> bool:
    """Say whether playing again now would open a new challenge in the channel."""
    previous = load_contest(ctx, previous_id)
    accepts = stake == SAME_STAKE and contests.next_round(ctx.db, previous_id)
    return not (accepts or previous.row.private or challenges.is_recent(ctx, previous))


def _last_round(ctx: Context, actor: Actor, contest_id: int) -> tuple[Contest, Contest | None]:
    """Return a finished contest of the actor's, and the open offer to follow it, if any."""
    previous = load_contest(ctx, contest_id, actor.server_id)
    previous.own_entrant(actor)
    if not previous.is_in(Phase.FINISHED):
        raise NotOverYet(contest_id)
    if previous.format.tournament or previous.format.shared_table:
        raise OfferClosed
    next_id = contests.next_round(ctx.db, contest_id)
    offer = load_contest(ctx, next_id) if next_id else None
    if offer and not offer.is_in(Phase.OFFERED):
        raise AlreadyDealtAgain
    return previous, offer


def _accept(ctx: Context, actor: Actor, previous: Contest, offer: Contest) -> ContestRef:
    if offer.entrant_of(actor.user_id):
        raise AlreadyAskedAgain
    if offer.row.stake != previous.row.stake:
        raise OtherStakeOffered(offer.row.stake)
    return challenges.accept(ctx, actor, offer.id)


def _propose(ctx: Context, actor: Actor, previous: Contest, stake: str | None) -> ContestRef:
    row = previous.row
    asked = Challenge(row.rules, stake, best_of=row.length, private=row.private)
    for rival in previous.entrants:
        if rival.is_erased:
            raise PlayerDeleted
        if rival.user_id != actor.user_id:
            asked = asked._replace(opponent=rival.ai or rival.user_id)
    return challenges.challenge(ctx, admission.in_contest_channel(actor, previous), asked, previous)
