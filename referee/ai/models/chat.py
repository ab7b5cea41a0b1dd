"""One question to a chat-completions server, and the text that comes back."""

import re
from contextlib import suppress
from dataclasses import replace
from http import HTTPStatus
from textwrap import shorten

import httpx2

from engine.ai.finishing import FinishedBy
from engine.errors import HostError
from engine.games.base import Sight
from engine.notation import printable
from referee.ai.models.completion import Completion, read_completion
from referee.ai.models.errors import ModelFailed
from referee.ai.models.replies import Reply
from referee.core.model_list import Model

MAX_REPLY_BYTES = 1_000_000
MAX_REASON_LENGTH = 400
CONNECT_SECONDS = 5
CHARACTERS_PER_TOKEN = 4
"""An estimate for servers that report no token count, so that the daily cap still applies."""

_CHECK_URL = "Check its `base_url`, which usually ends in /v1."
_TRY_LATER = "Try again later, or look at the server's log."
_ADVICE: dict[int, str] = {
    HTTPStatus.UNAUTHORIZED: "Check the key in the variable that its `key_variable` names.",
    HTTPStatus.PAYMENT_REQUIRED: "Check the account's credit, or set `max_tokens` in `options`.",
    HTTPStatus.FORBIDDEN: "Check that its key may use this `model`.",
    HTTPStatus.NOT_FOUND: f"Check that the server has this `model`. {_CHECK_URL}",
    HTTPStatus.REQUEST_TIMEOUT: _TRY_LATER,
    HTTPStatus.TOO_MANY_REQUESTS: "Check the account's rate limit and credit.",
}
_ADVICE_BY_HUNDREDS = {
    3: "It redirects elsewhere: make the new address its `base_url`.",
    4: "Check that its `model` is a chat model, and its `options`, `headers`, key and account.",
}
_TIMED_OUT = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.GATEWAY_TIMEOUT)
_TRANSIENT = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.CONFLICT, HTTPStatus.TOO_MANY_REQUESTS)


class Chat:
    """The connection to one model. Each has its own, so a slow model delays no other."""

    def __init__(self, model: Model) -> None:
        self._model = model
        # Unpacking a compressed reply would get round the limit on its size.
        headers = {**model.headers, "Accept-Encoding": "identity"}
        if model.key:
            headers["Authorization"] = f"Bearer {model.key}"
        try:
            self._client = httpx2.AsyncClient(
                headers=headers,
                timeout=httpx2.Timeout(None, connect=CONNECT_SECONDS),
                limits=httpx2.Limits(max_connections=None),
                follow_redirects=False,  # A redirect could take the key to another address.
            )
        except (ValueError, ImportError, OSError, httpx2.InvalidURL):
            # The error's own text may quote a proxy's password.
            raise HostError(
                f"Can't connect to {model.name}. HTTPS_PROXY, HTTP_PROXY and ALL_PROXY must name "
                "HTTP proxies, and SSL_CERT_FILE a file that exists. Mend or unset them."
            ) from None

    async def ask(self, question: str, sight: Sight) -> Reply:
        """Send one request, and return the answer or raise `ModelFailed`."""
        response, body = await self._post(question)
        completion = read_completion(body)
        if not response.is_success or completion.error is not None:
            status = completion.error_status if response.is_success else response.status_code
            said = body.decode(errors="replace") if completion.error is None else completion.error
            raise replace(
                self._status_failure(status),
                reason=_without_secrets(said, self._model),
                retry_after_seconds=_retry_after(response.headers, completion),
                tokens=completion.tokens,
            )
        if completion.ending == "content_filter":
            failure = self._failure("filtered the answer out. Check the account's content filter.")
            raise replace(
                failure, kind=FinishedBy.REFUSED, transient=True, tokens=completion.tokens
            )
        if completion.text is None:
            raise self._failure(f"sent something that is not a chat completion. {_CHECK_URL}")
        text = completion.text.encode(errors="replace").decode()  # Replace lone surrogates.
        tokens = completion.tokens or len(question + text) // CHARACTERS_PER_TOKEN
        return Reply(text, completion.whole, tokens)

    async def close(self) -> None:
        await self._client.aclose()

    async def _post(self, question: str) -> tuple[httpx2.Response, bytes]:
        model, body = self._model, bytearray()
        url = f"{model.base_url}/chat/completions"
        # By default no token limit, temperature or system message: some server rejects each.
        said = (("system", model.system_prompt), ("user", question))
        messages = [{"role": role, "content": text} for role, text in said if text]
        request = {**model.options, "model": model.model, "messages": messages}
        try:
            async with self._client.stream("POST", url, json=request) as response:
                async for chunk in response.aiter_raw():
                    body += chunk
                    if len(body) > MAX_REPLY_BYTES:
                        cause = f"sent more than {MAX_REPLY_BYTES:,} bytes. {_CHECK_URL}"
                        raise self._failure(cause)
        except httpx2.HTTPError as error:
            cause = "could not be reached, or hung up. Check that it is running at its `base_url`."
            reason = _without_secrets(str(error), model)
            raise replace(self._failure(cause), reason=reason, transient=True) from None
        return response, bytes(body)

    def _failure(self, cause: str) -> ModelFailed:
        return ModelFailed(f"{self._model.name}'s server {cause}")

    def _status_failure(self, status: int | None) -> ModelFailed:
        if status is None:
            return replace(self._failure(f"failed while answering. {_TRY_LATER}"), transient=True)
        advice = _ADVICE.get(status) or _ADVICE_BY_HUNDREDS.get(status // 100, _TRY_LATER)
        kind = FinishedBy.REFUSED if status // 100 == 4 else FinishedBy.STAND_IN
        return replace(
            self._failure(f"answered with HTTP {status}. {advice}"),
            kind=FinishedBy.SLOW if status in _TIMED_OUT else kind,
            transient=status in _TRANSIENT or status >= 500,
        )


def _retry_after(headers: httpx2.Headers, completion: Completion) -> float | None:
    for name, per_second in (("Retry-After-Ms", 1000), ("Retry-After", 1)):
        with suppress(KeyError, ValueError):
            if (seconds := float(headers[name]) / per_second) >= 0:
                return seconds
    return completion.retry_after_seconds


def _without_secrets(said: str, model: Model) -> str:
    """Make a server's words one printable line, with no header's value and no part of the key."""
    key = model.key or ""
    for secret in filter(None, (key, *model.headers.values())):
        said = said.replace(secret, "[removed]")
    # Servers also quote a key's ends, with stars for its middle.
    pieces = [key[start : start + 8] for start in range(len(key) - 7)]
    words = [
        "[removed]" if "***" in word or any(piece in word for piece in pieces) else word
        for word in re.findall(r"\S+", said[: 10 * MAX_REASON_LENGTH])
    ]
    return shorten(printable(" ".join(words)), MAX_REASON_LENGTH, placeholder="…")
