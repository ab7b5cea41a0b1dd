"""Starting the real process, its upkeep, and the commands that a host runs beside it."""

import asyncio
import sqlite3
from contextlib import closing

from cogs.hosting import RESERVED_LOGINS
from cogs.pictures import EMOJI_NAMES
from referee.core.version import VERSION
from referee.runtime import heartbeat
from referee.runtime.logins import FREE_LOGINS, count_login
from referee.runtime.service import Referee
from tests.loopback.world import TOKEN
from tests.wire.stage import PATIENCE, SLOW_CLOCKS, side_by_side, staged, until

WRONG_TOKEN = TOKEN.replace("loopback", "mistaken")


async def test_commands_and_pictures_are_sent_once_and_again_when_they_are_lost(tmp_path):
    async with staged(tmp_path, SLOW_CLOCKS | {"upkeep": 0.1}) as stage:
        discord, bot, emojis = stage.discord, stage.bot, stage.discord.emojis
        await stage.open()
        assert f"oauth2/authorize?client_id={discord.world.bot.id}" in bot.log
        assert str(bot.database) in bot.log
        await until(lambda: len(emojis.by_name) > 5)
        await bot.restart()
        await until(lambda: emojis.by_name.keys() == set(EMOJI_NAMES.values()))
        assert discord.syncs == 1

        commands = discord.commands.keys()
        discord.wipe_commands()
        emojis.remove("XX")
        await until(lambda: discord.commands.keys() == commands and "XX" in emojis.by_name)
        back = emojis.by_name["XX"].markup
        async with asyncio.timeout(PATIENCE):
            while back not in (await stage.deal(stage.lobby, stage.person(), ai="basic"))[1].text:
                pass
        assert discord.syncs == 2
        stage.check_conduct()


async def test_a_start_that_cannot_succeed_says_why(tmp_path):
    cases = (wrong_token, refusal, restart_loop, few_logins_left)
    await side_by_side({case.__name__: case(tmp_path / case.__name__) for case in cases})


async def wrong_token(folder):
    async with staged(folder) as stage:
        status, output = await stage.run(DISCORD_TOKEN=WRONG_TOKEN)
        [line] = [line for line in output.splitlines() if " INFO " not in line]
        assert (status, "DISCORD_TOKEN" in line, WRONG_TOKEN in output) == (2, True, False)
        status, output = await stage.run("doctor", DISCORD_TOKEN=WRONG_TOKEN)
        assert (status, "FAIL  Token" in output, WRONG_TOKEN in output) == (1, True, False)


async def refusal(folder):
    async with staged(folder) as stage:
        stage.discord.faults.fail_next(403, "PUT .*/commands")
        status, output = await stage.run()
        assert (status, "403" in output, "network" in output) == (2, True, False)
        assert "Traceback" not in output


async def restart_loop(folder):
    async with staged(folder, SLOW_CLOCKS | {"login_gap": 300}) as stage:
        async with Referee(stage.bot.database) as referee:
            waits = [await referee.run(count_login) for _ in range(FREE_LOGINS)]
        assert not any(waits)
        await holds_back(stage)


async def few_logins_left(folder):
    """The database is new, as it is at each start of a container that keeps no files."""
    async with staged(folder) as stage:
        stage.discord.gateway.logins_left = RESERVED_LOGINS
        await holds_back(stage)


async def holds_back(stage):
    await stage.bot.spawn()
    await until(lambda: "to spare the day's logins" in stage.bot.log)
    assert await stage.bot.terminate() == 0
    assert stage.discord.gateway.logins == 0


async def test_the_doctor_checks_who_can_add_the_bot_and_how(tmp_path):
    async def examine(name, status, advice, **settings):
        async with staged(tmp_path / name) as stage:
            application = stage.discord.application
            for setting, value in settings.items():
                setattr(application, setting, value)
            found, output = await stage.run("doctor")
            assert (found, advice in output, "intent" in output) == (status, True, False), output

    await asyncio.gather(
        examine("private", 0, "Public Bot is off", bot_public=False),
        examine("grant", 1, "Requires OAuth2 Code Grant", requires_code_grant=True),
        examine("no bot", 1, "add the `bot` scope", install_scopes=("applications.commands",)),
    )


async def test_beside_a_running_bot_commands_may_read_but_not_write(tmp_path):
    balances, copy = tmp_path / "balances.csv", tmp_path / "copy.db"
    async with staged(tmp_path) as stage:
        await stage.open()
        await stage.slash(stage.admin, stage.lobby, "daily")
        balances.write_text(f"user_id,balance\n{stage.admin},7\n")
        second, importing, doctor, backup, export = await asyncio.gather(
            stage.run(),
            stage.run("import", balances, "--yes", "--server", stage.server),
            stage.run("doctor"),
            stage.run("backup", copy),
            stage.run("export", "--server", stage.server),
        )
        for status, output in (second, importing):
            [line] = output.splitlines()
            assert (status, str(stage.bot.database) in line) == (2, True)
        assert (doctor[0], backup[0], export[0]) == (0, 0, 0)
        assert "ok    Token: " in doctor[1]
        assert "Public Bot is on" in doctor[1]
        assert f"{stage.admin},1500" in export[1]
        with closing(sqlite3.connect(copy)) as db:
            assert (1500,) in db.execute("SELECT balance FROM accounts").fetchall()
        assert "1,500" in (await stage.slash(stage.admin, stage.lobby, "balance")).text
        assert stage.discord.gateway.logins == 1
        stage.check_conduct()


async def test_health_follows_the_bot_and_a_new_database_is_reported(tmp_path):
    async with staged(tmp_path, SLOW_CLOCKS) as stage:
        database, bot = stage.bot.database, stage.bot
        await stage.open()
        await until(lambda: not heartbeat.read(database).problem)
        assert "THE DATABASE IS NEW" in bot.log
        await stage.deal(stage.lobby, stage.admin, ai="perfect")
        health, (_, status) = await asyncio.gather(stage.run("health"), stage.run("status"))
        assert health[0] == 0
        assert all(part in status for part in (VERSION, str(stage.server), "Live matches: 1"))

        stage.discord.gateway.drop(seconds=60)
        await until(lambda: "not connected" in (heartbeat.read(database).problem or ""))
        await bot.kill()
        code, said = await stage.run("health")
        assert (code, "No bot is running" in said) == (1, True)
