"""Offering the nearest thing that is allowed, when a request to play is refused.

The request is saved, so that a button can make it again: for another stake, after the daily
bonus, or in place of the player's open challenge.
"""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from discord import Interaction

from cogs.answering.replies import state_of
from cogs.commands.base import Cog, button
from cogs.render.remedies import REMEDIABLE, remedy_screen
from referee.servers import saved_requests

C = TypeVar("C", bound=Cog)
P = ParamSpec("P")

Request = Callable[Concatenate[C, Interaction, P], Awaitable[None]]


def with_remedies(handler: Request[C, P]) -> Request[C, P]:
    """Give a handler's refusals their buttons. Its arguments must suit JSON.

    If it is called with the keyword `stake`, other stakes are offered too.
    """

    @wraps(handler)
    async def handle(cog: C, interaction: Interaction, /, *args: P.args, **named: P.kwargs) -> None:
        try:
            await handler(cog, interaction, *args, **named)
        except REMEDIABLE as refusal:
            server_id, in_server = cog.responder.server_of(interaction), bool(interaction.guild_id)
            actor = cog.responder.actor(interaction)._replace(server_id=server_id)
            request = cog.qualified_name, handler.__name__, args, named, actor.withdraws
            await cog.referee.run(saved_requests.save_refused, actor, request)
            screen = remedy_screen(
                cog.words(interaction),
                refusal,
                interaction.id,
                any_stake="stake" in named,
                in_server=in_server,
            )
            await cog.reply(interaction, screen)

    return handle


class Remedies(Cog):
    """The buttons that make a refused request again."""

    @button("retry")
    async def retry(self, interaction: Interaction, request_id: int) -> None:
        await self._repeat(interaction, request_id)

    @button("retry_for")
    async def retry_for(self, interaction: Interaction, request_id: int, stake: int) -> None:
        await self._repeat(interaction, request_id, stake=str(stake) if stake else None)

    @button("retry_instead")
    async def withdraw_and_retry(self, interaction: Interaction, request_id: int) -> None:
        state_of(interaction).withdraws = True
        await self._repeat(interaction, request_id)

    async def _repeat(
        self, interaction: Interaction, request_id: int, **changes: str | None
    ) -> None:
        saved = self.read(interaction, saved_requests.find_refused, request_id)
        cog, handler, args, named, withdraws = saved.request
        state_of(interaction).withdraws |= withdraws
        named |= {name: changes[name] for name in named.keys() & changes}
        client: Any = interaction.client
        await getattr(client.get_cog(cog), handler)(interaction, *args, **named)
        if state_of(interaction).withdraws:  # Another press would withdraw some later challenge.
            await self.referee.run(saved_requests.forget, request_id)
