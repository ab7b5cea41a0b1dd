"""A finished match or series: who won, the cards, the chips and the pool."""

from discord import ButtonStyle

from cogs.render import match as parts
from cogs.render.hand import dealer_note
from cogs.render.screen import Button, Screen
from cogs.render.words import DiscordWords, bold, dotted, lines, sentences
from engine.formats.series import forfeits
from referee.core.views import ContestView, PlayerView, PoolRefund, PoolResult
from wording.words import translatable

MOST_WINNERS_LISTED = 5

_REFUNDS = {
    PoolRefund.NO_SINGLE_WINNER: translatable("There was no single winner, so all bets go back."),
    PoolRefund.UNMATCHED: translatable("Nothing matched the bets, so they all went back."),
    PoolRefund.STAND_IN: translatable("A language model could not play, so all bets go back."),
}


def result_screen(
    words: DiscordWords, contest: ContestView, own: PlayerView | None = None
) -> Screen:
    """Show a result: in public, or as a player's `own` copy."""
    match, reader = contest.match, own.me.number if own else None
    series = None
    if match and not contest.format.one_match:
        last = parts.last_match(words, match, reader)
        score = parts.scoreline(words, contest.entrants, reader)
        series = lines(dotted(score, *_series_winnings(words, contest, reader)), last)
    balances, rounds = _balances(words, contest, reader), parts.rounds(words, contest, reader)
    text = lines(
        bold(winner_line(words, contest, reader)),
        series,
        parts.showdown(words, match, reader) if match else None,
        dealer_note(words, own) if own else None,
        _pool(words, contest.pool) if contest.pool else None,
        _rematch(words, contest, reader),
        parts.footer(words, contest, *balances, rounds, terms=not balances),
    )
    return Screen(text, _buttons(words, contest, reader))


def winner_line(words: DiscordWords, contest: ContestView, reader: int | None = None) -> str:
    if contest.format.one_match and contest.match:
        return parts.outcome(words, contest.match, reader)
    winner, loser = sorted(contest.entrants, key=lambda entrant: entrant.place or 0)
    if winner.place == loser.place:
        if not forfeits(loser.standing):
            return words.say("Balances are being reset, so the series ends level.")
        return words.say("Both players ran out of time twice. The series is a tie.")
    verdict, why = words.say("{winner:who} wins the series.", winner=winner), None
    if reader is not None:
        won = winner.number == reader
        verdict = words.say("You win the series.") if won else words.say("You lose the series.")
    if forfeits(loser.standing):
        why = words.say("{player:who} ran out of time twice.", player=loser)
        why = words.say("You ran out of time twice.") if loser.number == reader else why
    elif winner.standing.points <= contest.length // 2:
        why = words.say("It ends early, because balances are being reset.")
    return sentences(verdict, why)


def brief_result(words: DiscordWords, contest: ContestView) -> str:
    """Tell a result in two lines, for a message that has to hold several."""
    nets = [f"{words.who(one)} {words.signed(one.net)}" for one in contest.entrants if one.net]
    cards = parts.brief_cards(words, contest.match) if contest.match else None
    footer = parts.footer(words, contest, cards, *nets, terms=False)
    return lines(bold(winner_line(words, contest)), footer)


def _series_winnings(words: DiscordWords, contest: ContestView, reader: int | None) -> list[str]:
    paid = [one for one in contest.entrants if contest.stake and not one.is_ai]
    if paid and not any(one.net for one in paid):
        return [words.say("**{stake}** back", stake=contest.stake)]
    return [f"{parts.name(words, one, reader)} **{words.signed(one.net)}**" for one in paid]


def _balances(words: DiscordWords, contest: ContestView, reader: int | None) -> list[str]:
    paid = [one for one in contest.entrants if contest.stake and one.balance is not None]
    if reader is not None:
        own = (one.balance for one in paid if one.number == reader)
        return [words.say("You have {balance:chips}", balance=balance) for balance in own]
    return [
        words.say("{player:who} has {balance:chips}", player=one, balance=one.balance)
        for one in sorted(paid, key=lambda one: -one.net)
    ]


def _pool(words: DiscordWords, pool: PoolResult) -> str:
    title = words.say("**Bets: {total:chips}**", total=pool.total)
    if pool.refund:
        return dotted(title, words.say(_REFUNDS[pool.refund]))
    listed, rest = pool.winners[:MOST_WINNERS_LISTED], len(pool.winners) - MOST_WINNERS_LISTED
    more = words.say_count(
        "{count} more bet won. See /history.", "{count} more bets won. See /history.", rest
    )
    return lines(
        dotted(title, words.say("The house took the other side.") if pool.against_house else None),
        *(
            words.say("{name:text} bet {bet} and gets **{payout:chips}**", **bet._asdict())
            for bet in listed
        ),
        more if rest > 0 else None,
        None if listed else words.say("No bet won."),
    )


def _rematch(words: DiscordWords, contest: ContestView, reader: int | None) -> str | None:
    offer = contest.rematch
    if offer is None:
        return (
            words.say("The offer to play again was declined.") if contest.rematch_declined else None
        )
    asker, stake = contest.entrants[offer.entrant], None
    asked = words.say("**{player:who}** wants to play again.", player=asker)
    if asker.number == reader:
        asked = words.say("You asked to play again.")
    if offer.stake != contest.stake:
        chips = words.chips(offer.stake) if offer.stake else words.say("none")
        stake = words.say("New stake: **{stake}**.", stake=chips)
    return sentences(asked, stake, words.say("The offer ends {end:when}.", end=offer.closes_at))


def _buttons(words: DiscordWords, contest: ContestView, reader: int | None) -> tuple[Button, ...]:
    offer, own = contest.rematch, (contest.id,)
    review = parts.review_button(words, contest.id)
    if contest.is_exhibition:
        return Button(words.say("Watch another"), "watch_again", own, ButtonStyle.success), review
    again = Button(words.say("Play again"), "again", own, ButtonStyle.success)
    if offer is None:
        change = Button(words.say("Change stake"), "ask_again", own)
        return (again, change, review) if contest.stake else (again, review)
    number, proof = (offer.contest_id,), parts.proof_button(words, offer.contest_id)
    if offer.entrant == reader:
        return Button(words.say("Withdraw"), "decline", number), proof
    if offer.stake != contest.stake:
        # The button names the offer, so that an old Play again button can't accept a new stake.
        again = Button(words.say("Accept"), "accept", number, ButtonStyle.success)
    return again, Button(words.say("Decline"), "decline", number), proof
