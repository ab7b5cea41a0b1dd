"""All that a hosted referee does unasked: clocks, models' turns, bulk jobs and upkeep."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from referee.ai import turns
from referee.ai.models.player import ModelPlayers
from referee.context import Effects
from referee.economy import jobs
from referee.players import skill
from referee.runtime import backups
from referee.runtime.outages import Probe, always_reachable
from referee.runtime.scheduler import Scheduler
from referee.runtime.tasks import Tasks
from referee.service import Referee


class Background:
    """Follows the referee's commits, and picks up after a restart from what is stored."""

    def __init__(self, referee: Referee, probe: Probe = always_reachable) -> None:
        self._referee = referee
        self._tasks = Tasks()
        self._models = ModelPlayers(referee.models)
        self._thinking: set[tuple[int, int]] = set()
        self._jobs: asyncio.Task[None] | None = None
        self._jobs_pending = False
        self._after_jobs: dict[int, Callable[[], Coroutine[Any, Any, None]]] = {}
        self._upkeep: asyncio.TimerHandle | None = None
        self.scheduler = Scheduler(referee, self._tasks, probe)
        referee.listeners.append(self._follow)

    def start(self) -> None:
        """Start everything but the scheduler, which waits until players can reach us."""
        for match_id, seat in self._referee.read(turns.waiting):
            self._think(match_id, seat)
        self.run_jobs()
        self._tasks.spawn(self._catch_up(), "rating the stored matches")
        self._keep_up_in(self._referee.timings.first_upkeep)

    async def stop(self) -> None:
        self.scheduler.stop()
        if self._upkeep:
            self._upkeep.cancel()
        await self._tasks.stop()
        await self._models.aclose()

    def run_jobs(self) -> asyncio.Task[None]:
        """Apply the confirmed jobs that are ready. The rest start when their last match ends."""
        self._jobs_pending = True
        if self._jobs is None or self._jobs.done():
            self._jobs = self._tasks.spawn(self._apply_jobs(), "a bulk job")
        return self._jobs

    def after_job(self, server_id: int, tell: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Have something done once this server's job has finished."""
        self._after_jobs[server_id] = tell
        self.run_jobs()

    async def _apply_jobs(self) -> None:
        # The read comes last, with no wait after it, so that no match can end unnoticed.
        while self._referee.read(jobs.any_ready):
            await self._referee.run(jobs.apply_batch)
        self._jobs_pending = self._referee.read(jobs.any_pending)
        for server_id in list(self._after_jobs):
            if not self._referee.read(jobs.is_pending, server_id):
                self._tasks.spawn(self._after_jobs.pop(server_id)(), "reporting a bulk job")

    async def _catch_up(self) -> None:
        while self._referee.read(skill.is_behind):
            await self._referee.run(skill.catch_up)

    def _follow(self, effects: Effects) -> None:
        for match_id, seat in effects.model_turns:
            self._think(match_id, seat)
        if effects.confirmed_a_job or (effects.ended_a_contest and self._jobs_pending):
            self.run_jobs()

    def _think(self, match_id: int, seat: int) -> None:
        async def think() -> None:
            try:
                await turns.play_seat(self._referee, self._models, match_id, seat)
            finally:
                self._thinking.remove((match_id, seat))

        if (match_id, seat) not in self._thinking:
            self._thinking.add((match_id, seat))
            self._tasks.spawn(think(), f"match {match_id}: a model's turn")

    def _keep_up_in(self, seconds: float) -> None:
        def keep_up() -> None:
            self._tasks.spawn(backups.keep_up(self._referee), "the daily backup")
            self.run_jobs()  # In case one stopped on a full disk.
            self._tasks.spawn(self._catch_up(), "rating the stored matches")  # Or this did.
            self._keep_up_in(self._referee.timings.upkeep)

        self._upkeep = asyncio.get_running_loop().call_later(seconds, keep_up)
