"""Replying to an interaction, whether or not it has been acknowledged."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import TypeVar

import discord
from discord import Interaction

from cogs.render.screen import Screen
from cogs.transport.attempts import AttemptOutcome
from cogs.transport.failures import (
    ALREADY_ANSWERED,
    TOO_LATE,
    UNDELIVERED,
    UNKNOWN_MESSAGE,
    ShownAsFailed,
    retry,
)
from cogs.transport.sender import Sender, Token, is_private
from referee.core.attachments import attachment
from referee.runtime import outages
from referee.runtime.service import Referee

T = TypeVar("T")

# How long a failed first answer is retried. It may have arrived, and only a retry can tell.
ANSWER_RETRY_SECONDS = 30
# Each failed entry adds this, so it is short. It is enough to have the countdown edited, and the
# contest then stays open for as long as that edit fails.
ENTRY_EXTRA_SECONDS = 1


class Ack(Enum):
    """How an interaction is acknowledged, which fixes where its answer will be."""

    PRIVATE = auto()
    PUBLIC = auto()
    IN_PLACE = auto()
    """On the message whose button was pressed."""


def page_ack(interaction: Interaction) -> Ack:
    return Ack.IN_PLACE if interaction.message and is_private(interaction) else Ack.PRIVATE


@dataclass(slots=True)
class RequestState:
    """What is known of an interaction while it is being answered."""

    ack: Ack | None = None
    message_id: int = 0
    """The id of the message that answers it, once it is acknowledged."""
    is_about_hand: bool = False
    """If Discord fails it, its player's clock stops."""
    enters: int | None = None
    """The contest that it enters. If Discord fails it, that stays open longer."""
    server_id: int | None = None
    """The server that it is about, if it came by DM."""
    needs_membership: bool = False
    """Whether its sender must still be in that server. A DM's buttons work after they leave."""
    withdraws: bool = False
    """Whether its sender has agreed to withdraw their open challenge."""


def state_of(interaction: Interaction) -> RequestState:
    state: RequestState = interaction.extras.setdefault("state", RequestState())
    return state


class Replies:
    """Sends ordinary replies. A contest's messages are sent by `cogs.delivery` instead."""

    def __init__(self, referee: Referee, sender: Sender) -> None:
        self._referee = referee
        self._sender = sender

    async def acknowledge(self, interaction: Interaction, ack: Ack | Screen) -> int:
        """Acknowledge, or post a first public line, and return the id of the answer's message."""
        response, in_server = interaction.response, interaction.guild_id is not None
        if ack is Ack.IN_PLACE and interaction.message is None:  # A form outlived its message.
            ack = Ack.PRIVATE
        sent: discord.InteractionCallbackResponse[discord.Client] | None
        if isinstance(ack, Screen):
            screen, ack = ack, Ack.PUBLIC
            sent = await self._respond(
                interaction, lambda: response.send_message(**screen.for_sending())
            )
        else:
            how = {
                "ephemeral": ack is Ack.PRIVATE and in_server,
                "thinking": ack is not Ack.IN_PLACE,
            }
            try:
                sent = await self._respond(interaction, lambda: response.defer(**how))
            except ShownAsFailed as failed:
                is_gone = getattr(failed.__cause__, "code", None) == UNKNOWN_MESSAGE
                if ack is Ack.IN_PLACE and is_gone:
                    return await self.acknowledge(interaction, Ack.PRIVATE)
                raise
        state_of(interaction).ack = ack
        if ack is Ack.IN_PLACE and interaction.message:
            return interaction.message.id
        if sent and sent.message_id:
            return sent.message_id
        original = await self._request(interaction, interaction.original_response)
        return original.id if original else 0

    async def reply(
        self, interaction: Interaction, screen: Screen, *, public: bool = False
    ) -> None:
        """Answer with a message of its own, which is private unless it is asked to be public."""
        ephemeral, ack = not public and interaction.guild_id is not None, state_of(interaction).ack
        if ack is None:
            send = interaction.response.send_message
            await self._respond(
                interaction, lambda: send(ephemeral=ephemeral, **screen.for_sending())
            )
        elif ack is (Ack.PUBLIC if public else Ack.PRIVATE):
            await self.edit(interaction, screen)
        else:
            if ack is Ack.PUBLIC:
                # A follow-up would replace the public placeholder, and be public.
                await self._request(interaction, interaction.delete_original_response)
            await retry(partial(self._follow_up, interaction, screen, ephemeral))

    async def turn_page(self, interaction: Interaction, screen: Screen) -> None:
        """Redraw the private message whose button was pressed. Any other gets a private reply."""
        ack, response = state_of(interaction).ack, interaction.response
        if ack is Ack.IN_PLACE:
            await self.edit(interaction, screen)
        elif ack is None and page_ack(interaction) is Ack.IN_PLACE:
            await self._respond(interaction, lambda: response.edit_message(**screen.for_editing()))
        else:
            await self.reply(interaction, screen)

    async def reply_with_file(self, interaction: Interaction, screen: Screen) -> None:
        """Answer in private with a screen's file, compressed if Discord would not take it whole."""
        name, content = screen.file or ("", b"")
        if len(content) > (limit := interaction.filesize_limit):
            screen = screen._replace(
                file=await asyncio.to_thread(attachment, name, [content], limit)
            )
        await self.reply(interaction, screen)

    async def open_form(self, interaction: Interaction, form: discord.ui.Modal) -> None:
        await self._respond(interaction, lambda: interaction.response.send_modal(form))

    async def edit(self, interaction: Interaction, screen: Screen) -> None:
        """Change the message that answered an interaction, if Discord still allows it."""
        await self._request(
            interaction, lambda: interaction.edit_original_response(**screen.for_editing())
        )

    async def _follow_up(self, interaction: Interaction, screen: Screen, private: bool) -> None:
        token, channel_id = Token.of(interaction), interaction.channel_id or 0
        (await self._sender.follow_up(token, channel_id, screen, private=private)).result()

    async def _request(
        self, interaction: Interaction, request: Callable[[], Awaitable[T]]
    ) -> T | None:
        async def attempt() -> T | None:
            return (await self._sender.through(Token.of(interaction), lambda _: request())).result()

        return await retry(attempt)

    async def _respond(
        self, interaction: Interaction, request: Callable[[], Awaitable[T]]
    ) -> T | None:
        """Give the first answer, or raise `ShownAsFailed`."""

        async def attempt() -> T | None:
            tried = await self._sender.attempt(request, is_answer=True)
            if tried.outcome is AttemptOutcome.FAILED or tried.code == TOO_LATE:
                self._give_time_back(interaction)
            # Having answered already means that an earlier try did arrive.
            if tried.outcome is AttemptOutcome.REFUSED and tried.code != ALREADY_ANSWERED:
                raise ShownAsFailed from tried.error
            return tried.result()

        try:
            return await retry(attempt, ANSWER_RETRY_SECONDS)
        except UNDELIVERED as error:
            raise ShownAsFailed from error

    def _give_time_back(self, interaction: Interaction) -> None:
        """After Discord fails a request, stop its player's clock, or extend the time to enter."""
        state = state_of(interaction)
        if state.is_about_hand:
            self._referee.run_soon(outages.stop_clock_of, interaction.user.id)
        if state.enters:
            self._referee.run_soon(outages.extend_entry_deadline, state.enters, ENTRY_EXTRA_SECONDS)
            state.enters = None
