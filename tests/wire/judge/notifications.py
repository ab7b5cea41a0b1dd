"""An edit notifies nobody, so whoever has looked away gets a new DM or a ping."""

import math

from tests.loopback.model import SILENT
from tests.wire.judge.evidence import Finding, seconds_outside
from tests.wire.reading import Decision

# How long a notification may take to come, before anyone can say that it is missing.
DUE_SECONDS = 1.5
OFFERS = """
    SELECT offer.id, offer.server_id, offer.channel_id, user_id
    FROM contests AS offer JOIN entrants ON contest_id = offer.previous_id
    JOIN players ON players.id = player_id
    WHERE user_id AND player_id <> (
        SELECT player_id FROM entrants WHERE contest_id = offer.id AND number = 0
    )
"""


def check_notifications(evidence):
    timeline = evidence.timeline
    for seat in evidence.seats.values():
        first = Decision(seat.match, seat.number, 0)
        life = timeline.decisions.get(first)
        no_route = seat.private and evidence.has_closed_dms(seat.user)
        if life and evidence.attempts[first] and not no_route:
            # In a game of turns, a seat's own turn may come long after the deal.
            came = max(life.began.latest, evidence.attempts[first][0].request.at)
            if idle := _unnotified(evidence, seat.user, seat.server, seat.channel, life, came):
                yield Finding("silent hand", f"{first} at {evidence.when(came)}, {idle:.1f} s idle")
    for offer, server, channel, user in evidence.stage.query(OFFERS):
        if life := timeline.offers.get(offer):
            came = life.began.latest
            if idle := _unnotified(evidence, user, server, channel, life, came):
                yield Finding(
                    "silent offer", f"{offer} at {evidence.when(came)}, {idle:.1f} s idle"
                )


def _unnotified(evidence, user, server, channel, life, came):
    """Return how long a player had been idle, if they were due a notification and got none."""
    acted = [action.answer.sent_at for action in evidence.actions[user]]
    last = max((at for at in acted if at < came), default=-math.inf)
    idle = life.began.earliest - last
    # The bot counts from when it heard of an action, which may have been held up.
    deaf = [*evidence.deaf(server), *evidence.deaf(None), *evidence.timeline.stalls]
    if seconds_outside(deaf, last, life.began.earliest) < evidence.timings["idle"] + evidence.slack:
        return None
    until = min([life.ended.earliest, *(at for at in acted if at >= came)])
    if seconds_outside([*deaf, *evidence.stage.blackouts], came, until) < DUE_SECONDS:
        return None
    dm = evidence.discord.dm(user)
    since = life.began.earliest - evidence.timings["idle"]
    if any(since < ping.at < until + DUE_SECONDS for ping in evidence.pings[user] if ping.wrote):
        return None
    for request in evidence.requests:
        if request.channel not in (dm, channel) or request.at > until + DUE_SECONDS:
            continue
        is_new_dm = request.created and request.channel == dm and not request.asked.flags & SILENT
        if is_new_dm and request.done > life.began.earliest:
            return None
        held_up = request.failed or request.done - request.at > evidence.timings["slow_answer"]
        if held_up and request.done > life.began.earliest and request.at < until:
            return None  # It may be that no route allowed one.
    return idle
