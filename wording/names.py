"""What games, formats, moves and results are called."""

from engine.cards import Move
from engine.formats.base import Format
from engine.games.base import Game, Verdict
from wording.words import Words, translatable

GAMES = {
    "duel": translatable("Duel"),
    "classic": translatable("Classic"),
    "house": translatable("House game"),
}
MOVES = {
    Move.HIT: translatable("Hit"),
    Move.STAND: translatable("Stand"),
    Move.DOUBLE: translatable("Double"),
    Move.SPLIT: translatable("Split"),
    Move.SURRENDER: translatable("Surrender"),
}
_VERDICTS = {
    Verdict.WIN: translatable("won"),
    Verdict.LOSS: translatable("lost"),
    Verdict.TIE: translatable("tied"),
}


def game(words: Words, rules: str) -> str:
    return words.say(GAMES[rules])


def contest(words: Words, format_: Format, played: Game) -> str:
    return words.say(format_.title or GAMES[played.name])


def move(words: Words, made: Move) -> str:
    return words.say(MOVES[made])


def verdict(words: Words, winnings: int) -> str:
    return words.say(_VERDICTS[Verdict.of(winnings)])


def numbered(words: Words, format_: Format, number: int) -> str:
    """Name a contest with the number that commands take."""
    if format_.tournament:
        return words.say("Tournament {number:id}", number=number)
    if format_.shared_table:
        return words.say("Table {number:id}", number=number)
    return words.say("Match {number:id}", number=number)
