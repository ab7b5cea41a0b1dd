"""The engine and the bank beside their peers, with no Discord in between."""

import asyncio
import random
import time
from collections import defaultdict
from contextlib import suppress
from itertools import count, product
from statistics import median

from benchmarks.measure import EXAMPLE_PLAYER, Row, ms, peer, time_command
from engine.cards import Move
from referee.contests import build_views, challenges, moves, tables
from referee.contests.challenges import Challenge
from referee.contests.moves import DecisionId
from referee.core.context import Actor
from referee.core.refusals.play import Stale
from referee.economy import wallets
from referee.runtime import outbox
from referee.runtime.service import Referee
from referee.servers import settings

ROUNDS = 3
SECONDS = 1
AT_ONCE = 10
WALLETS = (100, 100_000)


async def engine(folder, options):
    """Matches a second through `simulate`, start-up included."""

    def rate(matches, *arguments):
        return matches / time_command(folder, "simulate", *arguments, "--matches", matches)

    rounds = [
        (
            rate(300_000, "perfect", "basic"),
            *(peer(options, folder, name)["rate"] for name in ("rlcard", "open_spiel")),
        )
        for _ in range(ROUNDS)
    ]
    ours, rlcard, open_spiel = map(median, zip(*rounds, strict=True))
    yield Row(
        "`simulate`: duels a second",
        f"{ours:,.0f} ({ours / rlcard:.1f}×)",
        f"RLCard {rlcard:,.0f}",
        "6×",
    )
    yield Row(
        "The same in hands, two to a duel",
        f"{2 * ours:,.0f} ({2 * ours / open_spiel:.1f}×)",
        f"OpenSpiel {open_spiel:,.0f}",
        "1.5×",
    )
    games = ("perfect basic --rules classic", "perfect --rules house")
    rates = [rate(300_000, *game.split()) for game in games]
    rates += [
        rate(50_000, "bold", "basic", "--records", "r"),
        50_000 / time_command(folder, "verify", "r"),
    ]
    yield Row(
        "Classic, house, duels with `--records`, `verify`",
        "; ".join(f"{one:,.0f}" for one in rates),
    )
    own = rate(50_000, EXAMPLE_PLAYER, "basic")
    yield Row("Duels with a function", f"{own:,.0f} ({own / ours:.2f})", "", "0.1")


async def table(folder, options):
    """The time of a table's round, as more and more people have sat there and left."""
    events, seconds = count(1), []

    def act(user, action, *args):
        return referee.act(action, Actor(user, "player", 1, 1, event=next(events)), *args)

    async with Referee(folder / "table.db") as referee:
        contest_id = (await act(1, tables.open_table, None)).id
        await act(1, tables.deal_now, contest_id)
        for guest in range(2, 1002):
            started = time.perf_counter()
            for turn in referee.read(build_views.public, contest_id).turns:
                decision = DecisionId(turn.match_id, turn.seat, turn.step)
                await act(turn.user_id, moves.press, decision, Move.STAND)
            await act(guest, tables.bet, contest_id, "10")
            if guest > 2:
                await act(guest - 1, tables.leave, contest_id)
            await act(1, tables.bet, contest_id)
            seconds.append(time.perf_counter() - started)
    medians = (ms(median(seconds[after - 20 : after])) for after in (20, 240, 1000))
    yield Row("A table's round after 20, 240 and 1,000 people", ", ".join(medians), "", "flat")


async def bank(folder, options):
    """Stakes held and settled a second, each step on disk before its player takes the next."""
    ours, red = defaultdict(list), defaultdict(list)
    for attempt, players in product(range(ROUNDS), (1, AT_ONCE)):
        for size in WALLETS:
            ours[players, size].append(await _duels(folder / f"{size}.db", size, players))
        store = folder / f"red-{attempt}-{players}"
        red[players].append(peer(options, folder, "red", WALLETS[0], players, store)["rate"])
    best = max(map(median, red.values()))
    for (players, size), rates in ours.items():
        yield Row(
            f"Stakes held and settled a second: {size:,} wallets, {players} at a time",
            f"{median(rates):,.0f} ({median(rates) / best:.1f}×)",
            f"Red's best {best:,.0f}",
            "2×",
        )
    large = peer(options, folder, "red", WALLETS[1], 1, folder / "red")
    figures = f"{large['rate']:.1f} a second, {large['leaderboard_ms']:,.0f} ms"
    yield Row("Red with 100,000 accounts: bets, and its leaderboard", "", figures)


async def _duels(path, size, players):
    """Play duels against an AI in a channel: one action holds the stake, and one settles it."""

    def open_wallets(ctx):
        settings.change(ctx, 1, {"starting_chips": 1_000_000})
        for user in range(1, size + 1):
            wallets.open_wallet(ctx, 1, user, "player")

    def deliver(effects):
        if stored := [update.outbox_id for update in effects.updates if update.outbox_id]:
            referee.run_soon(outbox.delivered, *stored)

    async def keep_playing(users):
        settled = 0
        while time.perf_counter() < started + SECONDS:
            actor = Actor(random.choice(users), "player", 1, channel_id=1, event=next(events))
            duel = await referee.act(
                challenges.challenge, actor, Challenge("duel", "10", "perfect")
            )
            with suppress(Stale):  # A natural has settled it already.
                actor = actor._replace(event=next(events))
                await referee.act(moves.press, actor, DecisionId(duel.id, 0, 0), Move.STAND)
            settled += 1
        return settled

    events, is_new = count(time.time_ns()), not path.exists()
    async with Referee(path) as referee:
        referee.listeners.append(deliver)
        if is_new:
            await referee.run(open_wallets)
        started = time.perf_counter()
        groups = (range(first, size + 1, players) for first in range(1, players + 1))
        settled = sum(await asyncio.gather(*map(keep_playing, groups)))
        return settled / (time.perf_counter() - started)
