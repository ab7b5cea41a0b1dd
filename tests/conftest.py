import logging
import signal

import pytest
from hypothesis import settings

from tests.support.casino import Casino, assert_books_balance
from tests.support.server import running_server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    # A background job inherits an ignored SIGINT, and would pass it on to the bots that it starts.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    config.addinivalue_line("markers", "logs_errors: the test provokes an error in the log")


@pytest.fixture(autouse=True)
def _no_error_is_logged(request, caplog):
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert bool(errors) == bool(request.node.get_closest_marker("logs_errors")), errors


@pytest.fixture
async def casino(tmp_path):
    casino = await Casino(tmp_path / "upcard.db").open()
    try:
        yield casino
        assert_books_balance(casino.referee)
    finally:
        await casino.close()


@pytest.fixture
async def server(tmp_path):
    async with running_server(tmp_path / "upcard.db") as server:
        yield server
