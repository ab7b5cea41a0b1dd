"""A knock-out: a random draw, and a best of three for each pairing."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from engine.formats.base import ContestState, Format, Standing, Status, Step
from engine.formats.prizes import share_prizes
from engine.formats.series import TIMEOUTS_TO_FORFEIT, forfeits, is_decided, pairing_merit

BEST_OF = 3
# How often to look whether an entrant who is playing elsewhere has become free.
AWAY_SECONDS = 1


class Knockout(Format):
    """A pairing starts as soon as both of its players are known."""

    name = "knockout"
    tournament = True
    when_busy = Status.AWAY

    def start(self, state: ContestState, draw: Sequence[int]) -> Step:
        byes = 2 ** stages(len(draw)) - len(draw)
        drawn = [
            state.standings[number]._replace(slot=slot, stage=int(index < byes))
            for index, (number, slot) in enumerate(zip(draw, slots(len(draw)), strict=True))
        ]
        away = any(standing.status is Status.AWAY for standing in drawn)
        return Step(drawn, countdown=state.turn_seconds if away else None)

    def next(self, state: ContestState) -> Step:
        standings = _after_decided_pairings(state)
        alive = [one for one in standings.values() if one.status is not Status.OUT]
        deals, waits = [], []
        for pair in pairings(standings):
            if len(pair) == 2 and all(one.status is Status.IN and not one.playing for one in pair):
                if (free_at := max(one.free_at for one in pair)) > state.now:
                    waits.append(free_at)
                else:
                    deals.append((pair[0].number, pair[1].number))
        if any(one.status is Status.AWAY for one in alive):
            waits.append(state.now + AWAY_SECONDS)
        changed = [one for number, one in standings.items() if one is not state.standings[number]]
        return Step(changed, deals, wake_at=min(waits, default=None), over=len(alive) == 1)

    def merit(self, standing: Standing) -> int:
        return standing.stage

    def payouts(self, standings: Mapping[int, Standing], pot: int) -> dict[int, int]:
        return share_prizes(self.places(standings), pot)


def stages(entrants: int) -> int:
    return (entrants - 1).bit_length()


def slots(entrants: int) -> list[int]:
    """Return the bracket's line for each position in the draw. The first positions get the byes.

    >>> slots(5)
    [0, 2, 4, 6, 7]
    """
    byes = 2 ** stages(entrants) - entrants
    return [index + min(index, byes) for index in range(entrants)]


def pairings(standings: Mapping[int, Standing]) -> list[list[Standing]]:
    """Group those who are left by pairing, in the bracket's order. One alone awaits a rival."""
    pairs = defaultdict(list)
    for one in sorted(standings.values(), key=lambda one: one.slot):
        if one.status is not Status.OUT:
            pairs[one.stage, one.slot >> (one.stage + 1)].append(one)
    return list(pairs.values())


def _after_decided_pairings(state: ContestState) -> dict[int, Standing]:
    standings = {
        number: one._replace(status=Status.LEFT)
        if state.expired and one.status is Status.AWAY
        else one
        for number, one in state.standings.items()
    }
    while decided := [
        pair
        for pair in pairings(standings)
        if len(pair) == 2 and not pair[0].playing and is_decided(pair[0], pair[1], BEST_OF)
    ]:
        for pair in decided:
            # The sort is stable, so at a level score the draw's earlier player goes on.
            winner, loser = sorted(pair, key=pairing_merit, reverse=True)
            standings[winner.number] = winner._replace(stage=winner.stage + 1, points=0, timeouts=0)
            # Once out, a leaver is known to have forfeited only by this count.
            timeouts = TIMEOUTS_TO_FORFEIT if forfeits(loser) else loser.timeouts
            standings[loser.number] = loser._replace(status=Status.OUT, timeouts=timeouts)
    return standings
