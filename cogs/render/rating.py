"""A rating in words: chips lost to mistakes, out of every 100 staked."""

from cogs.render.words import DiscordWords
from engine.ai.rating import Level, Rating
from wording.words import translatable

_LEVELS = {
    Level.NEW: translatable("New"),
    Level.BEGINNER: translatable("Beginner"),
    Level.LEARNER: translatable("Learner"),
    Level.GOOD: translatable("Good"),
    Level.EXPERT: translatable("Expert"),
    Level.MASTER: translatable("Master"),
}


def level(words: DiscordWords, rating: Rating) -> str:
    return words.say(_LEVELS[rating.level])


def per_hundred(words: DiscordWords, stakes: float) -> str:
    return words.decimal(100 * stakes)


def interval(words: DiscordWords, rating: Rating) -> str:
    _, low, high = (per_hundred(words, point) for point in rating.estimate)
    return words.say("likely {low} to {high}", low=low, high=high)
