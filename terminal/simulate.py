"""`simulate`: many matches between AIs, summed up."""

import json
import logging
import multiprocessing
import os
import signal
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from engine.errors import HostError
from engine.fairness.record import SeatRecord, make_record
from engine.games import GAMES
from engine.notation import distinct_names
from referee.ai.models import player
from referee.ai.models.function import FunctionProcess
from referee.ai.seeded import secret_and_salt
from referee.core.model_list import Function, ModelList
from referee.runtime.config import HostSettings
from terminal.ai_match import AiTable, FinishedMatch, new_seed, played_in_turn
from terminal.ais import seat_ais
from terminal.cli import DEFAULT_MATCHES, DEFAULT_MATCHES_WITH_A_MODEL
from terminal.files import writing
from terminal.output import err, out, progress
from terminal.rates import SimulationCounts, print_rates

STAKE = 100
MOST_FAILURES_IN_A_ROW = 3
BATCH = 2_000
"""The matches that a process takes at a time: few enough to share out evenly, and to stop soon."""


class SimulationJob(NamedTuple):
    """All that a process needs to play its share of the matches."""

    rules: str
    ais: tuple[str, ...]
    functions: tuple[Function | None, ...]
    seed: str
    matches: int
    recorded: bool


Batch = tuple[SimulationCounts, str]
"""Some matches: their counts, and their records as JSON Lines."""


def run(options: Namespace, settings: HostSettings) -> int:
    game = GAMES[options.rules]
    ais, models = seat_ais(game, settings, options.ais)
    functions = tuple(map(models.function, ais))
    has_model = any(model.is_language_model for model in models.models.values())
    matches = options.matches or (DEFAULT_MATCHES_WITH_A_MODEL if has_model else DEFAULT_MATCHES)
    seed, recorded = options.seed or new_seed(), bool(options.records)
    job = SimulationJob(game.name, tuple(ais), functions, seed, matches, recorded)
    _table.cache_clear()
    table, tally, started = _table(job), SimulationCounts(), perf_counter()
    playing = _with_models(job, table, models) if has_model else _in_parallel(job, options.cores)
    try:
        with _records_file(options.records) as write, playing as batches, progress() as bar:
            task = bar.add_task("Playing", total=matches)
            for counted, records in batches:
                write(records)
                tally.merge(counted)
                bar.advance(task, counted.matches)
    finally:
        if tally.matches:
            _summarise(job, tally, table, perf_counter() - started)
    return 0


def _summarise(job: SimulationJob, tally: SimulationCounts, table: AiTable, seconds: float) -> None:
    played, names = tally.matches, distinct_names(list(job.ais))
    count = f"{played:,}" if played == job.matches else f"{played:,} of {job.matches:,}"
    noun = "match" if job.matches == 1 else "matches"
    out.print(f"{count} {noun} of {job.rules}, seed {job.seed}, {played / seconds:,.0f} a second")
    print_rates(tally, names, [seat for seat, moves in table.model_moves.items() if not moves])
    for seat, lost in table.unusable_costs.items():
        if lost and table.model_moves[seat]:
            unusable = lost / (tally.costs.total() / len(names))
            out.print(
                f"The cost of {names[seat]} is {tally.cost_of(seat).mean - unusable:z.3%} from "
                f"mistakes, and {unusable:.3%} from unusable answers."
            )
    if table.tokens:
        out.print(f"The models used {table.tokens:,} tokens.")


@contextmanager
def _in_parallel(job: SimulationJob, cores: int | None) -> Iterator[Iterator[Batch]]:
    """Share out the matches. Each depends on the seed and its number alone, and order is kept."""
    firsts = range(1, job.matches + 1, BATCH)
    tasks = ((job, first) for first in firsts)
    processes = min(cores or os.cpu_count() or 1, len(firsts))
    if processes == 1:
        yield map(_play_batch, tasks)
        return
    with multiprocessing.Pool(processes, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield pool.imap(_play_batch, tasks)


def _play_batch(task: tuple[SimulationJob, int]) -> Batch:
    job, first = task
    return _batch(job, _table(job).play(range(first, min(first + BATCH, job.matches + 1))))


@lru_cache(maxsize=1)
def _table(job: SimulationJob) -> AiTable:
    """Keep a process's table from batch to batch, with the positions that it has worked out."""
    functions = {seat: FunctionProcess(one).move for seat, one in enumerate(job.functions) if one}
    return AiTable(GAMES[job.rules], job.ais, job.seed, functions)


@contextmanager
def _with_models(
    job: SimulationJob, table: AiTable, models: ModelList
) -> Iterator[Iterator[Batch]]:
    def batches(matches: Iterator[FinishedMatch]) -> Iterator[Batch]:
        failures = 0
        for played in matches:
            yield _batch(job, [played])
            if any(finished_by.stood_in for finished_by, _ in played.finishes.values()):
                failures += 1
            elif any(hand.moves for hand in played.result.hands):  # A natural asks no model.
                failures = 0
            if failures == MOST_FAILURES_IN_A_ROW:
                raise HostError(f"A model failed {failures} matches running. Run `doctor`.")

    warnings = Counter[str]()

    def is_new(record: logging.LogRecord) -> bool:
        warnings[record.getMessage()] += 1
        return warnings[record.getMessage()] == 1

    player.log.addFilter(is_new)
    try:
        with played_in_turn(table, models, job.matches) as matches:
            yield batches(matches)
    finally:
        player.log.removeFilter(is_new)


def _batch(job: SimulationJob, matches: Iterable[FinishedMatch]) -> Batch:
    if not job.recorded:
        return SimulationCounts.of(matches), ""
    matches, records = list(matches), []
    game, names = GAMES[job.rules], distinct_names(list(job.ais))
    for played in matches:
        secret, salt = secret_and_salt(job.seed, played.number)
        seats = [SeatRecord(name) for name in names]
        for seat, (finished_by, own_moves) in played.finishes.items():
            seats[seat] = SeatRecord(names[seat], finished_by=finished_by, own_moves=own_moves)
        record = make_record(played.number, game, STAKE, secret, salt, seats, played.result)
        records.append(json.dumps(record) + "\n")
    return SimulationCounts.of(matches), "".join(records)


@contextmanager
def _records_file(path: Path | None) -> Iterator[Callable[[str], object]]:
    """Write records. An older file is replaced only by a run that reaches its end."""
    if path is None:
        yield lambda _records: None
        return
    with writing(path):
        older = path.resolve() if path.is_file() and path.stat().st_size else None
        draft = older.with_name(f"{older.name}.partial") if older else path
        with draft.open("w", encoding="utf-8") as file:
            try:
                yield file.write
            except BaseException:
                if older:
                    err.print(f"{path} is as it was. This run's records are in {draft}.")
                raise
        if older:
            draft.replace(older)
