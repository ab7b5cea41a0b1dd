"""Discord's error replies, and the record of those that the bot brought on itself."""

from typing import NamedTuple


class Violation(NamedTuple):
    rule: str
    detail: str


class Rejected(Exception):
    """An error reply. `rule` names what the bot broke, and is None when it could not have known."""

    def __init__(self, status, code, message, rule=None):
        super().__init__(message)
        self.status = status
        self.rule = rule
        self.kind = code
        self.body = {"code": code, "message": message}
        self.headers = {}


class RateLimited(Rejected):
    def __init__(self, bucket, retry_after):
        is_global = bucket == "global"
        super().__init__(429, 0, "You are being rate limited.", "global" if is_global else None)
        self.kind = bucket
        self.body |= {"retry_after": retry_after, "global": is_global}
        self.headers = {
            "Via": "1.1 loopback",  # Without it, discord.py takes a 429 for a ban.
            "Retry-After": str(int(retry_after) + 1),
            "X-RateLimit-Scope": "global" if is_global else "user",
        }


def require(condition, problem, rule="size"):
    if not condition:
        raise Rejected(400, 50035, f"Invalid Form Body: {problem}", rule)
