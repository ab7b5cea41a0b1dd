"""One sentence on who won and why, for every front end."""

from collections.abc import Sequence

from engine.cards import score
from engine.games.base import Outcome, Result, Verdict
from wording.words import ENGLISH, Words, translatable

TIES = {
    Outcome.BOTH_BLACKJACK: translatable("both blackjack"),
    Outcome.SAME_TOTAL: translatable("same total"),
    Outcome.BOTH_BUST: translatable("both bust"),
    Outcome.SPLIT: translatable("even split"),
}

_AGAINST_A_RIVAL = {
    Outcome.BLACKJACK: translatable("{winner} wins with a blackjack."),
    Outcome.BUST: translatable("{winner} wins: {loser} went over 21."),
    Outcome.HIGHER_TOTAL: translatable("{winner} beats {loser}, {high} to {low}."),
    Outcome.DEALER_BUST: translatable("Both win: the dealer went over 21."),
    Outcome.BOTH_BUST: translatable("Both lose: they went over 21."),
    Outcome.SAME_TOTAL: translatable("Tie: both have {high}."),
    Outcome.BOTH_BLACKJACK: translatable("Tie: both have a blackjack."),
}

_AGAINST_THE_DEALER = {
    Outcome.BLACKJACK: translatable("{player} wins with a blackjack."),
    Outcome.DEALER_BLACKJACK: translatable("The dealer wins with a blackjack."),
    Outcome.BOTH_BLACKJACK: translatable("Tie: both have a blackjack."),
    Outcome.BUST: translatable("The dealer wins: {player} went over 21."),
    Outcome.DEALER_BUST: translatable("{player} wins: the dealer went over 21."),
    Outcome.HIGHER_TOTAL: translatable("{player} beats the dealer, {total} to {dealer}."),
    Outcome.LOWER_TOTAL: translatable("The dealer wins, {dealer} to {total}."),
    Outcome.SAME_TOTAL: translatable("Tie: both have {total}."),
    Outcome.SURRENDER: translatable("{player} gives up this hand."),
    Outcome.TABLE: translatable("Each player played against the dealer."),
}

# By how many of a split's two hands won, and how many lost.
_SPLITS = {
    (2, 0): translatable("{player} wins both hands."),
    (1, 0): translatable("{player} wins one hand, and ties one."),
    (1, 1): translatable("{player} wins one hand, and loses one."),
    (0, 0): translatable("{player} ties both hands."),
    (0, 1): translatable("{player} loses one hand, and ties one."),
    (0, 2): translatable("{player} loses both hands."),
}


_TO_A_WINNER = {
    Outcome.BLACKJACK: translatable("You win with a blackjack."),
    Outcome.BUST: translatable("You win: {rival} went over 21."),
    Outcome.HIGHER_TOTAL: translatable("You win, {own} to {other}."),
    Outcome.DEALER_BUST: translatable("You win: the dealer went over 21."),
}
_TO_A_LOSER = {
    **dict.fromkeys(
        (Outcome.BLACKJACK, Outcome.DEALER_BLACKJACK), translatable("You lose to a blackjack.")
    ),
    Outcome.BUST: translatable("You lose: you went over 21."),
    **dict.fromkeys(
        (Outcome.HIGHER_TOTAL, Outcome.LOWER_TOTAL), translatable("You lose, {own} to {other}.")
    ),
    Outcome.SURRENDER: translatable("You gave up this hand."),
}
_AFTER_A_SPLIT = {
    Verdict.WIN: translatable("You win, over both hands."),
    Verdict.LOSS: translatable("You lose, over both hands."),
    Verdict.TIE: translatable("You break even, over both hands."),
}


def own_verdict(result: Result, names: Sequence[str], seat: int, words: Words) -> str:
    """Say to the player in a seat how the match ended for them."""
    own, outcome = result.verdict_of(seat), result.outcome
    if outcome is Outcome.SPLIT:
        return words.say(_AFTER_A_SPLIT[own])
    if own is Verdict.TIE or result.shared:
        return verdict(result, names, words)
    totals = {hand.seat: hand.total for hand in result.hands}
    other = score(result.dealer)[0] if result.hand_outcomes else totals[1 - seat]
    template = (_TO_A_WINNER if own is Verdict.WIN else _TO_A_LOSER)[outcome]
    return words.say(template, own=totals[seat], other=other, rival=names[seat - 1])


def verdict(result: Result, names: Sequence[str], words: Words = ENGLISH) -> str:
    """Say how the match ended. `names` is by seat, and already safe to show."""
    if result.outcome is Outcome.SPLIT:
        won, lost = (sum(side * halves > 0 for halves in result.halves) for side in (1, -1))
        return words.say(_SPLITS[won, lost], player=names[0])
    if result.hand_outcomes:
        template, total = _AGAINST_THE_DEALER[result.outcome], result.hands[0].total
        return words.say(template, player=names[0], total=total, dealer=score(result.dealer)[0])
    if result.outcome is Outcome.BOTH_BUST and not result.shared:
        return words.say("Tie: both went over 21.")
    loser, winner = sorted(result.hands, key=lambda hand: result.halves_of(hand.seat))
    return words.say(
        _AGAINST_A_RIVAL[result.outcome],
        winner=names[winner.seat],
        loser=names[loser.seat],
        high=winner.total,
        low=loser.total,
    )
