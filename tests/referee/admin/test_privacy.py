"""What erasing a person leaves, and what their download holds."""

import asyncio
import gzip
import json
import sqlite3
from contextlib import closing
from random import Random

import pytest

from referee.admin import download, jobs, moderation, privacy
from referee.admin.imports import BalanceFile
from referee.contests import challenges, pools
from referee.core.refusals.chips import AttachmentTooLarge
from referee.core.refusals.play import PlayerDeleted
from referee.economy import wallets
from referee.runtime import importing
from tests.ledger.faulty import everything
from tests.support.casino import ADMIN, ANN, BO, CY, downloaded
from tests.support.contests import play_out, table, tournament
from tests.support.decks import FIRST_WINS, LOW_CARDS


def on_disk(casino):
    return b"".join(path.read_bytes() for path in casino.path.parent.glob("upcard.db*"))


def named(casino, user):
    return casino.actor(user)._replace(name=f"Zebedee {user} the player")


async def test_erased_names_and_notes_leave_the_live_file_and_its_log_at_once(casino):
    users = Random(1).sample(range(10**17, 10**18), 400)
    await asyncio.gather(
        *(casino.referee.act(wallets.claim_daily, named(casino, user)) for user in users)
    )
    await casino.act(
        ADMIN, moderation.adjust, users[0], "Old name", "5", "A private matter", take=True
    )
    kept, erased = users[1::2], users[::2]

    await asyncio.gather(*(casino.act(user, privacy.erase) for user in erased))

    stored = on_disk(casino)
    assert [user for user in users if named(casino, user).name.encode() in stored] == kept
    assert b"Old name" not in stored
    assert b"A private matter" not in stored


async def test_a_long_read_only_delays_that(casino):
    await casino.referee.act(wallets.claim_daily, named(casino, ANN))
    with closing(sqlite3.connect(casino.path)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM players").fetchall()
        await casino.act(ANN, privacy.erase)
    await casino.balances(BO)
    assert b"Zebedee" not in on_disk(casino)


async def test_no_table_names_someone_who_played_everything_and_was_erased(casino):
    await casino.stand_off(FIRST_WINS)
    await play_out(casino, await casino.deal(None, best_of=3), [ANN, BO])
    await play_out(casino, await table(casino, {ANN: "10", BO: "10"}), [ANN, BO])
    await play_out(casino, await tournament(casino, "knockout", [ANN, BO], organiser=BO), [ANN, BO])
    await casino.challenge(CY, BO)
    assert str(BO) in repr(everything(casino))

    await casino.act(BO, privacy.erase)

    assert str(BO) not in repr(everything(casino))
    assert "'Bo'" not in repr(everything(casino))


async def test_only_they_themselves_can_bring_their_data_back(casino):
    await casino.balances(BO)
    await casino.act(BO, privacy.erase)
    with pytest.raises(PlayerDeleted):
        await casino.act(ANN, wallets.give, BO, "Bo", "1")
    with pytest.raises(PlayerDeleted):
        await casino.act(ADMIN, moderation.adjust, BO, "Bo", "1", "why", take=False)
    job_id = await importing.store(casino.referee, casino.actor(ADMIN), BalanceFile({BO: 7, CY: 8}))
    await casino.act(ADMIN, jobs.confirm, job_id)
    await casino.background.run_jobs()
    assert str(BO) not in repr(everything(casino))

    await casino.act(BO, wallets.claim_daily)
    assert await casino.act(ANN, wallets.give, BO, "Bo", "1") == 1


async def test_the_download_has_rivalries_streaks_and_bet_sides_but_no_live_hand(casino):
    await casino.stand_off(FIRST_WINS)
    exhibition = await casino.act(CY, challenges.exhibit, "duel", "basic", "bold")
    await casino.act(ANN, pools.bet, exhibition.id, 1, "30")
    series = await casino.deal(FIRST_WINS, best_of=3)
    for user in (ANN, BO):
        await casino.move(user, "stand")
    casino.stacker.waiting.append(LOW_CARDS)
    await casino.wait(3)

    text = await casino.referee.scan(downloaded, casino.actor(ANN))

    (server,) = json.loads(text)["servers"]
    assert server["rivalries"] == [{"rival": "Bo", "wins": 2, "losses": 0, "ties": 0, "net": 100}]
    assert (server["streak"], server["bets"][0]["side"], len(server["matches"])) == (2, 1, 2)
    assert server["contests"][0]["id"] == series
    stored = everything(casino)
    live = [row[7] for row in stored["contests"][1:]] + [row[1] for row in stored["users"]]
    assert not any(secret.hex() in text for secret in live)
    assert '"2S"' not in text


async def test_a_large_download_is_compressed_and_then_refused(casino):
    for _ in range(5):
        await casino.stand_off(FIRST_WINS)
    name, plain = casino.read(ANN, download.as_attachment, 10**7)
    packed_name, packed = casino.read(ANN, download.as_attachment, len(plain) - 1)
    assert (packed_name, gzip.decompress(packed)) == (f"{name}.gz", plain)
    with pytest.raises(AttachmentTooLarge):
        casino.read(ANN, download.as_attachment, 10)
