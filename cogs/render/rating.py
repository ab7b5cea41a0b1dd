"""A rating in words: its number, its level, how it has changed, and the cost behind it."""

from cogs.render.words import DiscordWords, bold, dotted, lines, small
from engine.ai.rating import (
    FEWEST_FOR_A_RATING,
    PROVISIONAL_BELOW,
    Level,
    Rating,
    level_of,
    next_level,
)
from referee.players.stats import Rated
from wording import names
from wording.words import translatable

_LEVELS = {
    Level.BEGINNER: translatable("Beginner"),
    Level.LEARNER: translatable("Learner"),
    Level.GOOD: translatable("Good"),
    Level.EXPERT: translatable("Expert"),
    Level.MASTER: translatable("Master"),
}


def with_level(words: DiscordWords, points: int) -> str:
    return dotted(bold(words.number(points)), words.say(_LEVELS[level_of(points)]))


def progress(words: DiscordWords, rules: str, rated: Rated) -> str:
    """Give a game's rating, its recent change and the way to the next level."""
    game, rating = names.game(words, rules), rated.rating
    if rating.points is None:
        return words.say_count(
            "{game} rating: after {count} more match",
            "{game} rating: after {count} more matches",
            FEWEST_FOR_A_RATING - rating.matches,
            game=game,
        )
    change = onward = None
    if (recent := rated.recent_change) and recent.points:
        change = words.say_count(
            "{change:signed} in the last {count} match",
            "{change:signed} in the last {count} matches",
            recent.matches,
            change=recent.points,
        )
    if above := next_level(rating.points):
        level, starts_at = above
        to_go = starts_at - rating.points
        onward = words.say("{points} to {level}", points=to_go, level=words.say(_LEVELS[level]))
    shown = words.say("{game} rating: {rating}", game=game, rating=with_level(words, rating.points))
    if rating.matches < PROVISIONAL_BELOW:
        onward = dotted(
            onward, words.say("held down until {count} matches", count=PROVISIONAL_BELOW)
        )
    return lines(shown, small(dotted(change, onward)))


def cost(words: DiscordWords, rating: Rating) -> str:
    mean, low, high = (words.decimal(100 * point) for point in rating.estimate)
    return words.say(
        "Mistakes cost {cost} of every 100 staked, likely {low} to {high}",
        cost=mean,
        low=low,
        high=high,
    )
