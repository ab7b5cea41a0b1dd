"""What happens on Discord without the bot: users, servers, channels and roles come and go."""

import time

from tests.loopback import payloads
from tests.loopback.clock import DAY_SECONDS
from tests.loopback.forms import Impossible
from tests.loopback.gateway import GUILDS
from tests.loopback.guilds import Role
from tests.loopback.model import DMS_CLOSED
from tests.loopback.world import YEARS_OLD


class Scene:
    """Takes and returns ids. Where `guild` is optional, it is the first one by default."""

    def __init__(self, world):
        self.world = world

    # Users

    def add_user(self, name="player", *, age_days=YEARS_OLD, **traits):
        """Add someone who is a member of every guild. Traits: `admin`, `bot` and `locale`."""
        return self.world.add_user(name, age_days, **traits).id

    def set_locale(self, user_or_guild, locale):
        (self.world.users.get(user_or_guild) or self._guild(user_or_guild)).locale = locale

    def rename(self, user, name):
        self.world.users[user].name = name

    def set_nick(self, user, nick, guild=None):
        self._guild(guild).member(user).nick = nick

    def leave(self, user, guild=None):
        """Leave a guild. Without a privileged intent, the bot is not told."""
        self._guild(guild).remove(user)

    def ban(self, user, guild=None):
        self.leave(user, guild)
        self._guild(guild).banned.add(user)

    def join(self, user, guild=None, *, days_ago=0):
        """Join afresh, with no nickname or roles."""
        place = self._guild(guild)
        if user in place.banned:
            raise Impossible("the user is banned")
        place.remove(user)
        place.departed.remove(user)
        place.member(user).joined_at = self.world.clock.now() - days_ago * DAY_SECONDS

    def dm(self, user):
        return self.world.dm(user).id

    def close_dms(self, user, code=DMS_CLOSED):
        """Refuse the bot's DMs with 50007 or 50278, or take them again if `code` is None."""
        self.close_channel(self.dm(user), code is not None)
        self.world.dm(user).closed_code = code or DMS_CLOSED

    # Guilds and channels

    def add_guild(self, *, shard=None, locale="en-US", guild_id=None, with_bot=True):
        """Add a guild, by default to each shard in turn, as one that the bot was already in."""
        return self.world.add_guild(shard, locale, guild_id, with_bot).id

    def add_bot(self, guild=None):
        """Invite the bot. Only the lack of `unavailable` tells this from a server's return."""
        place, bot = self._guild(guild), self.world.bot.id
        if place.has(bot):
            raise Impossible("the bot is already in that server")
        self.join(bot, place.id)
        place.member(bot).roles.add(self.bot_role(place.id))
        event = payloads.guild(self.world, place)
        del event["unavailable"]
        self._tell(place, "GUILD_CREATE", event)

    def remove_bot(self, guild=None):
        place = self._guild(guild)
        place.remove(self.world.bot.id)
        self._tell(place, "GUILD_DELETE", {"id": str(place.id)})

    def delete_guild(self, guild):
        self.remove_bot(guild)
        for channel in self.world.guilds.pop(guild).channels:
            self._drop_channel(channel)

    def set_unavailable(self, guild=None, unavailable=True):
        """Take a server down, or bring it back. Nobody can act in it, and requests get 503."""
        place = self._guild(guild)
        place.unavailable = unavailable
        self.world.record.unavailable[place.id].set(unavailable)
        if unavailable:
            self._tell(place, "GUILD_DELETE", {"id": str(place.id), "unavailable": True})
        else:
            self._tell(place, "GUILD_CREATE", payloads.guild(self.world, place))

    def add_channel(self, guild=None, *, system=False):
        """Add a channel. The bot learns that it is the `system` one only with the whole guild."""
        place = self._guild(guild)
        channel = self.world.add_channel(place).id
        if system:
            place.system_channel = channel
        return channel

    def set_overwrite(self, channel, role_or_user, *, allow=0, deny=0):
        """@everyone has its guild's id. A channel that the bot can't view is sent obfuscated."""
        place = self.world.channels[channel]
        place.overwrites[role_or_user] = allow, deny
        self.world.tell_of(place, "UPDATE")

    def add_thread(self, channel):
        return self.world.add_channel(self._guild(self.world.channels[channel].guild), channel).id

    def set_thread(self, thread, *, archived=False, locked=False):
        place = self.world.channels[thread]
        place.archived, place.locked = archived, locked
        self.world.tell_of(place, "UPDATE")

    def close_channel(self, channel, closed=True):
        """Refuse the bot's posts: 50007 in a DM, 50001 in a guild. Interactions still work."""
        self.world.channels[channel].closed = closed

    def delete_channel(self, channel):
        place = self.world.guilds[self.world.channels[channel].guild]
        event = payloads.channel(self.world, place.channels.pop(channel))
        self._drop_channel(channel)
        self._tell(place, "THREAD_DELETE" if "parent_id" in event else "CHANNEL_DELETE", event)

    def delete_message(self, message):
        self.world.delete(self.world.message(message.channel, message.id))

    def dismiss(self, message):
        """Dismiss an ephemeral message. The bot is not told, and its edits still succeed."""
        if not message.ephemeral:
            raise Impossible("only an ephemeral message can be dismissed")
        self.world.message(message.channel, message.id).dismissed_at = time.monotonic()

    # Roles

    def add_role(self, name="role", guild=None, **traits):
        """Add a role. Traits: `position` (1, below the bot's 10), `permissions` and `managed`."""
        place, role = self._guild(guild), Role(self.world.new_id(), name, **traits)
        place.roles[role.id] = role
        self._tell(place, "GUILD_ROLE_CREATE", {"role": payloads.role(role)})
        return role.id

    def bot_role(self, guild=None):
        """Return the bot's own role, which has no permissions until it is edited."""
        return next(role.id for role in self._guild(guild).roles.values() if role.managed)

    def edit_role(self, role, **traits):
        place = self._guild_with(role)
        for name, value in traits.items():
            setattr(place.roles[role], name, value)
        self._tell(place, "GUILD_ROLE_UPDATE", {"role": payloads.role(place.roles[role])})

    def delete_role(self, role):
        place = self._guild_with(role)
        del place.roles[role]
        self._tell(place, "GUILD_ROLE_DELETE", {"role_id": str(role)})

    def give_role(self, user, role, held=True):
        self.world.set_role(self._guild_with(role), self.world.users[user], role, held=held)

    def roles_of(self, user, guild=None):
        return {role.id for role in self._guild(guild).roles_of(user)}

    def _guild(self, guild):
        return self.world.guilds[guild or next(iter(self.world.guilds), None) or self.add_guild()]

    def _guild_with(self, role):
        return next(guild for guild in self.world.guilds.values() if role in guild.roles)

    def _drop_channel(self, channel):
        for message in self.world.channels.pop(channel).messages.values():
            message.deleted_at = time.monotonic()

    def _tell(self, guild, name, event):
        if guild.has(self.world.bot.id) or name == "GUILD_DELETE":
            self.world.gateway.dispatch(name, event | {"guild_id": str(guild.id)}, GUILDS, guild.id)
