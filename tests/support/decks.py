"""Stacked decks, written as cards: `duel("9♠ 5♦ 6♣", "A♥ 3♣", "K♦ 8♠")`."""

from collections import Counter, deque

from engine.cards import DECK, SUITS
from engine.fairness.shuffle import shuffle
from engine.games.duel import Duel
from engine.games.house import SharedTable

LETTERS = {symbol: letter for letter, symbol in SUITS.items()}


def cards(text):
    return tuple(card[:-1] + LETTERS[card[-1]] for card in text.split())


def stacked(placed, decks=1):
    """Return a whole deck with these runs of cards at these positions."""
    fixed = {
        start + i: card for start, text in placed.items() for i, card in enumerate(cards(text))
    }
    assert not Counter(fixed.values()) - Counter(DECK * decks), "a card is used too often"
    rest = (Counter(DECK * decks) - Counter(fixed.values())).elements()
    return tuple(fixed.get(position) or next(rest) for position in range(len(DECK) * decks))


def duel(first, second, dealer="K♦ 8♠"):
    """Each argument is all that a seat would be dealt and would draw."""
    return stacked({0: first, Duel.PART: second, 2 * Duel.PART: dealer})


def classic(first, second, dealer, draws="", *, challenger_first=True):
    bottom = "2♣" if challenger_first else "2♥"
    return stacked({0: f"{first} {second} {dealer} {draws}", 51: bottom})


def house(player, dealer, draws=""):
    return stacked({0: f"{player} {dealer} {draws}"}, decks=6)


def shoe(dealer, *seats):
    """Stack a shared table's shoe with all that the dealer, and each seat, would draw."""
    placed = {number * SharedTable.PART: held for number, held in enumerate(seats)}
    return stacked(placed | {SharedTable.MOST_SEATS * SharedTable.PART: dealer}, decks=6)


class Stacker:
    """Stands in for the shuffle: each new match gets the next stacked deck, if there is one."""

    def __init__(self):
        self.waiting = deque()
        self._dealt = {}

    def __call__(self, secret, salt, decks):
        if secret not in self._dealt:
            self._dealt[secret] = self.waiting.popleft() if self.waiting else None
        return self._dealt[secret] or shuffle(secret, salt, decks)


# Decks that many tests want. The first seat has 14 and would draw to 20; the second, 14 to 21.
EXAMPLE = duel("9♠ 5♦ 6♣", "A♥ 3♣ 7♠")
FIRST_WINS = duel("K♠ Q♠ 5♠", "10♥ 9♥ 5♥")
SECOND_WINS = duel("10♥ 9♥ 5♥", "K♠ Q♠ 5♠")
TIED = duel("K♠ Q♠ 5♠", "K♥ Q♥ 5♥")
LOW_CARDS = duel("2♠ 3♠ 2♥ 3♥ 2♦ 3♦", "10♥ 9♥ 5♥")
