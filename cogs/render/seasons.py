"""What a server is told of its seasons."""

from cogs.render.screen import Screen
from cogs.render.words import DiscordWords, dotted, heading, lines, paragraphs, small
from referee.economy.seasons import Outcome

_MEDALS = ("🥇", "🥈", "🥉")


def season_over_screen(words: DiscordWords, outcome: Outcome) -> Screen:
    season, podium, starting_chips, ends_at = outcome
    places = (
        dotted(f"{medal} **{words.person(line.user_id, line.name)}**", words.chips(int(line.score)))
        for medal, line in zip(_MEDALS, podium, strict=False)
    )
    text = paragraphs(
        lines(
            heading(words.say("Season {season} is over", season=season)),
            lines(*places) or words.say("Nobody finished with more than they started with."),
        ),
        lines(
            words.say(
                "Season {season} starts now. Everyone has **{start:chips}**.",
                season=season + 1,
                start=starting_chips,
            ),
            words.say("It ends {ends:when}.", ends=ends_at) if ends_at else None,
            small(words.say("For the full table, use /leaderboard with season {n:id}.", n=season)),
        ),
    )
    return Screen(text)


def season_delayed_screen(words: DiscordWords, season: int) -> Screen:
    return Screen(
        words.say(
            "Season {season} ends as soon as the open tournaments do. Until then, play goes on, "
            "but no new tournament can open.",
            season=season,
        )
    )
