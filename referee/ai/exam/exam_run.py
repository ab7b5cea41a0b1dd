"""Running an exam: a candidate plays the seeded deals, several at a time."""

import asyncio
from collections.abc import Callable, Iterator
from functools import partial
from hashlib import sha256

from engine.ai.strategies import BUILT_IN
from engine.cards import Move
from engine.games.base import Sight
from referee.ai.exam.candidate import Candidate, Stopped
from referee.ai.exam.deals import Deals
from referee.ai.exam.log import ExamLog, LoggedAnswer
from referee.ai.exam.marks import ExamResult, HandMarks, WrongAnswer
from referee.ai.models.errors import ModelFailed
from referee.ai.models.player import read_answers
from referee.ai.models.question import prompt_hash, questions
from referee.ai.models.replies import Reply, Unusable
from referee.ai.seeded import judge_answer, play_asking
from referee.core.model_list import Model
from referee.core.textfile import read_bytes

RIVAL = "perfect"
"""The AI in the other seat. Every move is judged as a move against it."""
FIRST_REPLIES = 8
MOST_SOURCE_BYTES = 50_000_000


class ExamRun:
    """One candidate's run through the exam. Its results collect in `result`."""

    def __init__(self, deals: Deals, candidate: Candidate, log: ExamLog) -> None:
        model = candidate.model
        self.result = ExamResult(candidate.name, model, _model_id(model) if model else None, deals)
        self.first_replies: list[Reply] = []
        """The first that this run asked for. They show what the rest will take."""
        self._deals = deals
        self._candidate = candidate
        self._log = log
        self._prompt = prompt_hash(deals.game.name)
        # Any other AI costs nothing to ask again, and a function may have been changed.
        self.is_language_model = bool(model and model.is_language_model)
        if model and self.is_language_model:
            log.require_same(model, self._prompt)

    def requests_left(self) -> int:
        """Estimate how many requests the hands that have no answer yet will take."""
        deals, begun = self._deals, self._log.hands_begun(self._candidate.name)
        sample = range(1, deals.hands + 1, max(deals.hands // 1000, 1))
        requests = 0
        for hand in set(sample) - begun:
            state = deals.game.play_out(deals.deal(hand), dict.fromkeys((0, 1), BUILT_IN[RIVAL]))
            requests += sum(own.decisions for own in state.hands if own.seat == 0)
        return requests * deals.hands // len(sample)

    async def run(self, at_once: int, on_hand: Callable[[], None]) -> None:
        """Play every hand, unless its server fails for good or it is stopped."""
        numbers = iter(range(1, self._deals.hands + 1))
        try:
            await asyncio.gather(*(self._work(numbers, on_hand) for _ in range(at_once)))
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
        marks, game = HandMarks(), self._deals.game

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
            self.result.add(decision)
            if decision.cost:
                marks.mistakes.append(WrongAnswer(number, decision, move is None))
            return decision.move

        state = self._deals.deal(number)
        await play_asking(game, state, {1: BUILT_IN[RIVAL]}, decide)
        return marks

    async def _ask(self, hand: int, decision: int, sight: Sight, question: str) -> Reply:
        """Get a reply from the log, or ask the candidate if it is missing, cut off or empty."""
        reply = logged = self._log.find(self._candidate.name, hand, decision, question)
        if reply is None or not self.is_language_model or reply.failed_by_settings(sight.moves):
            reply = await self._candidate.answer(question, sight)
            if len(self.first_replies) < FIRST_REPLIES:
                self.first_replies.append(reply)
            if self.is_language_model or logged is None or logged.text != reply.text:
                self._add_to_log(hand, decision, sight, question, reply)
        self.result.tokens += reply.tokens
        self.result.seconds += reply.seconds
        return reply

    def _add_to_log(
        self, hand: int, decision: int, sight: Sight, question: str, reply: Reply
    ) -> None:
        deals, model, read = self._deals, self._candidate.model, reply.read(sight.moves)
        move = read if isinstance(read, Move) else None
        is_last_try = question == questions(sight)[-1]
        entry = LoggedAnswer(
            rules=deals.game.name,
            seed=deals.seed,
            set=deals.set_name,
            hands=deals.hands,
            prompt=self._prompt,
            player=self._candidate.name,
            model=self.result.model_id,
            options=dict(model.options) if model else {},
            system_prompt=model.system_prompt if model else "",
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


def _model_id(model: Model) -> str:
    if model.function is None:
        return model.model
    digest = sha256(read_bytes(model.function.path, MOST_SOURCE_BYTES)).hexdigest()
    return f"{model.function.name} in the file with SHA-256 {digest[:12]}"
