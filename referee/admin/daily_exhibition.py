"""A server's daily exhibition, which works through the pairings of the AIs chosen for it."""

import re
from itertools import combinations
from typing import NamedTuple

from data import deadlines, exhibitions
from data.deadlines import Deadline, DeadlineKind
from data.exhibitions import ScheduleRow
from engine.ai.strategies import BUILT_IN
from engine.errors import Refusal
from engine.games import GAMES
from referee.ai import roster, usage
from referee.contests import admission, challenges
from referee.core.context import DAY_SECONDS, Actor, Context
from referee.core.refusals.admin import BadTimeOfDay, NeedsTimeOfDay, NeedsTwoAis, NotInAThread
from referee.core.refusals.play import ExhibitionUnderWay
from referee.servers import log
from referee.servers.permissions import moderated_server

RETRY_SECONDS = 60
LATEST_START_SECONDS = 3 * 3600
"""If an outage or a busy channel delays the start by more than this, the day is skipped."""

_TIME = re.compile(r"([0-9]{1,2})(?:[:.h]?([0-5][0-9])|h)?(?:([ap])\.?m\.?)?(?:utc)?")


class Request(NamedTuple):
    """What a moderator asks for, as typed."""

    time: str | None
    ais: str | None
    rules: str
    best_of: int


class ExhibitionPlan(NamedTuple):
    """A daily exhibition, and what it would do if it were due now."""

    channel_id: int
    rules: str
    best_of: int
    ais: tuple[str, ...]
    next_at: float
    pair: tuple[str, str] | Refusal


def read_time(text: str) -> int:
    """Read a time of day as the seconds after midnight.

    >>> [read_time(text) / 3600 for text in ("18:30", "6.30 PM", "1830", "18h", "12am", "9 UTC")]
    [18.5, 18.5, 18.5, 18.0, 0.0, 9.0]
    """
    found = _TIME.fullmatch("".join(text.casefold().split()))
    if found is None:
        raise BadTimeOfDay
    hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
    if hour not in (range(1, 13) if half else range(24)):
        raise BadTimeOfDay
    return 3600 * (hour % 12 + 12 * (half == "p") if half else hour) + 60 * minute


def schedule(ctx: Context, actor: Actor, asked: Request) -> ExhibitionPlan:
    """Schedule a daily exhibition in the actor's channel, replacing the server's earlier one."""
    server_id = moderated_server(ctx, actor)
    if actor.parent_id or not actor.channel_id:
        raise NotInAThread
    if asked.time is None:
        raise NeedsTimeOfDay
    typed = filter(str.strip, re.split("[,;]", asked.ais)) if asked.ais else BUILT_IN
    ais = tuple(dict.fromkeys(roster.find_ai(ctx.models, name) for name in typed))
    if len(ais) < 2:
        raise NeedsTwoAis
    terms = asked.rules, asked.best_of, read_time(asked.time)
    row = ScheduleRow(server_id, actor.channel_id, actor.server_language, *terms, 0, ais)
    exhibitions.save(ctx.db, row)
    _set_deadline(ctx, row, _next_start(ctx, row))
    log.record(ctx, actor, log.LoggedAction.EXHIBITION, channel=[row.channel_id])
    return _plan(ctx, row)


def plan(ctx: Context, actor: Actor) -> ExhibitionPlan | None:
    row = exhibitions.find(ctx.db, moderated_server(ctx, actor))
    return _plan(ctx, row) if row else None


def stop(ctx: Context, actor: Actor) -> None:
    server_id = moderated_server(ctx, actor)
    if exhibitions.find(ctx.db, server_id):
        exhibitions.delete(ctx.db, server_id)
        deadlines.remove(ctx.db, Deadline(DeadlineKind.EXHIBITION, server_id))
        log.record(ctx, actor, log.LoggedAction.EXHIBITION_STOPPED)


def channels(ctx: Context) -> list[tuple[int, int]]:
    return exhibitions.channels(ctx.db)


def start_due(ctx: Context, server_id: int, _: int) -> None:
    """Start today's exhibition if possible, and set the deadline for a retry or for tomorrow's."""
    row = exhibitions.find(ctx.db, server_id)
    if row is None:
        return
    due_at = _next_start(ctx, row)
    if ctx.now - (due_at - DAY_SECONDS) <= LATEST_START_SECONDS:
        try:
            pairing, pair = _next_pair(ctx, row)
            challenges.exhibit(ctx, _host(row), row.rules, *pair, row.length)
            exhibitions.save(ctx.db, row._replace(pairing=pairing + 1))
        except ExhibitionUnderWay:
            due_at = ctx.now + RETRY_SECONDS
        except Refusal as refusal:
            ctx.log(f"server {server_id}: no exhibition today: {type(refusal).__name__}")
    _set_deadline(ctx, row, due_at)


def _host(row: ScheduleRow) -> Actor:
    host = Actor.host(row.server_id)
    return host._replace(channel_id=row.channel_id, server_language=row.language)


def _next_start(ctx: Context, row: ScheduleRow) -> float:
    today = ctx.today * DAY_SECONDS + row.starts_at
    return today if today > ctx.now else today + DAY_SECONDS


def _set_deadline(ctx: Context, row: ScheduleRow, due_at: float) -> None:
    ctx.set_deadline(Deadline(DeadlineKind.EXHIBITION, row.server_id), row.server_id, due_at)


def _next_pair(ctx: Context, row: ScheduleRow) -> tuple[int, tuple[str, str]]:
    """Find the next pair that can play, skipping models that are unlisted or over a daily cap."""
    host, pairs = _host(row), list(combinations(row.ais, 2))
    admission.open_for_play(ctx, host, GAMES[row.rules])
    on_offer = {name.casefold() for name in roster.names(ctx.models)}
    obstacle: Refusal = NeedsTwoAis()
    for step in range(len(pairs)):
        pairing = (row.pairing + step) % len(pairs)
        if on_offer.issuperset(map(str.casefold, pairs[pairing])):
            try:
                usage.require_room(ctx, host, pairs[pairing], matches=row.length // 2 + 1)
            except Refusal as capped:
                obstacle = capped
            else:
                return pairing, pairs[pairing]
    raise obstacle


def _plan(ctx: Context, row: ScheduleRow) -> ExhibitionPlan:
    pair: tuple[str, str] | Refusal
    try:
        pair = _next_pair(ctx, row)[1]
    except Refusal as obstacle:
        pair = obstacle
    next_at = deadlines.due_at(ctx.db, Deadline(DeadlineKind.EXHIBITION, row.server_id)) or ctx.now
    return ExhibitionPlan(row.channel_id, row.rules, row.length, row.ais, next_at, pair)
