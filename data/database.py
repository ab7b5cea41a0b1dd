"""The open database: a writer that batches commits, a reader, and threads for long reads."""

import asyncio
import logging
import sqlite3
from collections import deque
from collections.abc import Callable
from contextlib import AsyncExitStack, closing, suppress
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

import aiosqlite
from filelock import FileLock, Timeout

from data import schema
from data.connection import Db, connect, explain, explain_errors, require_file
from data.ownership import give_to_owner, make_folder, make_private_file
from engine.errors import Refusal, StorageFailed

log = logging.getLogger(__name__)

T = TypeVar("T")

# Bounds how long one batch of transactions keeps the event loop from other work.
MOST_PER_COMMIT = 64
# How long to wait for another program's write lock. Discord wants its answer within three seconds.
LOCKED_MILLISECONDS = 2000
RETRY_SECONDS = 1


class _Transaction(NamedTuple):
    work: Callable[[Db], Any]
    committed: Callable[[], None] | None = None
    refused: Callable[[Db], object] | None = None
    done: asyncio.Future[Any] | None = None


def lock_database(path: Path) -> FileLock:
    """Take the lock that makes this process the file's only writer, until it exits."""
    lock = FileLock(f"{path.resolve()}.lock", blocking=False, thread_local=False)
    try:
        make_folder(path.parent, path)
        lock.acquire()
    except Timeout:
        raise StorageFailed(
            f"Another Upcard is using the database {path}. Stop it first, or name another file."
        ) from None
    give_to_owner(Path(lock.lock_file), path)
    return lock


class Database:
    """A database file, open inside `async with`.

    Statements take microseconds and run on the event loop, so a transaction is a plain function
    that nothing can interleave with or cancel. Only the commit, which waits for the disk, goes to
    aiosqlite's thread, and the transactions that arrive meanwhile share the next one.
    """

    def __init__(self, path: Path, *, writable: bool, sharing_seconds: float = 0) -> None:
        """`sharing_seconds` is how long a write that nobody awaits may wait to share a commit."""
        self.path = path
        self.failures = 0
        self._scrubbing = self._closed = self._commit_due = False
        self._sharing_seconds = sharing_seconds
        self._writable = writable
        self._queue: deque[_Transaction] = deque()
        self._committing: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        async with AsyncExitStack() as stack:
            with explain_errors(self.path):
                if self._writable:
                    stack.callback(lock_database(self.path).release)
                    self._writer = self._open_writer()
                    self._thread = aiosqlite.Connection(lambda: self._writer, iter_chunk_size=1)
                    await stack.enter_async_context(self._thread)
                    schema.migrate(self._writer, self.path)
                    # Otherwise, savepoints spill into a temporary file.
                    self._writer.execute("PRAGMA temp_store = MEMORY")
                    self._writer.execute("PRAGMA busy_timeout = 0")
                else:
                    require_file(self.path)
                self._reader = stack.enter_context(closing(connect(self.path, writable=False)))
                schema.require_current(self._reader, self.path)
            self._stack = stack.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        async with self._stack:
            self._start_committing()
            while self._committing:
                await asyncio.wait([self._committing])
                self._start_committing()
            self._closed = True

    def _open_writer(self) -> Db:
        if not self.path.exists():
            make_private_file(self.path, self.path)
        return connect(self.path, writable=True)

    def read(self, query: Callable[[Db], T]) -> T:
        """Answer a quick look-up from one committed state."""
        return self._snapshot(self._reader, query)

    async def scan(self, query: Callable[[Db], T]) -> T:
        """Answer a long query on a thread and a connection of its own."""

        def run() -> T:
            with explain_errors(self.path), closing(connect(self.path, writable=False)) as db:
                return self._snapshot(db, query)

        return await asyncio.to_thread(run)

    def _snapshot(self, db: Db, query: Callable[[Db], T]) -> T:
        try:
            db.execute("BEGIN")
            return query(db)
        except aiosqlite.Error as error:
            raise explain(error, self.path)  # noqa: B904 - `explain` sets the cause.
        finally:
            db.rollback()

    def write(
        self,
        work: Callable[[Db], T],
        committed: Callable[[], None],
        refused: Callable[[Db], object] | None = None,
    ) -> asyncio.Future[T]:
        """Run `work` wholly or not at all, and resolve once it is on disk.

        `committed` is called even if the waiter was cancelled. It runs before any waiter resumes.
        `refused` writes what has to be kept when a `Refusal` undoes the work.
        """
        done = asyncio.get_running_loop().create_future()
        self._enqueue(_Transaction(work, committed, refused, done))
        return done

    def write_soon(self, work: Callable[[Db], object], committed: Callable[[], None]) -> None:
        """Queue a write that nobody awaits for the next commit. A storage fault is retried."""
        if not self._queue:
            asyncio.get_running_loop().call_later(self._sharing_seconds, self._start_committing)
        self._queue.append(_Transaction(work, committed))

    def _enqueue(self, transaction: _Transaction) -> None:
        self._queue.append(transaction)
        self._start_committing()

    def _start_committing(self) -> None:
        self._commit_due = bool(self._queue)
        if self._commit_due and self._committing is None and not self._closed:
            self._committing = asyncio.create_task(self._drain())

    async def _drain(self) -> None:
        try:
            # `write_soon` leaves this unset, so its writes wait for others.
            while self._commit_due:
                size = min(len(self._queue), MOST_PER_COMMIT)
                batch = [self._queue.popleft() for _ in range(size)]
                self._commit_due = bool(self._queue)
                for transaction, outcome in zip(batch, await self._commit(batch), strict=True):
                    self._resolve(transaction, outcome)
        finally:
            self._committing = None

    async def _commit(self, batch: list[_Transaction]) -> list[object]:
        """Return each transaction's result, or the exception that undid it."""
        try:
            self._writer.rollback()  # Does nothing, unless the last batch could not be undone.
            await self._begin()
            try:
                outcomes = [self._attempt(transaction) for transaction in batch]
                await self._thread.commit()
            except Exception:
                self._writer.rollback()
                raise
        except Exception as error:  # noqa: BLE001 - it is passed to every waiter.
            self.failures += 1
            return [error] * len(batch)
        if self._scrubbing:
            await self._truncate_wal()
        return outcomes

    async def _begin(self) -> None:
        try:
            self._writer.execute("BEGIN IMMEDIATE")
        except aiosqlite.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                raise
            # Another program holds the lock. Wait for it on the thread, not on the event loop.
            self._writer.execute(f"PRAGMA busy_timeout = {LOCKED_MILLISECONDS}")
            try:
                await self._thread.execute_fetchall("BEGIN IMMEDIATE")
            finally:
                self._writer.execute("PRAGMA busy_timeout = 0")

    def scrub(self) -> None:
        """Empty the write-ahead log after this commit, so that deleted data leaves the disk."""
        self._scrubbing = True

    async def _truncate_wal(self) -> None:
        # If this fails, or a reader blocks it, the next commit tries again.
        with suppress(aiosqlite.Error):
            ((blocked, _, _),) = await self._thread.execute_fetchall(
                "PRAGMA wal_checkpoint(TRUNCATE)"
            )
            self._scrubbing = bool(blocked)

    def _attempt(self, transaction: _Transaction) -> object:
        outcome = self._in_savepoint(transaction.work)
        if transaction.refused and isinstance(outcome, Refusal):
            self._in_savepoint(transaction.refused)
        return outcome

    def _in_savepoint(self, work: Callable[[Db], object]) -> object:
        self._writer.execute("SAVEPOINT action")
        try:
            outcome = work(self._writer)
        except Exception as error:
            # A full disk ends the whole batch's transaction, not just this savepoint.
            if not self._writer.in_transaction:
                raise
            self._writer.execute("ROLLBACK TO action")
            if isinstance(error, StopIteration):  # A future refuses to carry one.
                error = RuntimeError(repr(error)).with_traceback(error.__traceback__)
            self.failures += isinstance(explain(error, self.path), StorageFailed)
            outcome = error
        self._writer.execute("RELEASE action")
        return outcome

    def _resolve(self, transaction: _Transaction, outcome: object) -> None:
        _, committed, _, done = transaction
        if isinstance(outcome, Exception):
            if done is None and isinstance(explain(outcome, self.path), StorageFailed):
                asyncio.get_running_loop().call_later(RETRY_SECONDS, self._enqueue, transaction)
            elif done is None:
                log.error("A write failed", exc_info=outcome)
            elif not done.cancelled():
                done.set_exception(explain(outcome, self.path))
            return
        if done is not None and not done.cancelled():
            done.set_result(outcome)
        if committed:
            try:
                committed()
            except Exception:
                log.exception("What should follow a commit failed")
