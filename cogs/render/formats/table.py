"""A shared table: one line for each hand, so that seven seats fit on a phone."""

from discord import ButtonStyle

from cogs.render import match as parts
from cogs.render.formats.base import FormatScreens
from cogs.render.screen import Button, Screen
from cogs.render.words import DiscordWords, dotted, lines, sentences, small
from engine.ai.finishing import FinishedBy
from engine.cards import Move
from engine.formats.base import Status
from referee.core.views import (
    MOST_NETS_LISTED,
    ContestView,
    MatchView,
    PlayerView,
    Seat,
    Topic,
    Turn,
)

MOST_BUTTONS = 5


class TableScreens(FormatScreens):
    """One message, from which everyone plays."""

    def public(self, words: DiscordWords, contest: ContestView, topic: Topic, now: float) -> Screen:
        return _table(words, contest, now, None)

    def private(self, words: DiscordWords, view: PlayerView, now: float) -> Screen:
        return _table(words, view.contest, now, view.me.number)

    def cancelled(self, words: DiscordWords, contest: ContestView, why: str) -> str:
        if not any(entrant.standing.played for entrant in contest.entrants):
            return super().cancelled(words, contest, why)
        refund = words.say("Open bets were given back. Finished rounds stand.")
        return lines(why, refund, _totals(words, contest))


def round_lines(
    words: DiscordWords,
    match: MatchView,
    reader: int | None = None,
    clocks: dict[int, str] | None = None,
) -> str:
    """Show the dealer and every hand. `clocks` has the countdowns of seats that have their own."""
    rows = []
    for hand, row in parts.hand_rows(words, match, reader):
        seat, to_move = match.seats[hand.seat], None
        stake = words.number(seat.stake) if seat.stake and not match.result else None
        if any(turn.sight.hand is hand for turn in match.turns):
            to_move = dotted(words.say("**to move**"), (clocks or {}).get(hand.seat))
        rows.append(dotted(row, stake, _finished_by(words, seat), to_move))
    return lines(parts.dealer(words, match), *rows)


def _table(words: DiscordWords, contest: ContestView, now: float, reader: int | None) -> Screen:
    if contest.is_over:
        return _closed(words, contest, reader)
    if contest.match and contest.turns:
        return _playing(words, contest, contest.match, now, reader)
    return _betting(words, contest, now, reader)


def _playing(
    words: DiscordWords, contest: ContestView, match: MatchView, now: float, reader: int | None
) -> Screen:
    first = min(match.turns, key=lambda turn: turn.ends_at(now))
    status = words.say("**Blackjack table: make your moves.**")
    earliest = _clock(words, first, now)
    clocks = {
        turn.seat: clock for turn in match.turns if (clock := _clock(words, turn, now)) != earliest
    }
    text = lines(
        sentences(status, parts.countdown(words, first, now)),
        round_lines(words, match, reader, clocks),
        _next_round(words, contest, reader),
        parts.footer(words, contest),
    )
    # The ids never change, since Discord fails a click on a button that has just been replaced.
    buttons = (
        parts.move_button(words, move, f"table_{move}", (contest.id,))
        for move in Move
        if any(move in turn.sight.moves for turn in match.turns)
    )
    join = Button(words.say("Join"), "table_ask", (contest.id,), row=1)
    return Screen(text, (*buttons, join)[:MOST_BUTTONS])


def _betting(words: DiscordWords, contest: ContestView, now: float, reader: int | None) -> Screen:
    status = words.say(
        "**Blackjack table: place your bets.** Betting ends {deadline:when}.",
        deadline=contest.closes_at or now,
    )
    hint = words.say("**Bet** repeats your last bet. Your first is for fun.")
    if contest.stake:
        hint = words.say(
            "**Bet** repeats your last bet. Your first is {stake:chips}.", stake=contest.stake
        )
    match, own = contest.match, (contest.id,)
    text = lines(
        status,
        round_lines(words, match, reader) if match else None,
        _next_round(words, contest, reader),
        small(_totals(words, contest)) if match and match.number > 1 else None,
        small(hint),
        parts.footer(words, contest),
    )
    buttons = (
        Button(words.say("Bet"), "table_bet", own, ButtonStyle.success),
        Button(words.say("Change stake"), "table_ask", own),
        Button(words.say("Leave"), "table_leave", own),
        *([] if match else [Button(words.say("Deal now"), "table_deal", own, row=1)]),
        parts.proof_button(words, contest.id)._replace(row=0 if match else 1),
    )
    return Screen(text, buttons)


def _closed(words: DiscordWords, contest: ContestView, reader: int | None) -> Screen:
    text = lines(
        words.say("**The table has closed.** Open a new one with /table."),
        round_lines(words, contest.match, reader) if contest.match else None,
        _totals(words, contest) if contest.match and contest.match.number > 1 else None,
        words.say("Balances are being reset. Bets that were not dealt went back.")
        if contest.winding_up
        else None,
        parts.footer(words, contest),
    )
    return Screen(text, (parts.proof_button(words, contest.id),))


def _clock(words: DiscordWords, turn: Turn, now: float) -> str:
    clock = "⏱ " + words.when(turn.ends_at(now))
    return dotted(words.say("**last call**") if turn.last_call else None, clock)


def _finished_by(words: DiscordWords, seat: Seat) -> str | None:
    if seat.finished_by is FinishedBy.TIMEOUT:
        return words.say("out of time")
    return words.say("not reached, played best") if seat.finished_by else None


def _next_round(words: DiscordWords, contest: ContestView, reader: int | None) -> str | None:
    bets = [
        sentences(parts.name(words, one, reader), words.number(one.stake) if one.stake else None)
        for one in contest.entrants
        if one.standing.status is Status.IN and not one.standing.playing
    ]
    return words.say("In the next round: {bets}", bets=dotted(*bets)) if bets else None


def _totals(words: DiscordWords, contest: ContestView) -> str | None:
    played = [entrant for entrant in contest.entrants if entrant.standing.played and entrant.net]
    played.sort(key=lambda entrant: -entrant.net)
    nets = [f"{words.who(one)} **{words.signed(one.net)}**" for one in played[:MOST_NETS_LISTED]]
    return words.say("In all: {nets}", nets=dotted(*nets)) if nets else None
