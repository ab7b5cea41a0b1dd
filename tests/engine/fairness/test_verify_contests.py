"""`verify` on the records of contests, as the referee writes them, and on forgeries of those."""

import asyncio
import json
import secrets
from itertools import product
from math import inf, nan
from pathlib import Path
from random import Random
from time import process_time

import pytest

from engine.cards import score
from engine.fairness.shuffle import commitment
from engine.fairness.verify import WrongRecord, verify
from engine.formats.events import Event
from referee.contests import tables, tournaments
from tests.support.casino import ANN, BO, CY, Casino
from tests.support.contests import block, people, play_out, table, tournament, verified_record

FORMATS = ("series", "table", "arena", "knockout")
NEW = (*FORMATS, "idle series", "troubled arena", "troubled knockout")
OLD = tuple(f"old {name}" for name in FORMATS)
RELEASED = json.loads((Path(__file__).parents[2] / "data/format-2-in-play.json").read_bytes())


async def played(casino, name):
    users = [ANN, BO]
    if name in ("series", "idle series"):
        contest_id = await casino.deal(None, best_of=3 if name == "series" else 7)
        users = users if name == "series" else [ANN]
    elif name == "table":
        contest_id = await table(casino, {ANN: "100", BO: "25"})
        await casino.wait(30)
        await casino.act(CY, tables.bet, contest_id)
        await casino.act(ANN, tables.bet, contest_id)
    else:
        contest_id = await tournament(casino, name.split()[-1], users := people(5), prize="101")
    if name.startswith("troubled"):
        await block(casino, users[0])
        users = users[:4]
    if name == "troubled arena":
        await casino.act(CY, tournaments.join, contest_id)
        await casino.act(users[1], tournaments.pause, contest_id)
    await play_out(casino, contest_id, users, seconds=10)
    return verified_record(casino, contest_id)


@pytest.fixture(scope="module")
def records(tmp_path_factory):
    async def play(name):
        casino = await Casino(tmp_path_factory.mktemp("records") / "upcard.db").open()
        try:
            return await played(casino, name)
        finally:
            await casino.close()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(secrets, "token_bytes", Random(3).randbytes)
        return {name: asyncio.run(play(name)) for name in NEW} | {
            f"old {name}": RELEASED["records"][name] for name in FORMATS
        }


def copy(record):
    return json.loads(json.dumps(record))


def passes(record):
    try:
        verify(record)
    except WrongRecord:
        return False
    return True


def swap(entrants, *names):
    worst, *_, best = sorted(entrants, key=lambda entrant: entrant["net"])
    for name in names:
        worst[name], best[name] = best[name], worst[name]


def reseat(match):
    first, *_, last = match["seats"]
    first["entrant"], last["entrant"] = last["entrant"], first["entrant"]


def winner(record):
    return max(record["entrants"], key=lambda entrant: entrant["net"])


def changes(record):
    """Yield a name for each change that matters to this record, and the function that makes it."""
    other, format_ = bytes(32), record["format"]
    yield "secret", lambda r: r.update(secret=other.hex())
    yield "commitment", lambda r: r.update(commitment=commitment(other))
    yield "both", lambda r: r.update(secret=other.hex(), commitment=commitment(other))
    for name in {*FORMATS, "single", "swiss"} - {format_}:
        yield f"format {name}", lambda r, name=name: r.update(format=name)
    yield "a later version", lambda r: r.update(version=3)
    yield "first match dropped", lambda r: r["matches"].pop(0)
    yield "matches reordered", lambda r: r["matches"].reverse()
    yield "match repeated", lambda r: r["matches"].append(r["matches"][-1])
    yield "no matches", lambda r: r["matches"].clear()
    yield "a card", lambda r: r["matches"][-1]["dealer"].append("2C")
    yield "a stranger's seat", lambda r: r["matches"][0]["seats"][0].update(entrant=99)
    yield "entrant dropped", lambda r: r["entrants"].pop()
    yield "entrant repeated", lambda r: r["entrants"].append(r["entrants"][0])
    yield "a net", lambda r: r["entrants"][0].update(net=r["entrants"][0]["net"] + 1)
    yield "a place", lambda r: winner(r).update(place=9)
    yield "no place", lambda r: winner(r).update(place=None)
    yield "nets swapped", lambda r: swap(r["entrants"], "net")
    yield "results swapped", lambda r: swap(r["entrants"], "net", "place")
    yield "a cause with no event", lambda r: winner(r).update(cause="blocked")
    if format_ != "table":
        yield "salt", lambda r: r.update(salt="1")
        yield "stake", lambda r: r.update(stake=r["stake"] + 10)
        yield "prize", lambda r: r.update(prize=r["prize"] + 10)
        yield "places swapped", lambda r: swap(r["entrants"], "place")
    if format_ == "series":
        # A series that is forfeited can end alike at any length.
        for length in (1, 2, 5) if record["length"] == 3 else (1, 2):
            yield f"length {length}", lambda r, length=length: r.update(length=length)
    if format_ == "knockout" or (format_ == "arena" and "history" not in record):
        yield "the draw", lambda r: swap(r["entrants"], "slot")
    yield from changes_that_a_replay_finds(record)


def changes_that_a_replay_finds(record):
    format_ = record["format"]
    if format_ == "series" or "history" in record:
        yield "last match dropped", lambda r: r["matches"].pop()
        yield "a forfeit with no cause", lambda r: winner(r).update(forfeited=True)
        for index, match in enumerate(record["matches"]):
            if match["seats"][0]["entrant"] != match["seats"][-1]["entrant"]:
                yield f"match {index} reseated", lambda r, index=index: reseat(r["matches"][index])
    if "history" in record:
        stranger = {"entrant": 99, "place": None, "net": 0, "slot": 0, "forfeited": False}
        yield "entrant added", lambda r: r["entrants"].append(stranger)
        yield "version 1", lambda r: r.update(version=1)
        yield "no version", lambda r: r.pop("version")
        yield "no history", lambda r: r.pop("history")
        yield "history reversed", lambda r: r["history"].reverse()
        yield "history twice", lambda r: r["history"].extend(r["history"])
    if format_ == "arena" and "history" in record:
        yield "a longer arena", lambda r: r.update(length=4)
        yield "as version 1", lambda r: r.update(version=1, history=[])


@pytest.mark.parametrize("name", NEW + OLD)
def test_each_match_verifies_alone_and_each_change_that_matters_is_found(records, name):
    record = records[name]
    assert all(map(passes, [record, *record["matches"]]))
    assert record["secret"] not in {match["secret"] for match in record["matches"]}
    missed = []
    for what, change in changes(record):
        change(changed := copy(record))
        missed += [what] * passes(changed)
    assert missed == []


@pytest.mark.parametrize("name", NEW)
def test_no_step_of_the_history_can_be_dropped_or_repeated(records, name):
    record, history = records[name], records[name]["history"]
    for index, (event, *_) in enumerate(history):
        # A knock-out's `next` that deals nothing only moves winners on, as the following one would.
        needed = event == Event.NEXT and record["format"] != "knockout"
        if needed or event in (Event.JOINED, Event.STARTED, Event.RESULT, Event.BLOCKED):
            assert not passes(record | {"history": history[:index] + history[index + 1 :]}), index
        if event in (Event.JOINED, Event.STARTED, Event.RESULT):
            assert not passes(record | {"history": history[: index + 1] + history[index:]}), index


@pytest.mark.parametrize("name", NEW)
def test_an_invented_event_is_refused_or_is_named_as_taken_on_trust(records, name):
    record, history = records[name], records[name]["history"]
    honest, chance = verify(record), Random(1)
    for event in sorted(set(Event) - {Event.EXPIRED}) * 3:
        index = chance.randrange(1, len(history))
        subject = 0 if event in (Event.NEXT, Event.CLOSING) else chance.randrange(3)
        line = [event.value, subject, history[index - 1][2]]
        forged = record | {"history": [*history[:index], line, *history[index:]]}
        assert not passes(forged) or verify(forged) != honest, (index, line)


def test_a_timeout_must_have_made_its_own_moves_and_a_forfeit_needs_its_timeouts(records):
    record = records["idle series"]
    assert [one["forfeited"] for one in record["entrants"]] == [False, True]
    for change in ({"finished_by": None}, {"own_moves": -1}, {"own_moves": 9}):
        (forged := copy(record))["matches"][-1]["seats"][1].update(change)
        assert not passes(forged), change

    seats = (
        (match, index)
        for match in copy(records["arena"])["matches"]
        for index, seat in enumerate(match["seats"])
        if seat["moves"] and {card[:-1] for card in seat["cards"]} <= set("2345")
    )
    match, index = next(seats)
    match["seats"][index].update(finished_by="timeout", own_moves=0)
    with pytest.raises(WrongRecord, match="timeout: the record says 'stand'"):
        verify(match)


def test_an_arena_whose_rounds_pass_while_hands_are_held_open_says_so(records):
    record = copy(records["arena"])
    history = record["history"][:7]
    assert [event for event, *_ in history[-2:]] == ["started", "next"]
    now = history[-1][2]
    history += [["expired", 0, now], ["next", 0, now]] * 11
    history += [["result", 1, now], ["result", 2, now], ["next", 0, now]]
    record.update(history=history, matches=record["matches"][:2], stake=0, prize=0)
    points = {}
    for match in record["matches"]:
        for own, rival in (match["seats"], match["seats"][::-1]):
            points[own["entrant"]] = 1 + (total(own) > total(rival)) - (total(own) < total(rival))
    for entrant in record["entrants"]:
        own = points.get(entrant["entrant"])
        place = None if own is None else 1 + sum(other > own for other in points.values())
        entrant.update(net=0, place=place)
    assert "that a round began without players whose hands went on (11×)" in verify(record)


def total(seat):
    return score(seat["cards"])[0]


def test_a_contest_in_which_nobody_has_a_place_cannot_keep_the_pot(records):
    record = copy(records["arena"])
    for entrant in record["entrants"]:
        record["history"].append(["blocked", entrant["entrant"], 0])
        entrant.update(place=None, net=-record["stake"], forfeited=True, cause="blocked")
    with pytest.raises(WrongRecord, match="Nobody has a place"):
        verify(record)


def test_what_was_taken_on_trust_is_named(records):
    assert verify(records["series"]) == ["its terms and who entered", "when each thing happened"]
    for name, expected in {
        "idle series": ["whose clock ran out"],
        "table": ["who joined after the start", "each round's salt and stakes"],
        "troubled arena": ["who joined after the start", "who paused", "who was blocked (1×)"],
        "troubled knockout": ["who was blocked (1×)"],
        "old arena": ["version 1", "who was dealt in", "that entrant 1 left"],
    }.items():
        trusted = "; ".join(verify(records[name]))
        assert [what for what in expected if what not in trusted] == [], name


JUNK = (None, True, -1, 1.0, nan, inf, 10**400, 10**4000, "", "\ud800", [], [[]], {}, {"a": []})
UNCHECKED = ("id", "player")


@pytest.mark.parametrize("name", ["idle series", "table", "troubled knockout", *OLD])
def test_a_malformed_value_is_a_wrong_record_and_never_a_crash(records, name):
    record = copy(records[name])
    match = record["matches"][0]
    for holder in (record, record["entrants"][0], match, match["seats"][-1]):
        for (key, true), junk in product(list(holder.items()), JUNK):
            holder[key] = junk
            if passes(record) and type(junk) is not type(true) and junk != true:
                assert key in (*UNCHECKED, "finished_by", "own_moves", "cause"), (key, junk)
            holder[key] = true


def test_a_malformed_line_of_history_is_a_wrong_record(records):
    record, history = records["series"], records["series"]["history"]
    for index, field, junk in product((0, 2, 3, -2), range(4), JUNK):
        line = [*history[index][:field], junk, *history[index][field + 1 :]]
        for wrong in (junk, line) if (field, junk) != (2, 1.0) else (junk,):
            forged = copy(history)
            forged[index] = wrong
            assert not passes(record | {"history": forged}), (index, field)


@pytest.mark.parametrize("name", ["table", "arena", "old table"])
def test_a_record_of_a_vast_crowd_is_refused_quickly(records, name):
    record, crowd = copy(records[name]), range(100, 30_000)
    record["entrants"] += [record["entrants"][0] | {"entrant": number} for number in crowd]
    if "history" in record:
        record["history"][:0] = [["joined", number, 0] for number in crowd]
    started = process_time()
    assert not passes(record)
    assert process_time() - started < 3
