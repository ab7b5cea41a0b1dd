"""What moderators do: moving chips, voiding, blocking, and reading the log."""

from functools import partial

import discord
from discord import Interaction, app_commands

from cogs.answering.replies import Ack, page_ack
from cogs.answering.responder import manages_server
from cogs.commands.admin import checks
from cogs.commands.base import DURATIONS, Cog, announces, button, require_person
from cogs.render.admin.log import PAGE_SIZE, entry_line, grant_notice, log_screen
from cogs.render.admin.members import (
    adjusted_screen,
    large_grant_screen,
    member_screen,
    undone_screen,
)
from cogs.render.paging import window
from cogs.render.screen import Screen
from cogs.render.words import DiscordWords
from cogs.transport.rate_limits import Priority
from referee.admin import blocks, moderation, undo
from referee.core.refusals.admin import LargeGrant
from referee.servers import log, saved_requests
from referee.servers.announcements import News
from referee.servers.permissions import moderated_server
from referee.servers.settings import settings_of

Note = app_commands.Range[str, 1, log.LONGEST_REASON]
Number = app_commands.Range[int, 1]

BLOCKS: dict[str, int | None] = {**DURATIONS, "for good": None}
_WHY = "Why. The player sees it in their history"
_WHY_LOGGED = "Why, for the log. They can see it in their own data"
_WHO = "A member. For someone who has left, paste their id"


class Moderation(Cog):
    """The commands for moderators. They work on any wallet, even if its owner has left."""

    @app_commands.command(description="Give a member chips from the house")
    @app_commands.describe(
        player="Who gets them", amount="How many", reason=_WHY, tell="Tell them, in this channel"
    )
    async def grant(
        self,
        interaction: Interaction,
        player: discord.User,
        amount: str,
        reason: Note,
        tell: bool = False,
    ) -> None:
        self.read(interaction, moderated_server)
        require_person(player)
        if tell:
            checks.postable(interaction, None)
        try:
            await self._adjust(
                interaction, player, amount, reason, take=False, tell=tell, ask_if_large=True
            )
        except LargeGrant as large:
            asked = player.id, _name(player), str(large.amount), reason, tell
            await self.referee.run(
                saved_requests.save_grant, self.responder.actor(interaction), player.id, asked
            )
            words, name = self.words(interaction), player.display_name
            await self.reply(
                interaction, large_grant_screen(words, name, large.amount, interaction.id)
            )

    @button("confirm_grant")
    async def confirm_grant(self, interaction: Interaction, question: int) -> None:
        entry, balance = await self.responder.act(interaction, moderation.confirm_grant, question)
        await self.turn_page(interaction, adjusted_screen(self.words(interaction), entry, balance))

    @button("abandon_grant")
    async def abandon_grant(self, interaction: Interaction, question: int) -> None:
        await self.responder.act(interaction, saved_requests.take_grant, question)
        await self.show_unchanged(interaction)

    @app_commands.command(description="Take chips from a member")
    @app_commands.describe(player=_WHO, amount="How many, half or all", reason=_WHY)
    async def take(
        self, interaction: Interaction, player: discord.User, amount: str, reason: Note
    ) -> None:
        is_staff = self._is_staff(player)
        await self._adjust(interaction, player, amount, reason, take=True, is_staff=is_staff)

    @app_commands.command(description="Reverse a grant, a take or a gift")
    @app_commands.describe(number="Its number, from /admin member or /admin log", reason=_WHY)
    async def undo(
        self, interaction: Interaction, number: Number, reason: Note | None = None
    ) -> None:
        holder_id, holder = self.read(interaction, undo.holder_of, number), None
        await self.responder.acknowledge(interaction, Ack.PRIVATE)
        if holder_id and (guild := interaction.guild):
            fetch = partial(guild.fetch_member, holder_id)
            holder = await self.services.sender.counted(Priority.HAND, fetch)
        actor, is_staff = self.responder.actor(interaction), self._is_staff(holder)
        undone = await self.referee.act(undo.undo, actor, number, reason, is_staff=is_staff)
        await self.reply(interaction, undone_screen(self.words(interaction), undone))

    @app_commands.command(description="See a member's wallet, and whom they trade chips with")
    @app_commands.describe(player=_WHO)
    async def member(self, interaction: Interaction, player: discord.User) -> None:
        await self.turn_member(interaction, player.id, 0)

    @button("member")
    async def turn_member(self, interaction: Interaction, user_id: int, page: int) -> None:
        actor = self.responder.actor(interaction)
        await self.responder.acknowledge(interaction, page_ack(interaction))
        member = await self.referee.scan(undo.member, actor, user_id, *window(page, PAGE_SIZE))
        await self.turn_page(interaction, member_screen(self.words(interaction), member, page))

    @app_commands.command(description="Call off a match, table or tournament, and refund everyone")
    @app_commands.describe(match="The number at the foot of it", reason="Why. Everyone sees it")
    async def void(
        self, interaction: Interaction, match: Number, reason: Note | None = None
    ) -> None:
        number = await self.responder.act(interaction, moderation.void, match, reason)
        said = self.words(interaction).say(
            "Match {number:id} is called off. All open stakes and bets were given back.",
            number=number,
        )
        await self.reply(interaction, Screen(said))

    @app_commands.command(description="Bar a member from chips and play in this server")
    @app_commands.describe(player=_WHO, duration="How long", reason=_WHY_LOGGED)
    @app_commands.choices(duration=[app_commands.Choice(name=name, value=name) for name in BLOCKS])
    async def block(
        self, interaction: Interaction, player: discord.User, duration: str, reason: Note
    ) -> None:
        asked = player.id, player.display_name, BLOCKS[duration], reason
        is_staff = self._is_staff(player)
        entry = await self.responder.act(interaction, blocks.block, *asked, is_staff=is_staff)
        await self.reply(interaction, Screen(entry_line(self.words(interaction), entry)))

    @app_commands.command(description="Let a blocked member play again")
    @app_commands.describe(player=_WHO, reason=_WHY_LOGGED)
    async def unblock(
        self, interaction: Interaction, player: discord.User, reason: Note | None = None
    ) -> None:
        entry = await self.responder.act(
            interaction, blocks.unblock, player.id, player.display_name, reason
        )
        await self.reply(interaction, Screen(entry_line(self.words(interaction), entry)))

    @app_commands.command(name="log", description="See what admins and moderators have done")
    @app_commands.describe(player="Only what this member did, or what was done to them")
    async def show_log(self, interaction: Interaction, player: discord.User | None = None) -> None:
        await self.turn_log(interaction, player.id if player else 0, 0)

    @button("log")
    async def turn_log(self, interaction: Interaction, user_id: int, offset: int) -> None:
        entries = self.read(interaction, log.entries, user_id or None, PAGE_SIZE + 1, offset)
        await self.turn_page(
            interaction, log_screen(self.words(interaction), entries, user_id, offset)
        )

    @announces(News.LOGGED)
    async def mirror_entry(self, _: discord.Guild, words: DiscordWords, entry_id: int) -> Screen:
        return Screen(entry_line(words, self.referee.read(log.entry, entry_id)))

    @announces(News.GRANT)
    async def tell(self, _: discord.Guild, words: DiscordWords, entry_id: int) -> Screen | None:
        return grant_notice(words, self.referee.read(log.entry, entry_id))

    def _is_staff(self, user: discord.abc.User | None) -> bool:
        if not isinstance(user, discord.Member):
            return False
        role_id = self.referee.read(settings_of, user.guild.id).moderator_role
        permissions = user.resolved_permissions or user.guild_permissions
        return manages_server(permissions) or bool(user.get_role(role_id))

    async def _adjust(
        self, interaction: Interaction, player: discord.User, amount: str, why: str, **how: bool
    ) -> None:
        entry, balance = await self.responder.act(
            interaction, moderation.adjust, player.id, _name(player), amount, why, **how
        )
        await self.turn_page(interaction, adjusted_screen(self.words(interaction), entry, balance))


def _name(player: discord.User) -> str | None:
    """Return the name of a human member, or None. Only with a name is a new wallet opened."""
    return player.display_name if isinstance(player, discord.Member) and not player.bot else None
