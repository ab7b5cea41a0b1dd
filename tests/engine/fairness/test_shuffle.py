import json
import re
import subprocess
import sys
from collections import Counter
from hashlib import sha256, shake_256
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.cards import DECK
from engine.fairness.bulk_shuffle import shuffle_all
from engine.fairness.shuffle import commitment, shuffle

# With a secret of zeros, this salt's first attempt gives two of six decks' cards the same number.
TIED_SALT = "39141"


@given(st.binary(min_size=32, max_size=32), st.text("0123456789"), st.sampled_from([1, 6]))
def test_a_shuffle_has_every_card_once_per_deck(secret, salt, decks):
    assert len(set(DECK)) == 52
    assert Counter(shuffle(secret, salt, decks)) == dict.fromkeys(DECK, decks)


def test_every_card_is_as_likely_in_every_place():
    rounds = 5200
    seen = Counter(pair for n in range(rounds) for pair in enumerate(shuffle(bytes(32), str(n), 1)))
    expected = rounds / 52
    chi_squared = sum(
        (seen[i, card] - expected) ** 2 / expected for i in range(52) for card in DECK
    )
    assert 2350 < chi_squared < 2950  # 2,652 give or take 73


@pytest.mark.parametrize(("rules", "salt"), [("duel", "42"), ("house", "42"), ("house", TIED_SALT)])
def test_the_documented_script_rebuilds_the_deck(tmp_path, rules, salt):
    page = (Path(__file__).parents[3] / "docs/fairness.md").read_text(encoding="utf-8")
    script = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    secret = bytes(32)
    record = {
        "rules": rules,
        "secret": secret.hex(),
        "salt": salt,
        "commitment": commitment(secret),
    }
    (tmp_path / "match.json").write_text(json.dumps(record))
    printed = subprocess.check_output([sys.executable, "-I", "-c", script, tmp_path / "match.json"])
    assert tuple(printed.decode().split()) == shuffle(secret, salt, 6 if rules == "house" else 1)


def test_a_tie_between_numbers_loses_no_card():
    stream = shake_256(f"{bytes(32).hex()}:{TIED_SALT}:0".encode()).digest(4 * 312)
    assert len({stream[i : i + 4] for i in range(0, len(stream), 4)}) == 311
    assert Counter(shuffle(bytes(32), TIED_SALT, 6)) == dict.fromkeys(DECK, 6)


@pytest.mark.parametrize("decks", [1, 6])
def test_shuffling_in_bulk_gives_the_same_decks(decks):
    keys = [(bytes(32), salt) for salt in (TIED_SALT, *map(str, range(200)))]
    assert list(shuffle_all(keys, decks)) == [shuffle(*key, decks) for key in keys]


def test_the_commitment_is_the_sha256_of_the_secrets_bytes():
    assert commitment(b"x" * 32) == sha256(b"x" * 32).hexdigest()
