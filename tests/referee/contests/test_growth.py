"""The work of an action follows what is at hand, and not what has gone before."""

from data import boards as stored_boards
from referee.contests import tables
from referee.economy import wallets
from referee.players import boards
from tests.support import decks
from tests.support.casino import ANN
from tests.support.contests import table, verified_record


async def test_an_open_table_reads_only_its_seats_and_its_best_winners(casino):
    deck = decks.shoe("K♦ 8♦", "K♠ Q♠", "K♥ Q♥")
    casino.stacker.waiting.extend([deck] * 30)
    contest_id = await table(casino, {ANN: "10"})
    await casino.move(ANN, "stand")
    for guest in range(5000, 5025):
        await casino.act(guest, tables.bet, contest_id, str(5100 - guest))
        await casino.act(ANN, tables.bet, contest_id)
        for user in (ANN, guest):
            await casino.move(user, "stand")
        await casino.act(guest, tables.leave, contest_id)
    shown = casino.table(contest_id).entrants
    assert [one.net for one in shown] == [260, *range(100, 79, -1), 76]
    await casino.act(5020, tables.bet, contest_id)
    for user in (5020, ANN):
        await casino.act(user, tables.leave, contest_id)
    assert len(verified_record(casino, contest_id)["entrants"]) == 26


async def test_places_are_counted_only_so_far(casino, monkeypatch):
    monkeypatch.setattr(stored_boards, "LAST_PLACE", 3)
    users = range(5000, 5006)
    for user in users:
        await casino.act(user, wallets.balance)
    places = [casino.read(user, boards.own_line, "chips").place for user in users]
    assert places == [1, 2, 3, 4, 4, 4]
