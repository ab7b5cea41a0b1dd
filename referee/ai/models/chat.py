"""One question to a chat-completions server, and the text that comes back."""

import json
from collections.abc import AsyncIterator
from http import HTTPStatus

import httpx2
import openai

from referee.ai.models.config import Model
from referee.ai.models.errors import ModelFailed

MAX_REPLY_BYTES = 1_000_000
RETRIES = 2
CONNECT_SECONDS = 5

_NEEDED_HEADERS = {
    *("accept", "content-length", "content-type", "host", "user-agent"),
    "x-stainless-raw-response",  # The client's note to itself to leave the body unparsed.
}
_CHECK_URL = "Check its `base_url`, which usually ends in /v1."
_ADVICE: dict[int, str] = {
    HTTPStatus.UNAUTHORIZED: "Check the key in the variable that its `key_variable` names.",
    HTTPStatus.PAYMENT_REQUIRED: "Check the account's credit.",
    HTTPStatus.FORBIDDEN: "Check that its key may use this `model`.",
    HTTPStatus.NOT_FOUND: f"Check that the server has this `model`. {_CHECK_URL}",
    HTTPStatus.TOO_MANY_REQUESTS: "Check the account's rate limit and credit.",
}
_ADVICE_BY_HUNDREDS = {
    3: "It redirects elsewhere: make the new address its `base_url`.",
    4: "Check that its `model` is a chat model, and that its key and account are in order.",
}


class Chat:
    """The connection to one model. Each has its own, so a slow model delays no other."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._client = openai.AsyncOpenAI(
            base_url=model.base_url,
            api_key="set by _set_headers",
            max_retries=RETRIES,
            timeout=openai.Timeout(None, connect=CONNECT_SECONDS),
            http_client=openai.DefaultAsyncHttpxClient(
                follow_redirects=False,  # The key goes to the host's address and no other.
                event_hooks={"request": [self._set_headers], "response": [self._limit]},
            ),
        )
        # The first use of this attribute imports much, which must not happen during a match.
        self._completions = self._client.chat.completions.with_raw_response

    async def ask(self, question: str) -> str:
        """Return the answer, which is empty if the model gave none, or raise `ModelFailed`."""
        # No token limit, temperature or system message: some model or server rejects each.
        # No failure is chained or quoted: a server's own words may repeat the key or the cards.
        try:
            response = await self._completions.create(
                model=self._model.model, messages=[{"role": "user", "content": question}]
            )
        except openai.APIStatusError as error:
            status = error.status_code
            advice = _ADVICE.get(status) or _ADVICE_BY_HUNDREDS.get(status // 100)
            advice = advice or "Try again later, or look at the server's log."
            raise self._failure(f"answered with HTTP {status}. {advice}") from None
        except openai.APIError:
            raise self._failure(
                "could not be reached, or hung up. Check that it is running at its `base_url`."
            ) from None
        answer = _answer(response.content)
        if answer is None:
            raise self._failure(f"sent something that is not a chat completion. {_CHECK_URL}")
        return answer

    async def close(self) -> None:
        await self._client.close()

    def _failure(self, cause: str) -> ModelFailed:
        return ModelFailed(f"{self._model.name}'s server {cause}")

    async def _set_headers(self, request: httpx2.Request) -> None:
        """Drop what the client takes from OPENAI_* variables: it is not meant for every server."""
        for header in set(request.headers) - _NEEDED_HEADERS:
            del request.headers[header]
        request.headers["Accept-Encoding"] = "identity"
        if self._model.key:
            request.headers["Authorization"] = f"Bearer {self._model.key}"

    async def _limit(self, response: httpx2.Response) -> None:
        """Bound the memory and the waiting that a response, an error included, can ask for."""
        # Compression was declined, and unpacking would get round the limit on size.
        response.headers.pop("Content-Encoding", None)
        too_long = self._failure(f"sent more than {MAX_REPLY_BYTES:,} bytes. {_CHECK_URL}")
        if isinstance(response.stream, httpx2.AsyncByteStream):
            response.stream = _LimitedStream(response.stream, too_long)
        wait = response.headers.get("Retry-After", "")
        if wait.isdecimal() and float(wait) >= self._model.timeout_seconds:
            response.headers["X-Should-Retry"] = "false"


class _LimitedStream(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream, too_long: ModelFailed) -> None:
        self._stream = stream
        self._too_long = too_long

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self._stream:
            size += len(chunk)
            if size > MAX_REPLY_BYTES:
                raise self._too_long
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()


def _answer(body: bytes) -> str | None:
    """Return the text of a chat completion, or None if the body is not one."""
    try:
        completion = json.loads(body)
    except (ValueError, RecursionError):
        return None
    match completion:
        case {"choices": [{"finish_reason": "length"}, *_]}:
            return ""  # It was cut off, so it may be a thought on the way to another move.
        case {"choices": [{"message": {"content": str(text)}}, *_]}:
            return text
        case {"choices": [{"message": {"content": list(parts)}}, *_]}:
            return "".join(map(_text_of_part, parts))
        case {"choices": [{"message": dict(message)}, *_]} if message.get("content") is None:
            return ""
    return None


def _text_of_part(part: object) -> str:
    match part:
        case {"type": "text", "text": str(text)}:
            return text
    return ""
