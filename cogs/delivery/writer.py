"""The writer: the one task that updates a slot's message to match the stored state."""

import asyncio
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from random import uniform

from discord import Interaction

from cogs.delivery.channel_posts import ChannelPosts
from cogs.delivery.clock_reports import ClockReports
from cogs.delivery.pending_screen import PendingScreen
from cogs.delivery.routes import NEW_MESSAGE_ROUTES, Need, Place, Route, RouteFacts, choose_routes
from cogs.delivery.slots import NO_MESSAGE, TOPICS, Assign, Job, MessageGroup, Slot
from cogs.delivery.tidying import Tidier
from cogs.render import challenge, hand
from cogs.render.lobby import left_screen
from cogs.render.screen import Screen
from cogs.render.words import WordsFactory
from cogs.transport.attempts import Attempt, AttemptOutcome
from cogs.transport.failures import TOO_MANY_OLD_EDITS, UNKNOWN_MESSAGE
from cogs.transport.rate_limits import Priority
from cogs.transport.sender import Message, Sender
from engine.errors import StorageFailed
from referee.core.refusals.play import NotAnEntrant
from referee.core.views import CHANNEL, Currency, Phase, PlayerView, Update
from referee.players.preferences import language_of
from referee.runtime import outbox
from referee.runtime.service import Referee
from referee.runtime.tasks import Tasks

FIRST_RETRY_SECONDS = 0.25


@dataclass(frozen=True)
class WriterServices:
    """What all writers use."""

    referee: Referee
    sender: Sender
    posts: ChannelPosts
    words_factory: WordsFactory
    tasks: Tasks
    reports: ClockReports
    tidier: Tidier
    assign: Assign
    post_notice: Callable[[Update], None]


async def write(shared: WriterServices, group: MessageGroup, slot: Slot) -> None:
    """Work off a slot's jobs, trying again for as long as Discord or the disk fails."""
    backoff, referee = FIRST_RETRY_SECONDS, shared.referee
    while job := slot.take_job():
        outcome, should_pause = AttemptOutcome.REFUSED, False
        # This job draws the first, and an earlier one drew the second. The job changes both.
        needing_no_notice = slot.ref.id, slot.ending_shown
        try:
            screen = PendingScreen(referee, shared.words_factory, slot, job)
            outcome = await _JobRun(shared, group, slot, job, screen).run()
            should_pause = outcome is AttemptOutcome.ACCEPTED and screen.changes_often
        except NotAnEntrant:
            _withdraw(shared, slot, job)
        except StorageFailed:
            outcome = AttemptOutcome.FAILED
        finally:
            job.report_answer(AttemptOutcome.PENDING)
        if outcome in (AttemptOutcome.FAILED, AttemptOutcome.PENDING):
            slot.put_back(job)
        else:
            for update in job.in_outbox:
                if slot.user_id == CHANNEL and update.ref.id not in needing_no_notice:
                    shared.post_notice(update)  # A rematch took its message before it was shown.
                else:
                    referee.run_soon(outbox.delivered, update.outbox_id)
        if outcome is AttemptOutcome.FAILED:
            backoff = min(2 * backoff, referee.timings.retry)
            await slot.wait(_pause(backoff * uniform(0.5, 1)), until_any_job=True)
        elif should_pause:
            await slot.wait(_pause(referee.timings.edit_pause))


def _pause(seconds: float) -> asyncio.Future[None]:
    return asyncio.create_task(asyncio.sleep(seconds))


def _withdraw(shared: WriterServices, slot: Slot, job: Job) -> None:
    """Take down a former entrant's screen, whose buttons no longer work."""
    language = shared.referee.read(language_of, slot.user_id)
    farewell = left_screen(shared.words_factory.words(language, Currency(), False))
    messages, slot.message = (slot.message or NO_MESSAGE, *job.messages), None
    for message in messages:
        if not message.is_final:
            shared.tidier.retire(slot, message, farewell)


class _JobRun:
    """One try at showing a screen, by each route in turn."""

    def __init__(
        self,
        shared: WriterServices,
        group: MessageGroup,
        slot: Slot,
        job: Job,
        screen: PendingScreen,
    ) -> None:
        self._shared, self._sender, self._referee = shared, shared.sender, shared.referee
        self._group, self._slot, self._job, self._screen = group, slot, job, screen
        self._channel_id = slot.ref.channel_id or 0
        self._token = group.tokens.get(slot.user_id if slot.place is Place.EPHEMERAL else CHANNEL)

    async def run(self) -> AttemptOutcome:
        slot, job, screen, reports = self._slot, self._job, self._screen, self._shared.reports
        for message in job.messages:
            self._adopt(message)
        if job.force_resend and slot.message:
            slot.message.shown = None
        if job.typed or job.messages or job.unanswered:
            slot.plays_by_text = job.typed
        if screen.contest.is_exhibition and screen.is_news:
            await self._animate_exhibition()
        if slot.user_id == CHANNEL and screen.contest.format.tournament:
            self._wake_former_entrants()
        with reports.delivering(slot, job, screen):
            attempt, route = await self._show()
        if attempt.outcome is AttemptOutcome.FAILED and slot.user_id == CHANNEL:
            reports.extend_countdown(screen.contest)
        if screen.turns and attempt.outcome is not AttemptOutcome.PENDING:
            # Someone who takes no DMs may still have an old one, but may not look at it.
            is_edit = attempt.outcome is AttemptOutcome.ACCEPTED and route is not Route.ANSWER
            unread = slot.place is Place.DM and is_edit and not self._takes_dms
            reports.report(
                slot, job, screen, Attempt(AttemptOutcome.REFUSED) if unread else attempt
            )
        if attempt.outcome is AttemptOutcome.ACCEPTED and screen.contest.is_over:
            slot.ending_shown = screen.contest.id
        if slot.job is None:
            self._group.is_over = screen.is_final
        return attempt.outcome

    def _wake_former_entrants(self) -> None:
        """Wake the writers of those who left a lobby or missed its check-in, to tell them."""
        group, contest = self._group, self._screen.contest
        if not group.is_past_lobby:
            group.is_past_lobby = contest.phase is not Phase.OFFERED
            stayed = {CHANNEL, *(entrant.user_id for entrant in contest.entrants)}
            for slot in list(group.slots.values()):
                if slot.message and slot.user_id not in stayed:
                    self._shared.assign(contest.ref, slot.place, slot.user_id, Job())

    async def _show(self) -> tuple[Attempt[object], Route | None]:
        slot, job, screen, sender = self._slot, self._job, self._screen, self._sender
        message, need = slot.message or NO_MESSAGE, screen.need
        if slot.place is Place.DM and need is Need.SHOW and self._wants_new_dm:
            need = Need.NEW_MESSAGE
        elif message.shown == hash(screen()) and not job.unanswered:
            return self._already_shown(), None
        private = slot.place is Place.EPHEMERAL
        facts = RouteFacts(
            slot.place,
            need,
            has_interaction=job.unanswered is not None,
            has_edit_token=sender.is_live(message.token),
            can_edit=message.channel_id is not None,
            edits_are_queued=sender.own_edits.would_wait(message.channel_id or 0),
            can_follow_up=sender.is_live(self._token)
            and sender.follow_ups.has_room(self._channel_id, private=private),
            takes_dms=self._takes_dms,
        )
        failed: Route | None = None
        is_too_old = False
        for route in choose_routes(facts):
            # A failed request may have arrived, so don't switch between editing and posting.
            if failed and (failed in NEW_MESSAGE_ROUTES) != (route in NEW_MESSAGE_ROUTES):
                break
            attempt = await self._try(route, message)
            if attempt.outcome is AttemptOutcome.ACCEPTED:
                return self._note_shown(attempt, route), route
            if attempt.outcome is AttemptOutcome.PENDING:
                return attempt, route
            failed = route if attempt.outcome is AttemptOutcome.FAILED else failed
            is_too_old |= attempt.code == TOO_MANY_OLD_EDITS  # That limit lifts after a while.
        may_yet_work = failed or is_too_old
        return Attempt(AttemptOutcome.FAILED if may_yet_work else AttemptOutcome.REFUSED), None

    async def _try(self, route: Route, message: Message) -> Attempt[object]:
        screen, private = self._screen, self._slot.place is Place.EPHEMERAL
        match route:
            case Route.ANSWER if self._job.unanswered:
                return await self._answer(self._job.unanswered[0], message)
            case Route.TOKEN_EDIT | Route.EDIT:
                return await self._edit(message, by_token=route is Route.TOKEN_EDIT)
            case Route.FOLLOW_UP if token := self._token:
                return await self._sender.follow_up(
                    token, self._channel_id, screen(), private=private
                )
            case Route.POST if isinstance(screen.view, PlayerView):
                return await self._post_dm(screen.view, message)
            case Route.POST:
                posts = self._shared.posts
                return await posts.post(
                    self._channel_id, screen, screen.purpose, screen.brief, screen.priority
                )
            case _:  # `Route.LATER`: a failure has the job tried again after a pause.
                return Attempt(AttemptOutcome.FAILED)

    def _already_shown(self) -> Attempt[object]:
        now = self._referee.clock()
        return Attempt(AttemptOutcome.ACCEPTED, sent_at=now, answered_at=now)

    def _note_shown(self, attempt: Attempt[object], route: Route) -> Attempt[object]:
        slot, screen = self._slot, self._screen
        if isinstance(attempt.value, Message):
            self._adopt(attempt.value)
            if route is Route.POST:
                attempt.value.posted_for = screen.decision
        elif route is Route.POST:  # It shares a message with other results.
            self._adopt(NO_MESSAGE, challenge.closing_screen(screen.words, screen.contest))
        if slot.message:
            slot.message.decision, slot.message.is_final = screen.decision, screen.is_final
            if slot.message.shown is None:
                # Discord returned an earlier post with this nonce, which needs an edit.
                return Attempt(AttemptOutcome.PENDING)
        return attempt

    async def _answer(self, interaction: Interaction, message: Message) -> Attempt[Message]:
        slot, public = self._slot, self._slot.user_id == CHANNEL
        shown, message.shown = message.shown, None
        attempt = await self._sender.answer(interaction, self._screen(), public=public)
        self._job.report_answer(attempt.outcome)
        if attempt.outcome is AttemptOutcome.REFUSED:
            message.shown = shown
        if attempt.value:
            self._group.keep_token(slot.ref, interaction, attempt.value.token, public)
            copy = self._group.slots.get((Place.EPHEMERAL, slot.user_id), slot)
            if copy is not slot and copy.message and self._screen.contest.format.tournament:
                # Join gave each entrant a private message in the channel; the DM replaces it.
                self._shared.assign(slot.ref, copy.place, copy.user_id, Job(messages=(NO_MESSAGE,)))
        return attempt

    async def _edit(self, message: Message, *, by_token: bool) -> Attempt[object]:
        if not (by_token or message.channel_id):
            return Attempt(AttemptOutcome.REFUSED)
        with nullcontext() if by_token else self._sender.own_edits.queued(message.channel_id or 0):
            if not (by_token or await self._wait_for_turn()):
                return Attempt(AttemptOutcome.PENDING)
            screen = self._screen()
            if message.shown == hash(screen):  # What changed was undone during the wait.
                return self._already_shown()
            attempt = await self._sender.change(message, screen, by_token=by_token)
        # A message that is too old to edit just now is still there, to be deleted once replaced.
        if attempt.outcome is AttemptOutcome.REFUSED and attempt.code != TOO_MANY_OLD_EDITS:
            message.token = None
            if attempt.code == UNKNOWN_MESSAGE or not by_token:
                message.channel_id = None
        return attempt

    async def _post_dm(self, view: PlayerView, old: Message) -> Attempt[object]:
        user_id, sender, screen = self._slot.user_id, self._sender, self._screen
        attempt: Attempt[object] = Attempt(AttemptOutcome.PENDING)
        channel_id = view.dm_channel_id or old.channel_id
        if not channel_id and await self._wait_for_turn():
            attempt = opened = await sender.open_dm(user_id)
            if opened.value:
                attempt, channel_id = Attempt(AttemptOutcome.PENDING), opened.value.id
                self._referee.run_soon(outbox.remember_dm_channel, user_id, channel_id)
        if channel_id and await self._wait_for_turn():
            attempt = posted = await sender.post(channel_id, screen(), screen.purpose)
            if posted.value and screen.turns and view.preferences.reactions:
                self._shared.tasks.spawn(self._add_reactions(posted.value), "adding reactions")
        if attempt.outcome is AttemptOutcome.REFUSED:
            sender.closed_dms[user_id] = None
        return attempt

    async def _wait_for_turn(self) -> bool:
        priority = self._screen.priority
        turn = self._sender.pacer.turn(priority)
        return await self._slot.wait(turn, until_decision=priority is not Priority.HAND)

    @property
    def _takes_dms(self) -> bool:
        slot, view = self._slot, self._screen.view
        chosen = isinstance(view, PlayerView) and view.preferences.hand_by_dm
        return (chosen or slot.plays_by_text) and slot.user_id not in self._sender.closed_dms

    @property
    def _wants_new_dm(self) -> bool:
        slot, screen = self._slot, self._screen
        message = slot.message or NO_MESSAGE
        changed = (self._job.note and message.shown) or screen.decision != message.decision
        unnotified = any(
            self._shared.reports.must_notify(slot, turn) for turn in screen.undelivered
        )
        return bool(slot.plays_by_text and changed) or unnotified

    def _adopt(self, message: Message, farewell: Screen | None = None) -> None:
        """Make this the slot's message. The old one is deleted, or edited to say `farewell`."""
        slot, old = self._slot, self._slot.message or NO_MESSAGE
        slot.message = message if message.id else None
        if message.id == old.id:
            message.shown = message.shown or old.shown
            message.decision, message.is_final = old.decision, old.is_final
            message.posted_for = old.posted_for
            return
        if message.channel_id:
            key = slot.ref.group_id, TOPICS[slot.place], slot.user_id
            self._referee.run_soon(outbox.remember_message, *key, message.id)
        if slot.place is Place.DM and old.is_final:
            return  # A result stays in the DMs.
        if slot.place is Place.DM or not message.id:
            farewell = farewell or hand.superseded_screen(self._screen.words)
        self._shared.tidier.retire(slot, old, farewell)

    async def _add_reactions(self, message: Message) -> None:
        """Add the hit and stand reactions, only while the bot is quiet, and with no retry."""
        shown, sender = message.shown, self._sender
        for emoji in hand.REACTIONS:
            if self._slot.message is message and message.shown == shown and sender.pacer.is_quiet:
                await sender.attempt(partial(sender.partial(message).add_reaction, emoji))

    async def _animate_exhibition(self) -> None:
        """Show an exhibition's match hand by hand, before its result."""
        message = self._slot.message or NO_MESSAGE
        for frame in challenge.exhibition_frames(self._screen.words, self._screen.contest):
            if message.shown and self._sender.is_live(message.token):
                await self._sender.change(message, frame, by_token=True)
                await asyncio.sleep(self._referee.timings.exhibition_frame)
