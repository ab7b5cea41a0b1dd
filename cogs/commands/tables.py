"""A shared table's command and bets. Its moves are in `moves`."""

from cachetools import TTLCache
from discord import Interaction, app_commands

from cogs.answering.replies import Ack
from cogs.commands.base import STAKE, Cog, Services, button
from cogs.commands.remedies import with_remedies
from cogs.render.forms import stake_form, typed_amount
from cogs.render.screen import Screen
from engine.errors import Refusal
from referee.contests import tables
from referee.core.refusals.play import TableJustAbove
from referee.economy.stakes import SAME_STAKE

# /table reposts an open table at most this often, since a click fails while it is being replaced.
REPOST_GAP_SECONDS = 15


class Tables(Cog):
    """Opening a table, betting at it and leaving it."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._reposted: TTLCache[int, None] = TTLCache(1000, REPOST_GAP_SECONDS, self.referee.clock)

    @app_commands.command(description="Open a table where up to seven play the dealer together")
    @app_commands.describe(stake=STAKE)
    async def table(self, interaction: Interaction, stake: str | None = None) -> None:
        await self._open(interaction, stake=stake)

    @with_remedies
    async def _open(self, interaction: Interaction, *, stake: str | None) -> None:
        ack: Ack | Screen = self.dealing(interaction)
        here = self.read(interaction, tables.table_here)
        if here in self._reposted:
            if stake is None:
                raise TableJustAbove
            ack = Ack.PRIVATE
        elif here:
            self._reposted[here] = None  # At once, or two requests would both post it.
        try:
            await self.responder.enter(ack, interaction, tables.open_table, stake)
        except Refusal:
            if here and ack is not Ack.PRIVATE:
                self._reposted.pop(here, None)
            raise

    @button("table_bet")
    async def bet(self, interaction: Interaction, contest_id: int) -> None:
        await self._bet(interaction, contest_id, stake=SAME_STAKE)

    @button("table_deal")
    async def deal_now(self, interaction: Interaction, contest_id: int) -> None:
        await self.responder.enter(Ack.IN_PLACE, interaction, tables.deal_now, contest_id)

    @button("table_leave")
    async def leave(self, interaction: Interaction, contest_id: int) -> None:
        self.responder.note_entering(interaction, contest_id)
        await self.responder.enter(Ack.IN_PLACE, interaction, tables.leave, contest_id)

    @button("table_ask")
    async def ask_stake(self, interaction: Interaction, contest_id: int) -> None:
        form = stake_form(self.words(interaction), "table_stake", contest_id)
        await self.responder.open_form(interaction, form)

    @button("table_stake")
    async def take_stake(self, interaction: Interaction, contest_id: int) -> None:
        await self._bet(interaction, contest_id, stake=typed_amount(interaction) or None)

    @with_remedies
    async def _bet(self, interaction: Interaction, contest_id: int, *, stake: str | None) -> None:
        self.responder.note_entering(interaction, contest_id)
        await self.responder.enter(Ack.IN_PLACE, interaction, tables.bet, contest_id, stake)
