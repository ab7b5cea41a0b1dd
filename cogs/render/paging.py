"""Lists that take several pages."""

from cogs.render.screen import Button
from cogs.render.words import DiscordWords

PAGE_SIZE = 10
LAST_PAGE = 10**9


def window(page: int, size: int = PAGE_SIZE) -> tuple[int, int]:
    """Return a page's limit and offset. The one extra row shows whether another page follows."""
    return size + 1, min(page, LAST_PAGE) * size


def page_buttons(
    words: DiscordWords,
    verb: str,
    numbers: tuple[int, ...],
    page: int,
    rows: int,
    size: int = PAGE_SIZE,
) -> tuple[Button, ...]:
    back = (Button(words.say("Previous"), verb, (*numbers, page - 1)),) if page else ()
    onward = Button(words.say("Next"), verb, (*numbers, page + 1))
    return (*back, onward) if rows > size else back
