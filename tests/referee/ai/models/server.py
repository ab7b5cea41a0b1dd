"""A chat-completions server on loopback, which answers from a script.

async with ModelServer("hit", error(500), "stand") as server:
    player = ModelPlayer(server.model("Claude"))

Each request takes the next reply, and the last one repeats. A reply is the model's text, or an
async function from the request to a reply or an aiohttp response.
"""

import asyncio

from aiohttp import web
from aiohttp.test_utils import TestServer

from referee.core.model_list import Model


def completion(content, finish_reason="stop", usage=None, **message):
    """Reply with a well-formed completion, with any further fields in its message."""
    message = {"role": "assistant", "content": content, **message}
    choice = {"index": 0, "message": message, "finish_reason": finish_reason}

    async def reply(request):
        return web.json_response({"object": "chat.completion", "choices": [choice], "usage": usage})

    return reply


def error(status, headers=None):
    """Reply with an error that repeats the key and the question. Retries need not wait."""

    async def reply(request):
        said = f"{request.headers.get('Authorization')} {await request.json()}"
        return web.json_response(
            {"error": {"message": said}}, status=status, headers=headers or {"Retry-After-Ms": "1"}
        )

    return reply


def raw(body, content_type="application/json", headers=None, status=200):
    async def reply(request):
        return web.Response(body=body, status=status, content_type=content_type, headers=headers)

    return reply


def endless(status=200):
    """Reply with a body that never ends."""

    async def reply(request):
        response = web.StreamResponse(status=status)
        await response.prepare(request)
        while True:
            await response.write(b"hit " * 16_384)
            await asyncio.sleep(0)

    return reply


async def hang(request):
    await asyncio.Event().wait()


class Held:
    """A reply that waits for the test: await `asked.wait()`, then call `release.set()`."""

    def __init__(self, reply):
        self.reply = reply
        self.asked = asyncio.Event()
        self.release = asyncio.Event()

    async def __call__(self, request):
        self.asked.set()
        await self.release.wait()
        return self.reply


class ModelServer:
    def __init__(self, *replies):
        self.script(*replies or ["stand"])
        self.bodies = []
        self.headers = []
        app = web.Application()
        app.router.add_post("/v1/chat/completions", self._answer)
        self._server = TestServer(app, host="127.0.0.1")

    async def __aenter__(self):
        await self._server.start_server()
        self.base_url = str(self._server.make_url("/v1"))
        return self

    async def __aexit__(self, *exception):
        await self._server.close()

    def script(self, *replies):
        """Replace the replies that are still to come."""
        self._replies = list(replies)

    def model(self, name="Claude", **settings):
        return Model(name, **{"base_url": self.base_url, "model": "test-model", **settings})

    @property
    def questions(self):
        return [body["messages"][-1]["content"] for body in self.bodies]

    async def _answer(self, request):
        self.bodies.append(await request.json())
        self.headers.append(request.headers)
        reply = self._replies.pop(0) if len(self._replies) > 1 else self._replies[0]
        while not isinstance(reply, web.StreamResponse):
            reply = completion(reply) if isinstance(reply, str) else await reply(request)
        return reply
