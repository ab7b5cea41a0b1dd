"""A finished match: its cards, its chips and its pool."""

from discord import ButtonStyle

from cogs.render.screen import Button, Colour, Screen
from cogs.render.words import (
    cards,
    chips,
    code_block,
    count,
    lines,
    one_line,
    paragraphs,
    plain,
    signed,
)
from engine.cards import BLACKJACK, Card, Move, score
from engine.games.base import Result
from referee.views import PoolRefund, PoolResult, Reveal, Settled, TableView
from wording.results import verdict
from wording.transcript import final_total, hand_label, transcript

MOST_WINNERS_LISTED = 10

_REFUNDS = {
    PoolRefund.NO_SINGLE_WINNER: "there was no single winner",
    PoolRefund.ONE_SIDED: "one side had no bets",
    PoolRefund.STAND_IN: "a stand-in finished a model's hand",
}


def heading(table: TableView) -> str:
    stake = (
        "exhibition" if table.is_exhibition else chips(table.stake) if table.stake else "friendly"
    )
    round_ = f" · round {table.round_number}" if table.round_number > 1 else ""
    return f"{table.game.title} · {stake}{round_}"


def series(table: TableView) -> str | None:
    """Give the running score, from the second round on."""
    if table.round_number == 1:
        return None
    if len(table.players) == 1:
        return f"Rounds won: {table.players[0].score} of {table.round_number - (not table.is_over)}"
    first, second = table.players
    return f"Score: {plain(first.name)} {first.score}–{second.score} {plain(second.name)}"


def reveal_of(table: TableView) -> Reveal:
    if table.reveal is None:
        raise ValueError(f"Match {table.id} has no result.")
    return table.reveal


def result_screen(table: TableView) -> Screen:
    reveal = reveal_of(table)
    result, names = reveal.result, [plain(name) for name in table.names]
    buttons = [Button("Play again", "again", (table.id,), ButtonStyle.success)]
    if result.hands[0].moves:
        buttons.append(Button("Review", "review", (table.id,)))
    lost = (
        Colour.LOSS if any(result.halves_of(seat) for seat in range(len(names))) else Colour.QUIET
    )
    return Screen(
        title=heading(table),
        body=paragraphs(
            f"**{verdict(result, names)}**",
            replay(table) if table.is_exhibition else _showdown(result, names),
            lines(*(seat.aid.describe(name) for name, seat in _seats(table) if seat.aid)),
            lines(
                *(_chips(name, seat) for name, seat in _seats(table) if table.stake), series(table)
            ),
            _pool(reveal.pool) if reveal.pool else None,
            f"Secret `{reveal.record['secret']}`",
        ),
        footer=f"Match {table.id} · /match checks the shuffle",
        colour=Colour.WIN if result.winners else lost,
        buttons=() if table.is_exhibition else tuple(buttons),
    )


def replay(table: TableView, sections: int | None = None) -> str:
    """Give the transcript, or only its first sections."""
    told = transcript(reveal_of(table).result, [one_line(name) for name in table.names])
    return code_block("\n\n".join(told[:sections]))


def unfolding(table: TableView) -> list[Screen]:
    """Give the frames in which an exhibition is told, up to the last before its result."""
    sections = len(transcript(reveal_of(table).result, table.names))
    return [Screen(title=heading(table), body=replay(table, told)) for told in range(1, sections)]


def _seats(table: TableView) -> list[tuple[str, Settled]]:
    return list(zip(map(plain, table.names), reveal_of(table).seats, strict=True))


def _showdown(result: Result, names: list[str]) -> str:
    rows = []
    for index, hand in enumerate(result.hands):
        doubled = ", doubled" if Move.DOUBLE in hand.moves else ""
        label = hand_label(result.hands, index, names)
        rows.append(f"{label} · **{final_total(result, hand)}**{doubled}\n{_draws(hand.cards)}")
    total = score(result.dealer)[0]
    bust = " (bust)" if total > BLACKJACK else ""
    return lines(*rows, f"Dealer · **{total}{bust}**\n{_draws(result.dealer)}")


def _draws(held: tuple[Card, ...]) -> str:
    return cards(held[:2]) + (f" → {cards(held[2:])}" if held[2:] else "")


def _chips(name: str, seat: Settled) -> str | None:
    if seat.balance is None:
        return None
    change = f"**{seat.refunded:,} refunded**" if seat.refunded else f"**{signed(seat.net)}**"
    capped = " (all that was left of today's allowance)" if seat.withheld else ""
    return f"{name} {change}{capped} · now has {seat.balance:,}"


def _pool(pool: PoolResult) -> str:
    title = f"**Pool: {chips(pool.total)}**"
    if pool.refund:
        return f"{title}\nEvery bet was refunded: {_REFUNDS[pool.refund]}."
    listed, rest = pool.winners[:MOST_WINNERS_LISTED], pool.winners[MOST_WINNERS_LISTED:]
    shared = chips(sum(bet.payout for bet in rest))
    return lines(
        title,
        *(f"{plain(bet.name)} bet {bet.bet:,} and gets **{bet.payout:,}**" for bet in listed),
        f"{count(len(rest), 'other')} got {shared} in all: see `/history`." if rest else None,
    )
