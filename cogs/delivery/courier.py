"""Answering a match's interactions at once. An answer often tells a notice for free."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import discord

from cogs.delivery.dispatch import CHANNEL, Desk, Dispatch
from cogs.delivery.lanes import Teller
from cogs.delivery.wire import Message, Token, Wire
from cogs.render.hand import hand_screen
from cogs.render.screen import Screen
from cogs.render.table import table_screen
from cogs.requests import UNDELIVERED, actor_of, describe, is_private
from referee import viewing
from referee.context import Actor
from referee.runtime.tasks import Tasks
from referee.service import Referee
from referee.telling import Posted
from referee.terms import Phase, Topic, hand_topic
from referee.views import TableView

log = logging.getLogger(__name__)


class Courier:
    """What the cogs call to show a match. `Dispatch` tells whatever an answer leaves untold."""

    def __init__(self, referee: Referee, wire: Wire, tasks: Tasks) -> None:
        self._referee = referee
        self._wire = wire
        self._dispatch = Dispatch(referee, Teller(referee, wire, tasks), tasks)

    def start(self) -> None:
        self._dispatch.start()

    async def show_table(self, interaction: discord.Interaction, match_id: int) -> None:
        """Answer with the match's table, as a new message in the channel."""
        await self._answer_with_table(interaction, match_id, in_place=False)

    async def show_hand(self, interaction: discord.Interaction, match_id: int | None) -> None:
        """Answer with the player's own hand, as a new private message."""
        await self._answer_with_hand(interaction, match_id, in_place=False)

    async def update(self, interaction: discord.Interaction, match_id: int) -> None:
        """Answer a button by redrawing its message: a private one as a hand, else as the table."""
        answer = self._answer_with_hand if is_private(interaction) else self._answer_with_table
        await answer(interaction, match_id, in_place=True)

    async def show_next_round(
        self, interaction: discord.Interaction, previous_id: int, match_id: int
    ) -> None:
        """Answer Play again, which may be pressed in the channel or in a DM."""
        table = self._referee.read(viewing.table, match_id)
        proposed = table.players[0].user_id == interaction.user.id
        if proposed and interaction.channel_id == table.channel_id:
            await self.show_table(interaction, match_id)
            return
        self._dispatch.hand_down_token(previous_id, match_id)
        if table.phase is Phase.OFFERED:
            await self.show_hand(interaction, match_id)
            return
        # The cards come as new messages, so the click itself needs no more than a nod.
        with self._dispatch.answering(match_id, table.is_over) as desk:
            if interaction.guild_id is None:
                self.send_hand(actor_of(interaction), match_id)
            with _if_delivered(match_id):
                await interaction.response.defer()
                self._keep_token(desk, table, interaction, self._wire.token_of(interaction))

    def send_hand(self, actor: Actor, match_id: int) -> None:
        """Reply to what a player did in their DMs, with their hand as a new message."""
        seat = self._referee.read(viewing.hand, actor, match_id).seat
        self._dispatch.send_by_dm(match_id, seat)

    async def _answer_with_table(
        self, interaction: discord.Interaction, match_id: int, *, in_place: bool
    ) -> None:
        table = self._referee.read(viewing.table, match_id)
        with self._dispatch.answering(match_id, table.is_over) as desk:
            lane, owed = desk.lanes[CHANNEL], desk.owed_on(Topic.TABLE)
            with lane.answering():
                message = await self._respond(interaction, table, table_screen(table), in_place)
            if message is None:
                return
            lane.main = message
            self._keep_token(desk, table, interaction, message.token)
            told = {} if lane.answered_over else owed
            desk.strike(told)
            posted = Posted(match_id, CHANNEL, message.id)
            await self._dispatch.teller.told(
                told, None if message.id == table.message_id else posted
            )

    async def _answer_with_hand(
        self, interaction: discord.Interaction, match_id: int | None, *, in_place: bool
    ) -> None:
        view = self._referee.read(viewing.hand, actor_of(interaction), match_id)
        table = view.table
        with self._dispatch.answering(table.id, table.is_over) as desk:
            lane, owed = desk.lanes[view.seat], desk.owed_on(hand_topic(view.seat))
            with lane.answering():
                screen = hand_screen(view)
                message = await self._respond(interaction, table, screen, in_place, private=True)
            if message is None:
                return
            self._keep_token(desk, table, interaction, message.token)
            if message.id != view.message_id:
                message.channel_id = None  # A copy is worth no counted request.
                lane.mirror = message
                return
            lane.main = message
            if not lane.mirror and not lane.answered_over:
                desk.strike(owed)
                await self._dispatch.teller.told(owed)

    async def _respond(
        self,
        interaction: discord.Interaction,
        table: TableView,
        screen: Screen,
        in_place: bool,
        *,
        private: bool = False,
    ) -> Message | None:
        message_id = None
        with _if_delivered(table.id):
            if in_place and interaction.message:
                await interaction.response.edit_message(**screen.arguments())
                message_id = interaction.message.id
            else:
                ephemeral = private and interaction.guild_id is not None
                message_id = await _send_answer(interaction, screen, ephemeral)
        if message_id is None:
            return None
        token = self._wire.token_of(interaction)
        return Message(message_id, interaction.channel_id, token, hash(screen))

    def _keep_token(
        self, desk: Desk, table: TableView, interaction: discord.Interaction, token: Token | None
    ) -> None:
        """Keep an answered interaction in the match's channel, to post there for free."""
        if interaction.channel_id != table.channel_id:
            return
        # A follow-up is shown as a reply to its interaction's message, so that should be public.
        if not is_private(interaction) or not self._wire.usable(desk.lanes[CHANNEL].token):
            desk.lanes[CHANNEL].token = token
        for seat, player in enumerate(table.players):
            if player.user_id == interaction.user.id:
                desk.lanes[seat].token = token


@contextmanager
def _if_delivered(match_id: int) -> Iterator[None]:
    """Let an answer fail. Its notices remain, and are told another way."""
    try:
        yield
    except UNDELIVERED as error:
        log.warning("match %d: an answer did not reach Discord: %s", match_id, describe(error))


async def _send_answer(
    interaction: discord.Interaction, screen: Screen, ephemeral: bool
) -> int | None:
    try:
        sent = await interaction.response.send_message(ephemeral=ephemeral, **screen.arguments())
    except UNDELIVERED:
        # It may have arrived all the same, and would then be left with buttons that nobody updates.
        with suppress(*UNDELIVERED):
            return (await interaction.original_response()).id
        raise
    return sent.message_id
