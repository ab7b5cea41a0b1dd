"""`exam`: AIs play the same deals, and are compared by the cost of their mistakes."""

import asyncio
import json
from argparse import Namespace
from collections.abc import Sequence
from functools import partial
from statistics import fmean
from time import perf_counter

from engine.errors import HostError
from engine.games import DUEL, GAMES
from referee.ai.exam.candidate import Candidate
from referee.ai.exam.deals import Deals, StandardSet, set_names
from referee.ai.exam.exam_run import FIRST_REPLIES, ExamRun
from referee.ai.exam.log import BadLog, ExamLog, open_log
from referee.ai.models.replies import Reply
from referee.runtime.config import HostSettings
from terminal.ai_match import new_seed
from terminal.ais import find_ais
from terminal.cli import DEFAULT_EXAM_HANDS, MAX_EXAM_HANDS
from terminal.exam_chart import require_chart_file, write_chart
from terminal.exam_report import as_json, as_markdown, print_report
from terminal.output import err, progress


def run(options: Namespace, settings: HostSettings) -> int:
    ais, models = find_ais(settings, options.ais)
    with open_log(options.log) as log:
        deals = _deals(options, log)
        exam_runs = [
            ExamRun(deals, Candidate(ai, models.models.get(ai.casefold())), log)
            for ai in dict.fromkeys(ais)
        ]
        if options.chart:
            require_chart_file(options.chart)  # Before any request is paid for.
        started, at_once = perf_counter(), min(options.at_once, deals.hands)
        interrupted = _run_all(deals, exam_runs, at_once, logged=bool(options.log))
    results, seconds = [exam_run.result for exam_run in exam_runs], perf_counter() - started
    if options.chart:
        write_chart(options.chart, deals, results)
    if options.json:
        print(json.dumps(as_json(deals, results, seconds), indent=2))
    elif options.markdown:
        print(as_markdown(deals, results))
    else:
        print_report(deals, results, seconds, logged=bool(options.log))
    failures = [result.failure for result in results if result.failure]
    for failure in failures:
        err.print(failure.with_reason())
    if interrupted or failures:
        advice = "Run it again to go on." if options.log else "With --log, it could go on later."
        err.print(f"The exam stopped early. {advice}")
    if interrupted:
        raise KeyboardInterrupt
    return 1 if failures else 0


def _deals(options: Namespace, log: ExamLog) -> Deals:
    """Choose the deals. What is not given is as in the log, so that the exam stays the same."""
    first = log.first
    name = options.set or (first.set if first else None)
    if name:
        deals: Deals = _standard_set(name, options)
    else:
        rules = options.rules or (first.rules if first and first.rules in GAMES else DUEL.name)
        seed = options.seed or (first.seed if first else new_seed())
        hands = options.hands or min(log.hands, MAX_EXAM_HANDS) or DEFAULT_EXAM_HANDS
        deals = Deals(GAMES[rules], seed, hands)
        if first and not (options.hands or log.hands):
            err.print(f"This older log doesn't say its length, so it is {hands}. --hands sets it.")
    if first and (deals.game.name, deals.seed, name) != (first.rules, first.seed, first.set):
        which = f"the set {first.set!r}" if first.set else f"the seed {first.seed!r}"
        raise BadLog(
            f"{options.log} is the log of an exam with the rules {first.rules!r} and {which}. "
            "Leave out --rules, --seed and --set to go on, or name another log."
        )
    return deals


def _standard_set(name: str, options: Namespace) -> StandardSet:
    if name not in set_names():
        raise HostError(f"There is no set {name!r}. Choose from: {', '.join(set_names())}.")
    if options.seed or options.hands:
        raise HostError(f"The set {name} has its own deals. Leave out --seed and --hands.")
    deals = StandardSet.named(name)
    if options.rules not in (None, deals.game.name):
        raise HostError(f"The set {name} is for the {deals.game.name} game. Leave out --rules.")
    return deals


def _forecast(name: str, requests: int, replies: Sequence[Reply], at_once: int) -> str:
    tokens = requests * fmean(reply.tokens for reply in replies)
    seconds = requests * fmean(reply.seconds for reply in replies) / at_once
    time = f"{seconds / 60:,.0f} minutes" if seconds > 90 else f"{max(seconds, 1):.0f} s"
    return f"{name} is likely to take {float(f'{tokens:.2g}'):,.0f} tokens and {time}."


def _run_all(deals: Deals, exam_runs: Sequence[ExamRun], at_once: int, *, logged: bool) -> bool:
    """Run each AI's exam side by side, and say whether Ctrl-C stopped them."""
    requests = {run: run.requests_left() for run in exam_runs if run.is_language_model}
    for run, count in requests.items():
        if count:
            err.print(f"{run.result.name} will be sent about {count:,} requests.")

    def on_hand(run: ExamRun) -> None:
        bar.advance(task)
        if len(run.first_replies) == FIRST_REPLIES and (count := requests.pop(run, 0)):
            err.print(_forecast(run.result.name, count, run.first_replies, at_once))

    async def run_together() -> None:
        everyone = asyncio.gather(*(run.run(at_once, partial(on_hand, run)) for run in exam_runs))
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
        task = bar.add_task("Playing", total=deals.hands * len(exam_runs))
        try:
            asyncio.run(run_together())
        except KeyboardInterrupt:
            return True
    return False
