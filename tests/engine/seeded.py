"""Matches between built-in AIs, on the same decks every time."""

from engine.ai.strategies import BUILT_IN
from engine.fairness.shuffle import shuffle


def seeded_matches(game, names, matches, for_points=False):
    """Yield each match's deck, every seat's decisions, and its last state."""
    for salt in range(matches):
        deck = shuffle(bytes(32), str(salt), game.decks)
        moves = [[] for _ in names]
        strategies = {
            seat: _noting(BUILT_IN[n], moves[seat], for_points) for seat, n in enumerate(names)
        }
        yield deck, moves, game.play_out(game.deal(deck, len(names)), strategies)


def seeded_results(game, names, matches):
    return (game.result(state) for *_, state in seeded_matches(game, names, matches))


def _noting(play, moves, for_points):
    def noted(sight):
        moves.append(play(sight._replace(for_points=for_points)))
        return moves[-1]

    return noted
