"""Looking back at contests: histories, reviews, records and proofs."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from data import contests, matches, players, skill
from data.contests import Phase
from data.skill import Rated
from engine.ai.review import Decision
from engine.fairness.record import (
    EntrantRecord,
    Record,
    SeatRecord,
    make_contest_record,
    make_record,
)
from engine.fairness.shuffle import commitment
from engine.fairness.verify import WrongRecord, verify
from engine.formats.events import Event, exclusion_causes
from engine.formats.series import forfeits
from engine.notation import distinct_names
from referee.contests.build_views import player_view, public_view, view_of_match
from referee.core.context import Actor, Context
from referee.core.refusals.play import NoMatchesYet, NoResult, NotOverYet
from referee.core.views import ContestView, MatchView, PlayerView
from referee.players.skill import blunders, own_decisions
from referee.state.contest import Contest, load_contest
from referee.state.match import Match, contest_numbered, load_match

MOST_REVIEWED = 20


class Proof(NamedTuple):
    """What can be checked now: the commitment and, after the result, the record."""

    number: int
    contest: ContestView
    commitment: str
    match: MatchView | None = None
    record: Record | None = None
    problem: str | None = None
    blunders: tuple[Decision, ...] = ()
    latest: int | None = None
    """Of a contest with no result, the last match that has one."""


class ReviewedMatch(NamedTuple):
    """The decisions that were judged in one match."""

    match: MatchView
    decisions: tuple[Decision, ...]
    hinted: bool


class Review(NamedTuple):
    """What each decision cost."""

    number: int
    contest: ContestView
    rated: Rated | None
    """The reader's rating, if the decisions are theirs. Otherwise they are all the players'."""
    matches: tuple[ReviewedMatch, ...]


def proof(ctx: Context, actor: Actor, number: int) -> Proof:
    """Show as much of a contest, or of one of its matches, as is public. It is a long read."""
    contest = _asked_about(ctx, actor, number)
    view, match = public_view(ctx, contest), None
    if (contest.format.one_match or number != contest.id) and matches.find(ctx.db, number):
        match = load_match(ctx, number)
    if match and match.row.outcome:
        record = match_record(ctx, match)
    elif number == contest.id and contest.is_in(Phase.FINISHED):
        record = contest_record(ctx, contest)
    else:
        latest = matches.last_finished(ctx.db, contest.id)
        return Proof(contest.id, view, commitment(contest.row.secret), latest=latest)
    shown, problem = view_of_match(ctx, match) if match else None, None
    try:
        verify(record, ctx.shuffle)
    except WrongRecord as error:
        problem = str(error)
    marked = blunders(match) if match else ()
    return Proof(number, view, record["commitment"], shown, record, problem, marked)


def replay(ctx: Context, actor: Actor, number: int | None) -> Proof:
    """Show something of this server's that is finished, or else the actor's latest."""
    if number is None:
        player = players.find(ctx.db, actor.server, actor.user_id)
        latest = contests.finished_by(ctx.db, player.id, 1) if player else []
        if not latest:
            raise NoMatchesYet
        number = latest[0]
    found = proof(ctx, actor._replace(server_id=actor.server), number)
    if found.latest and found.contest.is_over:
        return proof(ctx, actor, found.latest)
    if found.record is None:
        raise NoResult(number) if found.contest.is_over else NotOverYet(number)
    return found


def recent(ctx: Context, actor: Actor, limit: int, offset: int) -> list[PlayerView]:
    """Show the actor's finished contests in this server, newest first."""
    player = players.find(ctx.db, actor.server, actor.user_id)
    contest_ids = contests.finished_by(ctx.db, player.id, limit, offset) if player else []
    finished = (load_contest(ctx, contest_id) for contest_id in contest_ids)
    return [player_view(ctx, contest, contest.own_entrant(actor)) for contest in finished]


def finished_after(ctx: Context, contest_id: int, match_id: int | None) -> list[MatchView]:
    """Show a contest's finished matches, from the one after this on."""
    later = (id_ for id_ in matches.of_contest(ctx.db, contest_id) if id_ > (match_id or 0))
    dealt = (load_match(ctx, id_) for id_ in later)
    return [view_of_match(ctx, match) for match in dealt if match.row.outcome]


def review(ctx: Context, actor: Actor, number: int) -> Review:
    """Judge a finished match, or a series' last matches: the actor's moves, or else everyone's."""
    contest = _asked_about(ctx, actor, number)
    match_ids = matches.of_contest(ctx.db, number)[-MOST_REVIEWED:]
    finished = [one for id_ in match_ids if (one := load_match(ctx, id_)).row.outcome]
    if not finished:
        raise NotOverYet(number) if contest.is_open else NoResult(number)
    entrant, reviewed = contest.entrant_of(actor.user_id), []
    for match in finished:
        own = match.seat_of(entrant) if entrant else None
        seats = [own] if own else match.seats
        made = tuple(decision for seat in seats for decision in own_decisions(match, seat))
        reviewed.append(ReviewedMatch(view_of_match(ctx, match), made, bool(own and own.hinted)))
    rated = None
    if entrant and finished[-1].seat_of(entrant):
        rated = skill.rated(ctx.db, entrant.player_id, contest.row.rules)
    return Review(number, public_view(ctx, contest), rated, tuple(reviewed))


def match_record(ctx: Context, match: Match) -> Record:
    view, format_ = view_of_match(ctx, match), match.contest.format
    names = distinct_names([seat.entrant.name for seat in view.seats])
    seats = [
        SeatRecord(
            player=name,
            stake=seat.stake if format_.shared_table else None,
            withheld=seat.withheld,
            finished_by=seat.finished_by,
            own_moves=seat.own_moves,
            entrant=None if format_.one_match else seat.entrant.number,
        )
        for name, seat in zip(names, view.seats, strict=True)
    ]
    stake, salt = view.seats[0].stake, match.row.salt
    return make_record(match.id, match.game, stake, match.secret, salt, seats, match.result)


def match_records(ctx: Context, match_ids: Iterable[int]) -> Iterator[Record]:
    for match_id in match_ids:
        yield match_record(ctx, load_match(ctx, match_id))
        del ctx.loaded(Match)[match_id]  # An arena can have tens of thousands.


def contest_record(ctx: Context, contest: Contest) -> Record:
    row = contest.row
    history = contests.history(ctx.db, row.id)
    if row.version == 1:  # Its history began only at an upgrade. A replay needs only the closing.
        history = [entry for entry in history if entry.event == Event.CLOSING]
    taken_out = exclusion_causes(history)
    entrants = [
        EntrantRecord(
            entrant=one.number,
            player=one.name,
            place=one.place,
            net=one.net,
            slot=one.standing.slot,
            forfeited=forfeits(one.standing),
            cause=taken_out.get(one.number),
        )
        for one in contest.entrants
    ]
    played = list(match_records(ctx, matches.of_contest(ctx.db, contest.id)))
    terms = row.length, row.stake, row.prize, row.secret, row.salt or ""
    return make_contest_record(row.id, contest.format, *terms, entrants, played, history)


def _asked_about(ctx: Context, actor: Actor, number: int) -> Contest:
    """Find a contest of the actor's server or, in a DM, one that they took part in."""
    contest = contest_numbered(ctx, number, actor.server_id)
    if actor.server_id is None and contest.row.invited != actor.user_id:
        contest.own_entrant(actor)
    return contest
