"""People leave and are renamed, roles change hands, and what the settings name is deleted."""

import asyncio
import re

from tests.loopback.guilds import MANAGE_ROLES, SEND_MESSAGES, VIEW_CHANNEL
from tests.loopback.model import File
from tests.wire.stage import HURRIED, staged, until

TIMINGS = HURRIED | {"member_query_gap": 0.05}
KICK_MEMBERS = 1 << 1
LEFT = "aren't in this server now"


async def admin(stage, command, **options):
    return await stage.slash(stage.admin, stage.lobby, f"admin {command}", **options)


async def end_season_with(stage, champion):
    await admin(stage, "grant", player=champion, amount="50", reason="x")
    await stage.press(stage.admin, await admin(stage, "season"), "confirm_job")


async def test_boards_follow_the_server_and_admins_reach_any_wallet(tmp_path):
    async with staged(tmp_path, TIMINGS) as stage:
        discord = stage.discord
        await stage.open()
        ann, robot = stage.person("Ann"), discord.add_user("Robot", bot=True)
        gone = [stage.person(f"Gone{number}") for number in range(150)]
        rows = [f"{user},9000" for user in (robot, *gone)] + [f"{ann},70"]
        file = File("old.csv", "\n".join(["user_id,chips", *rows]).encode())
        preview = await admin(stage, "import", file=file)
        await stage.press(stage.admin, preview, "confirm_job")
        await until(lambda: "imported" in preview.text)
        for user in gone:
            discord.leave(user)

        await until(lambda: len(discord.emojis.by_name) == 53)  # Uploads are counted too.
        counted = discord.limits.counted.total()
        board = await stage.slash(stage.admin, stage.lobby, "leaderboard")
        await until(lambda: board.text.endswith("Balance\n**1** · Ann · 70 chips"))
        assert discord.limits.counted.total() == counted

        for user in (robot, gone[0]):
            assert (
                "has 0" in (await admin(stage, "take", player=user, amount="all", reason="x")).text
            )
        leaver = gone[0]
        for answer, said in (
            (discord.user_menu(ann, stage.lobby, "Stats", leaver), "0 chips"),
            (discord.slash(ann, stage.lobby, "stats", player=leaver, versus=gone[1]), "0 chips"),
            (discord.user_menu(ann, stage.lobby, "Challenge", leaver), LEFT),
            (discord.slash(ann, stage.lobby, "challenge", opponent=leaver), LEFT),
            (discord.slash(ann, stage.lobby, "give", player=leaver, amount="5"), LEFT),
        ):
            assert said in (await discord.shown(answer)).text
        discord.set_nick(ann, "Annie")
        discord.join(gone[1])
        for user in (ann, gone[1]):
            await stage.slash(user, stage.lobby, "daily")
        board = await stage.slash(ann, stage.lobby, "leaderboard")
        assert board.text.endswith("**1** · Gone1 · 9,500 chips\n**2** · Annie · 570 chips")
        stage.check_conduct()


async def test_a_role_is_checked_when_set_and_again_when_it_changes_hands(tmp_path):
    async with staged(tmp_path, TIMINGS, record=True) as stage:
        discord = stage.discord
        await stage.open()
        ann, bo, crown = stage.person("Ann"), stage.person("Bo"), discord.add_role("Crown")

        async def name(role):
            return (await admin(stage, "role", winner="champion_role", role=role)).text

        assert "turn on Manage Roles" in await name(crown)
        discord.edit_role(discord.bot_role(), permissions=MANAGE_ROLES)
        assert "below its own" in await name(discord.add_role(position=20))
        assert "moderation powers" in await name(discord.add_role(permissions=KICK_MEMBERS))
        assert "Discord decides" in await name(stage.server)
        assert f"role: **<@&{crown}>" in await name(crown)

        staff, key = discord.add_channel(), discord.add_role("Key")
        discord.set_overwrite(staff, stage.server, deny=VIEW_CHANNEL)
        discord.set_overwrite(staff, key, allow=VIEW_CHANNEL | MANAGE_ROLES)
        for powers, said in ((KICK_MEMBERS, "Choose a role with none"), (0, f"role: **<@&{key}>")):
            asked = await admin(stage, "role", winner="winner_role", role=key)
            assert "can't see" in asked.text
            assert str(key) not in (await admin(stage, "settings")).text
            discord.edit_role(key, permissions=powers)
            await stage.press(stage.admin, asked, "confirm_role")
            await until(
                lambda said=said, asked=asked: (
                    said in discord.messages(stage.lobby)[-1].text + asked.text
                )
            )
            discord.edit_role(key, permissions=0)
        assert "another use" in (await admin(stage, "moderators", role=crown)).text

        await end_season_with(stage, ann)
        await until(lambda: discord.roles_of(ann) == {crown})
        await end_season_with(stage, bo)
        await until(lambda: (discord.roles_of(ann), discord.roles_of(bo)) == (set(), {crown}))

        discord.edit_role(crown, permissions=KICK_MEMBERS)
        await end_season_with(stage, ann)
        await until(lambda: stage.query("SELECT 1 FROM admin_log WHERE action = 'role_refused'"))
        assert (discord.roles_of(ann), discord.roles_of(bo)) == (set(), set())
        assert "could not be changed for Ann" in (await admin(stage, "log")).text
        changes = [one for one in discord.record.requests if "/roles/" in one.route]
        assert [bool(one.reason) for one in changes] == [True] * 4
        stage.check_conduct()


async def test_the_mirror_catches_up_in_order_whatever_befalls_its_channel(tmp_path):
    async with staged(tmp_path, TIMINGS | {"retry": 0.02}) as stage:
        discord, first, second = stage.discord, *(stage.discord.add_channel() for _ in "12")
        await stage.open()
        await admin(stage, "mirror", channel=first)
        await discord.wait_for(first)

        async def grant(*amounts):
            for amount in amounts:
                await admin(stage, "grant", player=stage.admin, amount=str(amount), reason="x")

        async def mirrored(channel, last):
            await discord.wait_for(channel, f"{last} chips", seconds=20)
            shown = " ".join(message.text for message in discord.messages(channel))
            return [int(amount) for amount in re.findall(r"(\d+) chips", shown)]

        discord.set_overwrite(first, stage.server, deny=SEND_MESSAGES)
        await grant(11, 12)
        await asyncio.sleep(0.2)
        assert discord.refusals.total() == 1
        discord.faults.afflict(503, channel=first)
        discord.set_overwrite(first, stage.server)
        await grant(13)
        await until(discord.faults.injected.total)
        discord.faults.heal()
        assert await mirrored(first, 13) == [11, 12, 13]

        discord.close_channel(first)
        await grant(14, 15)
        discord.delete_channel(first)
        await admin(stage, "mirror", channel=second)
        await grant(16)
        assert await mirrored(second, 16) == [14, 15, 16]
        stage.check_conduct()


async def test_what_is_deleted_leaves_the_settings_even_while_the_bot_is_away(tmp_path):
    async with staged(tmp_path, TIMINGS) as stage:
        discord, mirror, casino = stage.discord, *(stage.discord.add_channel() for _ in "12")
        mods = discord.add_role("Mods")
        await stage.open()
        await admin(stage, "mirror", channel=mirror)
        await admin(stage, "moderators", role=mods)
        await admin(stage, "channel", allowed=True, channel=casino)
        discord.delete_role(mods)
        await discord.wait_for(mirror, "deleted. Moderators: **none**")
        await stage.bot.kill()
        discord.delete_channel(casino)
        await stage.open()
        await discord.wait_for(mirror, "Channels for play: **all** · Paused: **yes**", seconds=20)
        stage.check_conduct()


async def test_someone_who_is_banned_is_taken_out_of_a_tournament(tmp_path):
    async with staged(tmp_path, TIMINGS | {"presence_check": 0.1}) as stage:
        await stage.open()
        ann, bo = stage.person("Ann"), stage.person("Bo")
        lobby = await stage.slash(bo, stage.lobby, "tournament", format="knockout", buy_in="100")
        for user, verb in ((ann, "join"), (bo, "join"), (bo, "start"), (ann, "ready")):
            await stage.press(user, lobby, verb)
        await until(lambda: stage.phase(stage.latest_contest(ann)) == "playing")
        stage.discord.leave(ann)
        await until(lambda: stage.query("SELECT 1 FROM entrants WHERE excluded"))
