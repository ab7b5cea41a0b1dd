"""The moderators' role, and the roles that winners are given."""

import discord
from discord import Interaction, app_commands

from cogs.commands.admin import checks
from cogs.commands.admin.panel import Panel
from cogs.commands.base import announces, button
from cogs.render.admin.settings import hidden_channels_screen
from cogs.render.screen import chosen_options
from cogs.render.words import DiscordWords
from cogs.transport.rate_limits import Priority
from engine.errors import Refusal
from referee.core.refusals.admin import QuestionClosed
from referee.servers import configuration, winner_roles
from referee.servers.announcements import News
from referee.servers.settings import ROLE_SETTINGS
from referee.servers.winner_roles import RoleHolder


class Roles(Panel):
    """Choosing the roles, and moving a winner's role to each new winner."""

    @app_commands.command(description="Name a role that may grant, take, undo, void and block")
    @app_commands.describe(role="Leave it out to have no moderators")
    async def moderators(self, interaction: Interaction, role: discord.Role | None = None) -> None:
        await self._set_role(interaction, "moderator_role", role)

    @app_commands.command(description="Give a role to the champion, or to a tournament's winner")
    @app_commands.describe(winner="Who gets it, until the next one", role="Leave it out for none")
    @app_commands.choices(
        winner=[
            app_commands.Choice(name="The season's champion", value="champion_role"),
            app_commands.Choice(name="The last tournament's winner", value="winner_role"),
        ]
    )
    async def role(
        self, interaction: Interaction, winner: str, role: discord.Role | None = None
    ) -> None:
        await self._set_role(interaction, winner, role)

    @button("set_role")
    async def choose_role(self, interaction: Interaction, setting_index: int) -> None:
        name = ROLE_SETTINGS[setting_index % len(ROLE_SETTINGS)]
        async with self.choosing(interaction, name):
            chosen = (_role(interaction, int(id_)) for id_ in chosen_options(interaction))
            await self._set_role(interaction, name, next(chosen, None))

    @button("confirm_role")
    async def confirm_role(
        self, interaction: Interaction, setting_index: int, role_id: int
    ) -> None:
        name = ROLE_SETTINGS[setting_index % len(ROLE_SETTINGS)]
        await self._set_role(interaction, name, _role(interaction, role_id), confirmed=True)

    async def _set_role(
        self,
        interaction: Interaction,
        name: str,
        role: discord.Role | None,
        *,
        confirmed: bool = False,
    ) -> None:
        self.read(interaction, configuration.current_settings)
        if role:
            checks.require_ordinary(role)
        if role and name != "moderator_role":
            checks.require_givable(role)
            checks.require_admin_can_give(interaction, role)
            actor = self.responder.actor(interaction)
            await self.referee.check(configuration.set_role, actor, name, role.id)
            if not confirmed and (hidden := checks.hidden_channels(role.guild)):
                words, index = self.words(interaction), ROLE_SETTINGS.index(name)
                await self.turn_page(
                    interaction, hidden_channels_screen(words, index, role.id, hidden)
                )
                return
        await self.change(interaction, name, configuration.set_role, name, role.id if role else 0)

    @announces(News.ROLES)
    async def reassign_role(self, guild: discord.Guild, words: DiscordWords, role_id: int) -> None:
        role = guild.get_role(role_id)
        for holder in self.referee.read(winner_roles.holders, guild.id, role_id):
            changed = role is not None and await self._give_or_remove(words, role, holder)
            if not (changed and holder.keeps):
                await self.referee.run(winner_roles.forget, guild.id, holder)

    async def _give_or_remove(
        self, words: DiscordWords, role: discord.Role, holder: RoleHolder
    ) -> bool:
        """Give or remove a role, and say whether that worked. A refusal goes to the admin log."""
        guild, counted = role.guild, self.services.sender.counted
        member = await counted(Priority.TIDYING, lambda: guild.fetch_member(holder.user_id))
        if member is None:
            return False

        async def change() -> bool:
            if holder.keeps:
                await member.add_roles(role, reason=words.say("Won a season or a tournament"))
            else:
                await member.remove_roles(role, reason=words.say("No longer holds the title"))
            return True

        if (role in member.roles) == holder.keeps:
            return True
        if _may_change(role, holder) and await counted(Priority.TIDYING, change):
            return True
        await self.referee.run(
            winner_roles.note_refusal, guild.id, role.id, member.id, member.display_name
        )
        return False


def _role(interaction: Interaction, role_id: int) -> discord.Role:
    if role := interaction.guild.get_role(role_id) if interaction.guild else None:
        return role
    raise QuestionClosed


def _may_change(role: discord.Role, holder: RoleHolder) -> bool:
    """Check again, since the role may have been moved, or given powers, since it was named."""
    if not holder.keeps:
        return role.is_assignable() and role.guild.me.guild_permissions.manage_roles
    try:
        checks.require_givable(role)
    except Refusal:
        return False
    return True
