"""Replaying a contest of the formats' first version, which kept no history."""

from collections import defaultdict
from collections.abc import Sequence

from engine.fairness.record import Record
from engine.fairness.replay import TRUSTED
from engine.fairness.verify_match import WrongRecord, expect, require_fields
from engine.formats import version1
from engine.formats.base import ContestState, Format, Played, Standing, Status, Step
from engine.formats.events import Event, HistoryLine
from engine.formats.knockout import BEST_OF
from engine.formats.series import forfeits, is_decided, pairing_merit

_Matches = Sequence[Sequence[Played]]


def replay(
    format_: Format,
    state: ContestState,
    entrants: dict[int, Record],
    matches: _Matches,
    history: Sequence[HistoryLine],
) -> tuple[ContestState, list[str]]:
    """Return how the contest ends, and what was taken on trust.

    Its history is empty, unless it was still open at an upgrade and was then cut short.
    """
    has_cause = any(entrant.get("cause") is not None for entrant in entrants.values())
    if has_cause or any(entry.event != Event.CLOSING for entry in history):
        raise WrongRecord("Version 1 kept no `history` and no `cause`, so this is a later record.")
    state = state._replace(
        standings={one: Standing(one) for one in entrants}, starters=len(entrants)
    )
    if not (format_ is version1.TABLE or format_.can_start(state)):
        raise WrongRecord("The format is not played by so many entrants, or at this `length`.")
    trusted = ["that it was played under version 1 of the rules, whose records have no history"]
    leavers: list[int] = []
    if history:
        trusted.append(TRUSTED[Event.CLOSING])
    if format_ is version1.SERIES:
        state = _play_series(state, matches)
        if not format_.next(state._replace(winding_up=bool(history))).over:
            raise WrongRecord("Its matches stop before the series is decided.")
    elif format_ is version1.KNOCKOUT:
        state, leavers = _follow_bracket(state, entrants, matches)
    else:
        trusted.append("who was dealt in to each match, and that none is missing at the end")
        state = _count_all(format_, state, matches)
    if format_ is version1.ARENA:
        _check_arena_slots(entrants)
        leavers = [number for number, entrant in entrants.items() if entrant["forfeited"]]
        state = _without(state, leavers)
    elif not format_.tournament:
        for number, standing in state.standings.items():
            expect(f"Entrant {number}'s forfeit", entrants[number]["forfeited"], forfeits(standing))
    return state, trusted + [f"that entrant {number} left" for number in leavers]


def _count_all(format_: Format, state: ContestState, matches: _Matches) -> ContestState:
    standings = dict(state.standings)
    state = state._replace(standings=standings)
    for played in matches:
        standings.update((one.number, one) for one in format_.record(state, played).standings)
    return state


def _check_arena_slots(entrants: dict[int, Record]) -> None:
    """Check only that the slots have no gaps: the salt could change, so the draw can't be redone.

    Slots count from 0, and late entrants have 0 too.
    """
    slots = sorted(entrant["slot"] for entrant in entrants.values() if entrant["slot"])
    expect("The draw", slots, list(range(1, max(len(slots), 1) + 1)))


def _without(state: ContestState, leavers: Sequence[int]) -> ContestState:
    left = [state.standings[number]._replace(status=Status.LEFT) for number in leavers]
    return Step(left).applied_to(state)


def _play_series(state: ContestState, matches: _Matches) -> ContestState:
    for played in matches:
        if version1.SERIES.next(state).over:
            raise WrongRecord("It lists a match that the series would not have dealt.")
        expect("A match's entrants", [own.number for own in played], list(state.standings))
        state = version1.SERIES.record(state, played).applied_to(state)
    return state


def _follow_bracket(
    state: ContestState, entrants: dict[int, Record], matches: _Matches
) -> tuple[ContestState, list[int]]:
    """Return the final state, and who left: those put out without two losses or two timeouts."""
    state, leavers = version1.KNOCKOUT.start(state).applied_to(state), []
    for number, entrant in entrants.items():
        require_fields(entrant, {"place": int}, "an entrant")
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
            first, second = score.values()
            ahead = max(first, second, key=pairing_merit)
            if not is_decided(first, second, BEST_OF) or ahead.number != winner:
                if not entrants[loser]["forfeited"]:
                    raise WrongRecord(f"Entrant {winner} went on without beating entrant {loser}.")
                leavers.append(loser)
            state = _without(state, [loser])
    if between:
        raise WrongRecord("It lists a match between two who never met in the bracket.")
    return step.applied_to(state), leavers
