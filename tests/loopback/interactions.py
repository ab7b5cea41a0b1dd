"""Interactions: sending them, and the routes that their tokens open."""

import asyncio
import time
from dataclasses import dataclass

from tests.loopback import payloads
from tests.loopback.command_rules import check_choices
from tests.loopback.guilds import ORDINARY_PERMISSIONS
from tests.loopback.model import (
    CHOICES,
    DEFERRED_MESSAGE,
    DEFERRED_UPDATE,
    MESSAGE,
    MODAL,
    SERVER_UNAVAILABLE,
    THREAD_ARCHIVED,
    TOO_LATE,
    UPDATE,
    Answer,
    Message,
)
from tests.loopback.rules import Rejected, Violation, require
from tests.loopback.shard import Shard
from tests.loopback.sizes import MIB, check_modal

COMMAND, CLICK, AUTOCOMPLETE, MODAL_SUBMIT = 2, 3, 4, 5
ALLOWED_ANSWERS = {
    COMMAND: {MESSAGE, DEFERRED_MESSAGE, MODAL},
    CLICK: {MESSAGE, DEFERRED_MESSAGE, DEFERRED_UPDATE, UPDATE, MODAL},
    AUTOCOMPLETE: {CHOICES},
    MODAL_SUBMIT: {MESSAGE, DEFERRED_MESSAGE, DEFERRED_UPDATE, UPDATE},
}
KINDS = {COMMAND: "command", CLICK: "click", AUTOCOMPLETE: "autocomplete", MODAL_SUBMIT: "form"}
BY_ID = "message by id"
TOKEN_SECONDS = 15 * 60


@dataclass(slots=True)
class Interaction:
    id: int
    kind: int
    name: str
    source: Message | None  # The message that was clicked.
    answer: Answer
    outcome: asyncio.Future
    shard: Shard
    interruptions: int  # The shard's, when this was sent.
    deadline: asyncio.TimerHandle | None = None
    gave_404: bool = False
    disturbed: bool = False  # A fault struck, so a late or second answer is not the bot's doing.


class Interactions:
    def __init__(self, world):
        self.answer_seconds = 3.0
        self.token_seconds = TOKEN_SECONDS
        self.allow_ids = False  # Whether a token may name the clicked or original message by id.
        # Discord doesn't document whether a form still names its message once that is deleted.
        # Either way, the message can't be updated.
        self.forms_name_deleted_messages = False
        self.failed = []  # The answers that Discord showed as failed.
        self._world = world
        self._by_token = {}
        self._revoked_before = {}  # By channel; under None, for every channel.

    def routes(self):
        webhook = "/webhooks/{webhook_id}/{webhook_token}"
        return {
            "POST /interactions/{interaction_id}/{interaction_token}/callback": self._callback,
            f"POST {webhook}": self._follow_up,
            f"GET {webhook}/messages/{{message_id}}": self._fetch,
            f"PATCH {webhook}/messages/{{message_id}}": self._edit,
            f"DELETE {webhook}/messages/{{message_id}}": self._delete,
        }

    def send(self, kind, user, channel, data, source=None):
        """Dispatch an interaction, and return a future for its `Answer`."""
        world, loop = self._world, asyncio.get_running_loop()
        name, guild = data.get("name") or data["custom_id"], world.channels[channel].guild
        if world.is_down(channel):
            return self.fail(kind, name, user, channel, SERVER_UNAVAILABLE)
        if world.channels[channel].archived:
            return self.fail(kind, name, user, channel, THREAD_ARCHIVED)
        shard = world.gateway.shard_of(guild)
        interaction = Interaction(
            id=world.new_id(),
            kind=kind,
            name=name,
            source=source,
            answer=Answer(user=user, channel=channel, sent_at=time.monotonic()),
            outcome=loop.create_future(),
            shard=shard,
            interruptions=shard.interruptions,
        )
        world.record.note_action(KINDS[kind], name, interaction.answer)
        event = self._event(interaction, data)
        self._by_token[event["token"]] = interaction
        interaction.deadline = loop.call_later(self.answer_seconds, self._lapse, interaction)
        struck = shard.dispatch("INTERACTION_CREATE", event)
        interaction.disturbed = struck or not shard.delivering
        return interaction.outcome

    def fail(self, kind, name, user, channel, reason):
        """Return a future for an action that Discord refuses without telling the bot."""
        self.failed.append(
            Answer(user=user, channel=channel, sent_at=time.monotonic(), failed=reason)
        )
        self._world.record.note_action(KINDS[kind], name, self.failed[-1])
        outcome = asyncio.get_running_loop().create_future()
        outcome.set_result(self.failed[-1])
        return outcome

    def use(self, token, route):
        """Note a request with a token, and return the channel that the token serves."""
        interaction = self._by_token.get(token)
        if interaction and interaction.gave_404:
            self._world.violations.append(Violation("token after 404", route))
        return interaction and interaction.answer.channel

    def answer_of(self, token):
        interaction = self._by_token.get(token)
        return interaction and interaction.answer

    def note_404(self, token):
        if token in self._by_token:
            self._by_token[token].gave_404 = True

    def excuse(self, token):
        if token in self._by_token:
            self._by_token[token].disturbed = True

    def excuse_all(self):
        """Excuse late and second answers to every interaction so far."""
        for token in self._by_token:
            self.excuse(token)

    def expire_tokens(self, channel):
        self._revoked_before[channel] = time.monotonic()

    def is_revoked(self, answer):
        places = (None, answer.channel)
        return any(answer.sent_at < self._revoked_before.get(place, 0) for place in places)

    def forget(self, before):
        self._by_token = {
            key: it for key, it in self._by_token.items() if it.answer.sent_at >= before
        }

    def _event(self, interaction, data):
        world = self._world
        user = world.users[interaction.answer.user]
        channel = world.channels[interaction.answer.channel]
        event = {
            "id": str(interaction.id),
            "application_id": str(world.bot.id),
            "type": interaction.kind,
            "token": f"token-{interaction.id}",
            "version": 1,
            "data": data,
            "channel_id": str(channel.id),
            "channel": payloads.channel(world, channel),
            "app_permissions": str(ORDINARY_PERMISSIONS),
            "attachment_size_limit": 10 * MIB,
            "locale": user.locale,
            "entitlements": [],
            "authorizing_integration_owners": {"0": str(channel.guild or 0)},
        }
        if guild := world.guilds.get(channel.guild):
            granted = 0 if channel.closed else guild.permissions_in(channel, world.bot)
            event |= {
                "context": 0,
                "guild_id": str(guild.id),
                "guild_locale": guild.locale,
                "member": payloads.member_with_permissions(guild, user),
                "app_permissions": str(granted),
            }
        else:
            event |= {"context": 1, "user": payloads.user(user)}
        if interaction.source:
            event["message"] = payloads.message(world, interaction.source)
        return event

    def _blame(self, interaction, rule):
        """Return the rule, unless a fault, a lost gateway or a crash explains the breach."""
        interrupted = interaction.shard.interruptions != interaction.interruptions
        excused = interrupted or interaction.disturbed or self._world.faults.outages.failure
        return None if excused else rule

    def _lapse(self, interaction):
        interaction.answer.failed = TOO_LATE
        self.failed.append(interaction.answer)
        source = interaction.source
        was_deleted = source and source.deleted and source.deleted_at > interaction.answer.sent_at
        if not was_deleted and (rule := self._blame(interaction, "deadline")):
            self._world.violations.append(Violation(rule, f"no answer to {interaction.name}"))
        _resolve(interaction)

    def _callback(self, call):
        interaction = self._by_token.get(call.path["interaction_token"])
        if interaction is None or interaction.answer.failed:  # A lapse is already on record.
            raise Rejected(404, 10062, "Unknown interaction")
        answer = interaction.answer
        if answer:
            rule = self._blame(interaction, "answered twice")
            raise Rejected(400, 40060, f"Already acknowledged: {interaction.name}", rule)
        kind, data = call.body.get("type"), call.body.get("data") or {}
        require(kind in ALLOWED_ANSWERS[interaction.kind], f"type {kind} here", "answer type")
        answer.message = self._carry_out(interaction, kind, data, call.files)
        answer.type, answer.latency = kind, time.monotonic() - answer.sent_at
        answer.data = data if kind in (CHOICES, MODAL) else None
        interaction.gave_404 = False  # The token starts to work only now.
        _resolve(interaction)
        wanted = call.query.get("with_response") in ("1", "true", "True")
        return self._receipt(interaction) if wanted else None

    def _carry_out(self, interaction, kind, data, files):
        """Apply an answer, and return the message that becomes @original."""
        world, answer, source = self._world, interaction.answer, interaction.source
        if kind in (MESSAGE, DEFERRED_MESSAGE):
            loading = kind == DEFERRED_MESSAGE
            return world.post(answer.channel, data, files, viewer=answer.user, loading=loading)
        if kind in (UPDATE, DEFERRED_UPDATE):
            require(source, "there is no message to update", "answer type")
            message = world.message(source.channel, source.id)
            return world.edit(message, data, files) if kind == UPDATE else message
        if kind == MODAL:
            check_modal(data)
        else:
            check_choices(data["choices"])
        return source

    def _receipt(self, interaction):
        answer = interaction.answer
        about = {"id": str(interaction.id), "type": interaction.kind}
        receipt = {"interaction": about}
        if answer.type not in (CHOICES, MODAL):
            about["response_message_id"] = str(answer.message.id)
            about["response_message_loading"] = answer.message.loading
            about["response_message_ephemeral"] = answer.message.ephemeral
        if answer.type in (MESSAGE, UPDATE):
            message = payloads.message(self._world, answer.message)
            receipt["resource"] = {"type": answer.type, "message": message}
        return receipt

    def _webhook(self, call):
        if call.path["webhook_id"] != str(self._world.bot.id):
            raise Rejected(404, 10015, "Unknown Webhook", "token")
        interaction = self._by_token.get(call.path["webhook_token"])
        if interaction is None or self.is_revoked(interaction.answer):
            raise Rejected(401, 50027, "Invalid Webhook Token")
        if time.monotonic() - interaction.answer.sent_at > self.token_seconds:
            raise Rejected(401, 50027, "Invalid Webhook Token", "expired token")
        if not interaction.answer:
            raise Rejected(404, 10015, "Unknown Webhook", self._blame(interaction, "not answered"))
        return interaction

    def _follow_up(self, call):
        world, answer = self._world, self._webhook(call).answer
        placeholder = answer.message
        if answer.type == DEFERRED_MESSAGE and placeholder.loading and not placeholder.deleted:
            # The placeholder keeps the visibility it was deferred with, whatever this one asks.
            message = world.edit(placeholder, call.body, call.files)
        else:
            message = world.post(answer.channel, call.body, call.files, viewer=answer.user)
        answer.followups.append(message)
        return payloads.message(world, message)

    def _target(self, call):
        interaction = self._webhook(call)
        answer, wanted = interaction.answer, call.path["message_id"]
        documented = {"@original": answer.message} | {str(one.id): one for one in answer.followups}
        by_id = {str(one.id): one for one in (answer.message, interaction.source) if one}
        message = documented.get(wanted) or by_id.get(wanted)
        if message is None:
            raise Rejected(404, 10008, "Unknown Message", "foreign message")
        if wanted not in documented and not self.allow_ids:  # It may work, but is not promised.
            self._world.violations.append(Violation(BY_ID, f"after {interaction.name}"))
        return self._world.message(message.channel, message.id)

    def _fetch(self, call):
        return payloads.message(self._world, self._target(call))

    def _edit(self, call):
        message = self._world.edit(self._target(call), call.body, call.files)
        return payloads.message(self._world, message)

    def _delete(self, call):
        self._world.delete(self._target(call))


def _resolve(interaction):
    interaction.deadline.cancel()
    if not interaction.outcome.done():
        interaction.outcome.set_result(interaction.answer)
