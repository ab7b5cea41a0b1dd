"""When things happened in the database, as nearly as looking at it now and then can tell.

Each moment is known only to lie between two looks. The judge takes whichever end favours the bot,
so a busy machine makes it more lenient, and never wrong.
"""

import asyncio
import math
import time
from typing import NamedTuple

from tests.wire.reading import Decision

LOOK_SECONDS, STALL_SECONDS = 0.05, 0.25
OPEN_SEATS = """
    SELECT seats.match_id, seats.number, seats.moves, finished_by IS NOT NULL
    FROM contests JOIN matches ON contest_id = contests.id JOIN seats ON match_id = matches.id
    WHERE ended_at IS NULL AND outcome IS NULL
"""
OPEN_OFFERS = "SELECT id FROM contests WHERE ended_at IS NULL AND phase = 'offered' AND previous_id"
CUT_SHORT = """
    SELECT match_id, number, own_moves, finished_by FROM seats
    WHERE finished_by IN ('timeout', 'backstop')
"""


class Moment(NamedTuple):
    earliest: float
    latest: float


class Life(NamedTuple):
    began: Moment
    ended: Moment = Moment(math.inf, math.inf)


class Lives(dict):
    """The `Life` of everything that a look has found."""

    def __init__(self):
        self._present = set()

    def note(self, present, moment):
        for key in present - self._present:
            self[key] = Life(moment)
        for key in self._present - present:
            self[key] = self[key]._replace(ended=moment)
        self._present = present


class Timeline:
    """Looks, inside `async with`, from when the bot has started."""

    def __init__(self, stage):
        self.matches, self.decisions, self.offers = Lives(), Lives(), Lives()
        self.standstills = Lives()  # By (match, moves so far).
        self.cut_short = {}  # For a decision: "timeout" or "backstop", and the `Moment`.
        self.stalls = []  # When this process was held up, and the loopback with it.
        self._stage = stage
        self._looked_at = time.monotonic()

    async def __aenter__(self):
        self._looking = asyncio.create_task(self._keep_looking())
        return self

    async def __aexit__(self, *_):
        self._looking.cancel()
        await asyncio.wait([self._looking])
        assert self._looking.cancelled(), self._looking.exception()
        self._look()

    async def _keep_looking(self):
        while True:
            self._look()
            await asyncio.sleep(LOOK_SECONDS)

    def _look(self):
        query, started = self._stage.query, time.monotonic()
        seats, offers, cut_short = query(OPEN_SEATS), query(OPEN_OFFERS), query(CUT_SHORT)
        moment, self._looked_at = Moment(self._looked_at, time.monotonic()), started
        if moment.latest - moment.earliest > STALL_SECONDS:
            self.stalls.append(moment)
        made, decisions = {}, set()
        for match, seat, moves, finished in seats:
            made[match] = made.get(match, 0) + len(moves.split())
            if not finished:
                decisions.add(Decision(match, seat, len(moves.split())))
        self.matches.note(set(made), moment)
        self.standstills.note(set(made.items()), moment)
        self.decisions.note(decisions, moment)
        self.offers.note({offer for (offer,) in offers}, moment)
        for *decision, how in cut_short:
            self.cut_short.setdefault(Decision(*decision), (how, moment))
