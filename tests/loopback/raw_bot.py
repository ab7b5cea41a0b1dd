"""A bot that speaks the protocol by hand, to send what discord.py would not."""

from tests.loopback.gateway import DM_MESSAGES, GUILDS, IDENTIFY
from tests.loopback.world import TOKEN

HELLO = {"content": "hello"}
REPLY = {"type": 4, "data": HELLO}
GO = {"name": "go", "description": "Go"}


class RawBot:
    def __init__(self, discord, session):
        self.discord, self.session = discord, session
        self.sequence = 0
        self.user, self.guild = discord.add_user(), discord.add_guild()
        self.channel, self.dm = discord.add_channel(self.guild), discord.dm(self.user)

    async def call(self, method, path, body=None, token=TOKEN):
        url, headers = f"{self.discord.world.url}/api/v10{path}", {"Authorization": f"Bot {token}"}
        async with self.session.request(method, url, json=body, headers=headers) as self.response:
            is_json = self.response.content_type == "application/json"
            return await (self.response.json() if is_json else self.response.text())

    async def status(self, *request):
        await self.call(*request)
        return self.response.status

    async def post(self, body=HELLO, channel=None):
        return await self.call("POST", f"/channels/{channel or self.dm}/messages", body)

    async def sync(self, *commands):
        return await self.call("PUT", "/applications/1/commands", commands)

    async def open(self, op=IDENTIFY, **data):
        self.socket = await self.session.ws_connect(self.discord.world.gateway_url)
        await self.socket.receive_json()
        login = {"token": TOKEN, "intents": GUILDS | DM_MESSAGES} | data
        await self.socket.send_json({"op": op, "d": login})

    async def connect(self, op=IDENTIFY, **data):
        """Return the first frame, having read past the guilds that follow a READY."""
        await self.open(op, **data)
        first = await self.frame()
        if first.get("t") == "READY":
            self.guilds = [await self.event("GUILD_CREATE") for _ in first["d"]["guilds"]]
        return first

    async def frame(self, seconds=5):
        frame = await self.socket.receive_json(timeout=seconds)
        self.sequence = frame.get("s") or self.sequence
        return frame

    async def event(self, name):
        while (frame := await self.frame()).get("t") != name:
            pass
        return frame["d"]

    async def interaction(self):
        """Wait for an interaction. Return its callback path and webhook path."""
        self.latest = event = await self.event("INTERACTION_CREATE")
        callback = f"/interactions/{event['id']}/{event['token']}/callback"
        return callback, f"/webhooks/{event['application_id']}/{event['token']}"

    async def command(self, channel=None):
        """Have the user run a command. Return its outcome, callback path and webhook path."""
        if not self.discord.commands:
            await self.sync(GO)
        outcome = self.discord.slash(self.user, channel or self.channel, "go")
        return outcome, *await self.interaction()

    async def answered(self, reply=REPLY, channel=None):
        """Answer a command. Return its `Answer` and webhook path."""
        outcome, callback, webhook = await self.command(channel)
        await self.call("POST", callback, reply)
        return await outcome, webhook


def broken(discord):
    return [violation.rule for violation in discord.violations]


def row(*custom_ids):
    buttons = [{"type": 2, "style": 1, "label": "Go", "custom_id": key} for key in custom_ids]
    return {"type": 1, "components": buttons}
