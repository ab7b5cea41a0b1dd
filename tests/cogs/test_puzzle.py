"""The daily puzzle, as players see it."""

import json
import re

from engine.ai.puzzle import questions
from engine.ai.review import best_move
from referee.admin import privacy
from referee.core.context import DAY_SECONDS, Actor
from tests.support.admin import admin
from tests.support.casino import downloaded
from tests.support.server import buttons, click, refusal, said, text, verbs


def todays(server):
    return questions(int(server.env.now().timestamp() // DAY_SECONDS))


async def answer(member, shown, sights, wrong=()):
    """Answer these questions, the `wrong` ones with another move than the best, and press Next."""
    for sight in sights:
        best = best_move(sight)
        move = next(one for one in sight.moves if one != best) if sight in wrong else best
        explained = said(await click(member, shown, f"puzzle_{move}"))
        assert ("❌" in explained) == (sight in wrong)
        await click(member, shown, "puzzle_next")
    return shown


async def solve(server, member, *wrong):
    sights = todays(server)
    shown = await server.slash(member, "puzzle")
    return await answer(member, shown, sights, [sights[number] for number in wrong])


async def test_the_end_shows_the_score_the_server_and_a_board(server):
    await solve(server, server.cy, 0)
    await solve(server, server.bo, 4)
    shown = await solve(server, server.ann, 0, 1)
    assert "🟥🟥🟩🟩🟩 3/5" in refusal(shown)
    assert "of 3 players: 33% · 67% · 100% · 100% · 67%" in said(shown)
    assert not server.public()
    board = said(await click(server.ann, shown, "puzzle_board"))
    assert re.findall(r"(\w+) · (\d)/5", board) == [("Bo", "4"), ("Cy", "4"), ("Ann", "3")]
    assert await server.balances(server.ann, server.bo) == [1000, 1000]


async def test_share_posts_one_line_once_with_no_card_or_move(server):
    shown = await solve(server, server.ann, 2)
    await click(server.ann, shown, "puzzle_share")
    assert "already shared" in refusal(await click(server.ann, shown, "puzzle_share"))
    (line,) = server.public()
    assert re.fullmatch(r"🟩🟩🟥🟩🟩 4/5 · \*\*Ann\*\* · Daily puzzle · [\d-]+", text(line))
    assert "1/5" in refusal(await click(server.bo, line, "puzzle"))


async def test_nothing_gives_a_second_try(server):
    first, *rest = todays(server)
    stale = await server.slash(server.ann, "puzzle")
    await answer(server.ann, await server.slash(server.ann, "puzzle"), [first], [first])
    assert "❌" in said(await click(server.ann, stale, f"puzzle_{best_move(first)}"))
    await server.crash_and_restart()
    in_dm = await server.ann.user.slash("puzzle")
    assert "2/5" in said(in_dm)
    assert "🟥🟩🟩🟩🟩" in said(await answer(server.ann, in_dm, rest))
    assert buttons(in_dm.response) == []

    elsewhere = server.env.create_guild()
    channel, ann = elsewhere.create_text_channel("other"), elsewhere.add_member(server.ann.user)
    await server.env.settle()
    assert "🟥🟩🟩🟩🟩" in said(await ann.slash(channel, "puzzle"))
    stored = json.loads(server.referee.read(downloaded, Actor(ann.id, "")))
    assert len(stored["puzzles"][0]["moves"]) == 5
    await server.referee.act(privacy.erase, Actor(ann.id, ""))
    assert "deleted your data today" in refusal(await server.slash(server.ann, "puzzle"))
    left = "SELECT (SELECT count(*) FROM puzzles), (SELECT count(*) FROM puzzle_scores)"
    assert server.referee.read(lambda ctx: ctx.db.execute(left).fetchone()) == (0, 0)


async def test_one_begun_before_midnight_can_be_finished(server):
    await server.env.advance_time(DAY_SECONDS - server.env.now().timestamp() % DAY_SECONDS - 60)
    first, *rest = todays(server)
    await answer(server.ann, await server.slash(server.ann, "puzzle"), [first])
    await server.env.advance_time(120)
    shown = await answer(server.ann, await server.slash(server.ann, "puzzle"), rest)
    assert "5/5" in said(shown)
    assert "Daily puzzle · 2026-01-02 · 1/5" in said(await click(server.ann, shown, "puzzle"))
    await answer(server.ann, shown, todays(server))


async def test_a_wrong_answer_comes_back_in_training(server):
    number = next(at for at, sight in enumerate(todays(server)) if sight.rules == "house")
    await solve(server, server.ann, number)
    shown = await click(server.ann, await server.slash(server.ann, "puzzle"), "train")
    assert "House game · 1/10" in said(shown)
    assert "wrong before" in said(shown)


async def test_it_obeys_a_pause_a_block_and_the_channel_list(server):
    await solve(server, server.bo)
    shown = await server.slash(server.ann, "puzzle")
    await admin(server, "pause", paused=True)
    assert "paused" in said(await click(server.ann, shown, "puzzle_hit"))
    await admin(server, "pause", paused=False)
    await admin(server, "block", player=server.bo, duration="1 day", reason="Rude")
    assert "blocked" in refusal(await server.slash(server.bo, "puzzle"))
    await admin(server, "channel", allowed=True, channel=server.guild.create_text_channel("play"))
    shown = await solve(server, server.ann)
    assert "puzzle_share" not in verbs(shown)
    assert "Bo" not in said(await click(server.ann, shown, "puzzle_board"))
