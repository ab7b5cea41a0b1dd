"""Matches between built-in AIs, on the same decks every time."""

from engine.ai.strategies import BUILT_IN
from engine.fairness.shuffle import shuffle


def seeded_results(game, names, matches):
    strategies = {seat: BUILT_IN[name].play for seat, name in enumerate(names)}
    for salt in range(matches):
        deck = shuffle(bytes(32), str(salt), game.decks)
        yield game.result(game.play_out(game.deal(deck), strategies))
