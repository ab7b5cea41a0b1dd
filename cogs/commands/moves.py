"""The four ways to make a move: buttons, commands, typed words and reactions."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord
from cachetools import TTLCache
from discord import Interaction, app_commands

from cogs.answering.error_messages import explanation
from cogs.commands.base import Cog, Handler, Services, also_in_dms, button
from cogs.delivery.routes import Place
from cogs.delivery.slots import Job
from cogs.render.words import DiscordWords, small
from cogs.transport.discord_time import time_of
from cogs.transport.rate_limits import Priority
from engine.cards import Move
from engine.errors import Refusal
from engine.games.house import RAISES
from engine.notation import read_move
from referee.contests import build_views, moves
from referee.contests.moves import DecisionId
from referee.core.context import Actor
from referee.core.refusals.play import NotAMove, NotSeenYet
from referee.core.views import ContestRef, Currency
from referee.players.preferences import language_of

# Replies to typed messages count towards Discord's global cap, so each DM gets only a few.
MOST_REPLIES, REPLY_SECONDS = 4, 10
# How long a move waits for its hand's delivery to be confirmed. A command has 3 s to be answered.
COMMAND_CATCH_UP_SECONDS, DM_CATCH_UP_SECONDS = 0.3, 1

_MOVING_CHIPS = (*RAISES, Move.SURRENDER)


class Moves(Cog):
    """Everything that a player does with their cards."""

    open_to_blocked = True  # A blocked player may finish a hand in play.

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._replies: TTLCache[int, list[None]] = TTLCache(1000, REPLY_SECONDS, self.referee.clock)

    def button_handlers(self) -> dict[str, Handler]:
        own = {move.value: partial(self.press, move) for move in Move}
        shared = {f"table_{move}": partial(self.press_shared, move) for move in Move}
        return super().button_handlers() | own | shared

    @app_commands.command(description="Take another card")
    @also_in_dms
    async def hit(self, interaction: Interaction) -> None:
        await self._move_on_shown_hand(interaction, moves.command, Move.HIT)

    @app_commands.command(description="Keep your hand as it is")
    @also_in_dms
    async def stand(self, interaction: Interaction) -> None:
        await self._move_on_shown_hand(interaction, moves.command, Move.STAND)

    @app_commands.command(description="See your hand, privately")
    @also_in_dms
    async def hand(self, interaction: Interaction) -> None:
        await self.own_hand(interaction)

    @button("own_hand")
    async def own_hand(self, interaction: Interaction) -> None:
        await self.responder.show_hand(interaction, self.read(interaction, build_views.locate))

    @button("hand")
    async def hand_in(self, interaction: Interaction, contest_id: int) -> None:
        ref = self.read(interaction, build_views.locate, contest_id)
        await self.responder.show_hand(interaction, ref)

    async def press(
        self, move: Move, interaction: Interaction, match_id: int, seat: int, step: int
    ) -> None:
        decision = DecisionId(match_id, seat, step)
        await self.responder.move(
            interaction, moves.press, decision, move, chips=move in _MOVING_CHIPS
        )

    async def press_shared(self, move: Move, interaction: Interaction, contest_id: int) -> None:
        await self._move_on_shown_hand(interaction, moves.press_shared, move, contest_id)

    @Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.guild or message.author.bot or message.is_system():
            return
        self.services.note_activity(message.author.id, message.id, by_dm=True)
        actor = Actor(message.author.id, "", event=message.id, sent_at=time_of(message.id))
        try:
            move = read_move(message.content, self.referee.read(language_of, actor.user_id))
            if move is None:
                raise NotAMove
            await self._move_by_dm(actor, moves.command, move)
        except Exception as error:  # noqa: BLE001 - no message goes unanswered.
            await self._explain(actor, message.channel.id, error)

    @Cog.listener()
    async def on_raw_reaction_add(self, reaction: discord.RawReactionActionEvent) -> None:
        move = read_move(reaction.emoji.name) if reaction.emoji.is_unicode_emoji() else None
        # Hands are our messages, so a reaction by a message's author is one of our own.
        if move is None or reaction.guild_id or reaction.user_id == reaction.message_author_id:
            return
        self.services.note_activity(reaction.user_id, None, by_dm=True)
        # Reactions have no timestamp. Date one from its arrival or, while DM events are delayed,
        # from the start of the delay, so that it can't count for a hand that is shown later.
        sent_at = self.services.connection.dms_held_since or self.referee.clock()
        actor = Actor(reaction.user_id, "", sent_at=sent_at)
        try:
            with suppress(Refusal):  # People react to old messages for fun.
                await self._move_by_dm(actor, moves.react, reaction.message_id, move)
        except Exception as error:  # noqa: BLE001 - the player has to hear that it did not count.
            await self._explain(actor, reaction.channel_id, error)

    async def _move_on_shown_hand(
        self, interaction: Interaction, action: Callable[..., ContestRef], move: Move, *ids: int
    ) -> None:
        """Make a move that has no decision id, and so applies only to a hand already shown."""
        await self.services.dispatcher.reports.catch_up(
            interaction.user.id, COMMAND_CATCH_UP_SECONDS
        )
        await self.responder.move(interaction, action, *ids, move, chips=move in _MOVING_CHIPS)

    async def _move_by_dm(
        self, actor: Actor, action: Callable[..., ContestRef], *args: object
    ) -> None:
        dispatcher, note = self.services.dispatcher, ""
        await dispatcher.reports.catch_up(actor.user_id, DM_CATCH_UP_SECONDS)
        try:
            ref = await self.referee.act(action, actor, *args)
        except NotSeenYet as early:
            ref, note = early.contest, small(self._words(actor).explain(early)) or ""
        dispatcher.assign(ref, Place.DM, actor.user_id, Job(typed=True, note=note))

    def _words(self, actor: Actor) -> DiscordWords:
        language = self.referee.read(language_of, actor.user_id)
        return self.services.words_factory.words(language, Currency(), False)

    async def _explain(self, actor: Actor, channel_id: int, error: Exception) -> None:
        screen = explanation(self._words(actor), error)
        replied = self._replies.setdefault(channel_id, [])
        if screen and len(replied) < MOST_REPLIES:
            replied.append(None)  # In place, since assigning to the cache would restart its timer.
            purpose = channel_id, actor.event, self.referee.clock()
            await self.services.sender.pacer.turn(Priority.RESULT)
            await self.services.sender.post(channel_id, screen, purpose)
