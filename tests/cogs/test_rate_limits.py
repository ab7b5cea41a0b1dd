"""The pacer, on a clock that stands still."""

import pytest

from cogs.transport import rate_limits
from cogs.transport.rate_limits import GLOBAL_CAP, REQUESTS_PER_WINDOW, Pacer, Priority


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(rate_limits, "monotonic", lambda: now[0])
    return now


def granted_at_once(pacer):
    return sum(pacer.turn(Priority.HAND).done() for _ in range(100))


@pytest.mark.parametrize(("answered_after", "expected"), [(0, REQUESTS_PER_WINDOW), (1.05, 6)])
async def test_requests_that_reach_discord_late_count_in_that_window(
    clock, answered_after, expected
):
    pacer, clock[0] = Pacer(1), 10
    assert all(pacer.turn(Priority.HAND).done() for _ in range(GLOBAL_CAP - 6))
    clock[0] += answered_after
    for _ in range(GLOBAL_CAP - 6):
        pacer.note_answer()
    clock[0] = 11.05
    assert granted_at_once(pacer) == expected
