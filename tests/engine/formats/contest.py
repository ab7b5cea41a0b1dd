"""Plays a whole contest from its pure format alone, with random results and timings."""

from heapq import heappop, heappush
from math import inf

from engine.fairness.secrets import Draw
from engine.formats.base import ContestState, Played, Standing, Step
from engine.games.base import Verdict

RESULTS = [(Verdict.WIN, Verdict.LOSS), (Verdict.LOSS, Verdict.WIN)] * 3 + [(Verdict.TIE,) * 2]
MOST_STEPS = 100_000


class Contest:
    """A cheat is a subclass that takes its time, or plays, in its own way."""

    def __init__(self, format_, entrants, chance, length=1, idleness=0.0):
        self.format, self.chance, self.idleness = format_, chance, idleness
        standings = {number: Standing(number) for number in range(entrants)}
        self.state = ContestState(standings, length, Draw(chance.randbytes(32), "1"), entrants)
        self.results, self.round_starts, self.called_off = [], [], False
        self._live, self._bell, self._wake = [], inf, inf

    @property
    def standings(self):
        return self.state.standings

    def seconds_for(self, deal):
        # Results come in waves, which keeps a large contest to a few steps.
        return self.chance.choice((6, 12))

    def result_of(self, deal):
        verdicts = self.chance.choice(RESULTS)
        return [
            Played(number, verdicts[seat % 2], self.chance.random() < self.idleness)
            for seat, number in enumerate(deal)
        ]

    def run(self, on_deal=lambda deal: None, meanwhile=lambda: None):
        """`on_deal` sees each deal before it is made, and `meanwhile` runs after every wait."""
        self._apply(self.format.start(self.state))
        for _ in range(MOST_STEPS):
            step = self.format.next(self.state)
            if step.over or step.called_off:
                assert (self._live, list(step.deals)) == ([], [])
                self.called_off = step.called_off
                self._apply(step)
                return self
            dealt = [number for deal in step.deals for number in deal]
            assert len(dealt) == len(set(dealt))
            assert not any(self.standings[number].playing for number in dealt)
            self.round_starts += [self.state.now] * step.new_round
            self._apply(step._replace(deals=()))
            for deal in step.deals:
                on_deal(deal)
                heappush(self._live, (self.state.now + self.seconds_for(deal), deal))
            self._apply(Step(deals=step.deals, wake_at=step.wake_at))
            self._wait()
            meanwhile()
        raise AssertionError("The contest does not end.")

    def happen(self, event, number):
        """Have something happen to an entrant, if the format allows it now."""
        if accepted := self.format.accepts(self.state, event):
            changed = self.standings.get(number, Standing(number)).after(event)
            self.state = Step([changed]).applied_to(self.state)
        return accepted

    def close(self):
        self.state = self.state._replace(winding_up=True)

    def payouts(self, stake=100, prize=0):
        paid = self.format.payouts(self.state, stake, prize)
        return [paid[number] for number in sorted(paid)]

    def _apply(self, step):
        self.state = step.applied_to(self.state)
        self._bell = self._bell if step.countdown is None else self.state.now + step.countdown
        self._wake = inf if step.wake_at is None else step.wake_at

    def _wait(self):
        now = min(self._bell, self._wake, self._live[0][0] if self._live else inf)
        assert now < inf, "The contest waits for something that will never happen."
        self.state = self.state._replace(now=now, expired=self.state.expired or now == self._bell)
        self._bell = inf if now == self._bell else self._bell
        changed, countdown = [], None
        while self._live and self._live[0][0] == now:
            self.results.append(self.result_of(heappop(self._live)[1]))
            step = self.format.record(self.state, self.results[-1])
            changed, countdown = [*changed, *step.standings], step.countdown
        self._apply(Step(changed, countdown=countdown))
