"""Exhibitions, and spectators' bets."""

from discord import Interaction, app_commands

from cogs.answering.replies import Ack
from cogs.commands.base import (
    BEST_OF_CHOICES,
    LONGEST_CHOICE,
    MOST_CHOICES,
    RIVAL_GAME_CHOICES,
    Cog,
    button,
)
from cogs.commands.remedies import with_remedies
from cogs.render.forms import amount_field, form, typed_amount
from cogs.render.screen import Screen
from cogs.render.words import one_line
from engine.ai.strategies import DEFAULT_AI
from engine.games import DUEL
from referee.contests import challenges, pools

DEFAULT_RIVAL = "basic"


class Betting(Cog):
    """The commands and buttons for those who watch."""

    @app_commands.command(description="Watch two AIs play, and bet on them")
    @app_commands.describe(
        first=f"One AI. {DEFAULT_AI}, unless you choose",
        second=f"The other. {DEFAULT_RIVAL}, unless you choose",
        rules="The game. A duel, unless you choose",
        best_of="Have them play a series of this many matches",
    )
    @app_commands.choices(rules=RIVAL_GAME_CHOICES)
    @app_commands.choices(best_of=BEST_OF_CHOICES)
    @app_commands.autocomplete(first=Cog.suggest_ai, second=Cog.suggest_ai)
    async def watch(
        self,
        interaction: Interaction,
        first: str = DEFAULT_AI,
        second: str = DEFAULT_RIVAL,
        rules: str = DUEL.name,
        best_of: int = 1,
    ) -> None:
        ack = self.dealing(interaction)
        await self.responder.enter(
            ack, interaction, challenges.exhibit, rules, first, second, best_of
        )

    @button("watch_again")
    async def watch_again(self, interaction: Interaction, contest_id: int) -> None:
        ack = self.dealing(interaction)
        await self.responder.enter(ack, interaction, challenges.exhibit_again, contest_id)

    @button("watch_now")
    async def start_now(self, interaction: Interaction, contest_id: int) -> None:
        await self.responder.enter(
            Ack.IN_PLACE, interaction, challenges.start_exhibition, contest_id
        )

    @app_commands.command(description="Bet on a match in this channel, before it is dealt")
    @app_commands.describe(
        side="Who you think will win", amount="How much to bet, such as 100, 1.5k, half or all"
    )
    async def bet(self, interaction: Interaction, side: str, amount: str) -> None:
        chosen = self.read(interaction, pools.find_side, side)
        await self._place(interaction, chosen.contest_id, chosen.entrant, amount)

    @bet.autocomplete("side")
    async def suggest_side(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return [
            app_commands.Choice(name=one_line(side.label)[:LONGEST_CHOICE], value=side.key)
            for side in self.read(interaction, pools.open_sides)
            if typed.strip().casefold() in side.label.casefold()
        ][:MOST_CHOICES]

    @button("bet")
    async def ask_amount(self, interaction: Interaction, contest_id: int, entrant: int) -> None:
        self.responder.note_entering(interaction, contest_id)
        actor, words = self.responder.actor(interaction), self.words(interaction)
        room = await self.referee.act(pools.room_to_bet, actor, contest_id, entrant)
        risk = words.say("Take care: two players can agree on who wins.") if room.on_people else ""
        title = words.say("Bet on {name}", name=one_line(room.name))
        label = words.say("Your bet, up to {most}", most=room.affordable)
        asked = form(title, "wager", (contest_id, entrant), amount_field(words, label, risk))
        await self.responder.open_form(interaction, asked)

    @button("wager")
    async def take_amount(self, interaction: Interaction, contest_id: int, entrant: int) -> None:
        await self._place(interaction, contest_id, entrant, typed_amount(interaction))

    @with_remedies
    async def _place(
        self, interaction: Interaction, contest_id: int, entrant: int, text: str
    ) -> None:
        self.responder.note_entering(interaction, contest_id)
        bet = await self.responder.act(interaction, pools.bet, contest_id, entrant, text)
        said = self.words(interaction).say(
            "Your bet on {name:text} is now **{total:chips}**. You have {balance:chips} left.",
            **bet._asdict(),
        )
        await self.reply(interaction, Screen(said))
