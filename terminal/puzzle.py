"""`puzzle`: today's five decisions, as in Discord. Nothing is stored."""

import sys
from argparse import Namespace
from time import time

from engine.ai.puzzle import LENGTH, questions
from engine.ai.review import Decision, judge
from engine.cards import Move
from engine.games.base import Sight
from engine.notation import read_move
from referee.ai.models.question import prompt
from referee.core.context import DAY_SECONDS
from referee.runtime.config import HostSettings
from wording import names
from wording.reasons import reason, squares
from wording.words import ENGLISH


def run(_: Namespace, __: HostSettings) -> int:
    answers: list[Decision] = []
    for number, sight in enumerate(questions(int(time() // DAY_SECONDS)), 1):
        print(f"\n{number} of {LENGTH}: {names.game(ENGLISH, sight.rules)}\n{prompt(sight)}")
        if (move := _ask(sight)) is None:
            break
        answers.append(decision := judge(sight, move))
        verdict = f"The best move is {decision.best}." if decision.cost else "Right."
        print(verdict, reason(ENGLISH, sight, move))
    print(f"\n{squares(answers)} {sum(not answer.cost for answer in answers)}/{LENGTH}")
    return 0


def _ask(sight: Sight) -> Move | None:
    """Return a move that is on offer, or None if the player stops."""
    for line in sys.stdin:
        if (word := line.strip("\ufeff \t\r\n").casefold()) in ("q", "quit", "exit"):
            break
        if (move := read_move(word)) in sight.moves:
            return move
        print(f"Type {' or '.join(sight.moves)}, or quit.")
    return None
