"""The `Referee`, through which the front ends run this package's functions on the database."""

import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from functools import lru_cache
from pathlib import Path
from typing import Concatenate, ParamSpec, Self, TypeVar

from data import users
from data.connection import Db
from data.database import Database
from data.outbox import is_new_event
from engine.fairness.shuffle import Shuffle, shuffle
from referee.core.context import Actor, Context, Effects
from referee.core.model_list import ModelList
from referee.core.refusals.play import Repeated
from referee.core.timings import Timings
from referee.runtime import outbox, upgrade

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

Action = Callable[Concatenate[Context, Actor, P], T]


class _Rehearsed(Exception):
    """Raised to roll back a `check` that met no refusal."""


class Referee:
    """Runs each action as one transaction, and then tells its listeners what follows from it.

    Open it with `async with`, then: `await referee.act(challenges.accept, actor, contest_id)`.
    """

    def __init__(
        self,
        path: Path,
        models: ModelList | None = None,
        *,
        writable: bool = True,
        clock: Callable[[], float] = time.time,
        shuffle: Shuffle = shuffle,
        timings: Timings | None = None,
    ) -> None:
        self.path = path
        self.models = models or ModelList()
        self.clock = clock
        self.timings = timings or Timings()
        self.listeners: list[Callable[[Effects], None]] = []
        self._writable = writable
        self._shuffle = lru_cache(256)(shuffle)
        self._database = Database(
            path, writable=writable, sharing_seconds=self.timings.commit_sharing
        )

    async def __aenter__(self) -> Self:
        async with AsyncExitStack() as stack:
            await stack.enter_async_context(self._database)
            while self._writable and await self.run(upgrade.rate_old_matches):
                pass
            stack.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._database.__aexit__()

    @property
    def storage_failures(self) -> int:
        return self._database.failures

    def act(
        self, action: Action[P, T], actor: Actor, /, *args: P.args, **kwargs: P.kwargs
    ) -> Awaitable[T]:
        """Carry out a person's request once, however often its event arrives."""
        return self._once(actor, lambda ctx: action(ctx, actor, *args, **kwargs))

    async def check(
        self, action: Action[P, T], actor: Actor, /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Raise the refusal that a request would meet now, and change nothing."""

        def run_and_roll_back(ctx: Context) -> None:
            ctx.rehearsal = True
            action(ctx, actor, *args, **kwargs)
            raise _Rehearsed

        try:
            await self._once(actor, run_and_roll_back)
        except _Rehearsed as rehearsed:
            # Its traceback would keep the whole batch of writes alive until garbage collection.
            rehearsed.with_traceback(None)

    def run(
        self, action: Callable[Concatenate[Context, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> Awaitable[T]:
        """Run an action as one transaction. The result comes once it is on disk."""
        return self._database.write(*self._transaction(lambda ctx: action(ctx, *args, **kwargs)))

    def run_soon(
        self,
        action: Callable[Concatenate[Context, P], object],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Run an action with the next commit, ahead of any that is asked for after it."""
        self._database.write_soon(*self._transaction(lambda ctx: action(ctx, *args, **kwargs)))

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

    def _once(self, actor: Actor, action: Callable[[Context], T]) -> Awaitable[T]:
        def is_new(db: Db) -> bool:
            return actor.event is None or is_new_event(db, actor.event)

        def once(ctx: Context) -> T:
            if not is_new(ctx.db):
                raise Repeated
            ctx.effects.user_id = actor.user_id
            if actor.language:  # Stored for later messages, which have no request's locale.
                users.note_language(ctx.db, actor.user_id, actor.language)
            return action(ctx)

        # A refused event is remembered too, or its repeat might come at a better moment and count.
        return self._database.write(*self._transaction(once), refused=is_new)

    def _transaction(
        self, action: Callable[[Context], T]
    ) -> tuple[Callable[[Db], T], Callable[[], None]]:
        """Return what to run in the transaction, and what to run after its commit."""
        effects: Effects

        def work(db: Db) -> T:
            nonlocal effects
            ctx = self._context(db)
            effects = ctx.effects
            result = action(ctx)
            outbox.enqueue_changes(ctx)
            if effects.erased_data:
                self._database.scrub()
            return result

        return work, lambda: self._after_commit(effects)

    def _context(self, db: Db) -> Context:
        return Context(db, self.clock(), self._shuffle, self.models, self.timings)

    def _after_commit(self, effects: Effects) -> None:
        for line in effects.log_lines:
            log.info(line)
        for listener in self.listeners:
            try:
                listener(effects)
            except Exception:
                log.exception("A listener failed")
