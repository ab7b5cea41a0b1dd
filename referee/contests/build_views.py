"""Building a contest's views, field by field: the one way out for what it knows."""

from data import contests, deadlines, matches, players, users
from data.contests import Phase
from data.entrants import EntrantRow
from engine.formats.arena import round_clock
from engine.formats.base import Status
from engine.formats.tournament import FEWEST_ENTRANTS
from referee.contests import pools, removal
from referee.core.context import Actor, Context
from referee.core.refusals.play import NotPlaying
from referee.core.views import (
    Cancellation,
    ContestRef,
    ContestView,
    Entrant,
    MatchView,
    PlayerView,
    Preferences,
    Rank,
    Rematch,
    Void,
)
from referee.matches.build_views import match_view, turn
from referee.players import stats
from referee.players.preferences import preferences_of
from referee.servers.settings import settings_of
from referee.state.contest import Contest, currently_shown, load_contest, playing_in
from referee.state.match import Match, finished_by, load_match

EXPLAINED_DUELS = 3


def public(ctx: Context, contest_id: int) -> ContestView:
    return public_view(ctx, load_contest(ctx, contest_id))


def private(ctx: Context, contest_id: int, user_id: int) -> PlayerView | None:
    """Return None for someone who is not, or is no longer, an entrant."""
    contest = load_contest(ctx, contest_id)
    entrant = contest.entrant_of(user_id)
    return player_view(ctx, contest, entrant) if entrant else None


def locate(ctx: Context, actor: Actor, contest_id: int | None = None) -> ContestRef:
    """Find what a person plays in, or what has become of a contest that they entered."""
    contest = _entered(ctx, actor) if contest_id is None else load_contest(ctx, contest_id)
    contest.own_entrant(actor)
    return currently_shown(ctx, contest).ref


def displayed(ctx: Context, contest_id: int) -> ContestRef:
    return currently_shown(ctx, load_contest(ctx, contest_id)).ref


def lobbies(ctx: Context) -> list[ContestRef]:
    return [load_contest(ctx, contest_id).ref for contest_id in contests.lobbies(ctx.db)]


def server_of(ctx: Context, contest_id: int) -> int:
    return load_contest(ctx, contest_id).row.server_id


def public_view(ctx: Context, contest: Contest) -> ContestView:
    match_ids = [entrant.match_id for entrant in contest.current if entrant.match_id]
    match = None if contest.format.tournament else _match(ctx, contest, max(match_ids, default=0))
    view = _view(ctx, contest, contest.current, match)
    if match and match.is_live and not match.game.banked:
        view = view._replace(last=_match_before(ctx, match))
    if contest.game.face_up:
        people = (one for one in contest.current if one.standing.status is not Status.OUT)
        seated = (users.find(ctx.db, person.user_id) for person in people if person.user_id)
        view = view._replace(pictures=all(user.pictures for user in seated if user))
    return view


def player_view(
    ctx: Context, contest: Contest, entrant: EntrantRow, shared: ContestView | None = None
) -> PlayerView:
    """`shared` is the public view, where the caller has it and it is no tournament's."""
    tournament = contest.format.tournament
    match = _match(ctx, contest, entrant.match_id)
    if shared or contest.game.face_up:
        view = shared or public_view(ctx, contest)
    else:
        view = _view(ctx, contest, [entrant] if tournament else contest.entrants, match)
    seat = match.seat_of(entrant) if match else None
    user = users.find(ctx.db, entrant.user_id or 0)
    dealt = match.state.hands if match else ()
    return PlayerView(
        contest=view,
        me=next(one for one in view.entrants if one.number == entrant.number),
        seat=seat.number if seat else None,
        hands=tuple(hand for hand in dealt if seat and hand.seat == seat.number),
        turn=turn(ctx, match, seat) if match and seat else None,
        finished_by=finished_by(seat) if seat else None,
        rank=_rank(ctx, contest, entrant) if tournament and not (match and match.is_live) else None,
        language=user.language if user else view.language,
        preferences=preferences_of(user) if user else Preferences(),
        dm_channel_id=user.dm_channel_id if user else None,
        is_new=user is not None and user.duels + entrant.standing.playing <= EXPLAINED_DUELS,
    )


def view_of_match(ctx: Context, match: Match) -> MatchView:
    return match_view(ctx, match, lambda entrant: describe(ctx, match.contest, entrant))


def describe(ctx: Context, contest: Contest, entrant: EntrantRow) -> Entrant:
    name = entrant.name
    if entrant.ai and not contest.people:
        name = contest.names[entrant.number]
    betting = contest.is_in(Phase.BETTING)
    return Entrant(
        name,
        entrant.user_id,
        entrant.ai is not None,
        entrant.standing,
        entrant.stake,
        entrant.score,
        entrant.backed,
        entrant.net,
        entrant.balance,
        entrant.place,
        stats.overall(ctx, entrant.player_id) if betting else None,
    )


def _entered(ctx: Context, actor: Actor) -> Contest:
    """Return what a person plays in, or else a tournament that they wait for or pause in."""
    if contest := playing_in(ctx, actor.user_id):
        return contest
    for contest, _ in removal.entries(ctx, actor.user_id, actor.server_id):
        if contest.format.tournament:
            return contest
    raise NotPlaying


def _match(ctx: Context, contest: Contest, match_id: int | None) -> Match | None:
    shown = match_id and not contest.is_in(Phase.CANCELLED)
    return load_match(ctx, match_id) if shown and match_id else None


def _match_before(ctx: Context, match: Match) -> MatchView | None:
    contest, earlier = match.contest, None
    if match.row.number > 1:
        earlier = _match(ctx, contest, matches.numbered(ctx.db, contest.id, match.row.number - 1))
    elif contest.reuses_messages and contest.row.previous_id:
        previous = load_contest(ctx, contest.row.previous_id)
        earlier = _match(ctx, previous, previous.entrant(0).match_id)
    return view_of_match(ctx, earlier) if earlier else None


def _view(
    ctx: Context, contest: Contest, entrants: list[EntrantRow], match: Match | None
) -> ContestView:
    row = contest.row
    settings = settings_of(ctx, row.server_id)
    view = ContestView(
        ref=contest.ref,
        server_id=row.server_id,
        format=contest.format,
        game=contest.game,
        phase=Phase(row.phase),
        stake=row.stake,
        length=row.length,
        round_number=row.round_number,
        has_pool=bool(row.has_pool),
        private=bool(row.private),
        language=settings.language or row.language,
        currency=settings.currency,
        entrants=tuple(describe(ctx, contest, entrant) for entrant in entrants),
        match=view_of_match(ctx, match) if match else None,
        invited=row.invited,
        one_message=bool(row.one_message),
        turn_seconds=round_clock(
            ctx.timings.arena_hand, match.entrant(match.seats[0]).standing.stage
        )
        if match and match.seats[0].hand_seconds
        else row.turn_seconds,
        starters=row.starters,
        fewest_ready=contest.fewest_ready,
        role_id=row.role_id,
        closes_at=_closes_at(ctx, contest),
        checking_in=contest.is_checking_in,
        rounds=row.rounds,
        winding_up=bool(row.winding_up),
        prize=row.prize,
    )
    if view.phase is Phase.OFFERED and row.organiser_id:
        return view._replace(
            organiser=players.get(ctx.db, row.organiser_id).name,
            organiser_entered=bool(row.plan_id)
            or any(one.player_id == row.organiser_id for one in entrants),
            can_start_early=not (row.check_in or row.plan_id) and len(entrants) >= FEWEST_ENTRANTS,
        )
    if view.phase is Phase.BETTING:
        return view._replace(can_start_early=pools.is_organisers_alone(ctx, contest))
    if view.phase is Phase.CANCELLED:
        voider = players.get(ctx.db, row.voided_by).name if row.voided_by else None
        why = Cancellation(row.cancellation or "")
        return view._replace(cancellation=why, void=Void(voider, row.void_reason))
    if view.phase is Phase.FINISHED and (row.has_pool or not contest.just_ended):
        return _with_rematch(ctx, contest, view._replace(pool=pools.result(ctx, contest)))
    return view


def _closes_at(ctx: Context, contest: Contest) -> float | None:
    if not contest.is_open or (contest.is_in(Phase.PLAYING) and contest.format.one_match):
        return None
    return deadlines.due_at(ctx.db, contest.countdown)


def _with_rematch(ctx: Context, contest: Contest, view: ContestView) -> ContestView:
    offer_id = contests.latest_offer(ctx.db, contest.id)
    offer = load_contest(ctx, offer_id) if offer_id else None
    if not (offer and offer.reuses_messages):
        return view
    if not offer.is_in(Phase.OFFERED):
        return view._replace(rematch_declined=offer.row.cancellation == Cancellation.DECLINED)
    asker = next(one for one in contest.entrants if one.player_id == offer.entrant(0).player_id)
    rematch = Rematch(offer.id, asker.number, offer.row.stake, _closes_at(ctx, offer) or 0)
    return view._replace(rematch=rematch)


def _rank(ctx: Context, contest: Contest, entrant: EntrantRow) -> Rank:
    standings = contest.state(ctx).standings
    place = contest.format.places(standings).get(entrant.number)
    number = contest.format.next_rival(standings, entrant.number)
    rival = None if number is None else describe(ctx, contest, contest.entrant(number))
    return Rank(place, len(standings), rival)
