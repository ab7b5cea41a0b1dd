"""The base class of the cogs, and the decorators, choices and checks that they share."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from inspect import getmembers
from typing import Any, ParamSpec, TypeVar

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from cogs.answering.replies import Ack
from cogs.answering.responder import Responder
from cogs.connection import ConnectionProbe
from cogs.delivery.announcer import Drawer
from cogs.delivery.dispatcher import Dispatcher
from cogs.membership import Membership
from cogs.render.screen import Button, Screen
from cogs.render.words import WordsFactory
from cogs.transport.sender import Sender
from engine.ai.strategies import DEFAULT_AI
from engine.formats.series import LENGTHS
from engine.games import GAMES
from referee.core.context import DAY_SECONDS
from referee.core.refusals.chips import OneAtATime
from referee.core.refusals.play import MemberAndAi, NotAPerson, TheyHaveLeft
from referee.runtime.background import Background
from referee.runtime.service import Action, Referee
from referee.servers.announcements import News
from referee.servers.settings import settings_of
from wording.ais import descriptions

Handler = Callable[..., Awaitable[object]]
P = ParamSpec("P")
T = TypeVar("T")
H = TypeVar("H", bound=Handler)

MOST_CHOICES = 25
LONGEST_CHOICE = 100

STAKE = "What to play for, such as 100, 1.5k, half or all. Leave it out to play for fun"
GAME_CHOICES = [app_commands.Choice(name=name, value=name) for name in GAMES]
RIVAL_GAME_CHOICES = [
    app_commands.Choice(name=f"{name}: {'face up' if game.face_up else 'hidden hands'}", value=name)
    for name, game in GAMES.items()
    if not game.banked
]
BEST_OF_CHOICES = [app_commands.Choice(name=str(length), value=length) for length in LENGTHS]
DURATIONS = {
    "1 hour": 3600,
    "1 day": DAY_SECONDS,
    "1 week": 7 * DAY_SECONDS,
    "30 days": 30 * DAY_SECONDS,
}

also_in_dms = app_commands.allowed_contexts(guilds=True, dms=True)


@dataclass(frozen=True)
class Services:
    """The parts that cogs call."""

    referee: Referee
    background: Background
    sender: Sender
    dispatcher: Dispatcher
    responder: Responder
    words_factory: WordsFactory
    membership: Membership
    client: discord.Client
    connection: ConnectionProbe
    note_activity: Callable[..., None]
    long_reads: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(2))
    long_readers: set[int] = field(default_factory=set)


def button(verb: str) -> Callable[[H], H]:
    """Have a method handle the buttons and forms with this verb. It is given their numbers."""

    def claim(handler: H) -> H:
        handler.__dict__["button_verb"] = verb
        return handler

    return claim


def announces(kind: News) -> Callable[[H], H]:
    """Have a method draw the announcements of this kind, as an `announcer.Drawer`."""

    def claim(drawer: H) -> H:
        drawer.__dict__["news"] = kind
        return drawer

    return claim


def require_person(member: discord.User) -> None:
    if member.bot:
        raise NotAPerson


def require_present(member: discord.User | None) -> None:
    """Refuse someone who has left the server.

    Options have the type `User`, since with `Member` discord.py would fail before this check.
    """
    if member and not isinstance(member, discord.Member):
        raise TheyHaveLeft


def member_or_ai(
    interaction: Interaction, member: discord.User | None, ai: str | None
) -> int | str | None:
    """Return a member's id or an AI's name. Naming the bot itself means its default AI."""
    if member is None:
        return ai
    if member == interaction.client.user:
        return ai or DEFAULT_AI
    if ai is not None:
        raise MemberAndAi
    require_person(member)
    return member.id


class Cog(commands.Cog):
    """Reads a request, makes one call to the referee, and renders the answer."""

    open_to_blocked = False
    """Whether someone whom the server has blocked may use its commands and buttons."""

    def __init__(self, services: Services) -> None:
        self.services = services
        self.referee = services.referee
        self.responder = services.responder
        self.words = services.responder.words
        self.reply = services.responder.reply
        self.turn_page = services.responder.turn_page

    def button_handlers(self) -> dict[str, Handler]:
        claimed = getmembers(type(self), lambda member: hasattr(member, "button_verb"))
        return {member.button_verb: getattr(self, name) for name, member in claimed}

    async def show_unchanged(self, interaction: Interaction, *buttons: Button) -> None:
        nothing = self.words(interaction).say("Nothing was changed.")
        await self.turn_page(interaction, Screen(nothing, buttons))

    def drawers(self) -> dict[str, Drawer]:
        claimed = getmembers(type(self), lambda member: hasattr(member, "news"))
        return {member.news: getattr(self, name) for name, member in claimed}

    def member_menus(self) -> list[app_commands.ContextMenu]:
        """Return what right-clicking a member offers."""
        return []

    def read(
        self, interaction: Interaction, query: Action[P, T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return self.referee.read(query, self.responder.actor(interaction), *args, **kwargs)

    async def long_read(
        self, interaction: Interaction, query: Action[P, T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Acknowledge, then run a slow query in its turn. Each user may have one at a time."""
        actor, readers = self.responder.actor(interaction), self.services.long_readers
        if actor.user_id in readers:
            raise OneAtATime
        readers.add(actor.user_id)
        try:
            await self.responder.acknowledge(interaction, Ack.PRIVATE)
            async with self.services.long_reads:
                return await self.referee.scan(query, actor, *args, **kwargs)
        finally:
            readers.remove(actor.user_id)

    def may_post(self, interaction: Interaction) -> bool:
        """Say whether an answer may be public here. Outside the allowed channels, none is."""
        actor = self.responder.actor(interaction)
        return self.referee.read(settings_of, actor.server).allows_channel(actor)

    def dealing(self, interaction: Interaction) -> Screen:
        """Return the placeholder that is posted until a contest's screen replaces it."""
        return Screen(self.words(interaction, public=True).say("Shuffling the cards…"))

    async def suggest_ai(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[Any]]:
        return [
            app_commands.Choice(name=f"{name}: {description}"[:LONGEST_CHOICE], value=name)
            for name, description in descriptions(
                self.words(interaction), self.referee.models
            ).items()
            if typed.strip().casefold() in name.casefold()
        ][:MOST_CHOICES]
