"""A server's leaderboards."""

from cogs.render.paging import PAGE_SIZE, page_buttons
from cogs.render.screen import Screen
from cogs.render.words import DiscordWords, dotted, heading, lines, paragraphs
from referee.players.boards import BoardLine
from wording.words import translatable

BOARDS = {
    "chips": translatable("Chips"),
    "net": translatable("Net winnings"),
    "wins": translatable("Wins"),
    "accuracy": translatable("Accuracy"),
}


def leaderboard_screen(
    words: DiscordWords, by: str, page: int, rows: list[BoardLine], own: BoardLine | None
) -> Screen:
    """Show a page. `rows` has one more than a page when another follows."""
    listed = lines(*(_line(words, by, row) for row in rows[:PAGE_SIZE]))
    text = paragraphs(
        lines(
            heading(dotted(words.say("Leaderboard"), words.say(BOARDS[by]))),
            words.say("Chips lost to mistakes in duels. Less is better.")
            if by == "accuracy"
            else None,
            listed or words.say("Nobody is here yet. Start a match with /challenge."),
        ),
        _line(words, by, own) if own and own not in rows[:PAGE_SIZE] else None,
    )
    return Screen(text, page_buttons(words, "board", (list(BOARDS).index(by),), page, len(rows)))


def _line(words: DiscordWords, by: str, row: BoardLine) -> str:
    if by == "accuracy":
        score = words.say("at most {cost}", cost=words.percent(-row.score))
    else:
        score = (words.signed if by == "net" else words.number)(int(row.score))
    # Someone who came from an import has only an id, until they first play.
    name = words.text(row.name) if row.name else words.mention(row.user_id or 0)
    return dotted(f"**{words.number(row.place)}**", name, score)
