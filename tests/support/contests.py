"""Whole tables and tournaments, played through the referee."""

from engine.cards import Move
from referee.admin import blocks
from referee.contests import moves, records, tables, tournaments
from referee.contests.tournaments import TournamentTerms
from tests.support.casino import ADMIN, DI


def people(count):
    return list(range(200_000_000_000_000_001, 200_000_000_000_000_001 + count))


async def lobby(casino, format_, users, buy_in="100", organiser=DI, **terms):
    asked = TournamentTerms(format_, buy_in, minutes=3, **terms)
    contest_id = (await casino.act(organiser, tournaments.open_lobby, asked)).id
    for user in users:
        await casino.act(user, tournaments.join, contest_id)
    return contest_id


async def tournament(casino, format_, users, **terms):
    contest_id = await lobby(casino, format_, users, **terms)
    await casino.act(terms.get("organiser", DI), tournaments.start_now, contest_id)
    await check_in(casino, contest_id, users)
    return contest_id


async def check_in(casino, contest_id, users):
    for user in users:
        await casino.act(user, tournaments.ready, contest_id)


async def block(casino, user):
    await casino.act(ADMIN, blocks.block, user, "Someone", None, "cheating")


async def table(casino, stakes):
    """Open a table, with these people's bets, and wait for its deal."""
    for user, stake in stakes.items():
        contest_id = (await casino.act(user, tables.open_table, stake)).id
    await casino.wait(15)
    return contest_id


async def play_out(casino, contest_id, users, seconds=20):
    """Have these people stand on every hand, and the rest do nothing, until the contest is over."""
    for _ in range(200):
        for user in users:
            if casino.hand(user, contest_id).turn:
                await casino.act(user, moves.command, Move.STAND)
        if casino.table(contest_id).is_over:
            return
        await casino.wait(seconds)
    raise AssertionError("The contest does not end.")


def statuses(casino, contest_id):
    return [entrant.standing.status for entrant in casino.table(contest_id).entrants]


def verified_record(casino, contest_id):
    proof = casino.read(ADMIN, records.proof, contest_id)
    assert proof.record
    assert proof.problem is None
    return proof.record
