"""Planning a daily exhibition in Discord."""

from datetime import timedelta

from referee.admin import daily_exhibition
from tests.support.admin import moderator
from tests.support.server import buttons, refusal, text


async def plan_soon(server, **options):
    time = f"{server.env.now() + timedelta(minutes=2):%H:%M}"
    return await server.slash(server.admin, "admin exhibition", time=time, **options)


async def test_the_bot_posts_it_unasked_after_a_restart(server):
    assert "**steady** vs **bold**" in refusal(await plan_soon(server, ais="steady,bold"))
    await server.crash_and_restart()
    assert not server.public()
    await server.env.advance_time(120)
    assert "Who will win?\n**steady (AI)**" in text(server.table())
    for _ in range(30):
        await server.env.advance_time(11)
    assert "Watch another" in buttons(server.result())


async def test_it_can_be_seen_and_stopped(server):
    await plan_soon(server)
    shown = await server.slash(server.admin, "admin exhibition")
    assert "perfect, basic, steady, bold, careful" in refusal(shown)
    await server.admin.click(shown.response, label="Stop it")
    await server.env.advance_time(120)
    assert "No daily exhibition" in text(server.private(server.admin)[-1])
    assert not server.public()


async def test_it_ends_with_its_own_channel_and_no_other(server):
    await plan_soon(server)
    other = server.guild.create_text_channel("other")
    for channel, left in ((other, 1), (server.channel, 0)):
        await server.env.settle()
        await server.env.bot.get_channel(channel.id).delete()
        await server.env.settle()
        assert len(server.referee.read(daily_exhibition.channels)) == left


async def test_it_is_for_moderators_and_goes_in_the_log(server):
    mod = await moderator(server)
    planned = await server.slash(mod, "admin exhibition", time="18:30")
    await mod.click(planned.response, label="Stop it")
    logged = refusal(await server.slash(server.admin, "admin log"))
    assert f"(<@{mod.id}>) planned a daily exhibition in <#{server.channel.id}>" in logged
    assert f"(<@{mod.id}>) stopped the daily exhibition" in logged
