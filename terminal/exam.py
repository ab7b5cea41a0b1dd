"""`exam`: AIs play the same deals, and are compared by the cost of their mistakes."""

import asyncio
import json
from argparse import Namespace
from collections.abc import Callable, Sequence
from functools import partial
from time import perf_counter

from engine.games import DUEL, GAMES
from referee.ai.exam.candidate import Candidate
from referee.ai.exam.exam_run import Exam, ExamRun
from referee.ai.exam.log import BadLog, ExamLog, open_log
from referee.runtime.config import HostSettings
from terminal.ai_match import new_seed
from terminal.ais import find_ais
from terminal.exam_report import as_json, print_report
from terminal.output import err, progress


def run(options: Namespace, settings: HostSettings) -> int:
    ais, models = find_ais(settings, options.ais)
    with open_log(options.log) as log:
        exam = _exam(options, log)
        exam_runs = [
            ExamRun(exam, Candidate(ai, models.models.get(ai.casefold())), log) for ai in ais
        ]
        started = perf_counter()
        interrupted = _run_all(exam, exam_runs, logged=bool(options.log))
    results, seconds = [exam_run.result for exam_run in exam_runs], perf_counter() - started
    if options.json:
        print(json.dumps(as_json(exam, results, seconds), indent=2))
    else:
        print_report(exam, results, seconds, logged=bool(options.log))
    failures = [result.failure for result in results if result.failure]
    for failure in failures:
        err.print(failure.with_reason())
    if interrupted or failures:
        advice = "Run it again to go on." if options.log else "With --log, it could go on later."
        err.print(f"The exam stopped early. {advice}")
    if interrupted:
        raise KeyboardInterrupt
    return 1 if failures else 0


def _exam(options: Namespace, log: ExamLog) -> Exam:
    """Set up the exam. The rules and seed default to the log's, so that the deals stay the same."""
    rules, seed = options.rules or DUEL.name, options.seed or new_seed()
    if first := log.first:
        rules, seed = options.rules or first.rules, options.seed or first.seed
        if (rules, seed) != (first.rules, first.seed) or rules not in GAMES:
            raise BadLog(
                f"{options.log} is the log of an exam with the rules {first.rules!r} and the seed "
                f"{first.seed!r}. Leave out --rules and --seed to go on, or name another log."
            )
    return Exam(GAMES[rules], seed, options.hands, min(options.at_once, options.hands))


def _run_all(exam: Exam, exam_runs: Sequence[ExamRun], *, logged: bool) -> bool:
    """Run each AI's exam side by side, and say whether Ctrl-C stopped them."""

    async def run_together(on_hand: Callable[[], None]) -> None:
        everyone = asyncio.gather(*(exam_run.run(on_hand) for exam_run in exam_runs))
        try:
            await (asyncio.shield(everyone) if logged else everyone)
        except asyncio.CancelledError:
            if logged:
                err.print("Waiting for the answers already asked for. Ctrl-C again gives them up.")
                for exam_run in exam_runs:
                    exam_run.stop()
                await everyone
            raise

    with progress() as bar:
        task = bar.add_task("Playing", total=exam.hands * len(exam_runs))
        try:
            asyncio.run(run_together(partial(bar.advance, task)))
        except KeyboardInterrupt:
            return True
    return False
