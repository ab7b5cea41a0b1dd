"""Carrying out an interaction, in one of two orders.

Discord fails an interaction that is not acknowledged within three seconds, and what it shows as
failed must not have happened. So a request is checked, in order that a refusal can be private; then
acknowledged; and only then done. A hit or a stand is done at once, and its answer is the new hand.
"""

from contextlib import suppress
from typing import ParamSpec, TypeVar

import discord
from discord import Interaction

from cogs.answering.replies import Ack, Replies, page_ack, state_of
from cogs.delivery.dispatcher import Dispatcher
from cogs.delivery.routes import Place
from cogs.delivery.slots import PLACES, Job
from cogs.render.screen import Screen
from cogs.render.words import DiscordWords, WordsFactory, small
from cogs.transport.attempts import AttemptOutcome
from cogs.transport.discord_time import time_of
from cogs.transport.rate_limits import Priority
from cogs.transport.sender import Message, Sender, is_private
from engine.errors import StorageFailed
from referee.contests import build_views
from referee.core.context import Actor
from referee.core.refusals.play import NotAMember, Stale
from referee.core.views import CHANNEL, ContestRef, Preferences
from referee.economy import wallets
from referee.players.preferences import preferences
from referee.runtime import outages
from referee.runtime.service import Action, Referee
from referee.servers.settings import DEFAULTS, settings_of
from wording.languages import language_of

P = ParamSpec("P")
T = TypeVar("T")


class Responder(Replies):
    """Runs a request's action on the referee, and answers the interaction."""

    def __init__(
        self, referee: Referee, sender: Sender, dispatcher: Dispatcher, words_factory: WordsFactory
    ) -> None:
        super().__init__(referee, sender)
        self._dispatcher = dispatcher
        self._words_factory = words_factory

    def actor(self, interaction: Interaction) -> Actor:
        channel = interaction.channel
        return Actor(
            user_id=interaction.user.id,
            name=interaction.user.display_name,
            server_id=interaction.guild_id,
            channel_id=interaction.channel_id,
            parent_id=channel.parent_id if isinstance(channel, discord.Thread) else None,
            event=interaction.id,
            manages_server=manages_server(interaction.permissions),
            sent_at=time_of(interaction.id),
            language=language_of(str(interaction.locale)),
            server_language=language_of(str(interaction.guild_locale)),
            role_ids=tuple(role.id for role in getattr(interaction.user, "roles", ())),
            withdraws=state_of(interaction).withdraws,
        )

    def words(self, interaction: Interaction, *, public: bool = False) -> DiscordWords:
        """Return the words for an answer: the player's own, or in public the server's."""
        settings, chosen = DEFAULTS, Preferences()
        with suppress(StorageFailed):  # The answer may be about that very fault.
            server_id, user_id = self.server_of(interaction) or 0, interaction.user.id
            settings, chosen = self._referee.read(
                lambda ctx: (settings_of(ctx, server_id), preferences(ctx, user_id))
            )
        language = language_of(str(interaction.guild_locale if public else interaction.locale))
        language = (public and settings.language) or language
        return self._words_factory.words(language, settings.currency, public or chosen.pictures)

    async def act(
        self, interaction: Interaction, action: Action[P, T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Carry out a request whose answer will be private."""
        return await self.act_with(page_ack(interaction), interaction, action, *args, **kwargs)

    async def act_with(
        self,
        ack: Ack | Screen,
        interaction: Interaction,
        action: Action[P, T],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Check the action, so that a refusal can be private; acknowledge; then carry it out."""
        actor, state = self.actor(interaction), state_of(interaction)
        if ack is not Ack.PRIVATE:
            await self._referee.check(action, actor, *args, **kwargs)
        if state.is_about_hand:  # A last call must not run out while we wait for Discord.
            self._referee.run_soon(outages.stop_clock_of, actor.user_id, only_at_last_call=True)
        state.message_id = await self.acknowledge(interaction, ack)
        if state.needs_membership:
            await self._require_member(interaction, state.server_id or 0)
        return await self._referee.act(action, actor, *args, **kwargs)

    async def enter(
        self,
        ack: Ack | Screen,
        interaction: Interaction,
        action: Action[..., ContestRef],
        *args: object,
    ) -> None:
        """Carry out a request that changes a contest, whose screen is then the answer."""
        ref = await self.act_with(ack, interaction, action, *args)
        # No await between the action and the hand-over, or a writer would post a second message.
        ref = self._referee.read(build_views.displayed, ref.id)
        self._hand_over(interaction, ref, state_of(interaction).message_id)

    async def move(
        self, interaction: Interaction, action: Action[..., ContestRef], *args: object, chips: bool
    ) -> None:
        """Make a move. One that moves `chips` is acknowledged first; a stale one is refused."""
        state_of(interaction).is_about_hand = True
        try:
            if chips:
                await self.enter(_move_ack(interaction), interaction, action, *args)
            else:
                ref = await self._referee.act(action, self.actor(interaction), *args)
                await self._answer(interaction, ref, _move_ack(interaction))
        except Stale as stale:
            if state_of(interaction).ack or (interaction.message and not is_private(interaction)):
                raise
            note = small(self.words(interaction).explain(stale))
            await self.show_hand(interaction, stale.contest, note or "")

    async def show_hand(self, interaction: Interaction, ref: ContestRef, note: str = "") -> None:
        """Answer with the player's own screen: in place if that is private, else as a new one."""
        state_of(interaction).is_about_hand = True
        await self._answer(interaction, ref, page_ack(interaction), note)

    def note_entering(self, interaction: Interaction, contest_id: int) -> None:
        """Mark a request as an entry to a contest."""
        self.note_server(interaction, self._referee.read(build_views.server_of, contest_id))
        state_of(interaction).enters = contest_id

    def note_server(self, interaction: Interaction, server_id: int) -> None:
        """Mark a request as one that only this server's members may make."""
        state = state_of(interaction)
        state.server_id, state.needs_membership = server_id, interaction.guild_id is None

    def server_of(self, interaction: Interaction) -> int | None:
        """Return the server that a request is about. In a DM, that may be the last played in."""
        known = interaction.guild_id or state_of(interaction).server_id
        return known or self._referee.read(wallets.last_server, interaction.user.id)

    async def _require_member(self, interaction: Interaction, server_id: int) -> None:
        guild, user_id = interaction.client.get_guild(server_id), interaction.user.id
        if not guild or not await self._sender.counted(
            Priority.HAND, lambda: guild.fetch_member(user_id)
        ):
            raise NotAMember

    async def _answer(
        self, interaction: Interaction, ref: ContestRef, ack: Ack, note: str = ""
    ) -> None:
        """Have a message's writer answer. If it is busy or fails, acknowledge, and let it edit."""
        slot = self._slot(interaction, ref, ack)
        outcome = await self._dispatcher.answer(ref, *slot, interaction, note) if slot else None
        if outcome is AttemptOutcome.REFUSED:
            self._give_time_back(interaction)
        elif outcome is not AttemptOutcome.ACCEPTED:
            self._hand_over(interaction, ref, await self.acknowledge(interaction, ack), note)

    def _hand_over(
        self, interaction: Interaction, ref: ContestRef, message_id: int, note: str = ""
    ) -> None:
        """Give an acknowledged interaction's message and token to the contest's writers."""
        slot = self._slot(interaction, ref, state_of(interaction).ack)
        public = slot is None or slot[1] == CHANNEL
        message = Message.of(interaction, message_id, public=public)
        self._dispatcher.group(ref).keep_token(ref, interaction, message.token, public)
        if slot:
            self._dispatcher.assign(ref, *slot, Job(note=note, messages=(message,)))

    def _slot(
        self, interaction: Interaction, ref: ContestRef, ack: Ack | None
    ) -> tuple[Place, int] | None:
        """Return the key of the slot that an answer belongs to.

        It is None for a button on a public message that is not one of this contest's.
        """
        if ack is Ack.PUBLIC:
            return PLACES[ref.topic], CHANNEL
        if ack is Ack.PRIVATE or interaction.message is None or is_private(interaction):
            return (
                Place.DM if interaction.guild_id is None else Place.EPHEMERAL,
                interaction.user.id,
            )
        place = self._dispatcher.public_place(ref, interaction.message.id)
        return (place, CHANNEL) if place else None


def manages_server(may: discord.Permissions) -> bool:
    return may.manage_guild or may.administrator


def _move_ack(interaction: Interaction) -> Ack:
    return Ack.IN_PLACE if interaction.message else Ack.PRIVATE
