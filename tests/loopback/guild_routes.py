"""The routes for users, servers, members and roles."""

from tests.loopback import payloads
from tests.loopback.rules import Rejected


class GuildRoutes:
    def __init__(self, world):
        self._world = world

    def routes(self):
        world, guild = self._world, "/guilds/{guild_id}"
        member = f"{guild}/members/{{user_id}}"
        return {
            "GET /users/@me": lambda _: payloads.user(world.bot),
            "GET /users/{user_id}": self._fetch_user,
            f"GET {guild}": lambda call: payloads.guild(world, self._guild(call)),
            f"GET {guild}/roles": lambda call: payloads.roles(self._guild(call)),
            f"GET {guild}/members": self._list_members,
            f"GET {member}": lambda call: payloads.member(*self._member(call)),
            f"PUT {member}/roles/{{role_id}}": lambda call: self._set_role(call, held=True),
            f"DELETE {member}/roles/{{role_id}}": lambda call: self._set_role(call, held=False),
        }

    def _user(self, call):
        user = self._world.users.get(int(call.path["user_id"]))
        if user is None:
            raise Rejected(404, 10013, "Unknown User")
        return user

    def _fetch_user(self, call):
        return payloads.user(self._user(call))

    def _guild(self, call):
        guild = self._world.guilds.get(int(call.path["guild_id"]))
        if guild is None or not guild.has(self._world.bot.id):
            raise Rejected(404, 10004, "Unknown Guild")
        return guild

    def _list_members(self, _):
        raise Rejected(403, 50001, "Missing Access", "privileged intent")

    def _member(self, call):
        guild, user = self._guild(call), self._user(call)
        if not guild.has(user.id):
            raise Rejected(404, 10007, "Unknown Member")
        return guild, user

    def _set_role(self, call, *, held):
        guild, user = self._member(call)
        role = guild.roles.get(int(call.path["role_id"]))
        if role is None or role.id == guild.id:
            raise Rejected(404, 10011, "Unknown Role")
        if not guild.may_give(self._world.bot, role):
            raise Rejected(403, 50013, "Missing Permissions")
        self._world.set_role(guild, user, role.id, held=held)
