"""Running an exam: a candidate plays the seeded deals, several at a time."""

import asyncio
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from engine.ai.strategies import BUILT_IN
from engine.cards import Move
from engine.games.base import Game, Sight
from referee.ai.exam.candidate import Candidate, Stopped
from referee.ai.exam.log import ExamLog, LoggedAnswer
from referee.ai.exam.marks import ExamResult, HandMarks, WrongAnswer
from referee.ai.models.errors import ModelFailed
from referee.ai.models.player import read_answers
from referee.ai.models.question import questions
from referee.ai.models.replies import Reply, Unusable
from referee.ai.seeded import deal, judge_answer, play_asking

RIVAL = "perfect"
"""The AI in the other seat. Every move is judged as a move against it."""


@dataclass(frozen=True)
class Exam:
    """An exam's settings, which are the same for every candidate."""

    game: Game
    seed: str
    hands: int
    at_once: int
    """The most requests that one candidate has open."""


class ExamRun:
    """One candidate's run through the exam. Its results collect in `result`."""

    def __init__(self, exam: Exam, candidate: Candidate, log: ExamLog) -> None:
        log.require_same(candidate.name, candidate.model_id, candidate.options)
        self.result = ExamResult(candidate.name)
        self._exam = exam
        self._candidate = candidate
        self._log = log

    async def run(self, on_hand: Callable[[], None]) -> None:
        """Play every hand, unless its server fails for good or it is stopped."""
        numbers = iter(range(1, self._exam.hands + 1))
        try:
            await asyncio.gather(*(self._work(numbers, on_hand) for _ in range(self._exam.at_once)))
        finally:
            await self._candidate.close()

    def stop(self) -> None:
        """Ask nothing more. `run` ends when the answers on their way are in the log."""
        self._candidate.stopping.set()

    async def _work(self, numbers: Iterator[int], on_hand: Callable[[], None]) -> None:
        try:
            for number in numbers:
                self.result.by_number[number] = await self._play(number)
                on_hand()
                await asyncio.sleep(0)  # A built-in AI would otherwise never let Ctrl-C in.
        except ModelFailed as failure:
            self.result.failure = failure
            self.stop()
        except Stopped:
            pass

    async def _play(self, number: int) -> HandMarks:
        marks, game = HandMarks(), self._exam.game

        async def decide(sight: Sight) -> Move:
            marks.decisions += 1
            ask = partial(self._ask, number, marks.decisions, sight)
            answers = await read_answers(sight, ask)
            if isinstance(answers[0], Unusable):
                marks.asked_again.append(answers[0])
            if isinstance(answers[-1], Unusable):
                marks.unusable.append(answers[-1])
            move = answers[-1] if isinstance(answers[-1], Move) else None
            decision = judge_answer(sight, move)
            if decision.cost:
                marks.mistakes.append(WrongAnswer(number, decision, move is None))
            return decision.move

        state = deal(game, self._exam.seed, number)
        await play_asking(game, state, {1: BUILT_IN[RIVAL]}, decide)
        return marks

    async def _ask(self, hand: int, decision: int, sight: Sight, question: str) -> Reply:
        """Get a reply from the log, or ask the candidate if it is missing, cut off or empty."""
        reply = self._log.find(self._candidate.name, hand, decision, question)
        read = reply.read(sight.moves) if reply else None
        if reply is None or (isinstance(read, Unusable) and read.is_from_settings):
            reply = await self._candidate.answer(question, sight)
            self._add_to_log(hand, decision, sight, question, reply)
        self.result.tokens += reply.tokens
        self.result.seconds += reply.seconds
        return reply

    def _add_to_log(
        self, hand: int, decision: int, sight: Sight, question: str, reply: Reply
    ) -> None:
        candidate, read = self._candidate, reply.read(sight.moves)
        move = read if isinstance(read, Move) else None
        is_last_try = question == questions(sight)[-1]
        entry = LoggedAnswer(
            rules=self._exam.game.name,
            seed=self._exam.seed,
            player=candidate.name,
            model=candidate.model_id,
            options=candidate.options,
            hand=hand,
            decision=decision,
            question=question,
            answer=reply.text,
            cut_off=read is Unusable.CUT_OFF,
            move=move,
            cost=judge_answer(sight, move).cost if move or is_last_try else None,
            tokens=reply.tokens,
            seconds=reply.seconds,
        )
        self._log.add(entry)
