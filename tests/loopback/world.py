"""What the simulated Discord holds, and the events that changing it sends."""

import time
from collections import defaultdict
from dataclasses import replace

from tests.loopback import markup, payloads
from tests.loopback.clock import MILLISECOND, Clock
from tests.loopback.commands import Commands
from tests.loopback.emojis import Emojis
from tests.loopback.faults import Faults
from tests.loopback.gateway import DM_MESSAGES, DM_REACTIONS, GUILDS, Gateway
from tests.loopback.guilds import ORDINARY_PERMISSIONS, Guild, Role
from tests.loopback.model import (
    EPHEMERAL,
    LOADING,
    SILENT,
    Application,
    Channel,
    Message,
    State,
    User,
)
from tests.loopback.record import Record
from tests.loopback.rules import Rejected, Violation, require
from tests.loopback.sizes import COMPONENTS_V2, check_message, walk

TOKEN = "MTIzNDU2Nzg5MDEyMzQ1Njc4.loopback.only-good-on-this-machine"
YEARS_OLD = 1000  # Days.
BOT_ROLE_POSITION = 10
ZERO_WIDTH_SPACE = "\u200b"


class World:
    def __init__(self, seed, shards, skew, record):
        self.url = None
        self.violations = []
        self.record = Record(record)
        self.written = None  # The message that was last posted or edited.
        self.clock = Clock(skew)
        self.faults = Faults(seed)
        self.gateway = Gateway(TOKEN, self.faults, self.violations, self._greeting, shards)
        self.gateway.find_members = lambda asked: payloads.members_chunk(self, asked)
        self.users = {}
        self.guilds = {}
        self.channels = {}
        self.attachments = {}
        self.nonces = {}
        self.listeners = defaultdict(list)  # By channel; under None, for every channel.
        self._dms = {}
        self.bot = self.add_user("Bot", YEARS_OLD, bot=True)
        self.owner = self.add_user("Owner", YEARS_OLD)
        self.application = Application()
        self.commands = Commands(self.clock, self.bot.id)
        self.emojis = Emojis(self.clock)

    @property
    def gateway_url(self):
        return f"{self.url.replace('http', 'ws')}/gateway"

    def new_id(self):
        return self.clock.new_id()

    def add_user(self, name, age_days, **traits):
        user = User(self.clock.new_id(age_days), name, **traits)
        self.users[user.id] = user
        return user

    def add_guild(self, shard, locale, guild_id, with_bot=True):
        if guild_id is None:
            guild_id = self.clock.new_id(YEARS_OLD)
            wanted = len(self.guilds) if shard is None else shard
            # An id's time decides its shard. Its low bits keep it apart from other ids.
            guild_id += (wanted - guild_id // MILLISECOND) % len(self.gateway.shards) * MILLISECOND
            guild_id += len(self.guilds) + 1 << 12
        self.guilds[guild_id] = guild = Guild(guild_id, locale)
        everyone = Role(guild_id, "@everyone", 0, ORDINARY_PERMISSIONS)
        own = Role(self.new_id(), self.bot.name, BOT_ROLE_POSITION, managed=True)
        guild.roles = {everyone.id: everyone, own.id: own}
        if with_bot:
            guild.member(self.bot.id).roles.add(own.id)
            self.gateway.dispatch("GUILD_CREATE", payloads.guild(self, guild), GUILDS, guild_id)
        else:
            guild.remove(self.bot.id)
        return guild

    def add_channel(self, guild, parent=None):
        channel = Channel(self.new_id(), guild.id, parent=parent)
        guild.channels[channel.id] = self.channels[channel.id] = channel
        self.tell_of(channel, "CREATE")
        return channel

    def tell_of(self, channel, change):
        name = f"{'THREAD' if channel.parent else 'CHANNEL'}_{change}"
        if self.guilds[channel.guild].has(self.bot.id):
            self.gateway.dispatch(name, payloads.channel(self, channel), GUILDS, channel.guild)

    def is_down(self, channel_id):
        """Say whether a channel is in a server that is unavailable."""
        channel = self.channels.get(channel_id)
        return bool(channel and channel.guild and self.guilds[channel.guild].unavailable)

    def set_role(self, guild, user, role, *, held):
        roles = guild.member(user.id).roles
        (roles.add if held else roles.discard)(role)
        if user is self.bot:  # Changes to other members need a privileged intent.
            event = payloads.member(guild, user) | {"guild_id": str(guild.id)}
            self.gateway.dispatch("GUILD_MEMBER_UPDATE", event, guild=guild.id)

    def shares_a_guild(self, user):
        return any(guild.has(user) and guild.has(self.bot.id) for guild in self.guilds.values())

    def dm(self, user):
        if user not in self._dms:
            channel = Channel(self.new_id(), recipient=user)
            self._dms[user] = self.channels[channel.id] = channel
        return self._dms[user]

    def channel(self, channel_id):
        if channel_id not in self.channels:
            raise Rejected(404, 10003, "Unknown Channel")
        return self.channels[channel_id]

    def message(self, channel_id, message_id):
        message = self.channel(channel_id).messages.get(message_id)
        if message is None:
            raise Rejected(404, 10008, "Unknown Message")
        return message

    def post(self, channel_id, body, files=(), *, author=None, viewer=None, loading=False):
        """Create a message. `viewer` is the user whose interaction it answers, if any."""
        channel = self.channel(channel_id)
        message = Message(self.new_id(), channel_id, author or self.bot.id)
        if viewer and (body.get("flags") or 0) & EPHEMERAL:
            message.flags, message.only_for = EPHEMERAL, viewer
        if loading:
            message.flags |= LOADING
        else:
            self._write(message, body, files)
            message.pings = _pings(message, body, viewer, channel.recipient)
        channel.messages[message.id] = message
        if channel.archived and not message.ephemeral:
            channel.archived = False
            self.tell_of(channel, "UPDATE")
        self._announce("MESSAGE_CREATE", message)
        return message

    def edit(self, message, body, files=()):
        if not message.ephemeral:
            self.require_unarchived(message.channel)
        self._write(message, body, files)
        message.edits += 1
        self._announce("MESSAGE_UPDATE", message)
        return message

    def require_unarchived(self, channel_id):
        if self.channel(channel_id).archived:
            raise Rejected(400, 50083, "Thread is archived")

    def delete(self, message):
        del self.channel(message.channel).messages[message.id]
        message.deleted_at = time.monotonic()
        if self._sends_events(message):
            ids = {"id": str(message.id), "channel_id": str(message.channel)}
            self.gateway.dispatch("MESSAGE_DELETE", ids, DM_MESSAGES)

    def set_reaction(self, message, emoji, user, *, added):
        if ((emoji, user) in message.reactions) == added:
            return
        others = tuple(reaction for reaction in message.reactions if reaction != (emoji, user))
        message.reactions = (*others, (emoji, user)) if added else others
        if self._sends_events(message):
            name = "MESSAGE_REACTION_ADD" if added else "MESSAGE_REACTION_REMOVE"
            event = payloads.reaction(message, emoji, user, added=added)
            self.gateway.dispatch(name, event, DM_REACTIONS)

    def forget(self, before):
        for channel in self.channels.values():
            for message in [old for old in channel.messages.values() if old.touched < before]:
                del channel.messages[message.id]
                for attachment_id in message.files:
                    del self.attachments[attachment_id]
        self.nonces = {key: sent for key, sent in self.nonces.items() if sent.touched >= before}

    def _write(self, message, body, files):
        """Apply the fields that a body names, all or none."""
        changes = {"flags": message.flags & ~LOADING | (body.get("flags") or 0) & COMPONENTS_V2}
        for name, empty in (("content", ""), ("embeds", []), ("components", [])):
            if name in body:
                changes[name] = body[name] or empty
        if files or "attachments" in body:
            listed = {int(item["id"]) for item in body.get("attachments") or ()}
            kept = {key: file for key, file in message.files.items() if key in listed}
            changes["files"] = kept | {self.new_id(): file for file in files}
        if message.author == self.bot.id:
            changed = replace(message, **changes)
            check_message(changed)
            self._check_ids(changed, body)
            if self.faults.outages.text_changes and changes.get("content"):
                changes["content"] += ZERO_WIDTH_SPACE
        for name, value in changes.items():
            setattr(message, name, value)
        message.allowed_mentions = body.get("allowed_mentions")
        self.attachments |= message.files

    def _check_ids(self, message, body):
        for part in walk(body.get("components") or ()):
            if emoji_id := (part.get("emoji") or {}).get("id"):
                require(self.emojis.knows(int(emoji_id)), "invalid emoji", "unknown emoji")
        if body.keys().isdisjoint(("content", "embeds")) and not message.flags & COMPONENTS_V2:
            return
        # Discord takes these, and shows the reader broken markup.
        text = markup.live(message.text)
        for found in markup.EMOJI.finditer(text):
            if not self.emojis.knows(int(found[1])):
                self.violations.append(Violation("unknown emoji", found[0]))
        for found in markup.COMMAND.finditer(text):
            if not self.commands.links_to(*found.groups()):
                self.violations.append(Violation("unknown command", found[0]))

    def _sends_events(self, message):
        # Messages in guilds need intents that the bot does not ask for.
        return self.channels[message.channel].guild is None and not message.ephemeral

    def _announce(self, event, message):
        shown = message.content, message.embeds, message.components, message.flags
        message.history.append(State(time.monotonic(), *shown))
        self.written = message
        if self._sends_events(message):
            self.gateway.dispatch(event, payloads.message(self, message), DM_MESSAGES)
        if message.author == self.bot.id:
            for listener in (*self.listeners[None], *self.listeners.get(message.channel, ())):
                listener(message)

    def _greeting(self, shard):
        guilds = [
            guild
            for guild in self.guilds.values()
            if guild.has(self.bot.id) and self.gateway.shard_of(guild.id) is shard
        ]
        ready = {
            "v": 10,
            "session_id": shard.session,
            "resume_gateway_url": self.gateway_url,
            "shard": [shard.number, len(self.gateway.shards)],
            "user": payloads.user(self.bot),
            "application": {"id": str(self.bot.id), "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
        }
        yield "READY", ready
        for guild in guilds:
            if not guild.unavailable:
                yield "GUILD_CREATE", payloads.guild(self, guild)


def _pings(message, body, viewer, recipient):
    if (body.get("flags") or 0) & SILENT:
        return frozenset()
    text = message.text if message.flags & COMPONENTS_V2 else message.content  # Never an embed's.
    pinged = markup.pings(text, message.allowed_mentions, by_token=viewer is not None)
    reader = message.only_for or recipient
    return pinged & {reader} if reader else pinged
