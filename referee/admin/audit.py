"""Checking that the ledger agrees with every wallet, pot and result."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

from data import audit, contests, jobs, ledger, servers
from data.audit import StoredSeat
from data.ledger import Reason
from engine.errors import IllegalMove
from engine.fairness.verify import WrongRecord, verify
from engine.formats import FORMATS
from engine.games import EVERY_VERSION
from referee.contests.records import contest_record
from referee.core.context import Actor, Context
from referee.state.contest import load_contest
from referee.state.match import replay, secret_of

MOST_FINDINGS_PER_CHECK = 20
LEDGER_CHECKS = tuple(audit.CHECKS)


class ChipSupply(NamedTuple):
    """Where a server's chips came from, and where they are."""

    season: int
    wallets: int
    in_wallets: int
    held: int
    flows: dict[Reason, int]
    waiting_job: str | None

    @property
    def unaccounted(self) -> int:
        """The chips that are in the server although the house never put them there."""
        return self.in_wallets + self.held - sum(self.flows.values())


class Size(NamedTuple):
    """How much there is to check."""

    wallets: int
    matches: int
    transfers: int


def economy(ctx: Context, actor: Actor) -> ChipSupply:
    """Add up a server's chips. The cost depends on the number of wallets, not of transfers."""
    server_id = actor.managed_server
    job = jobs.find(ctx.db, server_id, confirmed=True)
    return ChipSupply(
        servers.season(ctx.db, server_id),
        *ledger.in_wallets(ctx.db, server_id),
        ledger.in_pots(ctx.db, server_id),
        ledger.flows(ctx.db, server_id),
        job.kind if job else None,
    )


def check_totals(ctx: Context) -> list[str]:
    return [
        f"server {server_id} holds {extra:+} chips more than the house put into it"
        for server_id in audit.server_ids(ctx.db)
        if (extra := economy(ctx, Actor.host(server_id)).unaccounted)
    ]


def check_ledger(ctx: Context, checks: tuple[str, ...] = LEDGER_CHECKS) -> list[str]:
    return [
        found
        for check in checks
        for found in audit.disagreements(ctx.db, check, MOST_FINDINGS_PER_CHECK)
    ]


def size(ctx: Context) -> Size:
    return Size(*audit.sizes(ctx.db))


def match_batches(ctx: Context, most: int) -> list[tuple[int, int]]:
    """Split the matches into id ranges for `check_results`, of at most `most` matches each.

    The ranges come from the stored ids, because a restore can leave huge gaps between them.
    """
    return list(pairwise([0, *audit.every_nth_match(ctx.db, most), contests.next_number(ctx.db)]))


def check_results(ctx: Context, after: int, through: int) -> list[str]:
    """Replay the finished matches and contests in this id range, and list what disagrees."""
    stored = groupby(audit.finished_seats(ctx.db, after, through), attrgetter("match_id"))
    problems = [problem for _, seats in stored for problem in _replay(ctx, list(seats))]
    for contest_id in contests.finished_between(ctx.db, after, through):
        try:
            verify(contest_record(ctx, load_contest(ctx, contest_id)), ctx.shuffle)
        except (WrongRecord, IllegalMove, LookupError, ValueError) as error:
            problems.append(f"contest {contest_id} does not replay through its format: {error}")
        ctx.unload()
    return problems


def _replay(ctx: Context, seats: list[StoredSeat]) -> Iterator[str]:
    match = seats[0]
    name = f"match {match.match_id}"
    try:
        format_ = FORMATS[match.format]
        game = EVERY_VERSION[match.rules, match.version, format_.shared_table]
        secret = secret_of(format_, match.secret, match.number)
        state = replay(ctx.shuffle, game, secret, match.salt, [seat.moves for seat in seats])
    except (IllegalMove, LookupError):
        yield f"{name} has moves that its cards do not allow"
        return
    if not state.over:
        yield f"{name} has a result, but its moves do not finish it"
        return
    result = game.result(state)
    if result.outcome != match.outcome:
        yield f"{name} is stored as {match.outcome}, but replays as {result.outcome}"
    for number, seat in enumerate(seats):
        due, net = result.net_of(number, seat.stake), seat.net or 0
        if not 0 <= due - net <= result.cappable(number, seat.stake):
            yield f"{name} paid seat {number} {net}, but its cards win {due}"
