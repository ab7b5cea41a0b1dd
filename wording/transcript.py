"""A finished match, told move by move."""

from collections.abc import Iterator, Mapping, Sequence

from engine.cards import BLACKJACK, Card, Hand, Move, score
from engine.games.base import DEALER_STANDS_ON, Outcome, Result
from engine.notation import show_card, show_cards, show_total
from wording.results import verdict


def final_total(result: Result, hand: Hand) -> str:
    """Write a finished hand's total, with a word where the number is not the whole story."""
    if hand.bust:
        return f"{hand.total} (bust)"
    return f"{hand.total} (blackjack)" if result.holds_natural(hand) else str(hand.total)


def hand_label(hands: Sequence[Hand], index: int, names: Sequence[str]) -> str:
    """Name a hand after its player, or by its number after a split."""
    return f"Hand {index + 1}" if len(hands) > len(names) else names[hands[index].seat]


def transcript(
    result: Result, names: Sequence[str], own_moves: Mapping[int, int] | None = None
) -> list[str]:
    """Tell a finished match in sections, to be joined by blank lines. `names` is by seat.

    `own_moves` says, for a seat whose hand was finished for it, how many moves were its own.
    """
    left = dict(own_moves or {})
    split = result.outcome is Outcome.SPLIT
    sections = [_section("DEAL", _deal(result, names))]
    for number, hand in enumerate(result.hands, 1):
        if hand.moves or split:
            title = f"{names[hand.seat].upper()}'S " + (f"HAND {number}" if split else "TURN")
            own = left.get(hand.seat, len(hand.moves))
            sections.append(_section(title, _turn(hand, split, own)))
            if hand.seat in left:
                left[hand.seat] -= len(hand.moves) - (hand.total == BLACKJACK)
    sections.append(_section("DEALER", _dealer(result)))
    sections.append(_section("RESULT", _standings(result, names)))
    return sections


def _section(title: str, lines: Iterator[str]) -> str:
    return "\n".join([f"=== {title} ===", *lines])


def _scored(cards: tuple[Card, ...]) -> str:
    return f"{show_cards(cards)} ({show_total(cards)})"


def _deal(result: Result, names: Sequence[str]) -> Iterator[str]:
    if result.outcome is Outcome.SPLIT:
        rows = [(names[0], _scored(tuple(hand.cards[0] for hand in result.hands)))]
    else:
        rows = [(names[hand.seat], _scored(hand.cards[:2])) for hand in result.hands]
    rows.append(("Dealer", f"{show_card(result.dealer[0])}, [hidden]"))
    width = max(len(name) for name, _ in rows) + 1
    return (f"{name + ':':<{width}} {cards}" for name, cards in rows)


def _turn(hand: Hand, split: bool, own_moves: int) -> Iterator[str]:
    held = 2
    if split:
        yield f"Split → {_scored(hand.cards[:held])}"
    for made, move in enumerate(hand.moves):
        if made == max(own_moves, 0):
            yield "(finished for the player from here)"
        if move in (Move.STAND, Move.SURRENDER):
            yield move.title()
        elif move is not Move.SPLIT:
            held += 1
            yield f"{move.title()} → {_scored(hand.cards[:held])}"
    if hand.bust:
        yield "Bust"


def _dealer(result: Result) -> Iterator[str]:
    dealer = result.dealer
    yield _scored(dealer[:2])
    for held in range(3, len(dealer) + 1):
        yield f"Hit → {_scored(dealer[:held])}"
    total = score(dealer)[0]
    if total > BLACKJACK:
        yield "Dealer busts"
    elif total >= DEALER_STANDS_ON:
        yield "Dealer stands"


def _standings(result: Result, names: Sequence[str]) -> Iterator[str]:
    for index, (hand, halves) in enumerate(zip(result.hands, result.halves, strict=True)):
        label = hand_label(result.hands, index, names)
        yield f"{label}: {final_total(result, hand)}" + (" ← WINNER" if halves > 0 else "")
    if len(result.winners) != 1:
        yield verdict(result, names)
