"""Each refusal as a sentence that names its cause and the next step."""

from engine.errors import Refusal
from referee.ai.roster import UnknownAi
from wording.refusals import amounts, imports
from wording.words import Words, translatable

TEMPLATES: dict[type[Refusal], str] = {
    **amounts.TEMPLATES,
    **imports.TEMPLATES,
    UnknownAi: translatable("No AI has that name. Choose from: {names:list}."),
}
"""A template's placeholders are the refusal's fields."""


def explain(words: Words, refusal: Refusal) -> str:
    template = TEMPLATES.get(type(refusal))
    return words.say(template, **vars(refusal)) if template else str(refusal)
