"""Checking any record: a match's, or a contest's with all of its matches."""

from collections import Counter
from collections.abc import Callable, Mapping

from engine.fairness.record import Record
from engine.fairness.secrets import draw, match_secret
from engine.fairness.shuffle import Shuffle, shuffle
from engine.fairness.verify_match import (
    WrongRecord,
    expect,
    is_amount,
    revealed_secret,
    shaped,
    verify_match,
)
from engine.formats import ARENA, FORMATS, KNOCKOUT, SERIES, TABLE
from engine.formats.base import ContestState, Format, Played, Standing, Status
from engine.formats.knockout import BEST_OF, slots
from engine.formats.series import LENGTHS
from engine.games.base import Verdict

__all__ = ["WrongRecord", "verify"]

_FIELDS = {
    "format": str,
    "length": int,
    "stake": int,
    "prize": int,
    "commitment": str,
    "secret": str,
    "salt": str,
    "entrants": list,
    "matches": list,
}
_ENTRANT_FIELDS: dict[str, type] = {
    "entrant": int,
    "place": int,
    "net": int,
    "slot": int,
    "forfeited": bool,
}

_Entrants = dict[int, Record]
_Matches = list[list[Played]]


def verify(record: object, shuffle: Shuffle = shuffle) -> None:
    """Raise `WrongRecord` for the first thing that is wrong."""
    if isinstance(record, dict) and "matches" in record:
        _verify_contest(shaped(record, _FIELDS, "the record"), shuffle)
    else:
        verify_match(record, shuffle)


def _verify_contest(claimed: Record, shuffle: Shuffle) -> None:
    listed = [shaped(entry, _ENTRANT_FIELDS, "an entrant") for entry in claimed["entrants"]]
    entrants = {entry["entrant"]: entry for entry in listed}
    if claimed["format"] not in _RESULT_CHECKS:
        raise WrongRecord(f"`format` is none of {', '.join(_RESULT_CHECKS)}.")
    if not entrants or len(entrants) < len(listed) or not is_amount(claimed["prize"]):
        raise WrongRecord("`entrants` is empty or lists one twice, or `prize` is no amount.")
    format_, secret, matches = FORMATS[claimed["format"]], revealed_secret(claimed), []
    for number, match in enumerate(claimed["matches"], 1):
        try:
            matches.append(_played(format_, match, entrants, shuffle))
            if bytes.fromhex(match["secret"]) != match_secret(secret, number):
                raise WrongRecord("Its secret does not derive from the contest's.")
            if not format_.shared_table:
                expect("Its salt", match["salt"], claimed["salt"])
        except WrongRecord as error:
            raise WrongRecord(f"Match {number} of the contest: {error}") from None
    _RESULT_CHECKS[format_.name](claimed, entrants, matches)


def _played(format_: Format, match: Record, entrants: _Entrants, shuffle: Shuffle) -> list[Played]:
    """Check one of a contest's matches, and return each seat's part in it."""
    result = verify_match(match, shuffle)
    if bool(result.hand_outcomes) != format_.shared_table:
        raise WrongRecord(f"The format `{format_.name}` does not deal this game.")
    played: dict[int, Played] = {}
    for hand, entry in zip(result.hands, match["seats"], strict=True):
        number = shaped(entry, {"entrant": int}, "a seat")["entrant"]
        own = Played(number, result.placing_of(hand.seat), entry.get("finished_by") == "timeout")
        if number not in entrants or played.setdefault(hand.seat, own).number != number:
            raise WrongRecord("A seat's `entrant` is not one of the contest's.")
    if len({own.number for own in played.values()}) < len(played):
        raise WrongRecord("One entrant has two seats.")
    return list(played.values())


def _check_series(claimed: Record, entrants: _Entrants, matches: _Matches) -> None:
    if len(entrants) != 2 or claimed["length"] not in LENGTHS:
        raise WrongRecord(f"A series has two entrants, and its `length` is one of {LENGTHS}.")
    state = ContestState({number: Standing(number) for number in entrants}, claimed["length"])
    for played in matches:
        if SERIES.next(state).over:
            raise WrongRecord("It lists a match that the series would not have dealt.")
        state = SERIES.record(state, played).applied_to(state)
    if not SERIES.next(state).over:
        raise WrongRecord("Its matches stop before the series is decided.")
    _check_prizes(SERIES, claimed, entrants, state.standings)


def _check_table(claimed: Record, entrants: _Entrants, _: _Matches) -> None:
    nets: Counter[int] = Counter()
    for match in claimed["matches"]:
        for hand in match["seats"]:
            nets[hand["entrant"]] += hand["net"]
    for number, entrant in entrants.items():
        expect(f"Entrant {number}'s net", entrant["net"], nets[number])


def _check_arena(claimed: Record, entrants: _Entrants, matches: _Matches) -> None:
    standings = {
        number: Standing(number, Status.LEFT if entrant["forfeited"] else Status.IN)
        for number, entrant in entrants.items()
    }
    for played in matches:
        counted = ARENA.record(ContestState(standings), played).standings
        standings.update((standing.number, standing) for standing in counted)
    _check_prizes(ARENA, claimed, entrants, standings)


def _check_knockout(claimed: Record, entrants: _Entrants, matches: _Matches) -> None:
    """Follow the bracket. That someone left is in no match, so the record's word is taken."""
    order = draw(bytes.fromhex(claimed["secret"]), claimed["salt"], entrants)
    expect("The draw", [entrants[number]["slot"] for number in order], slots(len(order)))
    wins = Counter(
        (own.number, rival.number)
        for first, second in matches
        for own, rival in ((first, second), (second, first))
        if own.verdict is Verdict.WIN
    )
    state = ContestState({number: Standing(number) for number in entrants})
    state = KNOCKOUT.start(state, order).applied_to(state)
    unmet = {frozenset(own.number for own in played) for played in matches}
    while not (step := KNOCKOUT.next(state)).over:
        standings = dict(step._replace(deals=()).applied_to(state).standings)
        for pair in step.deals:
            unmet.discard(frozenset(pair))
            winner, loser = sorted(pair, key=lambda number: entrants[number]["place"])
            if not entrants[loser]["forfeited"] and wins[winner, loser] <= BEST_OF // 2:
                raise WrongRecord(f"Entrant {winner} went on without beating entrant {loser}.")
            standings[loser] = standings[loser]._replace(status=Status.LEFT)
        state = state._replace(standings=standings)
    if unmet:
        raise WrongRecord("It lists a match between two who never met in the bracket.")
    _check_prizes(KNOCKOUT, claimed, entrants, step.applied_to(state).standings)


def _check_prizes(
    format_: Format, claimed: Record, entrants: _Entrants, standings: Mapping[int, Standing]
) -> None:
    stake, places = claimed["stake"], format_.places(standings)
    paid = format_.payouts(standings, stake * len(entrants) + claimed["prize"])
    for number, entrant in entrants.items():
        expect(f"Entrant {number}'s place", entrant["place"], places[number])
        expect(f"Entrant {number}'s net", entrant["net"], paid[number] - stake)


_RESULT_CHECKS: dict[str, Callable[[Record, _Entrants, _Matches], None]] = {
    SERIES.name: _check_series,
    TABLE.name: _check_table,
    ARENA.name: _check_arena,
    KNOCKOUT.name: _check_knockout,
}
