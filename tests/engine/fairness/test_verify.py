import copy
import json
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.cards import DECK, Move
from engine.fairness.record import SeatRecord, make_record
from engine.fairness.shuffle import commitment, shuffle
from engine.fairness.verify import WrongRecord, verify
from engine.games import GAMES
from engine.games.base import Outcome


def records(game, count):
    chance = random.Random(2)
    strategies = dict.fromkeys(range(game.seats), lambda sight: chance.choice(sight.moves))
    for number in range(count):
        secret, salt = chance.randbytes(32), str(number)
        state = game.play_out(game.deal(shuffle(secret, salt, game.decks)), strategies)
        seats = [SeatRecord("Ann"), SeatRecord("Bo")]
        yield make_record(number, game, 25, secret, salt, seats, game.result(state))


def tamperings(record):
    """Yield each place in a record, with another value for it."""
    other_secret = bytes(32)
    yield record, {"secret": other_secret.hex()}
    yield record, {"commitment": commitment(other_secret)}
    yield record, {"secret": other_secret.hex(), "commitment": commitment(other_secret)}
    yield record, {"salt": record["salt"] + "0"}
    yield record, {"outcome": next(o.value for o in Outcome if o != record["outcome"])}
    yield record, {"seats": record["seats"][:-1]}
    yield record, {"seats": record["seats"] + record["seats"][-1:]}
    for holder, name in [(record, "dealer"), *((seat, "cards") for seat in record["seats"])]:
        held = holder[name]
        yield holder, {name: held[:-1]}
        yield holder, {name: [*held, "2C"]}
        for index, card in enumerate(held):
            yield holder, {name: [*held[:index], DECK[DECK.index(card) - 13], *held[index + 1 :]]}
    for seat in record["seats"]:
        moves = seat["moves"]
        yield seat, {"net": seat["net"] + 1}
        yield seat, {"net": seat["net"] - 1}
        yield seat, {"moves": [*moves, "stand"]}
        for index, move in enumerate(moves):
            yield seat, {"moves": moves[:index] + moves[index + 1 :]}
            for other in set(Move) - {move}:
                yield seat, {"moves": [*moves[:index], other.value, *moves[index + 1 :]]}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_true_record_passes_and_any_change_to_it_fails(game):
    for record in records(game, 80):
        verify(record)
        for holder, changes in tamperings(record):
            before = dict(holder)
            holder.update(changes)
            with pytest.raises(WrongRecord):
                verify(record)
            holder.update(before)


def test_only_a_shared_win_can_be_held_back_and_the_record_must_say_so():
    by_outcome = {record["outcome"]: record for record in records(GAMES["classic"], 80)}
    shared, other = by_outcome["dealer_bust"], by_outcome["higher_total"]
    shared["seats"][0] |= {"net": 5, "withheld": 20}
    verify(shared)
    shared["seats"][0] |= {"net": 30, "withheld": -5}
    max(other["seats"], key=lambda seat: seat["net"]).update(net=5, withheld=20)
    for record in (shared, other):
        with pytest.raises(WrongRecord, match="net"):
            verify(record)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=6,
)
TRUE_RECORDS = [record for game in GAMES.values() for record in records(game, 3)]


@settings(max_examples=300)
@given(st.data(), JSON)
def test_any_json_in_any_place_is_judged_without_a_crash(data, junk):
    record = copy.deepcopy(data.draw(st.sampled_from(TRUE_RECORDS)))
    holder = data.draw(st.sampled_from([record, *record["seats"]]))
    name = data.draw(st.sampled_from(sorted(holder)))
    harmless = name in ("id", "player", "stake", "version") or holder[name] == junk
    holder[name] = junk
    try:
        verify(record)
    except WrongRecord:
        return
    assert harmless


def test_the_records_of_the_first_release_still_verify():
    written = Path(__file__).parents[2] / "data/format-1-in-play.json"
    released = json.loads(written.read_text(encoding="utf-8"))["records"]
    assert {record["rules"] for record in released} == set(GAMES)
    for record in released:
        assert "version" not in record
        verify(record)


def test_a_surrender_verifies_only_under_the_rules_that_have_it():
    record = next(one for one in records(GAMES["house"], 80) if one["outcome"] == "surrender")
    verify(record)
    with pytest.raises(WrongRecord, match="newer Upcard"):
        verify(record | {"version": 3})
    del record["version"]
    with pytest.raises(WrongRecord, match="not a legal move"):
        verify(record)


def test_a_stake_too_long_to_print_is_a_wrong_record():
    for record in TRUE_RECORDS:
        with pytest.raises(WrongRecord, match="too large"):
            verify(record | {"stake": 10**5000})
