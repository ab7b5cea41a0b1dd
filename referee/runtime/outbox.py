"""Turning what an action changed into updates to messages, and keeping those not yet delivered.

Only updates that a restart could not redraw are stored: endings, and the check-in ping.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from data import contests, outbox, users
from data.contests import Phase
from referee.contests import build_views
from referee.core.context import Context
from referee.core.views import CHANNEL, ContestView, PlayerView, Topic, Update
from referee.state.contest import Contest, currently_shown, load_contest

# Beyond this many, a player's view is built when it is sent, so that no action takes long.
MOST_VIEWS_AT_ONCE = 16


def enqueue_changes(ctx: Context) -> None:
    for contest in list(ctx.loaded(Contest).values()):
        changed = contest.redraw_public or contest.redraw_private or contest.announcements
        if changed and contest.row.channel_id is not None:
            if contest.reuses_messages and contest.row.salt is None:
                ctx.effects.updates += _redrawn(
                    ctx, currently_shown(ctx, contest), keep=contest.just_ended
                )
            else:
                ctx.effects.updates += _changes(ctx, contest)
            for topic in contest.announcements:
                keep = topic is Topic.CHECK_IN
                ctx.effects.updates.append(_update(ctx, contest, topic, keep=keep))


def redraw_all(ctx: Context, server_ids: Iterable[int]) -> None:
    """Have every open contest of these servers shown as it is now."""
    for server_id in server_ids:
        for contest_id in contests.open_in(ctx.db, server_id):
            apart = replace(ctx)  # A separate cache, so thousands aren't kept in memory.
            contest = load_contest(apart, contest_id)
            if contest.row.channel_id is not None:
                ctx.effects.updates += _redrawn(apart, currently_shown(apart, contest), keep=False)


def pending(ctx: Context) -> list[Update]:
    return [
        Update(load_contest(ctx, row.subject_id).ref, Topic(row.topic), row.user_id, row.id)
        for row in outbox.of_contests(ctx.db)
    ]


def delivered(ctx: Context, *outbox_ids: int) -> None:
    outbox.remove(ctx.db, outbox_ids)


def messages(ctx: Context, group_id: int) -> dict[tuple[str, int], int]:
    """Return the ids of a group's messages, by topic and user."""
    return outbox.messages(ctx.db, group_id)


def remember_message(
    ctx: Context, group_id: int, topic: Topic, user_id: int, message_id: int
) -> None:
    if user_id == CHANNEL or users.find(ctx.db, user_id):  # They may have been erased meanwhile.
        outbox.set_message(ctx.db, (group_id, topic, user_id), message_id)


def dm_channel(ctx: Context, user_id: int) -> int | None:
    user = users.find(ctx.db, user_id)
    return user.dm_channel_id if user else None


def remember_dm_channel(ctx: Context, user_id: int, channel_id: int) -> None:
    users.set_dm_channel(ctx.db, user_id, channel_id)


def _update(
    ctx: Context,
    contest: Contest,
    topic: Topic,
    user_id: int = CHANNEL,
    view: ContestView | PlayerView | None = None,
    *,
    keep: bool,
) -> Update:
    server_id = contest.row.server_id
    outbox_id = outbox.add(ctx.db, server_id, None, topic, contest.id, user_id) if keep else 0
    return Update(contest.ref, topic, user_id, outbox_id, view)


def _public_topics(contest: Contest) -> list[Topic]:
    topics = [] if contest.row.private else [contest.ref.topic]
    if contest.is_in(Phase.FINISHED) and not (contest.row.one_message or contest.reuses_messages):
        topics.insert(0, Topic.RESULT)
    return topics


def _changes(ctx: Context, contest: Contest) -> Iterator[Update]:
    keep, few = contest.just_ended, len(contest.redraw_private) <= MOST_VIEWS_AT_ONCE
    topics = _public_topics(contest) if contest.redraw_public else []
    shared = (
        build_views.public_view(ctx, contest) if topics and not contest.format.tournament else None
    )
    for number in sorted(contest.redraw_private):
        entrant = contest.entrant(number)
        view = build_views.player_view(ctx, contest, entrant, shared) if few else None
        yield _update(ctx, contest, Topic.HAND, entrant.user_id or CHANNEL, view, keep=keep)
    yield from (_update(ctx, contest, topic, CHANNEL, shared, keep=keep) for topic in topics)


def _redrawn(ctx: Context, contest: Contest, *, keep: bool) -> Iterator[Update]:
    hidden = contest.row.private or not contest.game.face_up
    for entrant in contest.people if hidden else ():
        if entrant.user_id:
            yield _update(ctx, contest, Topic.HAND, entrant.user_id, keep=keep)
    yield from (_update(ctx, contest, topic, keep=keep) for topic in _public_topics(contest)[:1])
