"""Card pictures, uploaded by a real discord.py client to the loopback Discord."""

import io

import pytest
from PIL import Image, ImageChops, ImageStat

from cogs.pictures import BACK, EMOJI_NAMES, FOLDER, CardPictures
from engine.cards import DECK
from tests.loopback.client import logged_in
from tests.loopback.driver import Loopback
from tests.loopback.faults import RESET

UPLOAD, LIST = "POST .*/emojis", "GET .*/emojis"


class Uploader:
    def __init__(self, discord, client):
        self.discord, self.client = discord, client
        self.pictures = CardPictures()
        self.markup_at_each_request = []
        self.before_request = {}
        request = client.http.request

        async def watched(*args, **kwargs):
            self.before_request.pop(len(self.markup_at_each_request), lambda: None)()
            self.markup_at_each_request.append(self.pictures.markup)
            return await request(*args, **kwargs)

        client.http.request = watched

    async def run(self):
        """Make one pass, and return the number of its requests."""
        self.markup_at_each_request.clear()
        self.discord.limits.counted.clear()
        self.discord.faults.injected.clear()
        await self.pictures.keep_uploaded(self.client)
        requests = self.discord.limits.counted.total() + self.discord.faults.injected.total()
        assert requests == len(self.markup_at_each_request)
        return requests


@pytest.fixture
async def uploader():
    async with Loopback(global_limit=False) as discord, logged_in(discord) as client:
        yield Uploader(discord, client)
        assert discord.violations == []


def warnings(caplog):
    return [
        record.message
        for record in caplog.records
        if (record.name, record.levelname) == ("cogs.pictures", "WARNING")
    ]


async def test_every_card_gets_its_own_picture_under_a_short_name(uploader):
    assert await uploader.run() == 1 + 53
    assert uploader.markup_at_each_request == [None] * 54
    emojis = {emoji.markup: emoji for emoji in uploader.discord.emojis.by_name.values()}
    assert list(uploader.pictures.markup) == [*DECK, BACK]
    for card, markup in uploader.pictures.markup.items():
        assert emojis[markup].image == (FOLDER / f"{card}.png").read_bytes()
        assert len(emojis[markup].name) == 2


async def test_a_restart_uploads_nothing(uploader):
    await uploader.run()
    before, uploader.pictures = uploader.pictures.markup, CardPictures()
    assert await uploader.run() == 1
    assert uploader.pictures.markup == before


async def test_a_deleted_picture_is_replaced_and_cards_are_text_meanwhile(uploader):
    await uploader.run()
    before = uploader.pictures.markup
    uploader.discord.emojis.remove(EMOJI_NAMES["10H"])
    await uploader.run()
    assert uploader.markup_at_each_request == [before, None]
    assert [card for card in before if uploader.pictures.markup[card] != before[card]] == ["10H"]


@pytest.mark.parametrize("failure", [503, 403, RESET])
async def test_a_failed_pass_warns_once_and_the_next_goes_on(uploader, caplog, failure):
    uploader.discord.faults.fail_next(failure, UPLOAD, skip=20)
    await uploader.run()
    assert (uploader.pictures.markup, len(warnings(caplog))) == (None, 1)
    assert await uploader.run() == 1 + 33
    assert len(uploader.pictures.markup) == 53


async def test_pictures_stay_when_they_cannot_be_checked(uploader, caplog):
    await uploader.run()
    uploader.discord.faults.fail_next(503, LIST)
    await uploader.run()
    assert len(uploader.pictures.markup) == 53
    assert "503" in warnings(caplog)[0]


async def test_a_name_that_was_taken_meanwhile_is_used(uploader, caplog):
    emojis = uploader.discord.emojis
    uploader.before_request[1] = lambda: emojis.add("KC")
    await uploader.run()
    assert uploader.pictures.markup["KC"] == emojis.by_name["KC"].markup
    assert warnings(caplog) == []


async def test_a_full_application_is_told_what_to_do(uploader, caplog):
    uploader.discord.emojis.capacity = 10
    await uploader.run()
    [warning] = warnings(caplog)
    assert "Make room" in warning
    assert uploader.pictures.markup is None


def test_the_pictures_are_small_distinct_and_of_their_suits_colour():
    files = {path.stem: path.read_bytes() for path in FOLDER.iterdir()}
    assert files.keys() == {*DECK, BACK}
    assert len(set(files.values())) == 53
    for name, data in files.items():
        picture = Image.open(io.BytesIO(data)).convert("RGBA")
        assert (picture.size, len(data) < 4096) == ((128, 128), True)
        red, green, _, _ = picture.split()
        redness = ImageStat.Stat(ImageChops.subtract(red, green)).mean[0]
        assert (redness > 5) == (name[-1] in "HD"), name
