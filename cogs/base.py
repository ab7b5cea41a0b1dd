"""What every cog has: the referee, the courier, and a way to claim buttons."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from inspect import getmembers
from typing import Concatenate, ParamSpec, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from cogs.delivery.courier import Courier
from cogs.delivery.wire import Wire
from cogs.requests import actor_of
from engine.ai.strategies import DEFAULT_AI
from engine.games import GAMES
from referee.background import Background
from referee.context import Actor, Context
from referee.errors import NotAllowed
from referee.service import Referee
from wording.ais import descriptions
from wording.words import ENGLISH

Handler = Callable[..., Awaitable[None]]
P = ParamSpec("P")
T = TypeVar("T")
H = TypeVar("H", bound=Handler)

MOST_CHOICES = 25
LONGEST_CHOICE = 100

# Every amount field takes the same forms, so they are described the same way.
AMOUNTS = "such as 100, 1.5k, 25%, half or all"
GAME_CHOICES = [app_commands.Choice(name=name, value=name) for name in GAMES]

also_in_dms = app_commands.allowed_contexts(guilds=True, dms=True)


@dataclass(frozen=True)
class Services:
    """The parts that cogs call."""

    referee: Referee
    background: Background
    courier: Courier
    wire: Wire
    policy_url: Callable[[], str | None]
    long_reads: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(2))


def button(verb: str) -> Callable[[H], H]:
    """Have a method handle the buttons and forms with this verb. It is given their numbers."""

    def claim(handler: H) -> H:
        handler.__dict__["button_verb"] = verb
        return handler

    return claim


def require_person(member: discord.Member) -> None:
    if member.bot:
        raise NotAllowed("Bots have no wallets and can't play. Choose a person.")


def member_or_ai(
    interaction: discord.Interaction, member: discord.Member | None, ai: str | None
) -> int | str | None:
    """Return a member's id or an AI's name. Naming the bot itself means its default AI."""
    if member is None:
        return ai
    if member == interaction.client.user:
        return ai or DEFAULT_AI
    if ai is not None:
        raise NotAllowed("That names both a member and an AI. Leave one of them out.")
    require_person(member)
    return member.id


class Cog(commands.Cog):
    """Reads a request, makes one call to the referee, and renders the answer."""

    def __init__(self, services: Services) -> None:
        self.services = services
        self.referee = services.referee
        self.courier = services.courier

    def button_handlers(self) -> dict[str, Handler]:
        claimed = getmembers(type(self), lambda member: hasattr(member, "button_verb"))
        return {member.button_verb: getattr(self, name) for name, member in claimed}

    async def long_read(
        self,
        interaction: discord.Interaction,
        query: Callable[Concatenate[Context, Actor, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Show that the bot is thinking, and queue, so that threads stay free for quick answers."""
        await interaction.response.defer(ephemeral=True, thinking=True)
        async with self.services.long_reads:
            return await self.referee.scan(query, actor_of(interaction), *args, **kwargs)

    def ai_choices(self, typed: str) -> list[app_commands.Choice[str]]:
        return [
            app_commands.Choice(name=f"{name}: {description}"[:LONGEST_CHOICE], value=name)
            for name, description in descriptions(ENGLISH, self.referee.models).items()
            if typed.strip().casefold() in name.casefold()
        ][:MOST_CHOICES]
