"""What the bot changes inside discord.py."""

import asyncio
import gc

import discord
import pytest
from discord.http import Ratelimit

from cogs.tuning import release, tune


@pytest.fixture
async def client(monkeypatch):
    monkeypatch.setattr(Ratelimit, "is_inactive", Ratelimit.is_inactive)  # To put it back.
    thresholds = gc.get_threshold()
    async with discord.Client(intents=discord.Intents.none()) as client:
        yield client
    gc.unfreeze()
    gc.set_threshold(*thresholds)


async def test_only_buckets_that_have_refilled_and_are_unused_are_dropped(client):
    tune(client)
    now, bucket = asyncio.get_running_loop().time(), client.http.get_ratelimit
    kept = {name: bucket(name) for name in ("new", "running", "in use")}
    kept["running"].expires = now + 5
    await kept["in use"].acquire()
    kept["in use"].expires = now - 1
    refilled = bucket("refilled")
    refilled.expires = now - 1
    for channel in range(300):
        bucket(str(channel))
    assert bucket("refilled") is not refilled
    assert all(bucket(name) is before for name, before in kept.items())


async def test_an_echoed_edit_is_not_parsed(client):
    parsers = client._connection.parsers
    with pytest.raises(KeyError):
        parsers["MESSAGE_UPDATE"]({})
    tune(client)
    parsers["MESSAGE_UPDATE"]({})


def test_a_released_interaction_no_longer_refers_to_its_response():
    interaction = discord.Interaction.__new__(discord.Interaction)
    response = interaction.response
    assert response in gc.get_referents(interaction)
    release(interaction)
    assert response not in gc.get_referents(interaction)


async def test_a_private_answer_leaves_no_task_behind(server):
    before = len(asyncio.all_tasks())
    for _ in range(3):
        await server.slash(server.ann, "help")
    assert len(asyncio.all_tasks()) == before
