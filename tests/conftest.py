import gc
import logging
import os
import random
import secrets
import shutil
import signal
from contextlib import closing

import pytest
from hypothesis import settings

from data.connection import connect
from data.schema import migrate
from tests.support.casino import running_casino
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


@pytest.fixture(autouse=True)
def _luck_is_seeded(request, monkeypatch):
    """Give a test the same unstacked cards, and the same pauses before retries, at every run."""
    seed = f"{os.environ.get('UPCARD_SEED')} {request.node.nodeid}"
    monkeypatch.setattr(secrets, "token_bytes", random.Random(seed).randbytes)
    random.seed(seed)


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Migrated once, since that takes longer than most tests do."""
    path = tmp_path_factory.mktemp("empty") / "upcard.db"
    with closing(connect(path, writable=True)) as db:
        migrate(db, path)
    return path


@pytest.fixture
async def casino(tmp_path, empty_database):
    async with running_casino(shutil.copy(empty_database, tmp_path / "upcard.db")) as casino:
        yield casino


@pytest.fixture
async def server(tmp_path, empty_database):
    async with running_server(shutil.copy(empty_database, tmp_path / "upcard.db")) as server:
        yield server


def pytest_collection_modifyitems(items):
    """Start with the tests that mostly wait, while there are others to keep the cores busy."""
    items.sort(key=lambda item: not item.nodeid.startswith("tests/wire"))


def pytest_collection_finish():
    """Spare the garbage collector from walking every module and test, again and again."""
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)
