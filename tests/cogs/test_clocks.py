"""Last calls, the backstop and notifications, through the real cogs."""

import pytest

from tests.support.decks import EXAMPLE, FIRST_WINS, LOW_CARDS, classic, duel, house, shoe
from tests.support.server import TIMINGS, buttons, refusal, said, text

EDITS = ("PATCH", "/channels/*"), ("PATCH", "/webhooks/*")
PLAY = (*EDITS, ("POST", "/channels/*"), ("POST", "/webhooks/*"))


def fail(server, requests, status=503, code=0):
    for method, path in requests:
        server.env.inject_error(method, path, status=status, code=code, times=None)


def heal(server):
    server.env.backend.faults.clear()


def pings(server):
    return [user for message in server.public() for user in server.pinged(message)]


def is_over(server):
    return any("Play again" in buttons(message) for message in server.public())


@pytest.mark.parametrize(("clock", "last_call"), [(60, 10), (15, 5)])
async def test_a_clock_ends_after_a_last_call_that_only_its_player_sees(server, clock, last_call):
    await server.slash(server.admin, "admin set", setting="turn_seconds", value=str(clock))
    await server.deal(FIRST_WINS)
    await server.press(server.bo, "Stand")
    await server.env.advance_time(clock - last_call - 1)
    others = [text(message) for message in (*server.public(), *server.dms(server.bo))]
    assert "Last call" not in text(server.dms(server.ann)[-1])
    await server.env.advance_time(last_call)
    assert ["Last call" in text(hand) for hand in server.dms(server.ann)] == [True]
    assert [text(message) for message in (*server.public(), *server.dms(server.bo))] == others
    await server.env.advance_time(2)
    assert "Ann ran out of time" in text(server.result())


async def test_a_move_at_the_last_call_gets_a_whole_clock_for_the_next(server):
    await server.deal(LOW_CARDS)
    await server.env.advance_time(55)
    assert "Last call" not in said(await server.press(server.ann, "Hit"))
    await server.env.advance_time(59)
    assert "Hit" in buttons(server.dms(server.ann)[-1])


async def test_a_last_call_that_fails_gives_a_full_clock_and_a_notification_later(server):
    await server.start(FIRST_WINS, "challenge", ai="basic", stake="100")
    fail(server, PLAY)
    await server.env.advance_time(200)
    heal(server)
    await server.env.advance_time(TIMINGS.retry)
    assert len(server.dms(server.ann)) == 2 or pings(server) == [server.ann.id]
    await server.env.advance_time(59 - TIMINGS.retry)
    assert not is_over(server)
    await server.env.advance_time(2 + 2 * TIMINGS.retry)
    assert "ran out of time" in text(server.result())


async def test_a_last_call_that_fails_in_a_dm_counts_as_failed_whatever_the_preference(server):
    await server.deal(FIRST_WINS)
    await server.press(server.bo, "Stand")
    await server.slash(server.ann, "preferences", hand="channel")
    fail(server, [("POST", "/webhooks/*")], status=403, code=50013)
    fail(server, EDITS)
    await server.env.advance_time(65)
    heal(server)
    await server.env.advance_time(TIMINGS.retry)
    assert "Stand" in buttons(server.dms(server.ann)[-1])


async def test_no_refusal_holds_up_a_clock(server):
    await server.start(FIRST_WINS, "challenge", ai="basic", stake="100")
    fail(server, PLAY, status=403, code=50001)
    await server.env.advance_time(61)
    assert await server.balances(server.ann) == [1100]


async def test_a_double_that_discord_fails_at_the_last_call_gives_a_full_clock(server):
    await server.start(house("5♠ 6♠", "K♦ 7♦", "9♥"), "blackjack", stake="100")
    await server.env.advance_time(55)
    server.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    assert not (await server.ann.click(server.table(), label="Double")).acknowledged
    await server.env.advance_time(59)
    assert await server.balances(server.ann) == [900]
    assert "**+200**" in said(await server.ann.click(server.table(), label="Double"))


async def test_the_backstop_plays_the_best_hits_and_stands_and_says_so(server):
    await server.start(duel("10♠ 6♥ 5♠", "K♠ Q♠", "10♦ 8♠"), "challenge", ai="basic", stake="100")
    fail(server, PLAY)
    for _ in range(13):
        await server.env.advance_time(50)
    assert await server.balances(server.ann) == [900]
    await server.env.advance_time(11)
    assert await server.balances(server.ann) == [1100]  # A timeout would have stood on 16.
    heal(server)
    await server.env.advance_time(TIMINGS.retry)
    assert "Ann could not be reached" in text(server.result())


async def test_a_tables_last_call_leaves_out_a_seat_with_a_later_clock(server):
    server.stacker.waiting.append(shoe("K♦ 8♦", "2♠ 3♠ 4♠", "8♥ 8♣"))
    await server.slash(server.ann, "table")
    await server.bo.click(server.table(), label="Bet")
    await server.env.advance_time(25)
    await server.ann.click(server.table(), label="Hit")
    await server.env.advance_time(11)
    status, _, ann, bo, _ = text(server.table()).splitlines()
    assert "**Last call!**" in status
    assert bo.endswith("Bo · **to move**")
    assert "Ann · **to move** · ⏱" in ann
    assert pings(server) == []


async def test_a_deal_pings_whoever_has_waited_at_the_table_and_nobody_else(server):
    server.stacker.waiting.extend([shoe("K♦ 8♦", "K♠ 3♠", "8♥ 8♣")] * 2)
    await server.slash(server.ann, "table")
    await server.env.advance_time(16)
    await server.slash(server.bo, "table", stake="10")
    await server.env.advance_time(31)
    await server.ann.click(server.table(), label="Bet")
    assert text(server.table()).count("to move") == 2
    assert pings(server) == [server.bo.id]


@pytest.mark.parametrize(("wait", "messages"), [(10, 1), (40, 2)])
async def test_a_later_hand_is_a_new_dm_only_for_a_player_who_had_to_wait(server, wait, messages):
    await server.deal(FIRST_WINS, best_of=3)
    server.stacker.waiting.append(FIRST_WINS)
    await server.press(server.ann, "Stand")
    await server.env.advance_time(wait)
    await server.press(server.bo, "Stand")
    await server.env.advance_time(TIMINGS.next_hand + 1)
    assert [len(server.dms(member)) for member in (server.ann, server.bo)] == [messages, 1]
    assert "Stand" in buttons(server.dms(server.ann)[-1])


@pytest.mark.parametrize("wait", [29, 31])
async def test_an_offer_to_play_again_pings_only_someone_who_has_looked_away(server, wait):
    await server.stand_off(FIRST_WINS)
    await server.env.advance_time(wait)
    await server.press(server.ann, "Play again")
    assert pings(server) == [server.bo.id] * (wait > 30)


async def test_a_classic_turn_that_comes_late_pings_once(server):
    await server.deal(classic("K♠ 3♠", "K♥ 9♥", "9♦ 8♦"), rules="classic")
    await server.env.advance_time(35)
    before = len(pings(server))
    await server.ann.click(server.table(), label="Stand")
    assert pings(server)[before:] == [server.bo.id]
    await server.env.advance_time(40)
    assert pings(server)[before:] == [server.bo.id]


async def test_a_command_does_not_count_for_a_hand_that_was_only_announced(server):
    server.close_dms(server.ann)
    server.env.inject_error("POST", "/webhooks/*", status=401, code=50027, times=None)
    await server.deal(EXAMPLE)
    assert server.ann.id in pings(server)
    assert "# `9♠` `5♦`\n" in refusal(await server.slash(server.ann, "hit"))
    assert "`6♣`" in refusal(await server.slash(server.ann, "hit"))


async def test_a_lobby_is_given_back_an_outage(server):
    opened = await server.slash(server.admin, "tournament")
    await server.env.advance_time(100)
    await server.crash_and_restart(downtime=3600)
    await server.env.advance_time(190)
    assert "Join" in buttons(server.table())
    await server.env.advance_time(120)
    assert "needs 2 players" in said(opened)


async def test_a_challenge_that_discord_fails_to_accept_stays_open_a_while(server):
    offer = await server.slash(server.ann, "challenge", opponent=server.bo)
    await server.env.advance_time(295)
    server.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await server.bo.click(offer.response, label="Accept")
    await server.env.advance_time(25)
    assert "Accept" in buttons(server.table())


async def test_a_lobby_waits_for_as_long_as_discord_fails_someone_who_tried_to_join(server):
    opened = await server.slash(server.admin, "tournament", starts_in=2)
    fail(server, PLAY)
    server.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await server.ann.click(opened.response, label="Join")
    for _ in range(6):
        await server.env.advance_time(50)
    heal(server)
    await server.env.advance_time(TIMINGS.retry)
    assert "You are in" in refusal(await server.ann.click(server.table(), label="Join"))


@pytest.mark.parametrize(("command", "goes_on"), [("hand", True), ("help", False)])
async def test_only_a_failed_request_about_the_hand_gives_a_new_clock(server, command, goes_on):
    await server.start(FIRST_WINS, "challenge", ai="basic")
    await server.env.advance_time(55)
    server.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await server.slash(server.ann, command)
    await server.env.advance_time(10)
    assert is_over(server) != goes_on


async def test_only_a_final_result_stays_in_a_dm_that_is_replaced(server):
    await server.deal(FIRST_WINS)
    await server.press(server.ann, "Stand")
    await server.ann.user.slash("hand")
    assert ["Waiting" in text(message) for message in server.dms(server.ann)] == [False, True]
