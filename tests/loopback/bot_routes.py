"""The routes for the application, channels and messages that take the bot's token."""

from tests.loopback import payloads
from tests.loopback.guilds import MANAGE_THREADS, SEND_IN_THREADS, SEND_MESSAGES
from tests.loopback.model import NO_SHARED_GUILD
from tests.loopback.ratelimits import MESSAGES
from tests.loopback.rules import Rejected
from tests.loopback.sizes import at_most

OPEN_DM = "POST /users/@me/channels"


class BotRoutes:
    def __init__(self, world):
        self._world = world

    def routes(self):
        world = self._world
        message = f"{MESSAGES}/{{message_id}}"
        emoji = f"{message}/reactions/{{emoji_name}}"
        return {
            "GET /oauth2/applications/@me": lambda _: payloads.application(world),
            "GET /applications/@me": lambda _: payloads.application(world),
            "GET /gateway/bot": self._gateway,
            OPEN_DM: self._open_dm,
            "GET /channels/{channel_id}": lambda call: payloads.channel(world, self._channel(call)),
            f"POST {MESSAGES}": self._create,
            f"GET {message}": lambda call: payloads.message(world, self._message(call)),
            f"PATCH {message}": self._edit,
            f"DELETE {message}": lambda call: world.delete(self._own_message(call)),
            f"PUT {emoji}/@me": lambda call: self._react(call, added=True),
            f"DELETE {emoji}/@me": lambda call: self._react(call, added=False),
            f"DELETE {emoji}/{{user_id}}": self._remove_reactions,
            f"DELETE {emoji}": self._remove_reactions,
            f"DELETE {message}/reactions": self._remove_reactions,
        }

    def _gateway(self, _):
        gateway = self._world.gateway
        return {
            "url": self._world.gateway_url,
            "shards": len(gateway.shards),
            "session_start_limit": gateway.start_limit,
        }

    def _open_dm(self, call):
        user = self._world.users.get(int(call.body["recipient_id"]))
        if user is None or user.bot:
            raise Rejected(400, 50033, "Invalid Recipient(s)", "recipient")
        if self._world.faults.outages.dms_throttled:
            raise Rejected(400, 40003, "You are opening direct messages too fast")
        return payloads.channel(self._world, self._world.dm(user.id))

    def _channel(self, call):
        channel = self._world.channel(int(call.path["channel_id"]))
        guild = self._world.guilds.get(channel.guild)
        if guild and (channel.closed or not guild.has(self._world.bot.id)):
            raise Rejected(403, 50001, "Missing Access")
        if guild and not guild.permissions_in(channel, self._world.bot):
            raise Rejected(403, 50001, "Missing Access")
        return channel

    def _check_may_post(self, channel):
        granted = self._world.guilds[channel.guild].permissions_in(channel, self._world.bot)
        if not granted & (SEND_IN_THREADS if channel.parent else SEND_MESSAGES):
            raise Rejected(403, 50013, "Missing Permissions")
        if channel.locked and not granted & MANAGE_THREADS:
            raise Rejected(403, 160005, "Thread is locked")

    def _message(self, call):
        message = self._world.message(self._channel(call).id, int(call.path["message_id"]))
        if message.ephemeral:
            raise Rejected(404, 10008, "Unknown Message", "ephemeral without its token")
        return message

    def _own_message(self, call):
        message = self._message(call)
        if message.author != self._world.bot.id:
            raise Rejected(403, 50005, "Message authored by another user", "foreign message")
        return message

    def _create(self, call):
        world, channel = self._world, self._channel(call)
        if channel.closed:
            raise Rejected(403, channel.closed_code, "Cannot send messages to this user")
        if channel.recipient and not world.shares_a_guild(channel.recipient):
            raise Rejected(403, NO_SHARED_GUILD, "Cannot send messages to this user")
        if channel.guild:
            self._check_may_post(channel)
        nonce = str(call.body.get("nonce") or "")
        at_most(25, nonce, "nonce")
        # A nonce belongs to its author, not to a channel.
        message = world.nonces.get(nonce) if call.body.get("enforce_nonce") else None
        if message is None:
            message = world.post(channel.id, call.body, call.files)
            if nonce:
                world.nonces[nonce] = message
        elif message.deleted:
            raise Rejected(404, 10008, "Unknown Message")
        return payloads.message(world, message)

    def _edit(self, call):
        message = self._world.edit(self._own_message(call), call.body, call.files)
        return payloads.message(self._world, message)

    def _react(self, call, *, added):
        message = self._message(call)
        self._world.require_unarchived(message.channel)
        if added and self._channel(call).closed:
            raise Rejected(403, 90001, "Reaction blocked")
        self._world.set_reaction(message, call.path["emoji_name"], self._world.bot.id, added=added)

    def _remove_reactions(self, call):
        # This takes Manage Messages, which a DM lacks and the bot is never granted.
        if self._channel(call).guild:
            raise Rejected(403, 50013, "Missing Permissions", "foreign reaction")
        raise Rejected(403, 50003, "Cannot execute action on a DM channel", "foreign reaction")
