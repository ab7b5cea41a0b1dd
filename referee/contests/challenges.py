"""Challenges and exhibitions: a single match or a series, from the offer to the agreement."""

from typing import NamedTuple

from data import contests, limits, users
from data.contests import Phase
from data.entrants import EntrantRow
from data.players import PlayerRow
from engine.formats import SERIES, SINGLE
from engine.games import GAMES
from engine.games.base import WIN, Game, chips
from referee.ai import usage
from referee.ai.roster import find_ai
from referee.contests import admission, lifecycle, pools
from referee.core.context import Actor, Context
from referee.core.refusals.play import (
    ChallengesOff,
    ChallengeToSelf,
    ExhibitionUnderWay,
    HouseHasNoOpponent,
    NeedsTwoPlayers,
    NoSuchMatch,
    NotInvited,
    NotTheChallenger,
    NotTheHost,
    OfferClosed,
    OpponentCantPay,
    OthersHaveBet,
    OwnChallenge,
    PoolNeedsStake,
    TooManyChallenges,
)
from referee.core.views import Cancellation, ContestRef, Topic
from referee.economy import allowance, pots, wallets
from referee.economy.breaks import staking_refusal
from referee.economy.stakes import agree_stake
from referee.servers.permissions import require_other_unblocked
from referee.servers.settings import Settings
from referee.state.contest import Contest, load_contest
from referee.state.user import open_user

MOST_UNANSWERED = 5
UNANSWERED_SECONDS = 600


class Challenge(NamedTuple):
    """What a person asks to play."""

    rules: str
    stake: str | None = None
    opponent: int | str | None = None
    """A person's user id or an AI's name. With neither, anyone may accept."""
    pool: bool = False
    best_of: int = 1
    private: bool = False


def challenge(
    ctx: Context, actor: Actor, asked: Challenge, previous: Contest | None = None
) -> ContestRef:
    """Seat the challenger and hold their stake. Against an AI or the house, play begins."""
    game = GAMES[asked.rules]
    settings = admission.open_for_play(ctx, actor, game)
    admission.require_free(ctx, actor)
    if game.banked and (asked.opponent is not None or asked.pool or asked.best_of > 1):
        raise HouseHasNoOpponent
    ais = [find_ai(ctx.models, asked.opponent)] if isinstance(asked.opponent, str) else []
    player, halves = wallets.wallet_of(ctx, actor), _held_halves(game, asked.best_of)
    capped = allowance.applies(game, ais)
    to_people = not (ais or game.banked)
    stake = agree_stake(
        ctx, actor, asked.stake, player, settings, halves, capped=capped, to_people=to_people
    )
    if asked.pool and not stake:
        raise PoolNeedsStake
    contest = _create(ctx, actor, asked, stake, settings, previous)
    _seat_person(ctx, actor, contest, player, ais)
    if isinstance(asked.opponent, int):
        _require_challengeable(ctx, actor, asked.opponent, contest, settings)
    if len(contest.entrants) == game.seats:
        _agree(ctx, actor, contest, settings)
    else:
        _count_unanswered(ctx, actor)
        waits = settings.challenge_seconds * ctx.timings.clock_scale
        lifecycle.close_in(ctx, contest, ctx.timings.rematch_offer if previous else waits)
        if contest.reuses_messages:
            contest.announcements.append(Topic.OFFER)
        contest.save()
    return contest.ref


def exhibit(
    ctx: Context, actor: Actor, rules: str, first: str, second: str, best_of: int = 1
) -> ContestRef:
    """Stage a match or a series between two AIs, and open its pool."""
    settings = admission.open_for_play(ctx, actor, GAMES[rules])
    wallets.require_no_bulk_job(ctx, actor.server)
    if GAMES[rules].banked:
        raise NeedsTwoPlayers
    if contests.exhibition_in(ctx.db, actor.server, actor.channel_id):
        raise ExhibitionUnderWay
    contest = _create(ctx, actor, Challenge(rules, pool=True, best_of=best_of), 0, settings, None)
    _seat_ais(ctx, actor, contest, [find_ai(ctx.models, typed) for typed in (first, second)])
    _agree(ctx, actor, contest, settings)
    return contest.ref


def exhibit_again(ctx: Context, actor: Actor, contest_id: int) -> ContestRef:
    earlier = load_contest(ctx, contest_id, actor.server)
    if earlier.people:
        raise NoSuchMatch(contest_id)
    first, second = (entrant.name for entrant in earlier.entrants)
    return exhibit(ctx, actor, earlier.row.rules, first, second, earlier.row.length)


def start_exhibition(ctx: Context, actor: Actor, contest_id: int) -> ContestRef:
    """Close an exhibition's pool early, for whoever asked for it, unless others have bet."""
    contest = load_contest(ctx, contest_id, actor.server)
    if contest.is_in(Phase.BETTING):
        if wallets.wallet_of(ctx, actor).id != contest.row.organiser_id:
            raise NotTheHost
        if not pools.is_organisers_alone(ctx, contest):
            raise OthersHaveBet
        lifecycle.add_salt(contest, actor)
        lifecycle.begin(ctx, contest)
    return contest.ref


def accept(ctx: Context, actor: Actor, contest_id: int) -> ContestRef:
    contest = _offer(ctx, actor, contest_id)
    if contest.entrant_of(actor.user_id):
        raise OwnChallenge
    if contest.row.invited not in (None, actor.user_id):
        raise NotInvited
    previous_id = contest.row.previous_id
    actor = admission.in_contest_channel(
        actor, load_contest(ctx, previous_id) if previous_id else contest
    )
    settings = admission.open_for_play(ctx, actor, contest.game)
    # Their own challenge holds their seat, so two who challenged each other could not accept.
    lifecycle.withdraw_challenge(ctx, actor.user_id)
    _seat_person(ctx, actor, contest, wallets.wallet_of(ctx, actor), [])
    limits.forgive_offer(ctx.db, contest.entrants[0].user_id or 0)
    _agree(ctx, actor, contest, settings)
    return contest.ref


def decline(ctx: Context, actor: Actor, contest_id: int) -> ContestRef:
    """Turn an offer down. From its challenger, that withdraws it."""
    contest = _offer(ctx, actor, contest_id)
    if contest.entrant_of(actor.user_id):
        lifecycle.cancel(ctx, contest, Cancellation.WITHDRAWN)
    elif contest.row.invited == actor.user_id:
        lifecycle.cancel(ctx, contest, Cancellation.DECLINED)
        open_user(ctx, actor)  # A restore needs this row to erase them again.
        contest.row.invited = actor.user_id
        contest.save()
    else:
        raise NotInvited if contest.row.invited else NotTheChallenger
    return contest.ref


def is_recent(ctx: Context, finished: Contest) -> bool:
    """Say whether another round would be shown in this contest's messages."""
    return ctx.now < (finished.row.ended_at or 0) + ctx.timings.quick_rematch


def _offer(ctx: Context, actor: Actor, contest_id: int) -> Contest:
    contest = load_contest(ctx, contest_id, actor.server_id)
    if not contest.is_challenge:
        raise OfferClosed
    return contest


def _held_halves(game: Game, best_of: int) -> int:
    return game.held_halves if best_of == 1 else WIN


def _hold_of(contest: Contest) -> int:
    return chips(_held_halves(contest.game, contest.row.length), contest.row.stake)


def _create(
    ctx: Context,
    actor: Actor,
    asked: Challenge,
    stake: int,
    settings: Settings,
    previous: Contest | None,
) -> Contest:
    format_ = SINGLE if asked.best_of == 1 else SERIES
    row = lifecycle.propose(ctx, actor, format_, asked.rules, stake)
    row.length, row.has_pool, row.private = asked.best_of, asked.pool, asked.private
    row.invited = asked.opponent if isinstance(asked.opponent, int) else None
    if not stake and asked.pool and actor.user_id:
        row.organiser_id = wallets.wallet_of(ctx, actor).id  # Its models count against their cap.
    if previous:
        row.previous_id, row.round_number = previous.id, previous.row.round_number + 1
        if is_recent(ctx, previous):
            row.group_id, row.one_message = previous.row.group_id, previous.row.one_message
    return lifecycle.create(ctx, row)


def _enter(ctx: Context, contest: Contest, player: PlayerRow) -> EntrantRow:
    previous_id = contest.row.previous_id
    earlier = load_contest(ctx, previous_id).entrants if previous_id else []
    score = sum(entrant.score for entrant in earlier if entrant.player_id == player.id)
    return admission.enter(contest, player, contest.row.stake, score)


def _seat_person(
    ctx: Context, actor: Actor, contest: Contest, player: PlayerRow, ais: list[str]
) -> None:
    """Seat a person and any AI first, since a stake's limits depend on whom it is against."""
    admission.take_seat(ctx, actor, contest)
    entrant = _enter(ctx, contest, player)
    if ais:
        _seat_ais(ctx, actor, contest, ais)
    pots.hold_stake(ctx, contest, entrant, _hold_of(contest))


def _seat_ais(ctx: Context, actor: Actor, contest: Contest, names: list[str]) -> None:
    usage.require_room(ctx, actor, names, matches=contest.row.length // 2 + 1)
    for name in names:
        _enter(ctx, contest, admission.ai_player(ctx, actor.server, name))


def _agree(ctx: Context, actor: Actor, contest: Contest, settings: Settings) -> None:
    lifecycle.add_salt(contest, actor)
    lifecycle.agree(ctx, contest, settings)


def _require_challengeable(
    ctx: Context, actor: Actor, user_id: int, contest: Contest, settings: Settings
) -> None:
    """Ping nobody who has asked not to be, or who could not accept."""
    if user_id == actor.user_id:
        raise ChallengeToSelf
    require_other_unblocked(ctx, actor.server, user_id)
    target = users.find(ctx.db, user_id)
    if target and not target.challenges and not contest.reuses_messages:
        raise ChallengesOff
    if contest.row.stake and (
        staking_refusal(ctx, user_id)
        or wallets.available_chips(ctx, actor.server, user_id, settings) < _hold_of(contest)
    ):
        raise OpponentCantPay(contest.row.stake)


def _count_unanswered(ctx: Context, actor: Actor) -> None:
    """Limit the challenges that nobody takes up, since each one pings or fills the channel."""
    count, until = limits.count_offer(ctx.db, actor.user_id, ctx.now, UNANSWERED_SECONDS)
    if count > MOST_UNANSWERED:
        raise TooManyChallenges(MOST_UNANSWERED, until)
