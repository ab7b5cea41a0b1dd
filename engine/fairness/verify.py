"""Checking any record: a match's, or a contest's with all of its matches."""

from engine.fairness.record import Record
from engine.fairness.secrets import draw, match_secret
from engine.fairness.shuffle import Shuffle, shuffle
from engine.fairness.verify_match import (
    WrongRecord,
    expect,
    revealed_secret,
    shaped,
    verify_match,
)
from engine.formats import FORMATS, KNOCKOUT, SERIES
from engine.formats.base import ContestState, Played, Standing
from engine.formats.knockout import slots
from engine.games.base import Result

__all__ = ["WrongRecord", "verify"]

_FIELDS = {
    "format": str,
    "length": int,
    "stake": int,
    "commitment": str,
    "secret": str,
    "salt": str,
    "entrants": list,
    "matches": list,
}
_ENTRANT_FIELDS: dict[str, type] = {"entrant": int, "net": int, "slot": int}


def verify(record: object, shuffle: Shuffle = shuffle) -> None:
    """Raise `WrongRecord` for the first thing that is wrong."""
    if isinstance(record, dict) and "matches" in record:
        _verify_contest(shaped(record, _FIELDS, "the record"), shuffle)
    else:
        verify_match(record, shuffle)


def _verify_contest(claimed: Record, shuffle: Shuffle) -> None:
    entrants = [shaped(entry, _ENTRANT_FIELDS, "an entrant") for entry in claimed["entrants"]]
    format_ = FORMATS.get(claimed["format"])
    if format_ is None:
        raise WrongRecord(f"`format` is none of {', '.join(FORMATS)}.")
    secret, results = revealed_secret(claimed), []
    for number, match in enumerate(claimed["matches"], 1):
        try:
            results.append(verify_match(match, shuffle))
            if bytes.fromhex(match["secret"]) != match_secret(secret, number):
                raise WrongRecord("Its secret does not derive from the contest's.")
            if not format_.shared_table:
                expect("Its salt", match["salt"], claimed["salt"])
        except WrongRecord as error:
            raise WrongRecord(f"Match {number} of the contest: {error}") from None
    if format_ is KNOCKOUT:
        lines = {entrant["entrant"]: entrant["slot"] for entrant in entrants}
        drawn = [lines[number] for number in draw(secret, claimed["salt"], lines)]
        expect("The draw", drawn, slots(len(entrants)))
    if format_ is SERIES:
        _verify_series(claimed, entrants, results)


def _verify_series(claimed: Record, entrants: list[Record], results: list[Result]) -> None:
    """Check that the series ended when its matches decided it, and paid whom they say."""
    state = ContestState({0: Standing(0), 1: Standing(1)}, claimed["length"])
    for match, result in zip(claimed["matches"], results, strict=True):
        if SERIES.next(state).over or len(result.hands) != 2 or result.hand_outcomes:
            raise WrongRecord("It lists a match that the series would not have dealt.")
        played = [
            Played(hand.seat, result.placing_of(hand.seat), entry.get("finished_by") == "timeout")
            for hand, entry in zip(result.hands, match["seats"], strict=True)
        ]
        state = SERIES.record(state, played).applied_to(state)
    if not SERIES.next(state).over:
        raise WrongRecord("Its matches stop before the series is decided.")
    payouts = SERIES.payouts(state.standings, 2 * claimed["stake"]).values()
    nets = [entrant["net"] for entrant in entrants]
    expect("The entrants' nets", nets, [payout - claimed["stake"] for payout in payouts])
