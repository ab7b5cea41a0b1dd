"""Messages end up true, none is sent for nothing, and no budget is overspent."""

import re
from collections import defaultdict

from tests.wire import reading
from tests.wire.judge.evidence import Finding

LIVE_VERBS = {*reading.MOVES, *reading.TABLE_MOVES, "table_bet", "bet", "accept", "decline"}
LIVE_VERBS |= {"join", "leave", "start", "call_off", "pause", "watch_now"}
LIVE_VERBS |= {"table_ask", "table_deal", "table_leave"}
ANSWER_SECONDS = 3  # How long the bot waits to hear that an answer arrived.
DEFERRED_UPDATE = 6
_COUNTDOWN = re.compile(r"<t:\d+:R>")


def check_truth(stage):
    """Once every contest is over, nothing that the bot can reach asks for more."""
    discord, writes = stage.discord, _writes(stage.discord.record.requests)
    for message, requests in writes.items():
        if message.deleted or message.dismissed_at or not _was_known(message, requests):
            continue
        needs_its_token = message.ephemeral or message.loading
        if needs_its_token and discord.interactions.is_revoked(requests[-1].answer):
            continue
        live = LIVE_VERBS & {verb for verb, _, _ in reading.controls(message)}
        if live or (reading.contest_of(message) and reading.countdown_of(message)):
            yield Finding("stale message", _describe(stage, requests[-1]))
        elif message.loading and not message.ephemeral:
            yield Finding("endless loading", _describe(stage, requests[-1]))


def _was_known(message, requests):
    """Say whether the bot was ever told that a message, or an ephemeral's token, is its own."""
    return requests[0].accepted and (not message.ephemeral or requests[-1].accepted)


def check_old_results(stage):
    group_of = dict(stage.query("SELECT id, group_id FROM contests"))
    for message, requests in _writes(stage.discord.record.requests).items():
        if message.ephemeral or stage.discord.world.channels[message.channel].recipient:
            continue
        finished = None
        for request in requests:
            group = group_of.get(reading.contest_of(request.state))
            if finished and group not in (None, finished):
                yield Finding("result overwritten", _describe(stage, request))
                break
            if reading.control(request.state, "again"):
                finished = group


def check_repeats(evidence):
    """No edit leaves a message as it was, and no DM repeats the one before it unasked."""
    newest_dm, doubted_at = {}, defaultdict(float)
    for request in evidence.requests:
        channel, message = request.channel, request.wrote
        if request.failed or request.done - request.at > evidence.timings["slow_answer"]:
            doubted_at[channel] = max(doubted_at[channel], request.done)
        if not (message and request.accepted) or "/callback" in request.route:
            continue  # An interaction has to be answered, whatever with.
        # The first follow-up is the reply to an interaction that was only acknowledged before.
        is_reply = request.created and request.answer and request.answer.followups[:1] == [message]
        user = evidence.discord.world.channels[channel].recipient
        if request.created:
            before, newest_dm[channel] = user and newest_dm.get(channel), request.state
        else:
            index = next(n for n, state in enumerate(message.history) if state is request.state)
            before = message.history[index - 1]
            if user and _press_crossed_tidying(evidence, user, request, message.history[:index]):
                continue
            if _answers_a_deferred_press(evidence, user or message.only_for, request, before):
                continue
        if not before or _looks(before) != _looks(request.state):
            continue
        # After a failure the bot can't know what a message shows, and after an outage it redraws.
        server = evidence.discord.world.channels[channel].guild
        servers = [server] if server else [None, *evidence.discord.world.guilds]
        outages = [span for each in servers for span in evidence.deaf(each)]
        outages += evidence.timeline.stalls
        doubted = max([doubted_at[channel], *(to for since, to in outages if since < request.at)])
        asked = is_reply or (
            request.created
            and any(
                before.at - evidence.slack < action.answer.sent_at < request.at
                for action in evidence.actions[user]
            )
        )
        if doubted < before.at - evidence.slack and not asked:
            yield Finding("sent for nothing", _describe(evidence.stage, request))


def check_second_answers(evidence):
    """A second answer is the bot's fault, unless a stall made it give the first up for lost."""
    for request in evidence.requests:
        if request.rule == "answered twice":
            since = request.answer.sent_at
            stalled = any(a < request.at and since < b for a, b in evidence.timeline.stalls)
            if not (stalled and request.at - since > ANSWER_SECONDS):
                yield Finding(request.rule, _describe(evidence.stage, request))


def check_budgets(evidence):
    most, seconds = evidence.discord.limits.rates["global"]
    failures, first_tries = set(), []
    for request in evidence.requests:
        key = request.route, request.channel, request.target, repr(request.body)
        # discord.py repeats a failed request by itself, past the bot's pacing.
        if request.answer is None and key not in failures:
            first_tries.append(request.at)
        (failures.add if request.failed else failures.discard)(key)
        if request.code == "follow-ups":
            yield Finding("follow-ups overspent", _describe(evidence.stage, request))
    # Requests that were sent apart arrive together after either process was held up.
    held_up = [until for _, until in (*evidence.timeline.stalls, *evidence.stage.halts)]
    for first, last in zip(first_tries, first_tries[most:], strict=False):
        if last - first < 0.9 * seconds and not any(first - seconds < at < last for at in held_up):
            yield Finding("global cap overspent", f"from {evidence.when(first)}")
            break


def _writes(requests):
    writes = defaultdict(list)
    for request in sorted((one for one in requests if one.wrote), key=lambda one: one.state.at):
        writes[request.wrote].append(request)
    return writes


def _answers_a_deferred_press(evidence, user, request, before):
    """A press brings back a private message that the bot had let go, and so no longer knows."""
    return any(
        action.answer.type == DEFERRED_UPDATE
        and action.answer.message is request.wrote
        and (
            before.at < action.answer.sent_at < request.at
            or _is_first_use(evidence, request, action)
        )
        for action in (evidence.actions[user] if user else ())
    )


def _is_first_use(evidence, request, action):
    """Say whether a request is the first to write through an action's token."""
    writes = (one for one in evidence.requests if one.answer is action.answer and one.wrote)
    return next(writes, None) is request


def _press_crossed_tidying(evidence, user, request, history):
    """A press on a DM that is being tidied away leaves the bot unsure which edit landed last."""
    return any(
        action.answer.channel == request.channel
        and state.at - ANSWER_SECONDS < action.answer.sent_at < request.at
        for state in history[-2:]
        if "goes on in a newer message" in state.text
        for action in evidence.actions[user]
    )


def _looks(state):
    return state.text, state.components, state.loading


def _describe(stage, request):
    message, place = request.wrote, stage.discord.world.channels[request.channel]
    kind = "DM" if place.recipient else "ephemeral" if message and message.ephemeral else "public"
    shown = request.state or request.asked
    verbs = [verb for verb, _, _ in reading.controls(shown)]
    text = _COUNTDOWN.sub("<countdown>", shown.text)
    return (
        f"{kind} {message and message.id} at {request.at - stage.opened_at:.2f} s"
        f" by {request.route.split('{')[0]}: {text[:60]!r}…{text[-40:]!r} {verbs}"
    )
