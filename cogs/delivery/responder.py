"""Carrying out an interaction, so that what Discord shows as failed did not happen.

Discord fails an interaction that is not acknowledged within three seconds. So a request is first
rehearsed, in order that a refusal can be private; then acknowledged; and only then carried out.
A move that is plainly in time is made at once, since its answer is the hand that the player awaits.
"""

from collections.abc import Awaitable, Callable
from typing import Concatenate, ParamSpec, TypeVar

import discord
from discord import Interaction

from cogs.delivery.dispatcher import Dispatcher
from cogs.delivery.failures import UNDELIVERED
from cogs.delivery.pacer import Priority
from cogs.delivery.replies import Ack, acknowledge, acknowledged, is_private, page_ack
from cogs.delivery.sender import Message, Sender
from cogs.delivery.slots import Place, Slot
from cogs.render.screen import Screen
from cogs.render.words import DiscordWords, Vocabulary, small
from referee.contests import viewing
from referee.context import Actor, Context
from referee.errors import NotAMember, Stale
from referee.players.preferences import preferences
from referee.servers.settings import DEFAULTS, settings_of
from referee.service import Referee
from referee.views import CHANNEL, ContestRef, Topic
from wording import refusals
from wording.languages import language_of

P = ParamSpec("P")
T = TypeVar("T")

Action = Callable[Concatenate[Context, Actor, P], T]
ChooseAck = Callable[[ContestRef], Ack | Screen]

LATE_SECONDS = 1.5


class ShownAsFailed(Exception):
    """An interaction that Discord would not let us acknowledge. It was not carried out."""


class Responder:
    """What the commands call."""

    def __init__(
        self,
        referee: Referee,
        sender: Sender,
        dispatcher: Dispatcher,
        vocabulary: Vocabulary,
    ) -> None:
        self._referee = referee
        self._sender = sender
        self._dispatcher = dispatcher
        self._vocabulary = vocabulary

    def actor(self, interaction: Interaction) -> Actor:
        channel, permissions = interaction.channel, interaction.permissions
        return Actor(
            user_id=interaction.user.id,
            name=interaction.user.display_name,
            server_id=interaction.guild_id,
            channel_id=interaction.channel_id,
            parent_id=channel.parent_id if isinstance(channel, discord.Thread) else None,
            event=interaction.id,
            manages_server=permissions.manage_guild or permissions.administrator,
            sent_at=self._sender.time.made_at(interaction.id),
            language=language_of(str(interaction.locale)),
            server_language=language_of(str(interaction.guild_locale)),
            role_ids=tuple(role.id for role in getattr(interaction.user, "roles", ())),
        )

    def words(self, interaction: Interaction, *, public: bool = False) -> DiscordWords:
        """Return the words for an answer: the player's own, or in public the server's."""
        server_id, user_id = interaction.guild_id, interaction.user.id
        settings, chosen = self._referee.read(
            lambda ctx: (
                settings_of(ctx, server_id) if server_id else DEFAULTS,
                preferences(ctx, user_id),
            )
        )
        language = language_of(str(interaction.guild_locale if public else interaction.locale))
        language = (public and settings.language) or language
        return self._vocabulary.words(language, settings.currency, public or chosen.pictures)

    async def acknowledge(self, interaction: Interaction, ack: Ack | Screen) -> int:
        try:
            message_id = await self._sender.watched(acknowledge(interaction, ack))
        except UNDELIVERED as error:
            raise ShownAsFailed from error
        self._sender.time.confirm(interaction.id)
        return message_id

    async def act(
        self, interaction: Interaction, action: Action[P, T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Carry out a request whose answer will be private."""
        return await self.act_with(page_ack(interaction), interaction, action, *args, **kwargs)

    async def act_with(
        self,
        ack: Ack,
        interaction: Interaction,
        action: Action[P, T],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        actor = self.actor(interaction)
        if ack is not Ack.PRIVATE:
            await self._referee.rehearse(action, actor, *args, **kwargs)
        await self.acknowledge(interaction, ack)
        return await self._referee.act(action, actor, *args, **kwargs)

    async def enter(
        self,
        ack: Ack | Screen | ChooseAck,
        interaction: Interaction,
        action: Action[P, ContestRef],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Carry out a request that changes a contest, whose screen is then the answer."""
        actor = self.actor(interaction)
        planned = await self._referee.rehearse(action, actor, *args, **kwargs)
        message_id = await self.acknowledge(interaction, ack(planned) if callable(ack) else ack)
        if "server_id" in interaction.extras:
            await self._require_member(interaction, interaction.extras["server_id"])
        actor = actor._replace(sent_at=self._sender.time.made_at(interaction.id))
        with self._dispatcher.holding(actor.user_id):
            ref = await self._referee.act(action, actor, *args, **kwargs)
            slot = self._slot(interaction, self._referee.read(viewing.displayed, ref.id))
            self._dispatcher.attach(slot, self._message(interaction, slot, message_id))

    async def move(
        self,
        interaction: Interaction,
        action: Action[P, ContestRef],
        moves_chips: bool,
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Make a move. One that answers an older hand is not made, and the player is told so."""
        health = self._sender.health
        in_doubt = health.is_failing or health.time.age(interaction.id) > LATE_SECONDS
        try:
            if moves_chips or in_doubt:
                ack = Ack.IN_PLACE if interaction.message else Ack.PRIVATE
                await self.enter(ack, interaction, action, *args, **kwargs)
                return
            with self._dispatcher.holding(interaction.user.id):
                ref = await self._referee.act(action, self.actor(interaction), *args, **kwargs)
                answer = self._answer(interaction, self._slot(interaction, ref))
            await answer
        except Stale as stale:
            if acknowledged(interaction) or (interaction.message and not is_private(interaction)):
                raise
            note = refusals.explain(self.words(interaction), stale)
            await self.show_hand(interaction, stale.contest, note)

    async def show_hand(self, interaction: Interaction, ref: ContestRef, note: str = "") -> None:
        """Answer with the player's own screen: in place if that is private, else as a new one."""
        slot = self._slot(interaction, ref, private=True)
        slot.note = small(note) or ""
        await self._answer(interaction, slot)

    def for_members_only(self, interaction: Interaction, contest_id: int) -> None:
        """Have `enter` check that whoever presses in a DM still belongs to the contest's server."""
        if interaction.guild_id is None:
            interaction.extras["server_id"] = self._referee.read(viewing.server_of, contest_id)

    async def _require_member(self, interaction: Interaction, server_id: int) -> None:
        guild, user_id = interaction.client.get_guild(server_id), interaction.user.id
        if not guild or not await self._sender.counted(
            Priority.HAND, lambda: guild.fetch_member(user_id)
        ):
            raise NotAMember

    def _slot(self, interaction: Interaction, ref: ContestRef, *, private: bool = False) -> Slot:
        ack, clicked = acknowledged(interaction), interaction.message
        if ack is not Ack.PUBLIC:
            private = private or ack is Ack.PRIVATE or clicked is None or is_private(interaction)
        own = Place.DM if interaction.guild_id is None else Place.EPHEMERAL
        place = own if private or ref.topic is Topic.HAND else None
        in_place = clicked.id if clicked and ack is not Ack.PUBLIC else None
        return self._dispatcher.slot(ref, place, interaction.user.id, in_place)

    def _message(self, interaction: Interaction, slot: Slot, message_id: int) -> Message:
        """Describe an interaction's message, and keep its token for posting in the channel."""
        token = self._sender.token_of(interaction)
        if interaction.channel_id == slot.ref.channel_id:
            slot.sitting.tokens[interaction.user.id] = token
            # A follow-up is shown as a reply to its interaction's message, which must be public.
            if slot.user_id == CHANNEL:
                slot.sitting.tokens[CHANNEL] = token
        channel_id = None if slot.place is Place.EPHEMERAL else interaction.channel_id
        return Message(message_id, channel_id, token)

    def _answer(self, interaction: Interaction, slot: Slot) -> Awaitable[None]:
        async def respond(screen: Screen) -> Message:
            clicked, response = interaction.message, interaction.response
            if clicked and (slot.user_id == CHANNEL or is_private(interaction)):
                await self._sender.watched(response.edit_message(**screen.for_editing()))
                message_id = clicked.id
            else:
                ephemeral = interaction.guild_id is not None
                request = response.send_message(ephemeral=ephemeral, **screen.for_sending())
                message_id = (await self._sender.watched(request)).message_id or 0
            message = self._message(interaction, slot, message_id)
            message.shown = hash(screen)
            return message

        return self._dispatcher.answer(slot, respond)
