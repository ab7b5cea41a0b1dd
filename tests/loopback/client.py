"""A discord.py client in the test's own process, for code that needs the API but no gateway."""

from contextlib import asynccontextmanager
from unittest.mock import patch

from discord import Client, Intents
from discord.http import Route

from tests.loopback.server import API
from tests.loopback.world import TOKEN


@asynccontextmanager
async def logged_in(discord):
    with patch.object(Route, "BASE", discord.world.url + API):
        async with Client(intents=Intents(guilds=True)) as client:
            await client.login(TOKEN)
            yield client
