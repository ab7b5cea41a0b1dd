"""The `/admin` commands. Discord only hides them; the referee checks the permission."""

from discord import app_commands
from discord.ext import commands

from cogs.commands.admin.economy import Economy
from cogs.commands.admin.imports import Imports
from cogs.commands.admin.moderation import Moderation
from cogs.commands.admin.plans import Plans
from cogs.commands.admin.roles import Roles
from cogs.commands.admin.server_events import ServerEvents
from cogs.commands.admin.settings import Configuration


@app_commands.default_permissions(manage_guild=True)
class Admin(
    Configuration,
    ServerEvents,
    Roles,
    Moderation,
    Economy,
    Imports,
    Plans,
    commands.GroupCog,
    group_name="admin",
    group_description="Run Upcard here",
):
    """The `/admin` group, which inherits its commands from one class for each subject."""

    open_to_blocked = True  # Else a moderator could lock the owner out.
