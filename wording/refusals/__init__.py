"""Each refusal as a sentence that names its cause and the next step."""

from engine.errors import Refusal
from referee.ai.roster import UnknownAi
from wording.refusals import admin, amounts, chips, contests, imports, skill
from wording.words import Words, translatable

TEMPLATES: dict[type[Refusal], str] = {
    **admin.TEMPLATES,
    **amounts.TEMPLATES,
    **chips.TEMPLATES,
    **contests.TEMPLATES,
    **imports.TEMPLATES,
    **skill.TEMPLATES,
    UnknownAi: translatable("No AI has that name. Choose from: {names:list}."),
}
"""A template's placeholders are the refusal's fields."""


def explain(words: Words, refusal: Refusal) -> str:
    return words.say(TEMPLATES[type(refusal)], **vars(refusal))
