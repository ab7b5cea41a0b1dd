"""Screens that are read at a glance on a phone."""

from tests.support.decks import EXAMPLE, FIRST_WINS, house, shoe
from tests.support.server import buttons, said, text


def size(message):
    return len(text(message).splitlines()), len(buttons(message))


async def test_a_duels_screens_are_short_once_its_rules_are_known(server):
    for _ in range(3):
        await server.stand_off(FIRST_WINS)
    server.stacker.waiting.append(EXAMPLE)
    offer = await server.slash(server.ann, "challenge", opponent=server.bo, stake="100")
    assert size(offer.response) == (2, 3)
    await server.bo.click(offer.response, label="Accept")
    assert size(server.dms(server.bo)[-1]) == (4, 2)
    await server.press(server.ann, "Stand")
    await server.press(server.bo, "Hit")
    own = server.dms(server.bo)[-1]
    assert size(server.result()) == size(own) == (5, 3)
    assert "21 · You · **+100**" in text(own)
    assert "Bo" not in text(own)
    assert "✅" in await server.proof(server.cy, server.result())


async def test_rules_are_explained_in_a_players_first_three_duels_alone(server):
    def explained(member):
        return "The dealer doesn't count" in text(server.dms(member)[-1])

    await server.start(house("A♠ K♠", "9♦ 9♥"), "blackjack")
    hands = []
    for _ in range(4):
        await server.deal(FIRST_WINS)
        hand = text(server.dms(server.ann)[-1])
        hands.append((explained(server.ann), "type hit" in hand, "closer to **21**" in hand))
        for member in (server.ann, server.bo):
            await server.press(member, "Stand")
    assert hands == [(True,) * 3] * 3 + [(False,) * 3]
    assert not explained(server.ann)

    server.bo = server.cy
    await server.deal(FIRST_WINS)
    assert (explained(server.ann), explained(server.cy)) == (False, True)


async def test_a_full_table_has_a_line_for_each_hand_and_at_most_five_buttons(server):
    server.stacker.waiting.append(shoe("K♦ 8♦", *(f"{rank}♠ {rank}♥" for rank in range(2, 9))))
    for number in range(6):
        await server.slash(server.join(f"Guest {number}"), "table", stake="20")
    assert size(server.table()) == (4, 5)
    await server.slash(server.ann, "table", stake="20")
    await server.env.advance_time(16)
    assert size(server.table()) == (10, 5)
    assert "`8♠` `8♥` 16 · Ann · 20 · **to move**" in text(server.table())
    await server.env.advance_time(31)
    assert size(server.table()) == (11, 4)


async def test_a_game_with_no_stake_says_that_it_is_for_fun(server):
    table = await server.start(house("K♠ 2♠", "K♦ 7♦"), "blackjack")
    assert "for fun" in said(table)
    assert "for fun" in said(await server.ann.click(table.response, label="Stand"))
    assert "for fun" in said(await server.slash(server.ann, "challenge"))
