"""The loopback's record, sorted by decision and by player."""

import math
from collections import Counter, defaultdict
from typing import NamedTuple

from tests.loopback.record import Request
from tests.wire import reading
from tests.wire.reading import Decision

SEATS = """
    SELECT seats.match_id, seats.number, user_id, contests.id, server_id, channel_id, private,
        turn_seconds, moves, format = 'arena'
    FROM (SELECT id, server_id, channel_id, private, turn_seconds, format FROM contests) AS contests
    JOIN matches ON matches.contest_id = contests.id JOIN seats ON seats.match_id = matches.id
    JOIN entrants ON entrants.contest_id = contests.id AND entrants.number = entrant
    JOIN (SELECT id, user_id FROM players) AS players ON players.id = player_id
    WHERE user_id
"""
DEFAULTS = {"backstop": 600, "idle": 30, "slow_answer": 2, "last_call": 10}
DEFAULTS |= {"arena_hand": 15, "shortest_decision": 2}
FIRST_ROUND_CLOCKS = 3
# The matches of an arena's first round, in which everyone who was ready has a seat if they can.
FIRST_ROUNDS = """
    SELECT matches.id FROM matches JOIN contests ON contests.id = contest_id
    WHERE format = 'arena' AND matches.number <= starters / 2
"""
CARDS_DRAWN = {"hit": 1, "double": 1, "split": 2}


class Finding(NamedTuple):
    rule: str
    detail: str


class Seat(NamedTuple):
    match: int
    number: int
    user: int
    contest: int
    server: int
    channel: int
    private: bool
    clock: float  # In an arena, for the whole hand.
    moves: str
    in_arena: bool


class Attempt(NamedTuple):
    """A request to show a decision."""

    request: Request
    last_call: bool


class Evidence:
    def __init__(self, stage, timeline, dealt):
        """`dealt` has the cards of each contest's matches, as `Witness.dealt` gives them."""
        self.stage, self.timeline, self.timings = stage, timeline, DEFAULTS | stage.timings
        self.discord, self.requests = stage.discord, stage.discord.record.requests
        self.seats = {row[:2]: Seat(*row) for row in stage.query(SEATS)}
        first_rounds = {match for (match,) in stage.query(FIRST_ROUNDS)}
        for key, seat in self.seats.items():
            if seat.in_arena:
                clocks = FIRST_ROUND_CLOCKS if seat.match in first_rounds else 1
                self.seats[key] = seat._replace(clock=clocks * self.timings["arena_hand"])
        # An outage that falls between two pulses goes unnoticed.
        self.slack = 1.5 * self.timings["pulse"]
        self.attempts = defaultdict(list)  # By decision.
        self.pings = defaultdict(list)  # Requests for a new message that pings, by user.
        self.actions = defaultdict(list)  # By user.
        self._dealt = dealt
        for request in self.requests:
            self._sort(request)
        for action in self.discord.record.actions:
            self.actions[action.answer.user].append(action)

    def _sort(self, request):
        asked = request.asked
        if decision := reading.decision_of(asked):
            self.attempts[decision].append(Attempt(request, reading.is_last_call(asked.text)))
        elif reading.control(asked, "table_hit"):
            for row in reading.rows_to_move(asked.text):
                for decision in self._decisions_like(row, request):
                    self.attempts[decision].append(Attempt(request, row.last_call))
        if request.created:
            pinged = request.wrote.pings
        else:
            pinged = reading.mentioned(asked.text) if is_post(request) and not request.wrote else ()
        for user in pinged:
            self.pings[user].append(request)

    def _decisions_like(self, row, request):
        """A table's buttons name no decision, so go by the player's name and the cards."""
        table, reader = request.asked, self.discord.world.channels[request.channel].recipient
        reader = reader or (request.answer and request.answer.user)
        for match in self._dealt[reading.contest_of(table)]:
            life = self.timeline.matches.get(match.id)
            if not life or table.at < life.began.earliest:
                continue
            if match.dealer[0] != reading.cards_in(table.text)[0]:
                continue
            for seat in filter(None, (self.seats.get((match.id, n)) for n in range(7))):
                held = [card for user, cards in match.hands if user == seat.user for card in cards]
                named = self.discord.world.users[seat.user].name.startswith(row.name)
                named = named or (row.name == reading.READER and seat.user == reader)
                if named and Counter(row.cards) <= Counter(held):
                    yield from _steps_with(len(row.cards), seat)

    def seat_of(self, decision):
        return self.seats[decision[:2]]

    def began(self, decision):
        """Return the earliest that a decision can have come up."""
        if life := self.timeline.decisions.get(decision) or self.timeline.matches.get(
            decision.match
        ):
            return life.began.earliest
        return self.timeline.cut_short[decision][1].earliest

    def least_clock(self, decision):
        """Return the least that a decision is due. In an arena, that is what its hand has left."""
        seat = self.seat_of(decision)
        if not (seat.in_arena and decision.step):
            return seat.clock
        before = decision._replace(step=decision.step - 1)
        life = self.timeline.decisions.get(decision)
        moved_by = (life.began if life else self.timeline.cut_short[decision][1]).latest
        # Its clock can't have started before the bot first tried to show it, or to ping.
        began = self.began(before)
        tries = [one.request for one in self.attempts.get(before, ())] + self.pings[seat.user]
        started = min((one.at for one in tries if one.at >= began), default=began)
        left = (
            self.least_clock(before) if before in self.timeline.decisions or not before.step else 0
        )
        return max(left - max(moved_by - started, 0), self.timings["shortest_decision"])

    def notice_seconds(self, decision):
        """Return the least that a clock has left at its last call."""
        return min(self.least_clock(decision) / 3, self.timings["last_call"])

    def deaf(self, server):
        """Return the spans in which no move from a server could reach the bot, or be stored."""
        shard = self.discord.gateway.shard_of(server)
        return [*shard.deaf, *self.discord.record.unavailable[server], *self.stage.halts]

    def has_closed_dms(self, user):
        return self.discord.world.dm(user).closed

    def had_gone(self, message, by):
        """Say whether a message had been deleted or, if ephemeral, had lost its token."""
        if message.deleted and message.deleted_at < by:
            return True
        written_at = max(state.at for state in message.history if state.at < by)
        return message.ephemeral and any(
            request.status == 401 and request.answer.user == message.only_for
            for request in self.requests
            if request.channel == message.channel and written_at < request.done and request.at < by
        )

    def when(self, at):
        return f"{at - self.stage.opened_at:.2f} s"


def is_post(request):
    return request.route.startswith("POST") and "/interactions/" not in request.route


def seconds_outside(spans, start, end):
    """Return how much of the time from `start` to `end` lies in none of the spans."""
    total = 0.0
    for since, until in [*sorted(map(tuple, spans)), (math.inf, math.inf)]:
        total += max(min(since, end) - start, 0)
        start = max(start, until)
    return total


def _steps_with(cards, seat):
    held = 2
    for step, move in enumerate(seat.moves.split()):
        if held == cards:
            yield Decision(seat.match, seat.number, step)
        held += CARDS_DRAWN.get(move, 0)
