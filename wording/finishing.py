"""Why a hand was finished for its player."""

from engine.ai.finishing import FinishedBy
from engine.ai.strategies import STAND_IN
from wording.words import Words, translatable

_TEMPLATES = {
    FinishedBy.TIMEOUT: translatable("{name} ran out of time."),
    FinishedBy.BACKSTOP: translatable(
        "{name} could not be reached, so their hand was finished with the best moves."
    ),
    FinishedBy.NO_ANSWER: translatable("{name} twice gave no usable answer, so it stood."),
    FinishedBy.STAND_IN: translatable("{name} could not be reached, so {ai} finished its hand."),
    FinishedBy.SLOW: translatable("{name} was too slow, so {ai} finished its hand."),
    FinishedBy.CAPPED: translatable("{name} reached today's limit, so {ai} finished its hand."),
    FinishedBy.REFUSED: translatable(
        "The service that runs {name} refused the request, so {ai} finished its hand."
    ),
}


def describe(words: Words, finished_by: FinishedBy, name: str) -> str:
    """Say what happened to a player, whose `name` is already safe to show.

    >>> describe(Words(), FinishedBy.SLOW, "Llama")
    'Llama was too slow, so steady finished its hand.'
    """
    return words.say(_TEMPLATES[finished_by], name=name, ai=STAND_IN)


def describe_own(words: Words, finished_by: FinishedBy) -> str:
    """Say to a person what happened to their own hand."""
    if finished_by is FinishedBy.TIMEOUT:
        return words.say("Your time ran out.")
    return words.say("You could not be reached, so your hand was finished with the best moves.")
