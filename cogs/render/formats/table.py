"""A shared table: every hand, who is deciding, each result and each player's net."""

from discord import ButtonStyle

from cogs.render import match as parts
from cogs.render.formats.base import FormatScreens
from cogs.render.screen import Button, Screen
from cogs.render.words import DiscordWords, dotted, heading, lines, paragraphs, small
from engine.ai.finishing import FinishedBy
from engine.cards import Move
from engine.formats.base import Status
from referee.core.views import ContestView, Entrant, MatchView, Seat, Topic, Turn
from wording import names

MOST_NETS_LISTED = 15


class TableScreens(FormatScreens):
    """One message, from which everyone plays."""

    def public(self, words: DiscordWords, contest: ContestView, topic: Topic, now: float) -> Screen:
        return _closed(words, contest) if contest.is_over else _open(words, contest, now)

    def cancelled(self, words: DiscordWords, contest: ContestView, why: str) -> str:
        if not any(entrant.standing.played for entrant in contest.entrants):
            return super().cancelled(words, contest, why)
        refund = words.say("Open bets were given back. Finished rounds stand.")
        return lines(why, refund, _totals(words, contest))


def _open(words: DiscordWords, contest: ContestView, now: float) -> Screen:
    match = contest.match
    turns = contest.turns
    clocks = {turn.seat: _clock(words, turn, now) for turn in turns}
    if clocks:
        title = words.say("Blackjack table: make your moves")
        # Each seat has its own clock. Show a single countdown only if they all agree.
        status = parts.countdown(words, turns[0], now) if len(set(clocks.values())) == 1 else None
        clocks = {} if status else clocks
    else:
        title = words.say("Blackjack table: place your bets")
        status = words.say("Betting ends {deadline:when}.", deadline=contest.closes_at or now)
    text = paragraphs(
        lines(heading(title), _round(words, match, clocks) if match else None),
        lines(
            _next_round(words, contest),
            status,
            _bet_button_hint(words, contest),
            parts.footer(words, contest),
        ),
    )
    return Screen(text, _buttons(words, contest))


def _clock(words: DiscordWords, turn: Turn, now: float) -> str:
    clock = "⏱ " + words.when(turn.deadline or now + turn.seconds)
    return dotted(words.say("**last call**") if turn.last_call else None, clock)


def _round(words: DiscordWords, match: MatchView, clocks: dict[int, str]) -> str:
    seats = (
        dotted(_seat(words, match, number, seat), clocks.get(number))
        for number, seat in enumerate(match.seats)
    )
    return lines(parts.dealer(words, match, "##"), *seats)


def _seat(words: DiscordWords, match: MatchView, number: int, seat: Seat) -> str:
    held = [hand for hand in match.hands if hand.seat == number]
    to_play = [turn.sight.hand for turn in match.turns if turn.seat == number]
    if match.result:
        state = names.verdict(words, match.result.halves_of(number))
        state += f" **{words.signed(seat.net)}**" if seat.net else ""
    else:
        state = dotted(
            words.say("bet {stake}", stake=seat.stake) if seat.stake else None,
            words.say("**to move**") if to_play else None,
        )
    split = len(held) > 1
    row = dotted(*(parts.card_row(words, hand, to_play if split else ()) for hand in held))
    remark = None if split else parts.remark(words, held[0])
    if seat.finished_by:
        timed_out = seat.finished_by is FinishedBy.TIMEOUT
        remark = words.say("out of time") if timed_out else words.say("not reached, played best")
    return lines(
        f"## {row}",
        dotted(f"**{words.who(seat.entrant)}**", remark, state, _net(words, seat.entrant)),
    )


def _net(words: DiscordWords, entrant: Entrant) -> str | None:
    if not entrant.standing.played or not (entrant.net or entrant.stake):
        return None
    return words.say("total {net:signed}", net=entrant.net)


def _bet_button_hint(words: DiscordWords, contest: ContestView) -> str | None:
    if not contest.stake:
        return small(words.say("**Bet** repeats your last bet. Your first is for fun."))
    return small(
        words.say(
            "**Bet** repeats your last bet. Your first is {stake:chips}.", stake=contest.stake
        )
    )


def _next_round(words: DiscordWords, contest: ContestView) -> str | None:
    bets = [
        words.who(entrant) + (f" {words.number(entrant.stake)}" if entrant.stake else "")
        for entrant in contest.entrants
        if entrant.standing.status is Status.IN and not entrant.standing.playing
    ]
    return words.say("In the next round: {bets}", bets=dotted(*bets)) if bets else None


def _buttons(words: DiscordWords, contest: ContestView) -> tuple[Button, ...]:
    # The ids never change, since Discord fails a click on a button that has just been replaced.
    own = (contest.id,)
    moves = [parts.move_button(words, move, f"table_{move}", own) for move in Move]
    style = ButtonStyle.secondary if contest.turns else ButtonStyle.success
    betting = (
        Button(words.say("Bet"), "table_bet", own, style),
        Button(words.say("Change stake"), "table_ask", own),
        *([] if contest.match else [Button(words.say("Deal now"), "table_deal", own)]),
        Button(words.say("Leave"), "table_leave", own),
        parts.proof_button(words, contest.id),
    )
    return (*(moves if contest.turns else ()), *(button._replace(row=1) for button in betting))


def _totals(words: DiscordWords, contest: ContestView) -> str | None:
    played = [entrant for entrant in contest.entrants if entrant.standing.played and entrant.net]
    played.sort(key=lambda entrant: -entrant.net)
    nets = [f"{words.who(one)} **{words.signed(one.net)}**" for one in played[:MOST_NETS_LISTED]]
    return words.say("In all: {nets}", nets=dotted(*nets)) if nets else None


def _closed(words: DiscordWords, contest: ContestView) -> Screen:
    text = paragraphs(
        lines(
            heading(words.say("The table has closed")),
            _round(words, contest.match, {}) if contest.match else None,
        ),
        lines(
            _totals(words, contest),
            words.say("Balances are being reset. Bets that were not dealt went back.")
            if contest.winding_up
            else None,
            words.say("Open a new one with /table."),
            parts.footer(words, contest),
        ),
    )
    return Screen(text, (parts.proof_button(words, contest.id),))
