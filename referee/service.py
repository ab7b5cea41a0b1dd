"""The referee: the door through which front ends run the functions of this package."""

import logging
import time
from collections.abc import Awaitable, Callable
from functools import lru_cache
from pathlib import Path
from typing import Concatenate, ParamSpec, Self, TypeVar

from data import notices
from data.connection import Db
from data.database import Database
from engine.fairness.shuffle import Shuffle, shuffle
from referee.ai.models.config import ModelList
from referee.context import Actor, Context, Progress
from referee.errors import Repeated

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")


class Referee:
    """Runs each action as one transaction, and then tells its listeners which matches changed.

    Open it with `async with`, then: `await referee.act(seating.accept, actor, match_id)`.
    """

    def __init__(
        self,
        path: Path,
        models: ModelList | None = None,
        *,
        writable: bool = True,
        clock: Callable[[], float] = time.time,
        shuffle: Shuffle = shuffle,
    ) -> None:
        self.path = path
        self.models = models or ModelList()
        self.clock = clock
        self.listeners: list[Callable[[int, Progress], None]] = []
        self._shuffle = lru_cache(256)(shuffle)  # A move is replayed again for each message.
        self._database = Database(path, writable=writable)

    async def __aenter__(self) -> Self:
        await self._database.__aenter__()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._database.__aexit__()

    def act(
        self,
        action: Callable[Concatenate[Context, Actor, P], T],
        actor: Actor,
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Awaitable[T]:
        """Carry out a person's request once, however often its event arrives."""

        def is_new(db: Db) -> bool:
            return actor.event is None or notices.is_new_event(db, actor.event)

        def once(ctx: Context) -> T:
            if not is_new(ctx.db):
                raise Repeated
            return action(ctx, actor, *args, **kwargs)

        # A refused event is remembered too, or its repeat might come at a better moment and count.
        return self._write(once, refused=is_new)

    def run(
        self, action: Callable[Concatenate[Context, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> Awaitable[T]:
        """Run an action as one transaction. The result comes once it is on disk."""
        return self._write(lambda ctx: action(ctx, *args, **kwargs))

    def run_soon(
        self,
        action: Callable[Concatenate[Context, P], object],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Run an action with the next commit. If it fails, nobody hears of it."""
        self._database.write_soon(lambda db: action(self._context(db), *args, **kwargs))

    def read(
        self, query: Callable[Concatenate[Context, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Answer a quick look-up at once."""
        return self._database.read(lambda db: query(self._context(db), *args, **kwargs))

    async def scan(
        self, query: Callable[Concatenate[Context, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Answer a long read without holding up play."""
        return await self._database.scan(lambda db: query(self._context(db), *args, **kwargs))

    def _write(
        self, action: Callable[[Context], T], refused: Callable[[Db], object] | None = None
    ) -> Awaitable[T]:
        ctx: Context

        def work(db: Db) -> T:
            nonlocal ctx
            ctx = self._context(db)
            return action(ctx)

        return self._database.write(work, lambda: self._announce(ctx), refused)

    def _context(self, db: Db) -> Context:
        return Context(db, self.clock(), self._shuffle, self.models)

    def _announce(self, ctx: Context) -> None:
        for line in ctx.log_lines:
            log.info(line)
        for match_id, progress in ctx.progress.items():
            for listener in self.listeners:
                listener(match_id, progress)
