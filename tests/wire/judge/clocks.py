"""A player loses on time only if they could have moved, and no hand waits for ever."""

import time

from tests.wire import reading
from tests.wire.judge.evidence import Finding, is_post, seconds_outside

# The bot sets a deadline a moment before the loopback sees the message that shows it.
MARGIN_SECONDS = 0.15
# Time for a busy machine to get round to a backstop that is due.
BACKSTOP_LEEWAY_SECONDS = 3
UNNAMED = {"hit", "stand", "hand", "own_hand"}


def check_timeouts(evidence):
    for decision, (how, ended) in evidence.timeline.cut_short.items():
        if how == "timeout":
            for rule, detail in Timeout(evidence, decision, ended).objections():
                yield Finding(rule, f"{decision} at {evidence.when(ended.latest)}: {detail}")


class Timeout:
    """One decision whose clock ran out."""

    def __init__(self, evidence, decision, ended):
        self._evidence, self._decision, self._ended = evidence, decision, ended
        self._seat = evidence.seat_of(decision)
        self._notice = evidence.notice_seconds(decision)
        self._deaf = evidence.deaf(self._seat.server)
        self._attempts = [
            one for one in evidence.attempts[decision] if one.request.at < ended.latest
        ]
        self._shown = [one.request for one in self._attempts if one.request.wrote]

    def objections(self):
        started, clock = self._started(), self._evidence.least_clock(self._decision)
        if started is None or started > self._ended.latest:
            yield "timed out unseen", "neither shown nor pinged"
            return
        had = seconds_outside(self._noticeable(self._deaf), started, self._ended.latest)
        if had < clock - self._evidence.slack:
            yield "short clock", f"had {had:.2f} s of {clock:.2f}"
        if (early := self._seconds_before_countdown()) > MARGIN_SECONDS:
            yield "false countdown", f"{early:.2f} s were left on the screen"
        calls = self._last_calls()
        if not calls:
            tried = [one.request.status for one in self._attempts if one.last_call]
            yield "no last call", f"none got through in time; tries: {tried}"
        # With no call to go by, judge the time in which one should have stood.
        troubles = [[*self._troubles_since(at)] for at in calls or [self._due_call()]]
        yield from min(troubles, key=len)

    def _started(self):
        """Return when the clock could first have started."""
        evidence, seat = self._evidence, self._seat
        began = evidence.began(self._decision)
        pings = [
            ping
            for ping in evidence.pings[seat.user]
            if ping.channel == seat.channel
            and began < ping.at < self._ended.latest
            and reading.control(ping.asked, "own_hand")
        ]
        tries = [*pings, *(one.request for one in self._attempts)]
        starts = [request.state.at for request in tries if request.wrote]
        # A post in the channel is the last route, unless the hand is a private one.
        starts += [
            request.at
            for request in tries
            if request.refused and (seat.private or request.route.startswith("POST /channels"))
            if seat.private or request.channel == seat.channel
        ]
        if seat.private and not tries and evidence.has_closed_dms(seat.user):
            starts.append(began)  # Both its routes had been refused already.
        return min(starts, default=None)

    def _seconds_before_countdown(self):
        if not self._shown or reading.decision_of(self._shown[-1].state) is None:
            return 0  # A table may show several.
        newest = max(self._shown, key=lambda request: request.at)
        return reading.countdown_of(newest.state) - self._evidence.discord.world.clock.at(
            self._ended.latest
        )

    def _due_call(self):
        return self._ended.earliest - self._notice

    def _last_calls(self):
        """Return when each last call was made that could have let the clock run out."""
        slow = self._evidence.timings["slow_answer"]
        calls = [
            request.at
            for request, last_call in self._attempts
            if last_call
            and (request.refused or (request.wrote and request.state.at - request.at < slow))
            if request.at < self._ended.latest - self._notice + MARGIN_SECONDS
        ]
        before = self._due_call() - self._evidence.slack
        targets = {one.wrote for one in self._shown if one.accepted and one.done < before}
        all_gone = all(self._evidence.had_gone(message, self._ended.latest) for message in targets)
        if all_gone and not any(map(self._failed_post, self._attempts)):
            calls.append(self._due_call())
        return calls

    def _failed_post(self, attempt):
        request = attempt.request
        in_time = request.at > self._due_call() - self._evidence.slack
        return attempt.last_call and in_time and is_post(request) and request.failed

    def _troubles_since(self, call):
        evidence, deadline = self._evidence, call + self._notice - MARGIN_SECONDS
        for since, until in self._noticeable(self._deaf):
            if since < min(deadline, self._ended.earliest) and until > call + MARGIN_SECONDS:
                yield "timed out unheard", f"the bot was deaf from {evidence.when(since)}"
                break
        for action in evidence.actions[self._seat.user]:
            sent_at = action.answer.sent_at
            if call < sent_at < deadline and self._is_for_it(action) and self._was_lost(action):
                lost = f"{action.kind} {action.name!r} at {evidence.when(sent_at)}"
                yield "timed out after a failed move", lost
                break

    def _noticeable(self, spans):
        return [(since, until) for since, until in spans if until - since > self._evidence.slack]

    def _is_for_it(self, action):
        verb, *numbers = action.name.split(":")
        if action.kind == "click" and verb in reading.MOVES:
            return tuple(map(int, numbers)) == self._decision
        if action.kind == "click" and verb in {"hand", *reading.TABLE_MOVES}:
            return int(numbers[0]) == self._seat.contest
        return action.kind in ("word", "reaction") or verb in UNNAMED

    def _was_lost(self, action):
        """Say whether a fault undid an action, early enough for the bot to have known."""
        evidence, answer = self._evidence, action.answer
        known_by = self._ended.earliest - MARGIN_SECONDS
        place = evidence.discord.world.channels[answer.channel].guild
        if any(
            since < answer.sent_at and until > self._ended.latest
            for since, until in evidence.deaf(place)
        ):
            return True
        tries = [request for request in evidence.requests if request.answer is answer]
        return bool(answer.failed) and any(one.fault and one.done < known_by for one in tries)


def check_last_calls(evidence):
    """Whoever moves promptly gets no last call."""
    for decision, attempts in evidence.attempts.items():
        calls = [request.at for request, last_call in attempts if last_call]
        life, seat = evidence.timeline.decisions.get(decision), evidence.seat_of(decision)
        if not (calls and life):
            continue
        # At a table, the hand after a split's first stand can't be told from the one before.
        if (
            not reading.decision_of(attempts[0].request.asked)
            and "stand" in seat.moves.split()[: decision.step]
        ):
            continue
        waited, clock = calls[0] - life.began.earliest, evidence.least_clock(decision)
        if waited < clock - evidence.notice_seconds(decision) - MARGIN_SECONDS:
            yield Finding("early last call", f"{decision} after {waited:.2f} s of {clock:.2f}")


def check_backstops(evidence):
    """Every hand ends by the backstop, and none by it sooner."""
    backstop, timeline = evidence.timings["backstop"], evidence.timeline
    seats = {seat.match: seat for seat in evidence.seats.values()}
    # The bot learns only at its next pulse that an outage has begun, or is over.
    margin = evidence.timings["short_outage"]
    outages = [*evidence.stage.halts, *evidence.stage.blackouts, *timeline.stalls]
    for (match, _), life in timeline.standstills.items():
        if seat := seats.get(match):
            spans = [(since - margin, until + margin) for since, until in outages]
            spans += evidence.discord.gateway.shard_of(seat.server).deaf
            start, end = life.began.latest, min(life.ended.earliest, time.monotonic())
            waited = seconds_outside(spans, start, end)
            if waited > seat.clock + backstop + BACKSTOP_LEEWAY_SECONDS:
                detail = f"match {match} stood still for {waited:.1f} s from {evidence.when(start)}"
                yield Finding("no backstop", detail)
    for decision, (how, ended) in timeline.cut_short.items():
        spans = [(since + margin, until - margin) for since, until in evidence.stage.halts]
        spans = [(since, until) for since, until in spans if since < until]
        waited = seconds_outside(spans, evidence.began(decision), ended.latest)
        if (
            how == "backstop"
            and waited < evidence.least_clock(decision) + backstop - MARGIN_SECONDS
        ):
            yield Finding("early backstop", f"{decision} after {waited:.2f} s")
