"""Following a contest of the formats' first version, whose record has no history."""

from collections import defaultdict
from collections.abc import Sequence

from engine.fairness.record import Record
from engine.fairness.verify_match import WrongRecord, expect, shaped
from engine.formats import version1
from engine.formats.base import ContestState, Format, Played, Standing, Status, Step
from engine.formats.knockout import BEST_OF
from engine.formats.series import forfeits

_Matches = Sequence[Sequence[Played]]


def replay(
    format_: Format, state: ContestState, entrants: dict[int, Record], matches: _Matches
) -> tuple[ContestState, list[str]]:
    """Return how the contest ends, and what was taken on trust."""
    state = state._replace(
        standings={one: Standing(one) for one in entrants}, starters=len(entrants)
    )
    if not (format_ is version1.TABLE or format_.can_start(state)):
        raise WrongRecord("The format is not played by so many entrants, or at this `length`.")
    trusted = ["that it was played under version 1 of the rules, whose records have no history"]
    if format_ is version1.SERIES:
        state = _play_series(state, matches)
        if not format_.next(state).over:
            raise WrongRecord("Its matches stop before the series is decided.")
        return state, trusted
    if format_ is version1.KNOCKOUT:
        state, leavers = _follow_bracket(state, entrants, matches)
    else:
        trusted.append("who was dealt in to each match, and that none is missing at the end")
        leavers = [number for number, entrant in entrants.items() if entrant["forfeited"]]
        for played in matches:
            state = format_.record(state, played).applied_to(state)
        state = _without(state, leavers)
    return state, trusted + [f"that entrant {number} left" for number in leavers]


def _without(state: ContestState, leavers: Sequence[int]) -> ContestState:
    left = [state.standings[number]._replace(status=Status.LEFT) for number in leavers]
    return Step(left).applied_to(state)


def _play_series(state: ContestState, matches: _Matches) -> ContestState:
    for played in matches:
        if version1.SERIES.next(state).over:
            raise WrongRecord("It lists a match that the series would not have dealt.")
        state = version1.SERIES.record(state, played).applied_to(state)
    return state


def _follow_bracket(
    state: ContestState, entrants: dict[int, Record], matches: _Matches
) -> tuple[ContestState, list[int]]:
    """Also return who went out with neither two losses nor two timeouts to show for it."""
    state, leavers = version1.KNOCKOUT.start(state).applied_to(state), []
    for number, entrant in entrants.items():
        shaped(entrant, {"place": int}, "an entrant")
        expect("The draw", entrant["slot"], state.standings[number].slot)
    between = defaultdict(list)
    for played in matches:
        between[frozenset(own.number for own in played)].append(played)
    while not (step := version1.KNOCKOUT.next(state)).over:
        state = step._replace(deals=()).applied_to(state)
        for pair in step.deals:
            winner, loser = sorted(pair, key=lambda number: entrants[number]["place"])
            pairing = ContestState({number: Standing(number) for number in pair}, BEST_OF)
            score = _play_series(pairing, between.pop(frozenset(pair), [])).standings
            decided = forfeits(score[loser]) or score[winner].points > BEST_OF // 2
            if not decided or version1.SERIES.places(score)[winner] > 1:
                if not entrants[loser]["forfeited"]:
                    raise WrongRecord(f"Entrant {winner} went on without beating entrant {loser}.")
                leavers.append(loser)
            state = _without(state, [loser])
    if between:
        raise WrongRecord("It lists a match between two who never met in the bracket.")
    return step.applied_to(state), leavers
