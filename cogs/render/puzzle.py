"""The daily puzzle: a question, its explanation, the score and the day's board."""

from datetime import UTC, datetime

from discord import ButtonStyle

from cogs.render import match as parts
from cogs.render.screen import Button, Screen
from cogs.render.training import explained, situation, train_button
from cogs.render.words import DiscordWords, bold, dotted, heading, lines, small
from engine.ai.puzzle import LENGTH
from engine.games import DUEL
from engine.games.base import Sight
from referee.core.context import DAY_SECONDS
from referee.players.puzzles import Puzzle, PuzzleLine
from wording.reasons import squares
from wording.words import translatable

_GOALS = {
    True: translatable("A duel: beat a hidden hand. The dealer doesn't count."),
    False: translatable("The house game: beat the dealer."),
}


def puzzle_screen(words: DiscordWords, puzzle: Puzzle, *, may_share: bool) -> Screen:
    """Show the next question or, after the last, the score."""
    sight, number = puzzle.question, len(puzzle.answers)
    if sight is None:
        return _score_screen(words, puzzle, may_share=may_share)
    text = lines(_question(words, puzzle.day, sight, number), words.say("What is the best move?"))
    numbers = puzzle.day, number
    return Screen(
        text,
        tuple(parts.move_button(words, move, f"puzzle_{move}", numbers) for move in sight.moves),
    )


def answer_screen(words: DiscordWords, puzzle: Puzzle, number: int) -> Screen:
    decision = puzzle.answers[number]
    text = lines(_question(words, puzzle.day, decision.sight, number), explained(words, decision))
    return Screen(
        text, (Button(words.say("Next"), "puzzle_next", (puzzle.day,), ButtonStyle.success),)
    )


def shared_screen(words: DiscordWords, name: str, puzzle: Puzzle) -> Screen:
    """Draw the public line, which gives away no card and no move."""
    line = dotted(
        _score(puzzle), bold(words.text(name)), words.say("Daily puzzle"), _date(puzzle.day)
    )
    return Screen(line, (Button(words.say("Try it"), "puzzle"),))


def board_screen(words: DiscordWords, day: int, board: list[PuzzleLine]) -> Screen:
    listed = (
        dotted(bold(words.number(place)), words.person(user_id, name), f"{score}/{LENGTH}")
        for place, user_id, name, score in board
    )
    text = lines(
        heading(dotted(words.say("Daily puzzle"), _date(day))),
        *listed,
        small(words.say("With the same score, the smaller mistakes come first.")),
    )
    return Screen(text, (Button(words.say("Back"), "puzzle_next", (day,)),))


def _question(words: DiscordWords, day: int, sight: Sight, number: int) -> str:
    title = dotted(words.say("Daily puzzle"), _date(day), f"{number + 1}/{LENGTH}")
    return lines(bold(title), words.say(_GOALS[sight.rules == DUEL.name]), situation(words, sight))


def _score_screen(words: DiscordWords, puzzle: Puzzle, *, may_share: bool) -> Screen:
    day, totals, buttons = (puzzle.day,), puzzle.server_totals, []
    here = None
    if totals:
        shares = dotted(*(words.percent(right / answers, 0) for right, answers in totals))
        here = words.say_count(
            "Right in this server, of {count} player: {shares}",
            "Right in this server, of {count} players: {shares}",
            totals[0][1],
            shares=shares,
        )
        share = Button(words.say("Share"), "puzzle_share", day, ButtonStyle.success)
        buttons = [*([share] if may_share else []), Button(words.say("Board"), "puzzle_board", day)]
        if missed := [answer for answer in puzzle.answers if answer.cost]:
            costliest = max(missed, key=lambda answer: answer.cost)
            buttons.append(train_button(words.say("Train it"), costliest.sight.rules))
    next_at = words.say("The next puzzle comes {at:when}.", at=(puzzle.day + 1) * DAY_SECONDS)
    if not puzzle.is_todays:
        buttons.append(Button(words.say("Today's puzzle"), "puzzle"))
    text = lines(
        bold(dotted(words.say("Daily puzzle"), _date(puzzle.day))),
        heading(_score(puzzle)),
        here,
        None if totals else small(words.say("To join a server's board, use /puzzle there.")),
        small(next_at) if puzzle.is_todays else None,
    )
    return Screen(text, tuple(buttons))


def _score(puzzle: Puzzle) -> str:
    return f"{squares(puzzle.answers)} {puzzle.score}/{LENGTH}"


def _date(day: int) -> str:
    """Write the UTC date. Discord's own form would show the reader's day, which may differ."""
    return datetime.fromtimestamp(day * DAY_SECONDS, UTC).date().isoformat()
