"""Every command reaches Discord within its limits, and within its schema when one is given."""

import asyncio
from itertools import count

import pytest
import pytest_asyncio

from tests.loopback import forms
from tests.loopback.faults import RESET
from tests.loopback.model import CHOICES, DEFERRED_UPDATE, MODAL, File
from tests.loopback.sizes import GROUP, SUBCOMMAND
from tests.wire.crowd import awkward_name
from tests.wire.reading import contest_of, control, controls
from tests.wire.stage import PATIENCE, SLOW_CLOCKS, side_by_side, staged, until
from tests.wire.witness import Witness

pytestmark = pytest.mark.asyncio(loop_scope="module")

BETS = 100
TEXTS = {"amount": "50", "value": "100", "reason": awkward_name(0), "side": "basic"}
"""What to type for each required text option. One that is missing here fails the test."""
MORE_OPTIONS = {"challenge": {"ai": "perfect", "stake": "10"}, "blackjack": {"stake": "10"}}
IN_A_MATCH = ("hit", "stand", "hand")


@pytest_asyncio.fixture(loop_scope="module", scope="module")
async def stage(tmp_path_factory):
    timings = SLOW_CLOCKS | {"request_window": 0.01, "edit_pause": 0.3, "gift_gap": 0}
    async with staged(tmp_path_factory.mktemp("commands"), timings) as stage:
        await stage.open()
        yield stage


def leaves(part):
    """Yield the full name and the options of each command that can be typed."""
    inner = [one for one in part.get("options") or () if one["type"] in (SUBCOMMAND, GROUP)]
    for one in inner:
        yield from ((f"{part['name']} {name}", options) for name, options in leaves(one))
    if not inner:
        yield part["name"], part.get("options") or ()


class Visit:
    """An admin, in a server of their own, uses one command and every new button it leads to."""

    _numbers = count()

    def __init__(self, stage, pressed):
        self.stage, self.discord, self.pressed = stage, stage.discord, pressed
        self.server = self.discord.add_guild()
        self.channel = self.discord.add_channel(self.server)
        self.user = self.discord.add_user(awkward_name(next(self._numbers)), admin=True)
        self.other = stage.person(awkward_name(next(self._numbers)))

    async def command(self, name, options):
        await self._play(stand=name not in IN_A_MATCH)
        if name == "bet":
            await self.stage.slash(self.user, self.channel, "watch")
            await self.stage.result(self.channel, "bet")
        values = {one["name"]: self._value(one) for one in options if one.get("required")}
        for option in options:
            if option.get("autocomplete"):
                typed = {option["name"]: ""}
                answer = await self.discord.autocomplete(self.user, self.channel, name, **typed)
                assert answer.type == CHOICES
        values |= MORE_OPTIONS.get(name, {})
        await self._follow(self.discord.slash(self.user, self.channel, name, **values))

    async def menu(self, name):
        await self._follow(self.discord.user_menu(self.user, self.channel, name, self.other))

    async def _play(self, *, stand):
        await self.stage.deal(self.channel, self.user, ai="basic", stake="10")
        hand = await self.stage.hand(self.user, self.channel)
        if stand:
            await self._explore(await self.stage.press(self.user, hand, "stand"), ("again",))

    def _value(self, option):
        if option.get("choices"):
            return option["choices"][0]["value"]
        make = {
            forms.STRING: lambda: TEXTS[option["name"]],
            forms.INTEGER: lambda: option.get("min_value") or 1,
            forms.BOOLEAN: lambda: True,
            forms.USER: lambda: self.other,
            forms.CHANNEL: lambda: self.channel,
            forms.ROLE: lambda: self.discord.add_role(guild=self.server),
            forms.ATTACHMENT: lambda: File("chips.csv", f"id,balance\n{self.other},7".encode()),
        }
        return make[option["type"]]()

    async def _follow(self, action, clicked=None):
        answer = asyncio.ensure_future(action)
        await until(lambda: answer.done() or (clicked and clicked.deleted))
        if not answer.done():  # A newer message took its place under the player's finger.
            return
        answer = answer.result()
        if answer.type == MODAL:
            answer = await self.discord.submit_modal(answer, "20")
        assert answer
        if answer.type == DEFERRED_UPDATE:  # Its message changes only if there is news.
            await asyncio.sleep(0.1)
            await self._explore(answer.message)
        else:
            shown = await self.discord.shown(answer, seconds=PATIENCE)
            if shown.text.endswith("…"):  # It is deleted if an earlier press overtakes its request.
                await until(lambda: shown.buttons or shown.edits or shown.deleted)
            await self._explore(shown)

    async def _explore(self, message, spared=()):
        for verb, _, key in reversed([*controls(message)]):
            is_there = not message.deleted and key in (key for *_, key in controls(message))
            if is_there and verb not in (*self.pressed, *spared):
                self.pressed.add(verb)
                await self._follow(self.discord.click(self.user, message, key), message)


async def test_every_registered_command_and_the_buttons_that_it_leads_to(stage):
    discord, pressed = stage.discord, set()
    commands = dict(leaf for command in discord.commands.values() for leaf in leaves(command))
    async with Witness(stage) as witness:
        await side_by_side(
            {name: Visit(stage, pressed).command(name, commands[name]) for name in commands}
            | {name: Visit(stage, pressed).menu(name) for name in discord.user_menus}
        )
    assert {"challenge", "admin set"} <= commands.keys()
    assert {"proof", "review", "ask_erase"} <= pressed
    await witness.check_secrets()
    stage.check_conduct()


async def test_a_rush_of_bets_shares_a_few_edits(stage):
    discord, channel = stage.discord, stage.discord.add_channel()
    table = await stage.slash(stage.admin, channel, "watch")
    await until(lambda: control(table, "bet"))
    bets = (
        stage.slash(stage.person(awkward_name(number)), channel, "bet", side=side, amount="50")
        for number, side in enumerate(("perfect", "basic") * (BETS // 2))
    )
    assert all("950" in confirmation.text for confirmation in await asyncio.gather(*bets))
    await until(lambda: table.text.count("2,500") == 2)
    assert table.edits < BETS / 2
    stage.end_countdown(contest := contest_of(table))
    await discord.wait_for(channel, "Bets: 5,000", seconds=PATIENCE)
    paid = stage.query("SELECT count(*), sum(payout) FROM bets WHERE contest_id = ?", contest)
    assert paid == [(BETS, BETS * 50)]
    stage.check_conduct()


async def test_a_request_whose_acknowledgement_landed_unconfirmed_is_not_left_hanging(stage):
    discord, channel = stage.discord, stage.discord.add_channel()
    giver, taker = stage.person(), stage.person()
    for failure in (RESET, 502):
        discord.faults.fail_next(failure, "callback", after=True)
        gift = await stage.slash(giver, channel, "give", player=taker, amount="100")
        assert "100" in gift.text
    discord.faults.fail_next(RESET, "callback", after=True)
    await stage.press(giver, await stage.slash(giver, channel, "challenge", stake="10"), "decline")
    assert "800" in (await stage.slash(giver, channel, "balance")).text
    stage.check_conduct()
