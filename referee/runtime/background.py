"""The bot's background work: deadlines, models' turns, bulk jobs and backups."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from math import inf
from typing import Any

from referee.admin import jobs
from referee.ai.models.player import ModelPlayers
from referee.core.context import Effects
from referee.runtime import backups, model_turns
from referee.runtime.outages import Probe, always_reachable
from referee.runtime.scheduler import Scheduler
from referee.runtime.service import Referee
from referee.runtime.tasks import Recurring, Tasks


class Background:
    """Follows the referee's commits, and supervises all work that lasts as long as the bot."""

    def __init__(self, referee: Referee, probe: Probe = always_reachable) -> None:
        self._referee = referee
        self._tasks = Tasks()
        self._recurring: list[Recurring] = []
        self._models = ModelPlayers(referee.models)
        self._model_turns_running: set[tuple[int, int]] = set()
        self._jobs = self.supervise("A bulk job", self._apply_jobs)
        self._jobs_pending = False
        self._after_jobs: dict[int, Callable[[], Coroutine[Any, Any, None]]] = {}
        self.scheduler = Scheduler(referee, self.supervise, probe)
        referee.listeners.append(self._on_commit)

    def supervise(
        self, name: str, work: Callable[[], Awaitable[float]], retry_seconds: float | None = None
    ) -> Recurring:
        """Register recurring work. It first runs when it is woken."""
        pause = retry_seconds or self._referee.timings.retry
        self._recurring.append(Recurring(name, work, self._tasks, pause))
        return self._recurring[-1]

    def start(self) -> None:
        """Start everything but the scheduler, which waits until players can reach us."""
        for match_id, seat in self._referee.read(model_turns.waiting):
            self._start_model_turn(match_id, seat)
        self.run_jobs()
        # A failed backup may have filled the disk for a moment, so retry only at the next upkeep.
        timings = self._referee.timings
        self.supervise("The daily backup", self._run_upkeep, timings.upkeep).wake(
            timings.first_upkeep
        )

    async def stop(self) -> None:
        await self._tasks.stop()
        for work in self._recurring:
            work.stop()
        await self._models.aclose()

    def run_jobs(self) -> asyncio.Task[None]:
        """Apply the confirmed jobs that are ready. The rest start when their last match ends."""
        self._jobs_pending = True
        return self._jobs.run_now()

    def after_job(self, server_id: int, report: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Have something done once this server's job has finished."""
        self._after_jobs[server_id] = report
        self.run_jobs()

    async def _apply_jobs(self) -> float:
        while self._referee.read(jobs.any_ready):
            await self._referee.run(jobs.apply_batch)
        self._jobs_pending = self._referee.read(jobs.any_pending)
        for server_id in list(self._after_jobs):
            if not self._referee.read(jobs.is_pending, server_id):
                self._tasks.spawn(self._after_jobs.pop(server_id)(), "reporting a bulk job")
        return inf

    async def _run_upkeep(self) -> float:
        await backups.run_upkeep(self._referee)
        return self._referee.timings.upkeep

    def _on_commit(self, effects: Effects) -> None:
        for match_id, seat in effects.model_turns:
            self._start_model_turn(match_id, seat)
        if effects.confirmed_a_job or (effects.ended_a_contest and self._jobs_pending):
            self.run_jobs()

    def _start_model_turn(self, match_id: int, seat: int) -> None:
        async def play_turn() -> None:
            try:
                await model_turns.play_seat(self._referee, self._models, match_id, seat)
            finally:
                self._model_turns_running.remove((match_id, seat))

        if (match_id, seat) not in self._model_turns_running:
            self._model_turns_running.add((match_id, seat))
            self._tasks.spawn(play_turn(), f"match {match_id}: a model's turn")
