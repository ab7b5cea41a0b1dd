"""Plays a whole contest from its pure format alone, with random results and timings."""

from heapq import heappop, heappush
from math import inf

from engine.formats.base import ContestState, Played, Standing, Step
from engine.games.base import Verdict

RESULTS = [(Verdict.WIN, Verdict.LOSS), (Verdict.LOSS, Verdict.WIN)] * 3 + [(Verdict.TIE,) * 2]
MOST_STEPS = 100_000


class Event:
    def __init__(self, format_, entrants, chance, length=1, idleness=0.0):
        self.format, self.chance, self.idleness = format_, chance, idleness
        self.state = ContestState({number: Standing(number) for number in range(entrants)}, length)
        self.draw = chance.sample(range(entrants), entrants)
        self.results = []
        self._live, self._bell, self._wake = [], inf, inf

    @property
    def standings(self):
        return self.state.standings

    def run(self, on_deal=lambda deal: None, meanwhile=lambda: None):
        """`on_deal` sees each deal before it is made, and `meanwhile` runs after every wait."""
        self._apply(self.format.start(self.state, self.draw))
        for _ in range(MOST_STEPS):
            step = self.format.next(self.state)
            self._apply(step._replace(deals=()))
            if step.over:
                assert (self._live, list(step.deals)) == ([], [])
                return self
            dealt = [number for deal in step.deals for number in deal]
            assert len(dealt) == len(set(dealt))
            assert not any(self.standings[number].playing for number in dealt)
            for deal in step.deals:
                on_deal(deal)
                # Results come in waves, which keeps a large event to a few steps.
                heappush(self._live, (self.state.now + self.chance.choice((6, 15)), deal))
            self._apply(step._replace(standings=(), countdown=None))
            self._wait()
            meanwhile()
        raise AssertionError("The event does not end.")

    def set_status(self, number, status):
        changed = self.standings[number]._replace(status=status)
        self.state = self.state._replace(standings={**self.standings, number: changed})

    def _apply(self, step):
        self.state = step.applied_to(self.state)
        self._bell = self._bell if step.countdown is None else self.state.now + step.countdown
        self._wake = inf if step.wake_at is None else step.wake_at

    def _wait(self):
        now = min(self._bell, self._wake, self._live[0][0] if self._live else inf)
        assert now < inf, "The event waits for something that will never happen."
        self.state = self.state._replace(now=now, expired=self.state.expired or now == self._bell)
        self._bell = inf if now == self._bell else self._bell
        changed, countdown = [], None
        while self._live and self._live[0][0] == now:
            deal, verdicts = heappop(self._live)[1], self.chance.choice(RESULTS)
            played = [
                Played(number, verdicts[seat % 2], self.chance.random() < self.idleness)
                for seat, number in enumerate(deal)
            ]
            self.results.append(played)
            step = self.format.record(self.state, played)
            changed, countdown = [*changed, *step.standings], step.countdown
        self._apply(Step(changed, countdown=countdown))
