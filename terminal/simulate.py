"""`simulate`: many matches between AIs, summed up."""

import json
import secrets
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

from engine.ai.finishing import FinishedBy
from engine.errors import BadFile, Refusal
from engine.fairness.record import make_record
from engine.games import GAMES
from engine.games.base import Game
from referee.ai.models.config import ModelList
from referee.runtime.config import HostSettings
from terminal.ai_match import AiTable, Played, ai_table
from terminal.cli import DEFAULT_MATCHES, DEFAULT_MATCHES_WITH_A_MODEL
from terminal.output import out, progress
from terminal.rates import Ending, rates_table

STAKE = 100
MOST_FAILURES_RUNNING = 3


def run(options: Namespace, settings: HostSettings) -> int:
    game, models = GAMES[options.rules], settings.load_models()
    simulate(game, options.ais, models, options.seed, options.matches, options.records)
    return 0


def simulate(
    game: Game,
    ais: Sequence[str],
    models: ModelList,
    seed: str | None,
    matches: int | None,
    records: Path | None,
) -> None:
    seed = seed or secrets.token_hex(4)
    endings: Counter[Ending] = Counter()
    aids: Counter[FinishedBy] = Counter()
    with ai_table(game, ais, models, seed) as table, _recorder(records, game, table) as record:
        matches = matches or (DEFAULT_MATCHES_WITH_A_MODEL if table.has_model else DEFAULT_MATCHES)
        started = perf_counter()
        for number, played in _play(table, matches):
            record(number, played)
            if played.aids:
                aids.update(set(played.aids.values()))
            if not any(aid.stood_in for aid in played.aids.values()):
                result = played.result
                endings[result.outcome, result.halves_of(0), result.halves_of(1)] += 1
        seconds = perf_counter() - started
    out.print(f"{matches:,} matches of {game.name}, seed {seed}, {matches / seconds:,.0f} a second")
    if endings:
        out.print(rates_table(endings, table.names))
        out.print("An edge is the share of a stake won per match.")
    if stood := aids[FinishedBy.NO_ANSWER]:
        out.print(f"In {stood:,} of them a model gave no usable answer, and stood.")
    if failed := aids.total() - stood:
        out.print(f"{failed:,} are left out, because a model could not be reached.")


def _play(table: AiTable, matches: int) -> Iterator[tuple[int, Played]]:
    failures = 0
    with progress() as bar:
        for number in bar.track(range(1, matches + 1), description="Playing"):
            played = table.play(number)
            failures = failures + 1 if any(aid.stood_in for aid in played.aids.values()) else 0
            if failures == MOST_FAILURES_RUNNING:
                raise Refusal(f"A model failed {failures} matches running. Run `doctor`.")
            yield number, played


@contextmanager
def _recorder(
    path: Path | None, game: Game, table: AiTable
) -> Iterator[Callable[[int, Played], None]]:
    if path is None:
        yield lambda _number, _played: None
        return

    def record(number: int, played: Played) -> None:
        secret, salt, result, _ = played
        line = json.dumps(make_record(number, game, STAKE, secret, salt, table.names, result))
        file.write(line + "\n")

    try:
        with path.open("w", encoding="utf-8") as file:
            yield record
    except OSError as error:
        raise BadFile(f"Can't write {path}: {error.strerror}. Check the path.") from error
