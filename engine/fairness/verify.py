"""Checking any record: a match's, or a contest's with all of its matches."""

from collections import Counter

from engine.ai.finishing import FinishedBy
from engine.fairness import replay, replay_version1
from engine.fairness.record import Record
from engine.fairness.secrets import Draw, match_secret
from engine.fairness.shuffle import Shuffle, shuffle
from engine.fairness.verify_match import (
    WrongRecord,
    expect,
    is_amount,
    require_fields,
    revealed_secret,
    verify_match,
)
from engine.formats import FORMAT_VERSIONS
from engine.formats.base import ContestState, Format, Played
from engine.formats.tournament import MOST_ENTRANTS
from engine.games import DUEL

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
_ENTRANT_FIELDS: dict[str, type] = {"entrant": int, "net": int, "slot": int, "forfeited": bool}


def verify(record: object, shuffle: Shuffle = shuffle) -> list[str]:
    """Raise `WrongRecord` for the first thing that is wrong. Return what was taken on trust."""
    if isinstance(record, dict) and "matches" in record:
        return _verify_contest(require_fields(record, _FIELDS, "the record"), shuffle)
    verify_match(record, shuffle)
    return []


def _verify_contest(claimed: Record, shuffle: Shuffle) -> list[str]:
    listed = [_entrant(entry) for entry in claimed["entrants"]]
    entrants = {entry["entrant"]: entry for entry in listed}
    format_ = _format(claimed)
    if not entrants or len(entrants) < len(listed) or not is_amount(claimed["prize"]):
        raise WrongRecord("`entrants` is empty or lists one twice, or `prize` is no amount.")
    if format_.tournament and len(entrants) > MOST_ENTRANTS:
        raise WrongRecord(f"A tournament has {MOST_ENTRANTS} entrants at most.")
    secret, matches = revealed_secret(claimed), []
    for number, match in enumerate(claimed["matches"], 1):
        try:
            matches.append(_played(format_, match, entrants, shuffle))
            if bytes.fromhex(match["secret"]) != match_secret(secret, number):
                raise WrongRecord("Its secret does not derive from the contest's.")
            rules = DUEL.name if format_.tournament else claimed["matches"][0]["rules"]
            expect("Its rules", match["rules"], rules)
            if not format_.match_stakes:
                expect("Its salt", match["salt"], claimed["salt"])
                expect("Its stake", match["stake"], 0)
        except WrongRecord as error:
            raise WrongRecord(f"Match {number} of the contest: {error}") from None
    state = ContestState({}, claimed["length"], Draw(secret, claimed["salt"]), pause_seconds=0)
    history = require_fields({"history": []} | claimed, {"history": list}, "the record")["history"]
    follow = replay_version1.replay if format_.version == 1 else replay.replay
    state, trusted = follow(format_, state, entrants, matches, replay.read_history(history))
    _check_results(format_, claimed, entrants, state)
    if timeouts := sum(own.timed_out for played in matches for own in played):
        trusted.append(f"whose clock ran out ({timeouts}×)")
    if format_.match_stakes and matches:
        trusted.append("each round's salt and stakes")
    return ["its terms and who entered", *trusted]


def _entrant(listed: object) -> Record:
    entrant = require_fields(listed, _ENTRANT_FIELDS, "an entrant")
    placed = entrant.get("place") is not None
    return require_fields(entrant, {"place": int}, "an entrant") if placed else entrant


def _check_results(
    format_: Format, claimed: Record, entrants: dict[int, Record], state: ContestState
) -> None:
    if not (places := format_.places(state.standings)):
        raise WrongRecord("Nobody has a place, and such a contest is refunded with no record.")
    nets = _nets(format_, claimed, state)
    for number, entrant in entrants.items():
        expect(f"Entrant {number}'s place", entrant.get("place"), places.get(number))
        expect(f"Entrant {number}'s net", entrant["net"], nets[number])


def _format(claimed: Record) -> Format:
    known = {key: format_ for key, format_ in FORMAT_VERSIONS.items() if not format_.one_match}
    names = dict.fromkeys(name for name, _ in known)
    if claimed["format"] not in names:
        raise WrongRecord(f"`format` is none of {', '.join(names)}.")
    version = require_fields({"version": 1} | claimed, {"version": int}, "the record")["version"]
    if format_ := known.get((claimed["format"], version)):
        return format_
    raise WrongRecord("`version` names rules that this Upcard doesn't know. Try a newer Upcard.")


def _played(
    format_: Format, match: Record, entrants: dict[int, Record], shuffle: Shuffle
) -> list[Played]:
    """Check one of a contest's matches, and return each entrant's part in it, by seat."""
    result = verify_match(match, shuffle)
    if {bool(result.hand_outcomes), bool(match.get("shared_table"))} != {format_.shared_table}:
        raise WrongRecord(f"The format `{format_.name}` does not deal this game.")
    played: dict[int, Played] = {}
    for hand, entry in zip(result.hands, match["seats"], strict=True):
        number = require_fields(entry, {"entrant": int}, "a seat")["entrant"]
        timed_out = entry.get("finished_by") == FinishedBy.TIMEOUT
        own = Played(number, result.placing_of(hand.seat), timed_out)
        if number not in entrants or played.setdefault(hand.seat, own).number != number:
            raise WrongRecord("A seat's `entrant` is not one of the contest's.")
    if len({own.number for own in played.values()}) < len(played):
        raise WrongRecord("One entrant has two seats.")
    return [played[seat] for seat in sorted(played)]


def _nets(format_: Format, claimed: Record, state: ContestState) -> Counter[int]:
    nets: Counter[int] = Counter()
    for match in claimed["matches"]:
        for hand in match["seats"]:
            nets[hand["entrant"]] += hand["net"]
    if not format_.match_stakes:
        for number, paid in format_.payouts(state, claimed["stake"], claimed["prize"]).items():
            nets[number] += paid - claimed["stake"]
    return nets
