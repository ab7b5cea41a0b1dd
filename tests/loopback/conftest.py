import aiohttp
import pytest

from tests.loopback.driver import Loopback
from tests.loopback.raw_bot import RawBot


@pytest.fixture
async def discord():
    async with Loopback(schema=False) as loopback:
        yield loopback


@pytest.fixture
async def session():
    async with aiohttp.ClientSession() as session:
        yield session


@pytest.fixture
async def bot(discord, session):
    raw = RawBot(discord, session)
    raw.ready = await raw.connect()
    return raw
