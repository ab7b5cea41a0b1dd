"""A finished match or series: who won, the cards, the chips and the pool."""

from discord import ButtonStyle

from cogs.render import match as parts
from cogs.render.screen import Button, Screen
from cogs.render.words import DiscordWords, dotted, heading, lines, paragraphs, small
from engine.formats.series import forfeits
from engine.games.base import Outcome
from referee.core.views import ContestView, Entrant, PoolRefund, PoolResult, Seat
from wording.words import translatable

MOST_WINNERS_LISTED = 5

_REFUNDS = {
    PoolRefund.NO_SINGLE_WINNER: translatable("There was no single winner, so all bets go back."),
    PoolRefund.UNMATCHED: translatable("Nothing matched the bets, so they all went back."),
    PoolRefund.STAND_IN: translatable("A language model could not play, so all bets go back."),
}


def result_screen(words: DiscordWords, contest: ContestView, title: str | None = None) -> Screen:
    """Show a result. A player's own copy has its own `title`, above who won and why."""
    match = contest.match
    summary = winner_line(words, contest)
    series, chips = not contest.format.one_match, _chips(words, contest)
    # If each player has one hand, their winnings are shown as that hand's caption.
    inline = match and match.result and not series and len(match.result.hands) == len(match.seats)
    text = paragraphs(
        lines(
            heading(title or summary),
            summary if title else None,
            parts.scoreline(words, contest, of_series=True) if series else None,
            words.say("Last match: {result}", result=parts.outcome(words, match))
            if series and match
            else None,
            parts.showdown(words, match, chips if inline else None) if match else None,
        ),
        lines(*(() if inline else chips.values()), parts.rounds(words, contest)),
        _pool(words, contest.pool) if contest.pool else None,
        _rematch(words, contest),
    )
    return Screen(lines(text, parts.footer(words, contest)), _buttons(words, contest))


def winner_line(words: DiscordWords, contest: ContestView) -> str:
    if contest.format.one_match and contest.match:
        return parts.outcome(words, contest.match)
    winner, loser = sorted(contest.entrants, key=lambda entrant: entrant.place or 0)
    if winner.place == loser.place:
        if not forfeits(loser.standing):
            return words.say("Balances are being reset, so the series ends level.")
        return words.say("Both players ran out of time twice. The series is a tie.")
    if forfeits(loser.standing):
        return words.say(
            "{winner:who} wins the series: {loser:who} ran out of time twice.",
            winner=winner,
            loser=loser,
        )
    if winner.standing.points <= contest.length // 2:
        return words.say(
            "Balances are being reset, so the series goes to {winner:who}, who leads.",
            winner=winner,
        )
    return words.say("{winner:who} wins the series.", winner=winner)


def brief_result(words: DiscordWords, contest: ContestView) -> str:
    """Tell a result in two lines, for a message that has to hold several."""
    match, text_only = contest.match, words.without_pictures
    cards = []
    if match and match.result:
        cards = [text_only.cards(hand.cards) for hand in match.result.hands]
        cards.append(f"{words.say('Dealer')} {text_only.cards(match.result.dealer)}")
    nets = [f"{words.who(one)} {words.signed(one.net)}" for one in contest.entrants if one.net]
    number = words.say("Match {number:id}", number=contest.id)
    return lines(
        f"{parts.versus(words, contest)}: {winner_line(words, contest)}",
        small(dotted(*cards, *nets, number)),
    )


def _chips(words: DiscordWords, contest: ContestView) -> dict[int, str]:
    if not contest.stake:
        return {}
    seats = contest.match.seats if contest.match and contest.format.one_match else ()
    result = contest.match.result if contest.match else None
    split = bool(result and result.outcome is Outcome.SPLIT and any(result.halves))
    by_entrant = {seat.entrant.number: seat for seat in seats}
    return {
        entrant.number: _chips_of(words, entrant, by_entrant.get(entrant.number), split=split)
        for entrant in contest.entrants
        if entrant.balance is not None
    }


def _chips_of(words: DiscordWords, entrant: Entrant, seat: Seat | None, *, split: bool) -> str:
    values = {"player": entrant, "net": entrant.net, "balance": entrant.balance}
    if seat and seat.withheld:
        return words.say(
            "{player:who} **{net:signed}** (today's limit) · has {balance:chips}", **values
        )
    if entrant.net or split:
        return words.say("{player:who} **{net:signed}** · has {balance:chips}", **values)
    return words.say("{player:who} gets the stake back · has {balance:chips}", **values)


def _pool(words: DiscordWords, pool: PoolResult) -> str:
    title = words.say("**Bets: {total:chips}**", total=pool.total)
    if pool.refund:
        return lines(title, words.say(_REFUNDS[pool.refund]))
    listed, rest = pool.winners[:MOST_WINNERS_LISTED], len(pool.winners) - MOST_WINNERS_LISTED
    more = words.say_count(
        "{count} more bet won. See /history.", "{count} more bets won. See /history.", rest
    )
    return lines(
        title,
        words.say("The house took the other side.") if pool.against_house else None,
        *(
            words.say("{name:text} bet {bet} and gets **{payout}**", **bet._asdict())
            for bet in listed
        ),
        more if rest > 0 else None,
        None if listed else words.say("No bet won."),
    )


def _rematch(words: DiscordWords, contest: ContestView) -> str | None:
    offer = contest.rematch
    asker = next((one for one in contest.entrants if offer and one.user_id == offer.user_id), None)
    if offer is None or asker is None:
        return None
    values = {"player": asker, "stake": offer.stake, "deadline": offer.closes_at}
    if offer.stake == contest.stake:
        return words.say("**{player:who}** wants to play again. Ends {deadline:when}.", **values)
    if offer.stake:
        return words.say(
            "**{player:who}** wants to play again for **{stake:chips}**. Ends {deadline:when}.",
            **values,
        )
    return words.say(
        "**{player:who}** wants to play again with no stake. Ends {deadline:when}.", **values
    )


def _buttons(words: DiscordWords, contest: ContestView) -> tuple[Button, ...]:
    match, offer, own = contest.match, contest.rematch, (contest.id,)
    if contest.is_exhibition:
        another = Button(words.say("Watch another"), "watch_again", own, ButtonStyle.success)
        return another, parts.proof_button(words, contest.id)
    again = Button(words.say("Play again"), "again", own, ButtonStyle.success)
    if offer:
        if offer.stake != contest.stake:
            # The button names the offer, so that an old Play again button can't accept a new stake.
            again = Button(words.say("Accept"), "accept", (offer.contest_id,), ButtonStyle.success)
        stop = Button(words.say("Stop"), "decline", (offer.contest_id,))
        return again, stop, parts.proof_button(words, offer.contest_id)
    buttons = [again]
    if match and match.result and any(hand.moves for hand in match.result.hands):
        buttons.append(Button(words.say("Review"), "review", (match.id,)))
    buttons.append(parts.proof_button(words, contest.id))
    if contest.stake:
        buttons.append(Button(words.say("Change stake"), "ask_again", own))
    return tuple(buttons)
