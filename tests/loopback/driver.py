"""A simulated Discord on 127.0.0.1, and the users who act in it.

    async with Loopback(shards=2, skew=-30) as discord, BotProcess(discord, "bot.py", folder):
        channel = discord.add_channel(discord.add_guild(shard=1, locale="fr"))
        user = discord.add_user(age_days=3, locale="de")
        hand = await discord.shown(discord.slash(user, channel, "blackjack", stake="100"))

        discord.gateway.silence(shard=1)  # Or `discord.outages.server_error = 503`.
        assert (await discord.click(user, hand, "Stand")).failed
        discord.gateway.restore(shard=1, by_resume=True)

        answer = await discord.click(user, hand, "Stand")
        result = await discord.shown(answer)  # Waits for the edit that follows a defer.
        assert answer.shown_at - answer.sent_at < 2 and not result.pings
        assert discord.violations == [] and discord.refusals[429, "follow-ups"] == 0

An action is sent when it is called, and returns a future: await it, gather many, or drop it.
`Scene` changes users, servers and roles; `Outages`, `Faults` and `Gateway` break things; `model`
has what comes back. `violations` lists what the bot should have known better than to do.
"""

import asyncio
import inspect
import os
import time

from tests.loopback.forms import Impossible, command_data, menu_data, modal_data, select_data
from tests.loopback.interactions import AUTOCOMPLETE, CLICK, COMMAND, MODAL_SUBMIT, Interactions
from tests.loopback.model import BUTTON_GONE, CHOICES, MESSAGE, MODAL, UPDATE, Answer, matcher
from tests.loopback.ratelimits import RateLimits
from tests.loopback.scene import Scene
from tests.loopback.server import Server
from tests.loopback.sizes import BUTTON
from tests.loopback.world import World


class Loopback(Scene):
    def __init__(
        self,
        *,
        seed=0,
        schema=None,
        global_limit=True,
        buckets=True,
        shards=1,
        skew=0,
        record=False,
    ):
        """Pass the path of Discord's openapi.json as `schema`, or False to ignore the default.

        `skew` is the seconds by which Discord's clock is ahead of the host's. With `record`, every
        request and every action of a user's is kept in `self.record`.
        """
        schema = os.environ.get("DISCORD_OPENAPI") if schema is None else schema
        super().__init__(world := World(seed, shards, skew, record))
        self.violations, self.faults, self.gateway = world.violations, world.faults, world.gateway
        self.application, self.emojis = world.application, world.emojis
        self.outages, self.record = world.faults.outages, world.record
        self.limits = RateLimits(world.clock, global_limit, buckets)
        self.interactions = Interactions(world)
        self._server = Server(world, self.interactions, self.limits, schema)
        self.errors = self._server.errors  # Every error reply, by code, blameless ones too.
        # Every 401, 403, 404 and 429, by status and kind: a code, a bucket, "ban" or "injected".
        self.refusals = self._server.refusals

    async def __aenter__(self):
        await self._server.start()
        return self

    async def __aexit__(self, *_):
        await self._server.close()

    @property
    def commands(self):
        return self.world.commands.slash

    @property
    def user_menus(self):
        return self.world.commands.user_menus

    @property
    def syncs(self):
        return self.world.commands.syncs

    def wipe_commands(self):
        self.world.commands.wipe()

    def expire_tokens(self, channel=None):
        """Expire every token that was given so far, or those of one channel."""
        self.interactions.expire_tokens(channel)

    def forget(self, older_than):
        """Drop tokens and untouched messages this many seconds old, as if expired and deleted."""
        before = time.monotonic() - older_than
        self.world.forget(before)
        self.interactions.forget(before)
        self.limits.forget()

    # What users do

    def slash(self, user, channel, name, /, **options):
        """Run a command. Give users, channels and roles as ids, and an attachment as a `File`."""
        return self._command(
            COMMAND, user, channel, command_data(self.world, channel, name, options)
        )

    def autocomplete(self, user, channel, name, /, **options):
        """Ask for suggestions for the last option given."""
        data = command_data(self.world, channel, name, options, [*options][-1])
        return self._command(AUTOCOMPLETE, user, channel, data)

    def user_menu(self, user, channel, name, target):
        """Right-click `target`, and choose the app's command of this name."""
        return self._command(COMMAND, user, channel, menu_data(self.world, channel, name, target))

    def click(self, user, message, button):
        """Press the button with this label or custom id.

        On a `snapshot`, a button that the message has lost since then fails, unknown to the bot.
        """
        self._check_visible(user, message)
        custom_id = _find_button(message, button)
        if custom_id is None:
            raise Impossible(f"no live button {button!r} among {message.buttons}")
        channel = self.world.channels.get(message.channel)
        current = channel and channel.messages.get(message.id)
        if not current or _find_button(current, custom_id) is None:
            return self.interactions.fail(CLICK, custom_id, user, message.channel, BUTTON_GONE)
        data = {"custom_id": custom_id, "component_type": BUTTON}
        return self.interactions.send(CLICK, user, message.channel, data, current)

    def select(self, user, message, *choices, menu=None):
        """Choose options by their labels, or roles or channels by their ids. None clears a menu.

        Where the message has several menus, `menu` is the placeholder or custom id of one.
        """
        self._check_visible(user, message)
        data = select_data(self.world, message.channel, find_menu(message, menu), choices)
        return self.interactions.send(CLICK, user, message.channel, data, message)

    def submit_modal(self, answer, /, *texts, **named):
        """Submit the modal that `answer` opened, with texts or options in order or by custom id.

        A modal stays open when the message that it came from is deleted.
        """
        if answer.type != MODAL:
            raise Impossible(f"{answer} opened no modal")
        data, source = modal_data(answer.data, texts, named), answer.message
        if source and source.deleted and not self.interactions.forms_name_deleted_messages:
            source = None
        return self.interactions.send(MODAL_SUBMIT, answer.user, answer.channel, data, source)

    def type_dm(self, user, text):
        """Write to the bot. The answer is its next post (type 4) or edit (type 7) in that DM."""
        self.world.post(self.dm(user), {"content": text}, author=user)
        return self._next_reply(user, self.dm(user), action=("word", text))

    def react(self, user, message, emoji):
        """Tap an emoji, answered as `type_dm` is. A second tap takes the reaction off."""
        self._check_visible(user, message)
        message = self.world.message(message.channel, message.id)
        self.world.set_reaction(message, emoji, user, added=(emoji, user) not in message.reactions)
        return self._next_reply(user, message.channel, action=("reaction", emoji))

    # What users see

    def messages(self, channel):
        """Return a channel's messages, oldest first, ephemeral ones included."""
        return list(self.world.channels[channel].messages.values())

    async def shown(self, action, *, seconds=5.0):
        """Return the message that answers an action or `Answer`, waiting for it after a defer."""
        answer = await action if inspect.isawaitable(action) else action
        if not answer or answer.type in (CHOICES, MODAL):
            raise AssertionError(f"no message will answer this: {answer}")
        deadline = time.monotonic() + seconds
        while answer.shown is None:
            if (left := deadline - time.monotonic()) <= 0:
                raise TimeoutError(f"deferred, but never answered: {answer}")
            await self._next_reply(None, answer.channel, seconds=left)
        return answer.shown

    def on_message(self, callback, channel=None):
        """Call back on each message that the bot posts or edits. Return a function to stop."""
        listeners = self.world.listeners[channel]
        listeners.append(callback)
        return lambda: listeners.remove(callback)

    async def wait_for(self, channel, wanted="", *, seconds=5.0):
        """Return the newest message of the bot's that matches, waiting for one if need be.

        `wanted` is a piece of its text, or a function of the message.
        """
        matches = matcher(wanted)
        for message in reversed(self.world.channels[channel].messages.values()):
            if message.author == self.world.bot.id and matches(message):
                return message
        if answer := await self._next_reply(None, channel, matches, seconds):
            return answer.message
        latest = [message.text for message in self.messages(channel)[-5:]]
        raise TimeoutError(f"no message matched {wanted!r}; the latest are {latest}")

    def _command(self, kind, user, channel, data):
        self._check_present(user, channel)
        if not self.world.shares_a_guild(user):
            raise Impossible("commands in a DM need a server that is shared with the bot")
        return self.interactions.send(kind, user, channel, data)

    def _next_reply(self, user, channel, matches=None, seconds=None, action=None):
        loop, started = asyncio.get_running_loop(), time.monotonic()
        outcome, answer = loop.create_future(), Answer(user=user, channel=channel, sent_at=started)
        if action:
            self.record.note_action(*action, answer)

        def finish():
            stop_listening()
            timer.cancel()
            if not outcome.done():
                outcome.set_result(answer)

        def hear(message):
            if matches is None or matches(message):
                answer.type = UPDATE if message.edits else MESSAGE
                answer.message, answer.latency = message, time.monotonic() - started
                finish()

        stop_listening = self.on_message(hear, channel)
        timer = loop.call_later(seconds or self.interactions.answer_seconds, finish)
        return outcome

    def _check_visible(self, user, message):
        if message.deleted or message.dismissed_at:
            raise Impossible("the message was deleted or dismissed")
        if channel := self.world.channels.get(message.channel):
            self._check_present(user, channel.id)
        if message.only_for not in (None, user):
            raise Impossible("only another user can see that message")

    def _check_present(self, user, channel_id):
        channel = self.world.channels[channel_id]
        if channel.recipient not in (None, user):
            raise Impossible("that is another user's DM")
        guild = self.world.guilds.get(channel.guild)
        if guild and not (guild.has(user) and guild.has(self.world.bot.id)):
            raise Impossible("the user or the bot is no longer in that server")


def find_menu(message, wanted=None):
    """Return the select menu with this placeholder or custom id, or else the only one."""
    menus = [
        menu
        for menu in message.selects
        if wanted in (None, menu.get("placeholder"), menu["custom_id"]) and not menu.get("disabled")
    ]
    if len(menus) != 1:
        raise Impossible(f"{len(menus)} live select menus fit {wanted!r} among {message.selects}")
    return menus[0]


def _find_button(message, wanted):
    for label, custom_id, disabled in message.buttons:
        if wanted in (label, custom_id) and custom_id and not disabled:
            return custom_id
    return None
