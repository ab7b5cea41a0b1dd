"""`verify` on the records of contests, as the referee writes them."""

import secrets
from copy import deepcopy
from random import Random

import pytest

from engine.fairness.shuffle import commitment
from engine.fairness.verify import WrongRecord, verify
from referee.contests import tables
from tests.support.casino import ANN, BO, CY
from tests.support.contests import block, people, play_out, table, tournament, verified_record

FORMATS = ("series", "table", "arena", "knockout")


@pytest.fixture(params=FORMATS)
async def record(request, casino, monkeypatch):
    monkeypatch.setattr(secrets, "token_bytes", Random(3).randbytes)
    users = [ANN, BO]
    if request.param == "series":
        contest_id = await casino.deal(None, best_of=3)
    elif request.param == "table":
        contest_id = await table(casino, {ANN: "100", BO: "25"})
        await casino.wait(30)
        await casino.act(CY, tables.bet, contest_id)
    else:
        contest_id = await tournament(casino, request.param, users := people(5), prize="101")
    await play_out(casino, contest_id, users, seconds=30)
    return verified_record(casino, contest_id)


def swap(entrants, *names):
    worst, *_, best = sorted(entrants, key=lambda entrant: entrant["net"])
    for name in names:
        worst[name], best[name] = best[name], worst[name]


def changes(format_):
    """Yield a name for each change that matters to this format, and the function that makes it."""
    other = bytes(32)
    yield "secret", lambda r: r.update(secret=other.hex())
    yield "commitment", lambda r: r.update(commitment=commitment(other))
    yield "both", lambda r: r.update(secret=other.hex(), commitment=commitment(other))
    # A series, or a knock-out, can come out just as an arena of the same matches would.
    for name in {*FORMATS, "single", "swiss"} - {format_, "arena"}:
        yield f"format {name}", lambda r, name=name: r.update(format=name)
    yield "first match dropped", lambda r: r["matches"].pop(0)
    yield "matches reordered", lambda r: r["matches"].reverse()
    yield "match repeated", lambda r: r["matches"].append(r["matches"][-1])
    yield "no matches", lambda r: r["matches"].clear()
    yield "a card", lambda r: r["matches"][-1]["dealer"].append("2C")
    yield "a stranger's seat", lambda r: r["matches"][0]["seats"][0].update(entrant=99)
    yield "entrant dropped", lambda r: r["entrants"].pop()
    yield "entrant repeated", lambda r: r["entrants"].append(r["entrants"][0])
    yield "a net", lambda r: r["entrants"][0].update(net=r["entrants"][0]["net"] + 1)
    yield "nets swapped", lambda r: swap(r["entrants"], "net")
    yield "results swapped", lambda r: swap(r["entrants"], "net", "place")
    if format_ != "table":
        yield "salt", lambda r: r.update(salt="1")
        yield "stake", lambda r: r.update(stake=r["stake"] + 10)
        yield "prize", lambda r: r.update(prize=r["prize"] + 10)
        yield "places swapped", lambda r: swap(r["entrants"], "place")
    if format_ in ("series", "knockout"):
        yield "last match dropped", lambda r: r["matches"].pop()
    if format_ == "series":
        yield from ((f"length {n}", lambda r, n=n: r.update(length=n)) for n in (1, 2, 5))
    if format_ == "knockout":
        yield "the draw", lambda r: swap(r["entrants"], "slot")


def passes(record):
    try:
        verify(record)
    except WrongRecord:
        return False
    return True


def test_each_match_verifies_alone_and_each_change_that_matters_is_found(record):
    assert all(map(passes, record["matches"]))
    assert record["secret"] not in {match["secret"] for match in record["matches"]}
    for name, change in changes(record["format"]):
        change(changed := deepcopy(record))
        assert not passes(changed), name


async def test_a_knockout_that_people_left_or_slept_through_still_verifies(casino):
    users = people(7)
    contest_id = await tournament(casino, "knockout", users)
    for user in users[:2]:
        await block(casino, user)
    await play_out(casino, contest_id, users[:4], seconds=60)
    assert any(one["forfeited"] for one in verified_record(casino, contest_id)["entrants"])
