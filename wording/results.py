"""One sentence on who won and why, for every front end."""

from collections.abc import Sequence

from engine.cards import score
from engine.games.base import NATURAL_WIN, Outcome, Result

TIES = {
    Outcome.BOTH_BLACKJACK: "both blackjack",
    Outcome.SAME_TOTAL: "same total",
    Outcome.BOTH_BUST: "both bust",
    Outcome.SPLIT: "even split",
}

_TWO_SEATS = {
    Outcome.BLACKJACK: "{winner} wins with a blackjack{odds}.",
    Outcome.BUST: "{winner} wins: {loser} busts.",
    Outcome.HIGHER_TOTAL: "{winner} wins, {high} to {low}.",
    Outcome.DEALER_BUST: "Both win: the dealer busts.",
    Outcome.BOTH_BUST: "The dealer wins: both players bust.",
}

_ONE_SEAT = {
    Outcome.BLACKJACK: "{player} wins with a blackjack, which pays 3:2.",
    Outcome.DEALER_BLACKJACK: "The dealer wins with a blackjack.",
    Outcome.BUST: "The dealer wins: {player} busts.",
    Outcome.DEALER_BUST: "{player} wins: the dealer busts.",
    Outcome.HIGHER_TOTAL: "{player} wins, {total} to {dealer}.",
    Outcome.LOWER_TOTAL: "The dealer wins, {dealer} to {total}.",
    Outcome.SURRENDER: "{player} surrenders, and loses half the stake.",
    Outcome.SPLIT: "{leader} comes out ahead on the split.",
}


def verdict(result: Result, names: Sequence[str]) -> str:
    """Say how the match ended. `names` is by seat."""
    if not any(result.halves_of(seat) for seat in range(len(names))):
        return f"Tie: {TIES[result.outcome]}."
    if len(names) == 1:
        return _ONE_SEAT[result.outcome].format(
            player=names[0],
            total=result.hands[0].total,
            dealer=score(result.dealer)[0],
            leader=names[0] if result.winners else "The dealer",
        )
    loser, winner = sorted(result.hands, key=lambda hand: result.halves_of(hand.seat))
    return _TWO_SEATS[result.outcome].format(
        winner=names[winner.seat],
        loser=names[loser.seat],
        high=winner.total,
        low=loser.total,
        odds=", which pays 3:2" if NATURAL_WIN in result.halves else "",
    )
