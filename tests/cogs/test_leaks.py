"""Change all that is hidden from someone, and they must be sent exactly the same."""

import json
import logging
import re

import pytest

from data import contests, users
from engine.fairness.secrets import match_secret
from tests.support.decks import FIRST_WINS, classic, duel, house, shoe
from tests.support.server import running_server

LOOKS = [
    ("stats", {}),
    ("leaderboard", {}),
    ("leaderboard", {"by": "net"}),
    ("leaderboard", {"by": "accuracy"}),
    ("history", {}),
    ("match", {}),
    ("match", {"id": 2}),
    ("balance", {}),
    ("fair", {}),
    ("rules", {}),
    ("hand", {}),
    ("preferences", {}),
]
ADMIN_LOOKS = ["admin settings", "admin economy", "admin export"]


def comparable(sent):
    """Blank what differs between any two runs: ids, times, and fingerprints of random secrets."""
    return re.sub(r"[0-9a-f]{64}|\d{10,}(\.\d+)?", "#", sent)


async def everything_seen(server, observers):
    """Have the observers look everywhere, and return all that they or the channel were sent."""
    for member in observers:
        for command, options in [*LOOKS, ("stats", {"player": server.bo})]:
            await server.slash(member, command, **options)
        await server.click_stale(member, "proof:2")  # A table in play has no such button.
        history = await server.slash(member, "history")
        await member.click(history.response, label="Wallet")
        privacy = await server.slash(member, "privacy")
        await member.click(privacy.response, label="Download")
    server.staff = server.join("Staff", roles=[server.admin_role(server.guild)])
    for command in ADMIN_LOOKS:
        await server.slash(server.staff, command)
    seen = []
    for member in [*observers, server.staff]:
        for message in server.channel.history(viewer=member) + server.dms(member):
            stored = server.env.backend.get_message(message.channel.id, message.id)
            files = [(await file.read()).decode() for file in message.attachments]
            edited = bool(stored.edited_timestamp)
            seen.append(
                json.dumps([stored.content, stored.embeds, stored.components, files, edited])
            )
    return seen


def unrevealed_secrets(server):
    def read(ctx):
        live = [contests.find(ctx.db, contest_id) for contest_id in contests.all_open(ctx.db)]
        derived = [match_secret(row.secret, row.dealt + n).hex() for row in live for n in (0, 1)]
        people = [users.find(ctx.db, user_id) for user_id in users.all_ids(ctx.db)]
        return [row.secret.hex() for row in live + people] + derived

    return server.referee.read(read)


async def seen_in(path, play, caplog):
    async with running_server(path) as server:
        await server.stand_off(FIRST_WINS)
        observers = await play(server)
        seen = await everything_seen(server, observers)
        everywhere = str([call.json for call in server.env.http_requests]) + str(seen) + caplog.text
        assert not [secret for secret in unrevealed_secrets(server) if secret in everywhere]
        assert not re.search("[♠♥♦♣]|'(10|[2-9AJQK])[SHDC]'", caplog.text)
        return [comparable(message) for message in seen]


def duel_world(rival_cards, dealer, moves, pictures=False, **options):
    async def play(server):
        if pictures:
            await server.upload_pictures()
        await server.deal(duel("9♠ 2♦ 3♣", rival_cards, dealer), **options)
        for move in moves:
            await server.press(server.bo, move)
        await server.press(server.ann, "Hit")
        return [server.ann, server.cy]

    return play


def ai_world(rival_cards, dealer):
    async def play(server):
        await server.start(duel("9♠ 2♦", rival_cards, dealer), "challenge", ai="bold", stake="50")
        return [server.ann, server.cy]

    return play


def classic_world(dealer, draws):
    async def play(server):
        await server.deal(classic("9♠ 2♦", "5♥ 6♥", dealer, draws), rules="classic")
        return [server.ann, server.bo, server.cy]

    return play


def house_world(dealer, draws):
    async def play(server):
        await server.start(house("8♠ 8♦", dealer, draws), "blackjack", stake="50")
        return [server.ann, server.cy]

    return play


def table_world(dealer, draws):
    async def play(server):
        server.stacker.waiting.append(shoe(dealer, f"8♠ 8♦ {draws}", f"9♠ 2♦ {draws}"))
        await server.slash(server.ann, "table", stake="50")
        await server.bo.click(server.table(), label="Bet")
        await server.env.advance_time(16)
        return [server.ann, server.bo, server.cy]

    return play


def tournament_world(format_, cards, dealer, moves):
    async def play(server):
        server.stacker.waiting.append(duel(cards, cards.replace("♥", "♣"), dealer))
        await server.slash(server.ann, "tournament", format=format_)
        members = server.bo, server.join("twin", nick="Bo")  # So the draw shows no order.
        for member in members:
            await member.click(server.table(), label="Join")
        await server.ann.click(server.table(), label="Start now")
        for member in members:
            await member.click(server.table(), label="Ready")
        for move in moves:
            await server.press(server.bo, move)
        return [server.ann, server.cy]

    return play


UNTOUCHED = duel_world("10♥ 6♥", "K♦ 8♠", [])


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (UNTOUCHED, duel_world("K♥ Q♥ J♥", "K♦ A♠", ["Hit"])),
        (UNTOUCHED, duel_world("2♥ 3♥ 4♥ 5♥", "K♦ 2♠", ["Hit", "Hit", "Stand"])),
        (duel_world("10♥ 6♥", "K♦ 8♠", [], True), duel_world("K♥ Q♥", "K♦ A♠", ["Stand"], True)),
        (
            duel_world("10♥ 6♥", "K♦ 8♠", [], best_of=3),
            duel_world("K♥ Q♥ J♥", "K♦ A♠", ["Hit"], best_of=3),
        ),
        (table_world("K♦ 8♣", "K♥"), table_world("K♦ 2♣", "3♥")),
        *(
            (
                tournament_world(format_, "10♥ 6♥", "K♦ 8♠", []),
                tournament_world(format_, "K♥ Q♥ J♥", "Q♦ A♠", ["Hit"]),
            )
            for format_ in ("arena", "knockout")
        ),
        (ai_world("K♥ Q♥", "K♦ 8♠"), ai_world("K♥ 8♥ J♥", "K♦ A♠")),
        (classic_world("K♦ 8♠", "K♥"), classic_world("K♦ A♠", "3♥")),
        (house_world("K♦ 8♣", "K♥"), house_world("K♦ 2♣", "3♥")),
    ],
    ids=[
        "rival busts",
        "rival stands",
        "pictures",
        "series",
        "table",
        "arena",
        "knockout",
        "against an AI",
        "classic",
        "house",
    ],
)
async def test_nothing_hidden_shows_before_the_result(tmp_path, caplog, one, other):
    caplog.set_level(logging.INFO)
    first = await seen_in(tmp_path / "one.db", one, caplog)
    assert first == await seen_in(tmp_path / "other.db", other, caplog)


async def test_the_comparison_notices_a_card_that_may_be_seen(tmp_path, caplog):
    first = await seen_in(tmp_path / "one.db", UNTOUCHED, caplog)
    assert first != await seen_in(tmp_path / "other.db", duel_world("10♥ 6♥", "Q♦ 8♠", []), caplog)


async def test_a_move_in_a_duel_sends_nothing_to_anyone_else(server):
    await server.deal(duel("9♠ 2♦", "2♥ 3♥ 4♥ 5♥"))
    before = len(server.env.http_requests)
    for move in ("Hit", "Hit", "Stand"):
        await server.press(server.bo, move)
    assert [call.json["type"] for call in server.env.http_requests[before:]] == [7, 7, 7]
