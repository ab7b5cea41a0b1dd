"""Winding a run down, and everything that can be held against it."""

import asyncio
import time
from collections import Counter
from contextlib import suppress

from tests.wire.judge import clocks, messages, results
from tests.wire.judge.evidence import Evidence, Finding
from tests.wire.judge.notifications import check_notifications
from tests.wire.reading import controls
from tests.wire.stage import until

QUIET_SECONDS = 1.0


async def settle(stage, crowd, seconds):
    """Let play end, and give the bot up to `seconds` for each step of tidying up."""
    crowd.go_home()
    try:
        await stage.until_all_is_delivered()
    except TimeoutError as error:
        return [Finding("never ends", str(error))]
    await crowd.stop()
    with suppress(TimeoutError):
        await until(lambda: not any(messages.check_truth(stage)), every=0.2, seconds=seconds)
    requests = stage.discord.record.requests

    def is_quiet():
        return time.monotonic() - max(request.done for request in requests) > QUIET_SECONDS

    findings = []
    try:
        await until(is_quiet, every=0.1, seconds=seconds)
    except TimeoutError:
        findings.append(Finding("never quiet", str([one.route for one in requests[-3:]])))
    return [*findings, *messages.check_truth(stage)]


async def judge(stage, crowd, witness, timeline, *, errors=None, excused=()):
    """Return the findings on a run whose bot has stopped. The excuses are `Stage.misconduct`'s."""
    excused = [*excused, "answered twice"]  # That is judged from the record, which knows of stalls.
    dealt = await witness.dealt()
    evidence = await asyncio.to_thread(Evidence, stage, timeline, dealt)
    checks = (
        clocks.check_timeouts(evidence),
        clocks.check_last_calls(evidence),
        clocks.check_backstops(evidence),
        check_notifications(evidence),
        results.check_places(stage),
        messages.check_old_results(stage),
        messages.check_repeats(evidence),
        messages.check_second_answers(evidence),
        messages.check_budgets(evidence),
        (Finding("secret shown", leak) for leak in witness.leaks(dealt)),
        (Finding("wrong move", move) for move in witness.wrong_moves(crowd)),
        (Finding("result not posted", str(id_)) for id_, n in witness.results().items() if not n),
        (Finding(*breach) for breach in stage.misconduct(errors=errors, excused=excused)),
    )
    # In a thread, since other runs may be under way on this loop.
    findings = await asyncio.to_thread(lambda: [finding for check in checks for finding in check])
    status, output = await stage.run("audit")
    return [*findings, Finding("audit", output)] if status else findings


def report(findings, examples=4):
    lines = []
    for rule, count in Counter(finding.rule for finding in findings).most_common():
        details = [finding.detail for finding in findings if finding.rule == rule]
        lines += [f"{count} × {rule}", *(f"    {detail}" for detail in details[:examples])]
    return "\n".join(lines)


def write_trace(stage, findings):
    """Write down every finding, and the whole record to explain them by. Return the file."""
    record, lines = stage.discord.record, []
    for kind, name, answer in record.actions:
        what = f"user {answer.user} in {answer.channel}: {kind} {name!r}, {answer.failed or 'sent'}"
        lines.append((answer.sent_at, what))
    for request in record.requests:
        shown, message = request.asked, request.wrote.id if request.wrote else request.target
        what = (
            f"{request.route.split('/{')[0]} in {request.channel}, message {message}:"
            f" {request.status} {request.code or ''} after {request.done - request.at:.2f} s"
            f" {[key for _, _, key in controls(shown)]} {shown.text!r}"
        )
        lines.append((request.at, what))
    path = stage.bot.folder / "trace.txt"
    text = "".join(f"{at - stage.opened_at:7.3f} {what}\n" for at, what in sorted(lines))
    path.write_text(f"{report(findings, examples=None)}\n\n{text}", encoding="utf-8")
    return path
