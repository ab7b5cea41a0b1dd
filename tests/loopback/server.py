"""The HTTP side: every request passes the token check, faults, rate limits and the schema."""

import asyncio
import json
import socket
import struct
import time
import traceback
from collections import Counter
from email.utils import formatdate
from functools import partial
from typing import NamedTuple

from aiohttp import web

from tests.loopback.bot_routes import OPEN_DM, BotRoutes
from tests.loopback.faults import BAN, RESET, Failure
from tests.loopback.guild_routes import GuildRoutes
from tests.loopback.model import File
from tests.loopback.record import Request
from tests.loopback.rules import RateLimited, Rejected, Violation
from tests.loopback.schema import check_schema
from tests.loopback.sizes import MIB, check_uploads
from tests.loopback.world import TOKEN

API = "/api/v10"
INJECTED_RETRY_SECONDS = 0.05
BAN_SECONDS = 3600
UNAVAILABLE = Failure(503, after=False)  # What an unavailable server answers is not documented.
COUNT_TOWARDS_A_BAN = (401, 403, 404, 429)  # Repeated 404s do, on an interaction's token.


class Call(NamedTuple):
    path: dict
    query: dict
    body: dict | list | None
    files: list


class Server:
    def __init__(self, world, interactions, limits, schema):
        self.errors = Counter()
        self.refusals = Counter()
        self._world = world
        self._interactions = interactions
        self._limits = limits
        self._schema = schema
        app = web.Application(client_max_size=100 * MIB)
        with_bot_token = (BotRoutes(world), GuildRoutes(world), world.commands, world.emojis)
        for group in (interactions, *with_bot_token):
            counted = group is not interactions
            for route, handler in group.routes().items():
                method, path = route.split()
                serve = partial(self._serve, route, handler, counted)
                app.router.add_route(method, API + path, serve)
        app.router.add_get("/gateway", world.gateway.serve)
        app.router.add_get("/attachments/{id}/{name}", self._download)
        app.router.add_route("*", "/{anything:.*}", self._unknown)
        app.on_response_prepare.append(self._date)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)

    async def start(self):
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        self._world.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"

    async def close(self):
        self._world.gateway.drop()
        await self._runner.cleanup()

    async def _serve(self, route, handler, counted, request):
        try:
            call = await _read(request)
        except ConnectionError:  # The bot died while sending.
            return web.Response(status=400)
        world, channel = self._world, self._channel_of(route, call)
        noted = self._record(route, channel, call, request.headers.get("X-Audit-Log-Reason"))
        before, after = world.faults.waits(route, channel)
        if (seconds := world.faults.outages.dm_seconds) and self._is_for_a_dm(route, call):
            before += seconds
        if before:
            self._interactions.excuse(call.path.get("interaction_token"))
            await asyncio.sleep(before)
        failure = (
            UNAVAILABLE if world.is_down(channel) else world.faults.for_request(route, channel)
        )
        if failure or after:
            self._interactions.excuse(call.path.get("interaction_token"))
        if failure is None or failure.after:
            response = self._respond(route, handler, counted, request, call, noted)
        if after:
            await asyncio.sleep(after)
        if failure:
            response = _fail(request, failure.kind)
            self._count(response.status, BAN if failure.kind == BAN else "injected")
        if response.status == 404:  # Only now can the bot know of it.
            self._interactions.note_404(_token(call))
        if noted:
            noted.done, noted.status = time.monotonic(), response.status
            noted.fault = failure and failure.kind
        return response

    async def _date(self, _, response):
        """Put Discord's time on every response, the gateway's handshake too."""
        if self._world.clock.skew:
            response.headers["Date"] = formatdate(self._world.clock.now(), usegmt=True)

    def _channel_of(self, route, call):
        if (answer := self._interactions.answer_of(_token(call))) is not None:
            return answer.channel
        if route == OPEN_DM:
            user = int(call.body["recipient_id"])
            return self._world.dm(user).id if user in self._world.users else None
        return int(call.path.get("channel_id", 0)) or None

    def _record(self, route, channel, call, reason):
        if not self._world.record.on:
            return None
        answer, target = self._interactions.answer_of(_token(call)), call.path.get("message_id")
        noted = Request(time.monotonic(), route, channel, call.body, answer, target, reason)
        self._world.record.requests.append(noted)
        return noted

    def _is_for_a_dm(self, route, call):
        channel = self._world.channels.get(int(call.path.get("channel_id", 0)))
        return route == OPEN_DM or (channel and channel.recipient)

    def _respond(self, route, handler, counted, request, call, noted):
        headers, self._world.written = {}, None
        try:
            headers = self._admit(route, counted, request, call)
            check_uploads(call.files)
            if self._schema and call.body is not None:
                check_schema(self._schema, route, call.body)
            result = handler(call)
        except Rejected as error:
            self._note(route, call, error)
            if noted:
                noted.code, noted.rule = error.kind, error.rule
            return _json(error.status, error.body, headers | error.headers)
        except Exception:  # A malformed body or a failing listener must not pass for a 5xx fault.
            self._world.violations.append(Violation("crash", traceback.format_exc()))
            raise
        if noted and (message := self._world.written):
            noted.wrote, noted.state = message, message.history[-1]
        if result is None:
            return web.Response(status=204, headers=headers)
        return _json(200, result, headers)

    def _admit(self, route, counted, request, call):
        """Check the request's token and its limits, and return the rate limit headers."""
        if counted:
            if request.headers.get("Authorization") != f"Bot {TOKEN}":
                raise Rejected(401, 0, "401: Unauthorized", "token")
            return self._limits.admit(
                route, call.path.get("channel_id"), call.path.get("message_id")
            )
        if token := call.path.get("webhook_token"):
            channel = self._interactions.use(token, route)
            return self._limits.admit_token(token, channel if request.method == "POST" else None)
        return {}

    def _note(self, route, call, error):
        self.errors[error.body["code"] or error.status] += 1
        self._count(error.status, error.kind)
        if error.rule:
            self._world.violations.append(Violation(error.rule, f"{route}: {error}"))

    def _count(self, status, kind):
        if status in COUNT_TOWARDS_A_BAN:
            self.refusals[status, kind] += 1

    async def _download(self, request):
        file = self._world.attachments.get(int(request.match_info["id"]))
        return web.Response(body=file.data) if file else web.Response(status=404)

    async def _unknown(self, request):
        self._world.violations.append(Violation("route", f"{request.method} {request.path}"))
        return _json(404, {"code": 0, "message": "404: Not Found"}, {})


def _token(call):
    return call.path.get("webhook_token") or call.path.get("interaction_token")


async def _read(request):
    body, files = None, []
    if request.content_type == "multipart/form-data":
        async for part in await request.multipart():
            data = bytes(await part.read())
            if part.name == "payload_json":
                body = json.loads(data)
            else:
                files.append(File(part.filename, data))
    elif request.body_exists:
        body = json.loads(await request.read())
    return Call(request.match_info, request.query, body, files)


def _json(status, body, headers):
    # Given bytes, aiohttp adds no charset, which would stop discord.py from parsing the body.
    data = json.dumps(body).encode()
    return web.Response(status=status, body=data, headers=headers, content_type="application/json")


def _fail(request, kind):
    if kind == BAN:  # Cloudflare answers by itself, so there is no JSON and no Via header.
        headers = {"Retry-After": str(BAN_SECONDS), "Server": "cloudflare"}
        return web.Response(status=429, text="error code: 1015", headers=headers)
    if kind == 429:
        refusal = RateLimited("injected", INJECTED_RETRY_SECONDS)
        return _json(429, refusal.body, refusal.headers)
    if kind != RESET:
        return web.Response(status=kind, text="Injected failure")
    if transport := request.transport:
        no_linger = struct.pack("ii", 1, 0)  # Closing then sends RST rather than FIN.
        transport.get_extra_info("socket").setsockopt(
            socket.SOL_SOCKET, socket.SO_LINGER, no_linger
        )
        transport.abort()
    return web.Response(status=500)
