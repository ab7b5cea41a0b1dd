"""A new format needs one module and one screen. This one is in no list but those patched here."""

import json
import runpy
from itertools import combinations

import pytest

from cogs.commands import tournaments
from cogs.render.formats import SCREENS
from cogs.render.formats.tournament import TournamentScreens
from engine.fairness.verify import WrongRecord, verify
from engine.formats import FORMAT_VERSIONS, FORMATS, TOURNAMENTS
from engine.formats.base import ContestState, Standing, Status, Step
from engine.formats.events import Event
from engine.formats.tournament import Tournament
from referee.admin import audit
from referee.contests import records
from referee.core.context import Actor
from tests.support.casino import downloaded
from tests.support.decks import FIRST_WINS
from tests.support.server import TIMINGS, buttons, said, text


class RoundRobin(Tournament):
    name = "roundrobin"
    title = "Round robin"
    summary = "everyone plays everyone"

    def next(self, state):
        if state.any_playing:
            return Step()
        still_in = [one for one in state.standings.values() if one.status is Status.IN]
        unmet = [
            (first, second)
            for first, second in combinations(still_in, 2)
            if str(second.number) not in first.rivals.split()
        ]
        if state.winding_up or not unmet:
            return Step(over=True)
        first, second = unmet[0]
        if (free_at := max(first.free_at, second.free_at)) > state.now:
            return Step(wake_at=free_at)
        met = first._replace(rivals=f"{first.rivals} {second.number}")
        return Step([met], deals=[(first.number, second.number)])


class RoundRobinScreens(TournamentScreens):
    def how_it_works(self, words, contest):
        return words.say("Play everyone once.")

    def what_comes_next(self, words, view):
        return words.say("Wait for your next pairing."), ()


@pytest.fixture(autouse=True)
def _listed(monkeypatch):
    toy = RoundRobin()
    monkeypatch.setitem(FORMATS, toy.name, toy)
    monkeypatch.setitem(FORMAT_VERSIONS, (toy.name, toy.version), toy)
    monkeypatch.setitem(SCREENS, toy.name, RoundRobinScreens())
    monkeypatch.setitem(TOURNAMENTS, toy.name, toy)
    # A command's choices are made when its module is run, which was before the format was listed.
    rerun = runpy.run_path(tournaments.__file__)["Tournaments"]
    monkeypatch.setattr(tournaments.Tournaments.tournament, "_params", rerun.tournament._params)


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

    assert "🥇 **Ann** · 2 points · prize: **300 chips**" in text(server.result())
    assert buttons(server.dms(server.bo)[-1]) == ["Review"]
    assert await server.balances(*members) == [1200, 900, 900]
    assert "✅" in await server.proof(server.admin, server.result())
    assert "Round robin" in said(await server.slash(server.ann, "history"))
    ann = Actor(server.ann.id, "Ann", server.guild.id)
    (here,) = json.loads(server.referee.read(downloaded, ann))["servers"]
    assert (here["contests"][0]["format"], len(here["matches"])) == ("roundrobin", 2)
    assert server.referee.read(audit.check_results, 0, 99) == []
    record = server.referee.read(records.proof, ann, 1).record
    record["entrants"][1]["place"] = 1
    with pytest.raises(WrongRecord, match="place"):
        verify(record, server.stacker)


def test_it_deals_nothing_to_an_entrant_who_is_excluded():
    standings = {0: Standing(0).after(Event.BLOCKED), 1: Standing(1), 2: Standing(2)}
    assert RoundRobin().next(ContestState(standings)).deals == [(1, 2)]
