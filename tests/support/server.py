"""The real bot in a simulated Discord server."""

import re
from contextlib import asynccontextmanager, contextmanager, nullcontext
from unittest.mock import patch

import discord
import simcord
from discord import app_commands

from cogs import registration
from cogs.client import UpcardBot
from referee.core.context import Actor
from referee.core.timings import Timings
from referee.economy import wallets
from referee.runtime.outages import always_reachable
from referee.runtime.service import Referee
from tests.support.casino import assert_books_balance
from tests.support.decks import Stacker

# simcord polls for the bot to be idle every 50 ms, which would be most of each test's time.
simcord.Env._settle_internal.__kwdefaults__["idle"] = 1e-3


# simcord really waits for any timer that is due within its limit, so none is set that soon.
TIMINGS = Timings(
    commit_sharing=0,
    edit_pause=0,
    exhibition_frame=0,
    gift_gap=0,
    member_query_gap=0,
    request_window=0,
    next_hand=10,
    pulse=10**6,
    pulse_gap=0,
    short_outage=10**7,
)

_COMMAND_LINK = re.compile(r"<(/[a-z ]+):\d+>")


def text(message):
    """Return all the words of a message."""
    assert not message.embeds
    return _COMMAND_LINK.sub(r"\1", message.content).replace("\ufe0e", "")


def buttons(message):
    message = getattr(message, "message", message)
    controls = (control for row in message.components for control in row.children)
    return [control.label for control in controls if isinstance(control, discord.Button)]


def verbs(message):
    """Return the id of each button and menu by its verb, which is the same in every language."""
    message = getattr(message, "response", message)
    rows = getattr(message, "message", message).components
    ids = (control.custom_id for row in rows for control in row.children if control.custom_id)
    return {id_.partition(":")[0]: id_ for id_ in ids}


def click(member, shown, verb):
    message = getattr(shown, "response", shown)
    presser = member if getattr(message, "message", message).guild else member.user
    return presser.click(message, custom_id=verbs(message)[verb])


@contextmanager
def speaking(locale):
    """Give every interaction this locale, where simcord always says `en-US`."""
    build = simcord.interactions.base_payload

    def localised(*args, **options):
        record, payload = build(*args, **options)
        return record, payload | {"locale": locale, "guild_locale": locale}

    with patch.object(simcord.interactions, "base_payload", localised):
        yield


def said(result):
    """Return the words of an interaction's answer, which must have come."""
    assert result.acknowledged
    return text(result.response)


def refusal(result):
    """Return the words of an answer that must be private."""
    assert result.response.ephemeral
    return said(result)


class Server:
    def __init__(self, path, models):
        self.path, self.models = path, models
        self.stacker, self.env = Stacker(), None

    async def new_bot(self):
        self.referee = Referee(
            self.path,
            self.models,
            clock=lambda: self.env.now().timestamp() if self.env else 0,
            shuffle=self.stacker,
            timings=TIMINGS,
        )
        await self.referee.__aenter__()
        return UpcardBot(self.referee, always_reachable)

    async def crash_and_restart(self, downtime=0, *, translated=False):
        """Keep nothing but the database."""
        await self.env.bot.services.background.stop()
        await self.referee.__aexit__()
        await self.env.advance_time(downtime)
        with nullcontext() if translated else _untranslated_commands():
            await self.env.restart_bot(await self.new_bot())

    def furnish(self):
        self.guild = self.env.create_guild()
        self.channel = self.guild.create_text_channel("cards")
        self.ann, self.bo, self.cy = map(self.join, ("Ann", "Bo", "Cy"))
        bot_user = simcord.UserHandle(self.env, self.env.backend.bot_user)
        self.the_bot = simcord.MemberActor(self.env, self.guild, bot_user)
        self.admin = self.join("Admin", roles=[self.admin_role(self.guild)])

    def admin_role(self, guild):
        return guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))

    def join(self, name, *, age_days=1000, bot=False, **details):
        """Add a member. simcord makes every account now, so its id is moved back in time."""
        user, users = self.env.backend.make_user(name, bot=bot), self.env.backend.users
        del users[user.id]
        user.id -= age_days * 86_400_000 << 22
        users[user.id] = user
        return self.guild.add_member(simcord.UserHandle(self.env, user), **details)

    def slash(self, member, command, **options):
        return member.slash(self.channel, command, **options)

    def public(self):
        return [message for message in self.channel.history() if not message.flags.ephemeral]

    def private(self, member):
        return [
            message for message in self.channel.history(viewer=member) if message.flags.ephemeral
        ]

    def dms(self, member):
        return [message for message in member.user.dm_channel.history() if message.author.bot]

    def table(self):
        """Return the newest public message that shows a contest, as it is now."""
        return [
            one for one in self.public() if verbs(one).keys() & {"proof", "review", "table_stand"}
        ][-1]

    result = table

    def pinged(self, message):
        return self.env.backend.get_message(message.channel.id, message.id).ping_user_ids

    def counted(self):
        """Return the requests that count against Discord's cap, less reactions and set-up."""
        free = re.compile("^/(interactions|webhooks|applications|oauth2|users)/|/reactions/")
        return [call for call in self.env.http_requests if not free.search(call.path)]

    def close_dms(self, member):
        path = f"/channels/{member.user.dm_channel.id}/messages"
        self.env.inject_error("POST", path, status=403, code=50007, times=None)

    async def balances(self, *members):
        actors = (Actor(member.id, member.name, self.guild.id) for member in members)
        return [(await self.referee.act(wallets.balance, actor)).balance for actor in actors]

    async def deal(self, deck, stake="100", **options):
        """Have Ann challenge Bo, and Bo accept."""
        self.stacker.waiting.append(deck)
        if stake:
            options["stake"] = stake
        offer = await self.slash(self.ann, "challenge", opponent=self.bo, **options)
        return await click(self.bo, offer, "accept")

    async def start(self, deck, command, **options):
        self.stacker.waiting.append(deck)
        return await self.slash(self.ann, command, **options)

    async def press(self, member, label):
        """Press a button on the newest DM."""
        result = await member.user.click(self.dms(member)[-1], label=label)
        assert result.acknowledged
        return result

    async def click_stale(self, member, custom_id):
        """Press a button that is no longer shown, as a client that lags can."""
        view = discord.ui.View().add_item(discord.ui.Button(label="Old", custom_id=custom_id))
        view.stop()
        message = await self.env.bot.get_channel(self.channel.id).send(view=view)
        return await member.click(message, label="Old")

    async def upload_pictures(self):
        with self.env._bot_scope():
            await self.env.bot.services.words_factory.pictures.keep_uploaded(self.env.bot)

    async def proof(self, member, message):
        if "review" in verbs(message):
            message = await click(member, message, "review")
        return said(await click(member, message, "proof"))

    async def stand_off(self, deck, **options):
        await self.deal(deck, **options)
        for member in (self.ann, self.bo):
            await click(member, self.dms(member)[-1], "stand")

    async def greeting(self):
        """Tell the bot that it has just been added, and return the newest public message."""
        with self.env._bot_scope():
            self.env.bot.dispatch("guild_join", self.env.bot.get_guild(self.guild.id))
        await self.env.settle()
        return self.public()[-1]


@contextmanager
def _untranslated_commands():
    """Translating them would be a fifth of each test's time. The tests on the wire do it."""

    async def payload(command, tree, _):
        return command.to_dict(tree)

    with (
        patch.object(registration, "CommandTranslator", app_commands.Translator),
        patch.object(app_commands.Command, "get_translated_payload", payload),
        patch.object(app_commands.Group, "get_translated_payload", payload),
    ):
        yield


@asynccontextmanager
async def running_server(path, models=None):
    server = Server(path, models)
    # Refusals pass through the tree's error handler, which simcord takes for failures. Real ones
    # are logged, and an error in the log fails the test.
    server.env = simcord.Env(await server.new_bot(), shard_count=1, check_errors=False)
    try:
        with _untranslated_commands():
            await server.env.start()
        server.furnish()
        await server.env.settle()
        yield server
        assert_books_balance(server.referee)
    finally:
        await server.env.bot.services.background.stop()
        await server.env.shutdown()
        await server.referee.__aexit__()
