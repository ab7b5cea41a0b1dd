"""What the games for two rivals have in common."""

from engine.cards import Card, Hand, is_natural
from engine.games.base import WIN, GameState, Outcome, Result


def deal_hands(
    first_seat: int, first: tuple[Card, ...], second: tuple[Card, ...]
) -> tuple[Hand, ...]:
    ended = is_natural(first) or is_natural(second)
    return Hand.of(first_seat, first, (), ended), Hand.of(1 - first_seat, second, (), ended)


def natural_result(state: GameState, prize: int) -> Result | None:
    """Judge a round in which someone holds a natural. The dealer only reveals."""
    first, second = state.hands
    if first.moves or second.moves:
        return None
    lead = is_natural(first.cards) - is_natural(second.cards)
    outcome = Outcome.BLACKJACK if lead else Outcome.BOTH_BLACKJACK
    return Result(state.hands, state.dealer, outcome, (lead * prize, -lead * prize))


def compare(state: GameState, dealer: tuple[Card, ...]) -> Result:
    first, second = state.hands
    if first.bust or second.bust:
        lead = second.bust - first.bust
        outcome = Outcome.BUST if lead else Outcome.BOTH_BUST
    else:
        lead = (first.total > second.total) - (first.total < second.total)
        outcome = Outcome.HIGHER_TOTAL if lead else Outcome.SAME_TOTAL
    return Result(state.hands, dealer, outcome, (lead * WIN, -lead * WIN))
