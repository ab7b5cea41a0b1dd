"""Parsing a chat-completions response, including the many ways in which servers report errors."""

import json
import re
from dataclasses import dataclass
from typing import Any

# With any other `finish_reason` the text may be cut short, and so seem to name the wrong move.
_WHOLE = ("", "stop", "stop_sequence", "end_turn", "eos", "eos_token")
_BROKEN_OFF = ("error", "abort", "insufficient_system_resource")
_MOST_TOKENS = 10_000_000
"""More than any model reads and writes at once, so a larger count is a server's mistake."""
_DURATION = re.compile(r"[0-9]{1,12}(\.[0-9]{1,9})?s")


@dataclass(frozen=True)
class Completion:
    """The parts of a response that matter. A body that is not JSON has none of them."""

    text: str | None = None
    """None if the body is not a chat completion."""
    ending: str = ""
    tokens: int = 0
    error: str | None = None
    """The server's words, which may be empty, if it reports a failure."""
    error_status: int | None = None
    """The HTTP status that such a report gives itself."""
    retry_after_seconds: float | None = None
    """How long such a report asks us to wait."""

    @property
    def whole(self) -> bool:
        return self.ending in _WHOLE


def read_completion(body: bytes) -> Completion:
    try:
        fields = _first_object(json.loads(body))
    except (ValueError, RecursionError):
        return Completion()
    choice = _first_object(fields.get("choices"))
    ending = str(choice.get("finish_reason") or "").casefold()
    tokens = _tokens(_first_object(fields.get("usage")))
    error = fields.get("error") or choice.get("error") or fields.get("object") == "error"
    if not error and ending not in _BROKEN_OFF:
        return Completion(_text(choice.get("message")), ending, tokens)
    report = _first_object(error) or fields
    words = error if isinstance(error, str) else report.get("message")
    status = report.get("code")
    status = status if isinstance(status, int) and 400 <= status < 600 else None
    return Completion(None, ending, tokens, str(words or ""), status, _retry_delay(report))


def _retry_delay(report: dict[str, Any]) -> float | None:
    """Read Google's `RetryInfo`, which is one of an error's details: `"retryDelay": "17s"`."""
    details = report.get("details")
    for detail in details if isinstance(details, list) else ():
        if delay := _DURATION.fullmatch(str(_first_object(detail).get("retryDelay"))):
            # Gemini rounds down to whole seconds, and "0s" would use up every attempt at once.
            return float(delay[0].removesuffix("s")) + (0 if delay[1] else 1)
    return None


def _first_object(value: object) -> dict[str, Any]:
    """Return an object, or the one that starts a list. Gemini wraps its errors in a list."""
    match value:
        case dict(found) | [dict(found), *_]:
            return found
    return {}


def _tokens(usage: dict[str, Any]) -> int:
    total, asked, answered = (
        count if isinstance(count, int) and 0 <= count <= _MOST_TOKENS else 0
        for count in map(usage.get, ("total_tokens", "prompt_tokens", "completion_tokens"))
    )
    # Some servers count reasoning in the total alone, and some give no total.
    return max(total, asked + answered)


def _text(message: object) -> str | None:
    match message:
        case {"content": str(text)}:
            return text
        case {"content": list(parts)}:
            return "".join(map(_text_of_part, parts))
        case dict() if message.get("content") is None:
            return ""
    return None


def _text_of_part(part: object) -> str:
    match part:
        case {"type": "text", "text": str(text)}:
            return text
    return ""
