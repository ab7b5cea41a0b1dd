"""Cards, totals and moves as people read and type them."""

from collections.abc import Sequence

from engine.cards import BLACKJACK, SUITS, Card, Move, score

_EMOJI_MODIFIERS = "\ufe0f\U0001f3fb\U0001f3fc\U0001f3fd\U0001f3fe\U0001f3ff"  # Such as skin tones.
_TYPED = {
    **{move.value: move for move in Move},
    "h": Move.HIT,
    "hit me": Move.HIT,
    "s": Move.STAND,
    "stay": Move.STAND,
    "d": Move.DOUBLE,
    "p": Move.SPLIT,
    "👊": Move.HIT,
    "✋": Move.STAND,
}


def read_move(text: str) -> Move | None:
    """Read a typed move. Anything longer than the word itself is chat, not a move.

    >>> [str(read_move(text)) for text in ("!HIT", " Stay. ", "should I hit?")]
    ['hit', 'stand', 'None']
    """
    return _TYPED.get(text.strip().lstrip("!/").rstrip(f"!.{_EMOJI_MODIFIERS}").casefold())


def show_card(card: Card) -> str:
    return card[:-1] + SUITS[card[-1]]


def show_cards(cards: Sequence[Card]) -> str:
    return ", ".join(map(show_card, cards))


def show_total(cards: tuple[Card, ...]) -> str:
    """Write a total, or both totals of a soft hand below 21.

    >>> show_total(("AH", "3C")), show_total(("AH", "3C", "7S"))
    ('14 or 4', '21')
    """
    total, soft = score(cards)
    return f"{total} or {total - 10}" if soft and total < BLACKJACK else str(total)


def distinct_names(names: list[str]) -> list[str]:
    """Tell apart players who have the same name.

    >>> distinct_names(["bold", "basic", "bold"])
    ['bold 1', 'basic', 'bold 2']
    """
    if len(set(names)) == len(names):
        return names
    return [
        f"{name} {names[: index + 1].count(name)}" if names.count(name) > 1 else name
        for index, name in enumerate(names)
    ]
