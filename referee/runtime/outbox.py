"""Turning what an action changed into updates to messages, and keeping those not yet delivered.

Only what is over needs keeping. Whatever is still open is drawn again after a restart anyway.
"""

from collections.abc import Iterator, Sequence

from data import contests, outbox, users
from data.contests import Phase
from referee.contests import viewing
from referee.contests.contest import Contest, load, on_display
from referee.context import Context
from referee.views import CHANNEL, Topic, Update

# Beyond this many, a player's view is built when it is sent, so that no action takes long.
MOST_VIEWS_AT_ONCE = 16


def enqueue_changes(ctx: Context) -> None:
    for contest in list(ctx.contests.values()):
        changed = contest.redraw_public or contest.redraw_private or contest.announcements
        if changed and contest.row.channel_id is not None:
            if contest.reuses_messages and contest.row.salt is None:
                updates = list(_redrawn(on_display(ctx, contest)))
            else:
                updates = list(_changes(ctx, contest))
            ctx.effects.updates += updates
            if stored := [_key(update) for update in updates if update.stored]:
                outbox.enqueue(ctx.db, stored)


def redraw_all(ctx: Context, shard: int, shards: int) -> None:
    """Have every open contest of a shard shown as it is now."""
    for contest_id in contests.all_open(ctx.db, shard, shards):
        contest = load(ctx, contest_id)
        if contest.row.channel_id is not None:
            ctx.effects.updates += _redrawn(on_display(ctx, contest))
        ctx.unload()


def pending(ctx: Context) -> list[Update]:
    return [
        Update(load(ctx, contest_id).ref, Topic(topic), user_id, stored=True)
        for contest_id, topic, user_id in outbox.pending(ctx.db)
    ]


def delivered(ctx: Context, updates: Sequence[Update]) -> None:
    outbox.remove(ctx.db, map(_key, updates))


def messages(ctx: Context, sitting_id: int) -> dict[tuple[str, int], int]:
    """Return the ids of a sitting's messages, by topic and user."""
    return outbox.messages(ctx.db, sitting_id)


def remember_message(
    ctx: Context, sitting_id: int, topic: Topic, user_id: int, message_id: int
) -> None:
    if user_id == CHANNEL or users.find(ctx.db, user_id):  # They may have been erased meanwhile.
        outbox.set_message(ctx.db, (sitting_id, topic, user_id), message_id)


def remember_dm_channel(ctx: Context, user_id: int, channel_id: int) -> None:
    users.set_dm_channel(ctx.db, user_id, channel_id)


def _key(update: Update) -> outbox.Key:
    return update.ref.id, update.topic, update.user_id


def _public_topics(contest: Contest) -> list[Topic]:
    topics = [] if contest.row.private else [contest.ref.topic]
    if contest.is_in(Phase.FINISHED) and not (contest.game.banked or contest.reuses_messages):
        topics.insert(0, Topic.RESULT)
    return topics


def _changes(ctx: Context, contest: Contest) -> Iterator[Update]:
    ref, stored = contest.ref, contest.just_ended
    few = len(contest.redraw_private) <= MOST_VIEWS_AT_ONCE
    topics = _public_topics(contest) if contest.redraw_public else []
    shared = viewing.public_view(ctx, contest) if topics and not contest.format.tournament else None
    for number in sorted(contest.redraw_private):
        entrant = contest.entrant(number)
        view = viewing.player_view(ctx, contest, entrant, shared) if few else None
        yield Update(ref, Topic.HAND, entrant.user_id or CHANNEL, stored, view)
    yield from (Update(ref, topic, CHANNEL, stored, shared) for topic in topics)
    for topic in contest.announcements:
        yield Update(ref, topic, stored=topic is Topic.START)


def _redrawn(contest: Contest) -> Iterator[Update]:
    ref = contest.ref
    hidden = contest.row.private or not contest.game.face_up
    for entrant in contest.people if hidden else ():
        if entrant.user_id:
            yield Update(ref, Topic.HAND, entrant.user_id)
    yield from (Update(ref, topic) for topic in _public_topics(contest)[:1])
