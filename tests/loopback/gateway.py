"""The websocket side: logins, heartbeats, and the outages of one shard or all."""

import asyncio
import json

from aiohttp import WSMsgType, web

from tests.loopback.clock import MILLISECOND
from tests.loopback.rules import Violation
from tests.loopback.shard import Connection, Shard

HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 1, 2, 6, 9, 10, 11
REQUEST_MEMBERS, MOST_MEMBERS = 8, 100
GUILDS, DM_MESSAGES, DM_REACTIONS = 1 << 0, 1 << 12, 1 << 13
PRIVILEGED = 1 << 1 | 1 << 8 | 1 << 15
BAD_TOKEN, TOO_FAST, BAD_SHARD, BAD_INTENTS = 4004, 4008, 4010, 4014
ENDS_THE_SESSION = (1000, 1001)
SENDS = (120, 60.0)
DAILY_LOGINS = 1000


class Gateway:
    def __init__(self, token, faults, violations, greeting, shards):
        self.shards = [Shard(number, faults, self._note_change) for number in range(shards)]
        self.connected = asyncio.Event()  # Set while every shard has a socket, silent or not.
        self.logins_left = DAILY_LOGINS
        self.logins_reset_seconds = 86_400.0  # As reported to the bot. It does not count down.
        self.heartbeat_seconds = 41.25
        self.sends = SENDS  # The frames that the bot may send, and in how many seconds.
        self._token = token
        self._violations = violations
        self._greeting = greeting
        self._refusals = 0

    @property
    def logins(self):
        return sum(shard.logins for shard in self.shards)

    @property
    def resumes(self):
        return sum(shard.resumes for shard in self.shards)

    @property
    def start_limit(self):
        return {
            "total": DAILY_LOGINS,
            "remaining": self.logins_left,
            "reset_after": int(self.logins_reset_seconds * 1000),
            "max_concurrency": 1,
        }

    def shard_of(self, guild):
        """Return a server's shard. DMs, which have no server, are on the first."""
        return self.shards[(guild or 0) // MILLISECOND % len(self.shards)]

    def dispatch(self, name, data, intent=0, guild=None):
        return self.shard_of(guild).dispatch(name, data, intent)

    def drop(self, *, resume=True, seconds=0.0, refusals=0, shard=None):
        """Cut the socket and stay down for a time. Without `resume`, missed events are lost.

        The next `refusals` attempts to connect get a 502.
        """
        self._refusals = refusals
        for each in self._chosen(shard):
            each.down_until = asyncio.get_running_loop().time() + seconds
            if not resume:
                each.session = None
            each.cut()

    def silence(self, shard=None, *, lasting=True):
        """Hold back events and heartbeat acks without closing the socket.

        Unless it is `lasting`, the bot can end the silence by connecting again.
        """
        for each in self._chosen(shard):
            each.silence(lasting)

    def restore(self, shard=None, *, by_resume=False):
        """End a silence: deliver what was held, or cut the socket so that a resume replays it."""
        for each in self._chosen(shard):
            if by_resume:
                each.cut()
            each.restore()

    async def serve(self, request):
        if self._refusals:
            self._refusals -= 1
            return web.Response(status=502)
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        interval = int(self.heartbeat_seconds * 1000)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": interval}})
        connection = Connection(socket, request.transport)
        writer = asyncio.create_task(connection.write())
        goodbye = None
        try:
            goodbye = await self._listen(socket, connection)
        finally:
            writer.cancel()
            if (shard := connection.shard) and shard.connection is connection:
                shard.detach()
                if goodbye in ENDS_THE_SESSION:
                    shard.session = None
        return socket

    async def _listen(self, socket, connection):
        """Act on the bot's frames until the socket closes. Return the bot's close code."""
        while (frame := await socket.receive()).type is WSMsgType.TEXT:
            if close_code := await self._receive(frame.json(), connection):
                self._violations.append(Violation("gateway", f"closed with {close_code}"))
                await socket.close(code=close_code)
        return frame.data if frame.type is WSMsgType.CLOSE else None

    async def _receive(self, frame, connection):
        """Return a close code if the frame is refused."""
        op, data = frame["op"], frame["d"]
        if not connection.sends.take(*self.sends):
            return TOO_FAST
        if op == HEARTBEAT:
            connection.send(json.dumps({"op": HEARTBEAT_ACK}))
            if connection.shard:
                connection.shard.heartbeats += 1
        elif op in (IDENTIFY, RESUME) and data["token"] != self._token:
            return BAD_TOKEN
        elif op == IDENTIFY:
            return await self._identify(data, connection)
        elif op == RESUME:
            await self._resume(data, connection)
        elif op == REQUEST_MEMBERS:
            self._send_members(data, connection)
        return None

    def _send_members(self, data, connection):
        if not 0 < len(data.get("user_ids") or ()) <= MOST_MEMBERS:
            self._violations.append(Violation("gateway", "members can be asked for only by id"))
        elif connection.shard and (chunk := self.find_members(data)):
            connection.shard.dispatch("GUILD_MEMBERS_CHUNK", chunk)

    async def _identify(self, data, connection):
        number, count = data.get("shard") or (0, 1)
        if data["intents"] & PRIVILEGED:
            return BAD_INTENTS
        if count != len(self.shards) or not 0 <= number < count:
            return BAD_SHARD
        if not self.logins_left:  # Discord resets the token of a bot that gets this far.
            return BAD_TOKEN
        self.logins_left -= 1
        if await _is_back(self.shards[number], connection):
            self.shards[number].log_in(connection, data["intents"], self._greeting)
        return None

    async def _resume(self, data, connection):
        session = data["session_id"]
        shard = next((each for each in self.shards if each.session == session), None)
        if shard and not await _is_back(shard, connection):
            return
        if not (shard and shard.resume(connection, session, data["seq"])):
            connection.send(json.dumps({"op": INVALID_SESSION, "d": False}))
            connection.flowing.set()

    def _chosen(self, shard):
        return self.shards if shard is None else [self.shards[shard]]

    def _note_change(self):
        if all(shard.connection for shard in self.shards):
            self.connected.set()
        else:
            self.connected.clear()


async def _is_back(shard, connection):
    """Wait out a shard's downtime, and say whether the bot is still waiting too."""
    await asyncio.sleep(shard.down_until - asyncio.get_running_loop().time())
    return not connection.transport.is_closing()
