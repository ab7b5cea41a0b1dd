"""A knock-out: a random draw, and a best of three for each pairing."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from engine.formats import series
from engine.formats.base import ContestState, Played, Standing, Status, Step
from engine.formats.tournament import Tournament

BEST_OF = 3


class Knockout(Tournament):
    """A pairing starts as soon as both of its players are known."""

    name = "knockout"
    title = "Knock-out tournament"
    summary = "lose and you are out"
    merit_name = "Rounds won"

    def start(self, state: ContestState) -> Step:
        draw = state.draw.order(state.standings)
        byes = 2 ** stages(len(draw)) - len(draw)
        drawn = [
            state.standings[number]._replace(slot=slot, stage=int(index < byes))
            for index, (number, slot) in enumerate(zip(draw, slots(len(draw)), strict=True))
        ]
        return Step(drawn)

    def record(self, state: ContestState, match: Sequence[Played]) -> Step:
        return series.after_pairing_match(state, match, BEST_OF)

    def next(self, state: ContestState) -> Step:
        standings = _after_decided_pairings(state)
        changed = [one for number, one in standings.items() if one is not state.standings[number]]
        if sum(one.status is not Status.OUT for one in standings.values()) == 1:
            return Step(changed, over=True)
        if state.winding_up:
            return Step(changed, called_off=not state.any_playing)
        deals, waits = [], []
        for pair in pairings(standings):
            if len(pair) == 2 and not pair[0].playing:
                if (free_at := max(one.free_at for one in pair)) > state.now:
                    waits.append(free_at)
                else:
                    deals.append((pair[0].number, pair[1].number))
        return Step(changed, deals, wake_at=min(waits, default=None))

    def merit(self, standing: Standing) -> int:
        return standing.stage

    def next_rival(self, standings: Mapping[int, Standing], number: int) -> int | None:
        pair = next((pair for pair in pairings(standings) if standings[number] in pair), [])
        return next((one.number for one in pair if one.number != number), None)

    def has_place(self, standing: Standing) -> bool:
        won_by_walkovers = standing.status is Status.IN
        return won_by_walkovers or super().has_place(standing)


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
    standings = dict(state.standings)
    while decided := [
        pair
        for pair in pairings(standings)
        if len(pair) == 2 and not pair[0].playing and series.is_decided(pair[0], pair[1], BEST_OF)
    ]:
        for pair in decided:
            # The sort is stable, so at a level score the draw's earlier player goes on.
            winner, loser = sorted(pair, key=series.pairing_merit, reverse=True)
            standings[winner.number] = winner._replace(stage=winner.stage + 1, points=0, timeouts=0)
            # `Status.OUT` overwrites `Status.LEFT`, so record a forfeit in the timeout count.
            timeouts = series.TIMEOUTS_TO_FORFEIT if series.forfeits(loser) else loser.timeouts
            standings[loser.number] = loser._replace(status=Status.OUT, timeouts=timeouts)
    return standings
