"""A quick result takes the place of its match's message. A late one is a new message."""

from collections import defaultdict
from typing import NamedTuple

from tests.wire import reading
from tests.wire.judge.evidence import Finding

# Contests between two sides, with a person in them, that began with a public message of their own.
CHALLENGES = """
    SELECT id, ended_at - started_at FROM contests
    WHERE phase = 'finished' AND format IN ('single', 'series') AND rules <> 'house'
    AND NOT private AND group_id = id
    AND EXISTS (SELECT 1 FROM entrants WHERE contest_id = contests.id AND player_id)
"""


class Placing(NamedTuple):
    """Where a contest's result was shown."""

    contest: int
    is_quick: bool
    in_place: bool  # On a message that had shown the contest before its end.
    posted: bool  # On any other.
    had_to_post: bool


def check_places(stage):
    for one in placings(stage):
        if one.is_quick and one.posted and not one.had_to_post:
            yield Finding("quick result posted anew", str(one.contest))
        if not one.is_quick and one.in_place:
            yield Finding("late result in an old message", str(one.contest))


def placings(stage):
    discord, live, results = stage.discord, defaultdict(set), defaultdict(set)
    troubled, shown_in = set(), defaultdict(list)
    for request in discord.record.requests:
        message = request.wrote
        if not request.accepted:
            troubled.add(reading.contest_of(request.asked))
        if not message or message.ephemeral or discord.world.channels[message.channel].recipient:
            continue
        for contest, text in reading.by_contest(request.state.text):
            if reading.is_result(text):
                results[contest].add(message)
            elif message not in results[contest]:
                live[contest].add(message)
        shown_in[message].append(reading.contest_of(request.state))
    for contest, seconds in stage.query(CHALLENGES):
        # One that ends at its deal may have shown nothing before.
        first = live[contest] or {*sorted(results[contest], key=lambda one: one.id)[:1]}
        # Its message was lost, or a rematch took it before the result was shown.
        taken = any(one.deleted or shown_in[one][-1] != contest for one in first - results[contest])
        yield Placing(
            contest,
            is_quick=seconds <= stage.timings["quick_result"],
            in_place=bool(results[contest] & live[contest]),
            posted=bool(results[contest] - first),
            had_to_post=taken or contest in troubled,
        )
