"""The words around a strategy chart, and the name of a kind of decision."""

from engine.ai.chart import CARDS_MATTER, LETTERS, OR_STAND, Chart, ChartKind, FinishedHand, Row
from engine.ai.hands import UPCARDS, Shape, ranks
from engine.cards import BLACKJACK, Move
from wording.words import Words, translatable

_CAPTIONS = {
    ChartKind.MOVES: translatable("Find your hand on the left, and the dealer's card at the top."),
    ChartKind.HARD_STANDS_FROM: translatable(
        "Find the other player's hand on the left, and the dealer's card at the top. "
        "Hit until you have the total shown."
    ),
    ChartKind.SOFT_STANDS_FROM: translatable("Use these totals while you count an ace as 11."),
}
_HANDS: dict[Shape | FinishedHand, str] = {
    Shape.HARD: translatable("hard {numbers}"),
    Shape.SOFT: translatable("soft {numbers}"),
    Shape.PAIR: translatable("pair of {numbers}"),
    FinishedHand.STOOD: translatable("stood on {numbers}"),
    FinishedHand.BUST: translatable("bust"),
}
_TITLES: dict[Shape | FinishedHand, str] = {
    Shape.HARD: translatable("Hard hands"),
    Shape.SOFT: translatable("Soft hands"),
    Shape.PAIR: translatable("Pairs"),
    FinishedHand.STOOD: translatable("They stood on"),
    FinishedHand.BUST: translatable("They went over 21"),
}
_MEANINGS = {
    LETTERS[Move.HIT]: translatable("{letter}: hit."),
    LETTERS[Move.STAND]: translatable("{letter}: stand."),
    LETTERS[Move.DOUBLE]: translatable("{letter}: double. If you can't, hit."),
    LETTERS[Move.DOUBLE] + OR_STAND: translatable("{letter}: double. If you can't, stand."),
    LETTERS[Move.SPLIT]: translatable("{letter}: split."),
    LETTERS[Move.SURRENDER]: translatable("{letter}: surrender. If you can't, hit."),
    LETTERS[Move.SURRENDER] + OR_STAND: translatable("{letter}: surrender. If you can't, stand."),
}


def caption(words: Words, chart: Chart) -> str:
    return words.say(_CAPTIONS[chart.kind])


def row_label(words: Words, row: Row) -> str:
    return name_hands(words, row.hands, row.low, row.high)


def hands_title(words: Words, hands: Shape | FinishedHand) -> str:
    return words.say(_TITLES[hands])


def short_label(row: Row) -> str:
    """Label a row by its numbers alone, for under a `hands_title`."""
    if row.hands is FinishedHand.BUST:
        return f"{BLACKJACK + 1}+"
    ends = dict.fromkeys((row.low, row.high))
    return "-".join(map(rank_name if row.hands is Shape.PAIR else str, ends))


def letters(words: Words, cell: str) -> str:
    """Write a cell with the reader's own letters: in German, H would mean stand."""
    english = "".join(LETTERS.values())
    # Translators: one capital each for hit, stand, double, split and surrender.
    own = words.say("HSDPR")
    return cell.translate(str.maketrans(english + OR_STAND, own + own[1].lower()))


def legend(words: Words, chart: Chart) -> list[str]:
    """Explain each letter and term that the chart uses, a line each."""
    cells = {cell.rstrip(CARDS_MATTER) for row in chart.rows for cell in row.cells}
    used = {letters(words, key): meaning for key, meaning in _MEANINGS.items() if key in cells}
    lines = [words.say(meaning, letter=letter) for letter, meaning in used.items()]
    if chart.kind is not ChartKind.SOFT_STANDS_FROM:
        lines.append(words.say("A soft hand counts an ace as 11. A hard hand does not."))
    return lines


def name_hands(words: Words, hands: Shape | FinishedHand, low: int, high: int) -> str:
    first, last = map(rank_name if hands is Shape.PAIR else words.number, (low, high))
    numbers = first if low == high else words.say("{low} to {high}", low=first, high=last)
    return words.say(_HANDS[hands], numbers=numbers)


def rank_name(value: int) -> str:
    return ranks((UPCARDS[value - 1],))
