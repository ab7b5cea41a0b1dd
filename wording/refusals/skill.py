"""Refusals about hints and the league."""

from engine.errors import Refusal
from referee.players.errors import NoHintHere
from wording.words import translatable

TEMPLATES: dict[type[Refusal], str] = {
    NoHintHere: translatable("Hints are only for matches played for fun. Practise with /train."),
}
