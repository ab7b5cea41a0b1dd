"""What a server is told of its seasons."""

from cogs.render.screen import Screen
from cogs.render.words import MEDALS, DiscordWords, dotted, heading, lines, paragraphs, small
from referee.admin.seasons import SeasonResult

MOST_LISTED = 10


def season_over_screen(words: DiscordWords, outcome: SeasonResult) -> Screen:
    season, podium, starting_chips, ends_at = outcome
    places = (
        dotted(f"{MEDALS[place]} **{words.person(user_id, name)}**", words.chips(int(score)))
        for place, user_id, name, score in podium[:MOST_LISTED]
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
