"""What each AI is like, in a line that fits an autocomplete."""

from referee.core.model_list import ModelList
from wording.words import Words, translatable

DESCRIPTIONS = {
    "perfect": translatable("The hardest: it always makes the best move"),
    "basic": translatable("Medium: it stops early when the dealer shows a low card"),
    "steady": translatable("Hard in a duel: it takes cards until it has 17"),
    "bold": translatable("Easy: it takes cards until it has 19, and often goes over 21"),
    "careful": translatable("Easy: it stops at 12, so it never goes over 21"),
}


def descriptions(words: Words, models: ModelList) -> dict[str, str]:
    """Describe every AI, by its name. A model's line is the host's own text."""
    built_in = {name: words.say(template) for name, template in DESCRIPTIONS.items()}
    language_model, program = (
        words.say("A language model"),
        words.say("A program on this bot's host"),
    )
    return built_in | {
        model.name: model.description or (language_model if model.is_language_model else program)
        for model in models.models.values()
    }
