"""What a model is told: the rules of its game and what its seat sees, and nothing else."""

from hashlib import sha256

from engine.cards import Hand, Move
from engine.games import CLASSIC, DUEL, HOUSE
from engine.games.base import Sight
from engine.notation import show_card, show_cards, show_total

_BASICS = (
    "You are playing blackjack. J, Q and K count 10, and an ace counts 11 or 1. A hand over 21 "
    "is bust. To hit is to take one more card; to stand is to keep your total."
)
_RULES = {
    DUEL.name: (
        "You play against one opponent, from one deck. You play at the same time and cannot see "
        "each other's cards. The higher total wins, and a bust loses. Equal totals tie, and so do "
        "two busts. The dealer's hand does not affect the result."
    ),
    CLASSIC.name: (
        "You play against one opponent, in turn, from one deck, with cards face up. If one of you "
        "busts, the other wins; if both bust, both lose. Otherwise the dealer draws to 17, and if "
        "the dealer busts, you both win. If not, the higher of your two totals wins, whatever the "
        "dealer holds, and equal totals tie."
    ),
    HOUSE.name: (
        "You play against the dealer, from six decks. The dealer has no blackjack, draws to 17 "
        "and stands on every 17. If you bust, you lose. Otherwise you win if the dealer busts or "
        "your total is higher, and equal totals tie. To double is to take exactly one more card, "
        "for twice the gain or loss. To split is to play a pair as two hands; split aces get one "
        "card each. To surrender is to give up the hand for half the loss."
    ),
}
_FORM = "Answer with one word: your move."
_REMINDER = "Your last answer did not choose one of these moves. Reply with that one word alone."


def prompt(sight: Sight) -> str:
    """Ask a person in the terminal, or a language model, for a move."""
    lines = [f"Your cards: {show_cards(sight.hand.cards)} (Total: {show_total(sight.hand.cards)})"]
    if rival := sight.rival:
        state = "bust" if rival.bust else "stands" if rival.done else "plays after you"
        total = show_total(rival.cards)
        lines.append(f"Opponent's cards: {show_cards(rival.cards)} (Total: {total}, {state})")
    *others, last = sight.moves
    lines += [f"Dealer showing: {show_card(sight.upcard)}", ""]
    return "\n".join([*lines, f"Choose: {', '.join(others)} or {last}"])


def questions(sight: Sight) -> tuple[str, str]:
    """Return the question, and the one to ask if its answer is unusable."""
    question = f"{_BASICS} {_RULES[sight.rules]} {_FORM}\n\n{prompt(sight)}"
    return question, f"{question}\n\n{_REMINDER}"


def prompt_hash(rules: str) -> str:
    """Identify the wording of a game's questions, so that two reports can be seen to share it."""
    hand = Hand.of(0, ("AS", "5D"))
    rival = hand if rules == CLASSIC.name else None
    sample = questions(Sight(rules, hand, "KH", tuple(Move), rival))
    return sha256("\n".join(sample).encode()).hexdigest()[:12]
