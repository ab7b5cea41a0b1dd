"""A server's leaderboards."""

from typing import NamedTuple

from cogs.render.paging import PAGE_SIZE, page_buttons
from cogs.render.rating import with_level
from cogs.render.screen import Screen
from cogs.render.words import DiscordWords, dotted, heading, lines, paragraphs, small
from engine.ai.rating import points_for
from referee.players.boards import LAST_PLACE, BoardLine
from wording.words import translatable

BOARDS = {
    "chips": translatable("Balance"),
    "net": translatable("Net winnings"),
    "wins": translatable("Wins"),
    "accuracy": translatable("Rating"),
}
_CAPTIONS = {
    "net": translatable("What each has won in play, less what they have lost."),
    "wins": translatable("Only wins against people count here, not those against AIs."),
    "accuracy": translatable(
        "The duel rating measures your moves, not your luck. It takes 20 duels."
    ),
}


class Board(NamedTuple):
    """Which page of which board."""

    by: str
    page: int
    season: int | None = None
    """A past season's number, or None for the current season."""


def leaderboard_screen(
    words: DiscordWords, board: Board, rows: list[BoardLine], own: BoardLine | None
) -> Screen:
    """Show a page. `rows` has one more than a page when another follows."""
    by, page, season = board
    past = words.say("season {n}", n=season) if season else None
    listed = lines(*(_line(words, by, row) for row in rows[:PAGE_SIZE]))
    text = paragraphs(
        lines(
            heading(dotted(words.say("Leaderboard"), words.say(BOARDS[by]), past)),
            small(words.say(_CAPTIONS[by])) if by in _CAPTIONS else None,
            listed or words.say("Nobody is here yet. Play a friend with /challenge."),
        ),
        _line(words, by, own, is_own=True) if own and own not in rows[:PAGE_SIZE] else None,
    )
    place = list(BOARDS).index(by)
    verb, numbers = ("past_board", (place, season)) if season else ("board", (place,))
    return Screen(text, page_buttons(words, verb, numbers, page, len(rows)))


def _line(words: DiscordWords, by: str, row: BoardLine, *, is_own: bool = False) -> str:
    if by == "accuracy":
        score = with_level(words, points_for(-row.score))
    elif by == "wins":
        score = words.say_count("{count} win", "{count} wins", int(row.score))
    else:
        score = (words.signed_chips if by == "net" else words.chips)(int(row.score))
    is_uncounted = is_own and row.place > LAST_PLACE
    place = f"{words.number(LAST_PLACE)}+" if is_uncounted else words.number(row.place)
    return dotted(f"**{place}**", words.person(row.user_id, row.name), score)
