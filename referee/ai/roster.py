"""The AIs that can take a seat: built-in ones and the host's models."""

from dataclasses import dataclass

from engine.ai.strategies import BUILT_IN
from engine.errors import Refusal
from referee.core.model_list import ModelList


@dataclass
class UnknownAi(Refusal):
    """No AI has the typed name. `names` lists those that exist."""

    names: list[str]
    sentence = "No AI has that name. Choose from: {names:list}."


def names(models: ModelList) -> list[str]:
    return [*BUILT_IN, *(model.name for model in models.models.values())]


def find_ai(models: ModelList, typed: str) -> str:
    """Return an AI's name as it is written, given the name in any letter case."""
    # A phone sometimes sends the whole autocomplete line, "name: description".
    known = {" ".join(name.split()).casefold(): name for name in names(models)}
    for text in (typed, typed.partition(":")[0]):
        if name := known.get(" ".join(text.split()).casefold()):
            return name
    raise UnknownAi(names(models))


def is_model(ai: str | None) -> bool:
    return ai is not None and ai not in BUILT_IN
