"""Random play against a separate model of the balances.

`UPCARD_LONG=1` runs 250,000 actions, and `UPCARD_SEED` picks another run.
"""

import os
import secrets
from random import Random

from tests.ledger.crowd import WEIGHTS
from tests.ledger.simulation import Simulation

LONG = os.environ.get("UPCARD_LONG") == "1"
SEED = int(os.environ.get("UPCARD_SEED", "2"))
ACTIONS = 250_000 if LONG else 4_000

OUTCOMES = {
    "duel": "blackjack bust higher_total same_total both_bust",
    "classic": "blackjack bust higher_total same_total both_bust dealer_bust",
    "house": "blackjack dealer_blackjack bust dealer_bust higher_total lower_total same_total "
    "split surrender table",
    "cancelled": "declined withdrawn expired void reset too_few nobody_placed",
    "series": "won",
    "arena": "paid",
    "knockout": "paid",
    "finished by": "timeout no_answer stand_in",
    "undone": "whole",
    "pool": "paid refunded",
    "reserve": "won freed capped",
    "check-in": "early final failed",
    "ready by": "Ready Join",
    "unplaced": "blocked departed erased",
    "wound up": "single series table arena knockout",
    "clock": "forward back",
}
RULES_ENFORCED = (
    *("a reset is under way", "admins only", "allowance", "an event serves once"),
    *("chips are held", "for someone else", "not an amount", "on a break", "one daily a day"),
    *("one exhibition a channel", "one match at a time", "one side only", "outside the limits"),
    *("self-dealing", "over the largest bet", "too few chips", "too late", "wrong phase"),
    *("a new account", "blocked", "too many gifts", "nothing to undo", "they were erased"),
    *("deleted today", "entered before", "entries closed", "one early check-in", "ask first"),
    *("one tournament a member", "moderators only", "they are staff", "a rival moderator"),
    *("voiding one's own", "the round is in play"),
)
EXPECTED = {
    *(f"{subject} {outcome}" for subject, words in OUTCOMES.items() for outcome in words.split()),
    *(f"refused: {rule}" for rule in RULES_ENFORCED),
    *("season", "import", "restart", "shared win capped", "season ended with someone unplaced"),
    *("friendly outlived a reset", "friendly dealt amid a reset", "blocked by a rival admin"),
    *("pool matched in proportion", "pool held to the stake", "series won despite timeouts"),
    *("no allowance back with a pool", "allowance back from another day"),
    *("ready by Start now", "unready refunded", "never dealt refunded", "shares fixed by starters"),
    *("arena joined late", "arena played every round", "arena round without a slow player"),
    *("table left", "table left with a bet", "table dealt at once"),
    "arena resumed after an exclusion",
}
# What a short run need not reach. Two naturals come once in 565 deals.
RARE = {f"{rules} both_blackjack" for rules in ("duel", "classic", "house")} | {
    *(f"voided {name}" for name in ("single", "series", "table", "arena", "knockout")),
    *("undone in part", "series forfeited"),
    *("refused: the table is full", "refused: too soon"),
}
NEVER_REFUSED = {"balance", "take_break", "expire", "depart", "come_back"}


async def test_random_play_agrees_with_a_separate_model(tmp_path, monkeypatch):
    monkeypatch.setattr(secrets, "token_bytes", Random(SEED).randbytes)
    simulation = Simulation(tmp_path / "upcard.db", SEED)
    wanted = EXPECTED | RARE if LONG else EXPECTED

    await simulation.run(ACTIONS, wanted)

    print(f"Seed {SEED}: {simulation.actions} actions, {simulation.size}")
    for counts in (simulation.done, simulation.refused, simulation.seen):
        print(dict(sorted(counts.items())))
    assert wanted - set(+simulation.seen) == set()
    if LONG:
        assert WEIGHTS.keys() - simulation.done.keys() <= {"repeat", "stale_press"}
        assert WEIGHTS.keys() - simulation.refused.keys() <= NEVER_REFUSED
