"""Cards, totals and moves as people read and type them."""

import re
import unicodedata
from collections.abc import Sequence

from engine.cards import BLACKJACK, SUITS, Card, Move, score

_EMOJI_MODIFIERS = "\ufe0f\U0001f3fb\U0001f3fc\U0001f3fd\U0001f3fe\U0001f3ff"  # Such as skin tones.
_ACCENTS = re.compile("[\u0300-\u036f]")
_MOVES = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
# The words on each language's buttons, without accents.
_BUTTONS: dict[str, tuple[str, ...]] = {
    "es": ("pedir", "plantarse", "doblar", "dividir", "rendirse"),
    "pt_BR": ("pedir", "parar", "dobrar", "dividir", "desistir"),
    "fr": ("tirer", "rester", "doubler", "separer", "abandonner"),
    "de": ("karte", "halten", "verdoppeln", "teilen", "aufgeben"),
}
_SYNONYMS = {
    Move.HIT: (
        *("👊", "hit me"),
        *("pido", "carta", "otra", "otra carta", "pedir carta", "pide", "dame otra", "una mas"),
        *("comprar", "compro", "peco", "mais uma", "pede", "compra", "outra"),
        *("tire", "je tire", "carte", "une carte", "pioche", "piocher", "je pioche"),
        *("ziehen", "ich ziehe", "noch eine", "eine karte", "zieh", "ziehe", "noch eine karte"),
    ),
    Move.STAND: (
        *("✋", "stay"),
        *("planto", "me planto", "plantar", "me quedo", "quedarse", "plantarme", "quedarme"),
        *("paro", "ficar", "fico", "manter", "parei", "fica"),
        *("reste", "je reste", "servi", "servie", "je suis servi"),
        *("bleiben", "ich bleibe", "stehen", "stehen bleiben", "ich halte", "halte", "bleibe"),
    ),
    Move.DOUBLE: ("doblo", "dobro", "dobla", "dobra", "je double", "doppeln"),
    Move.SPLIT: ("separar", "divido", "partager", "je separe", "splitten"),
    Move.SURRENDER: ("me rindo", "rendirme", "desisto", "abandon", "j'abandonne", "ich gebe auf"),
}
# No word means two things, so every language's words work for everyone.
_WORDS = {
    **{move.value: move for move in Move},
    **{word: move for words in _BUTTONS.values() for word, move in zip(words, _MOVES, strict=True)},
    **{word: move for move, words in _SYNONYMS.items() for word in words},
}
_LETTERS = {"h": Move.HIT, "s": Move.STAND, "d": Move.DOUBLE, "p": Move.SPLIT}


def normalize_text(text: str) -> str:
    """Drop the case, accents and spacing in which two typings of the same words may differ."""
    return " ".join(_ACCENTS.sub("", unicodedata.normalize("NFD", text.casefold())).split())


def printable(text: str) -> str:
    """Drop the control characters, with which others' text could rewrite a terminal or a log."""
    return "".join(filter(str.isprintable, text))


def read_move(text: str, language: str = "en") -> Move | None:
    """Read a typed move. Anything longer than the word itself is chat, not a move.

    >>> [str(read_move(text)) for text in ("!HIT", " Stay. ", "Séparer !", "should I hit?")]
    ['hit', 'stand', 'split', 'None']

    A letter is ignored if it starts another move's button: in German, `h` could be Halten (stand).

    >>> [str(read_move("h", language)) for language in ("en", "fr", "de")]
    ['hit', 'hit', 'None']
    """
    word = normalize_text(text).lstrip("!¡/").rstrip(f"!. {_EMOJI_MODIFIERS}")
    if move := _LETTERS.get(word):
        labels = _BUTTONS.get(language) or _BUTTONS.get(language.partition("_")[0], ())
        meant = {_WORDS[label] for label in labels if label[0] == word}
        return move if meant <= {move} else None
    return _WORDS.get(word.replace("’", "'"))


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
