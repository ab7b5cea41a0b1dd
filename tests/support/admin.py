"""Running a simulated server."""


def admin(server, command, **options):
    return server.slash(server.admin, f"admin {command}", **options)


async def moderator(server):
    """Name a moderators' role as an owner would, and return a member who has it."""
    role = server.guild.create_role("Mods")
    await admin(server, "moderators", role=role)
    group = next(c for c in await server.env.bot.tree.fetch_commands() if c.name == "admin")
    server.guild.set_command_permissions(group, {role: True})
    return server.join("Mod", roles=[role])
