"""One shard's session, and the socket that holds it."""

import asyncio
import contextlib
import json
from collections import deque

from tests.loopback.ratelimits import Window
from tests.loopback.record import Spans

REPLAYABLE_EVENTS = 10_000
LONGEST_HOLD_SECONDS = 0.05


class Connection:
    """A socket. Frames wait, in order, while it is not flowing."""

    def __init__(self, socket, transport):
        self.flowing = asyncio.Event()
        self.sends = Window()
        self.transport = transport
        self.shard = None
        self._socket = socket
        self._outbox = asyncio.Queue()

    def send(self, frame):
        self._outbox.put_nowait(frame)

    async def write(self):
        with contextlib.suppress(ConnectionError):
            while True:
                frame = await self._outbox.get()
                await self.flowing.wait()
                await self._socket.send_str(frame)


class Shard:
    def __init__(self, number, faults, on_change):
        self.number = number
        self.logins = 0
        self.resumes = 0
        self.heartbeats = 0
        self.session = None
        self.connection = None
        self.interruptions = 0
        self.down_until = 0.0
        self.deaf = Spans()  # When no event could reach the bot.
        self.deaf.set(True)
        self._faults = faults
        self._on_change = on_change
        self._stays_silent = False
        self._intents = 0
        self._sequence = 0
        self._sent = deque(maxlen=REPLAYABLE_EVENTS)
        self._held = []

    @property
    def delivering(self):
        return self.connection is not None and self.connection.flowing.is_set()

    def dispatch(self, name, data, intent=0):
        """Send an event, subject to faults. Return whether one struck."""
        if intent and not intent & self._intents:
            return False
        event = (name, json.dumps(data))
        fault = self._faults.for_event()
        later = asyncio.get_running_loop().call_later
        if fault in ("repeat", "delay"):
            later(self._faults.delay_seconds(), self._send, *event)
        if fault == "reorder":
            self._held.append(event)
            later(LONGEST_HOLD_SECONDS, self._release)
        elif fault != "delay":
            self._send(*event)
            self._release()
        return fault is not None

    def log_in(self, connection, intents, greeting):
        self.logins += 1
        self.session = f"session-{self.number}-{self.logins}"
        self._intents, self._sequence = intents, 0
        self._sent.clear()
        self._attach(connection)
        for name, data in greeting(self):
            self._send(name, json.dumps(data))

    def resume(self, connection, session, sequence):
        """Replay what the bot missed. Return False if the session cannot be resumed."""
        missed = self._sequence - (sequence or 0)
        if session != self.session or missed > len(self._sent):
            return False
        self.resumes += 1
        self._attach(connection)
        for frame in list(self._sent)[len(self._sent) - missed :]:
            connection.send(frame)
        self._send("RESUMED", "{}")
        return True

    def silence(self, lasting):
        self._stays_silent = lasting
        self.interruptions += 1
        if self.connection:
            self.connection.flowing.clear()
        self.deaf.set(True)

    def restore(self):
        self._stays_silent = False
        if self.connection:
            self.connection.flowing.set()
        self.deaf.set(not self.delivering)

    def cut(self):
        if self.connection:
            self.connection.transport.abort()
            self.detach()

    def detach(self):
        self.connection = None
        self.interruptions += 1
        self.deaf.set(True)
        self._on_change()

    def _attach(self, connection):
        self.connection, connection.shard = connection, self
        self.interruptions += 1
        if not self._stays_silent:
            connection.flowing.set()
        self.deaf.set(not self.delivering)
        self._on_change()

    def _release(self):
        while self._held:
            self._send(*self._held.pop())

    def _send(self, name, data_json):
        self._sequence += 1
        frame = f'{{"op":0,"s":{self._sequence},"t":"{name}","d":{data_json}}}'
        self._sent.append(frame)
        if self.connection:
            self.connection.send(frame)
