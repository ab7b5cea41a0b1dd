"""A new format needs one module and one screen. This one is in no list but those patched here."""

import json
from itertools import combinations

import pytest
from discord.app_commands import Choice

from cogs.commands.tournaments import Tournaments
from cogs.render.formats import SCREENS
from cogs.render.formats.tournament import TournamentScreens
from engine.fairness.verify import WrongRecord, verify
from engine.formats import FORMAT_VERSIONS, FORMATS
from engine.formats.base import Step
from engine.formats.tournament import Tournament
from referee.admin import audit, privacy
from referee.contests import records
from referee.core.context import Actor
from tests.support.decks import FIRST_WINS
from tests.support.server import TIMINGS, buttons, said, text


class RoundRobin(Tournament):
    name = "roundrobin"
    title = "Round robin"
    summary = "everyone plays everyone"

    def next(self, state):
        pairs = list(combinations(state.standings, 2))
        if state.any_playing:
            return Step()
        if state.winding_up or state.dealt == len(pairs):
            return Step(over=True)
        free_at = max(standing.free_at for standing in state.standings.values())
        return Step(wake_at=free_at) if free_at > state.now else Step(deals=[pairs[state.dealt]])


class RoundRobinScreens(TournamentScreens):
    def how_it_works(self, words, contest):
        return "Play everyone once."

    def what_comes_next(self, words, view):
        return "Wait for your next pairing.", ()


@pytest.fixture(autouse=True)
def _listed(monkeypatch):
    toy = RoundRobin()
    monkeypatch.setitem(FORMATS, toy.name, toy)
    monkeypatch.setitem(FORMAT_VERSIONS, (toy.name, toy.version), toy)
    monkeypatch.setitem(SCREENS, toy.name, RoundRobinScreens())
    choices = [Choice(name=toy.name, value=toy.name)]
    monkeypatch.setattr(Tournaments.tournament._params["format_"], "choices", choices)


async def test_it_is_entered_dealt_shown_restarted_exported_audited_and_verified(server):
    members = [server.ann, server.bo, server.cy]
    server.stacker.waiting.extend([FIRST_WINS] * 3)
    opened = await server.slash(server.admin, "tournament", format="roundrobin", buy_in="100")
    assert "🏆 Round robin\nPlay everyone once." in said(opened)
    await server.ann.click(opened.response, label="Join")
    await server.bo.click(opened.response, label="Join")
    await server.admin.click(opened.response, label="Start now")
    for member in reversed(members):
        await member.click(opened.response, label="Join")
    assert "Wait for your next pairing." in said(await server.slash(server.cy, "hand"))

    for pair in combinations(members, 2):
        await server.crash_and_restart()
        for member in pair:
            await server.press(member, "Stand")
        await server.env.advance_time(TIMINGS.next_hand + 1)

    assert "🥇 **Ann** · 2 points · wins 300 chips" in text(server.result())
    assert buttons(server.dms(server.bo)[-1]) == ["Proof"]
    assert await server.balances(*members) == [1200, 900, 900]
    assert "✅" in await server.proof(server.admin, server.result())
    assert "Round robin" in said(await server.slash(server.ann, "history"))
    ann = Actor(server.ann.id, "Ann", server.guild.id)
    (here,) = json.loads(server.referee.read(privacy.download, ann))["servers"]
    assert (here["contests"][0]["format"], len(here["matches"])) == ("roundrobin", 2)
    assert server.referee.read(audit.check_results, 0, 99) == []
    record = server.referee.read(records.proof, ann, 1).record
    record["entrants"][1]["place"] = 1
    with pytest.raises(WrongRecord, match="place"):
        verify(record, server.stacker)
