"""All that a hosted referee does unasked: clocks, models' turns, bulk jobs and upkeep."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from data import matches
from referee import bulk, upkeep
from referee.clocks import Clocks
from referee.context import Progress
from referee.model_turns import ModelPlayers
from referee.runtime.tasks import Tasks
from referee.service import Referee

FIRST_UPKEEP_SECONDS = 120
UPKEEP_SECONDS = 3600


class Background:
    """Follows the referee's commits, and picks up after a restart from what is stored."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._tasks = Tasks()
        self._models = ModelPlayers(referee.models)
        self._thinking: set[tuple[int, int]] = set()
        self._jobs: asyncio.Task[None] | None = None
        self._jobs_pending = False
        self._after_jobs: dict[int, Callable[[], Coroutine[Any, Any, None]]] = {}
        self._upkeep: asyncio.TimerHandle | None = None
        self.clocks = Clocks(referee, self._tasks)
        referee.listeners.append(self._follow)

    def start(self) -> None:
        """Start everything but the clocks, which wait until players can reach us."""
        for match_id, seat in self._referee.read(lambda ctx: matches.ai_seats_to_move(ctx.db)):
            self._think(match_id, seat)
        self.run_jobs()
        self._keep_up_in(FIRST_UPKEEP_SECONDS)

    async def stop(self) -> None:
        self.clocks.pause()
        if self._upkeep:
            self._upkeep.cancel()
        await self._tasks.stop()
        await self._models.close()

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
        while self._referee.read(bulk.any_ready):
            await self._referee.run(bulk.apply_batch)
        self._jobs_pending = self._referee.read(bulk.any_pending)
        for server_id in list(self._after_jobs):
            if not self._referee.read(bulk.is_pending, server_id):
                self._tasks.spawn(self._after_jobs.pop(server_id)(), "reporting a bulk job")

    def _follow(self, match_id: int, progress: Progress) -> None:
        for seat in progress.model_seats:
            self._think(match_id, seat)
        if progress.deadline is None and self._jobs_pending:
            self.run_jobs()

    def _think(self, match_id: int, seat: int) -> None:
        async def think() -> None:
            try:
                await self._models.play_seat(self._referee, match_id, seat)
            finally:
                self._thinking.remove((match_id, seat))

        if (match_id, seat) not in self._thinking:
            self._thinking.add((match_id, seat))
            self._tasks.spawn(think(), f"match {match_id}: a model's turn")

    def _keep_up_in(self, seconds: float) -> None:
        def keep_up() -> None:
            self._tasks.spawn(upkeep.keep_up(self._referee), "the daily backup")
            self.run_jobs()  # In case one stopped on a full disk.
            self._keep_up_in(UPKEEP_SECONDS)

        self._upkeep = asyncio.get_running_loop().call_later(seconds, keep_up)
