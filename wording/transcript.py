"""A finished match, told move by move."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from engine.ai.review import Decision
from engine.cards import BLACKJACK, Card, Hand, Move, score
from engine.games.base import DEALER_STANDS_ON, Outcome, Result
from engine.notation import show_card, show_cards
from wording.names import move as move_name
from wording.results import verdict
from wording.words import ENGLISH, Words

_Marks = Mapping[tuple[tuple[Card, ...], Move], str]
"""What to say of a move, by the cards that it was made on."""


def transcript(
    result: Result,
    names: Sequence[str],
    own_moves: Mapping[int, int] | None = None,
    words: Words = ENGLISH,
    blunders: Sequence[Decision] = (),
) -> list[str]:
    """Tell a finished match in sections, to be joined by blank lines. `names` is by seat.

    `own_moves` says, for a seat whose hand was finished for it, how many moves were its own.
    """
    own_moves_left = dict(own_moves or {})
    split = result.outcome is Outcome.SPLIT
    sections = [_section(words.say("DEAL"), _deal(words, result, names))]
    for number, hand in enumerate(result.hands, 1):
        if hand.moves or split:
            name = names[hand.seat].upper()
            if split:
                title = words.say("{name}'S HAND {number}", name=name, number=number)
            else:
                title = words.say("{name}'S TURN", name=name)
            own = own_moves_left.get(hand.seat, len(hand.moves))
            marks = {
                _key(one.sight.hand.cards, one.move): blunder(words, one)
                for one in blunders
                if one.sight.hand.seat == hand.seat
            }
            sections.append(_section(title, _turn(words, hand, split, own, marks)))
            if hand.seat in own_moves_left:
                own_moves_left[hand.seat] -= hand.decisions
    sections.append(_section(words.say("DEALER"), _dealer(words, result)))
    sections.append(_section(words.say("RESULT"), _standings(words, result, names)))
    return sections


def blunder(words: Words, decision: Decision) -> str:
    return words.say("Blunder: {best} was better", best=move_name(words, decision.best))


def _section(title: str, lines: Iterable[str]) -> str:
    return "\n".join([f"=== {title} ===", *lines])


def _scored(words: Words, cards: tuple[Card, ...]) -> str:
    total, soft = score(cards)
    if soft and total < BLACKJACK:
        return f"{show_cards(cards)} ({words.say('{high} or {low}', high=total, low=total - 10)})"
    return f"{show_cards(cards)} ({total})"


def _drew(words: Words, move: Move, cards: tuple[Card, ...]) -> str:
    return f"{move_name(words, move)} → {_scored(words, cards)}"


def _deal(words: Words, result: Result, names: Sequence[str]) -> Iterator[str]:
    if result.outcome is Outcome.SPLIT:
        rows = [(names[0], _scored(words, tuple(hand.cards[0] for hand in result.hands)))]
    else:
        rows = [(names[hand.seat], _scored(words, hand.cards[:2])) for hand in result.hands]
    upcard = words.say("{upcard}, [hidden]", upcard=show_card(result.dealer[0]))
    rows.append((words.say("Dealer"), upcard))
    width = max(len(name) for name, _ in rows) + 1
    return (f"{name + ':':<{width}} {cards}" for name, cards in rows)


def _turn(words: Words, hand: Hand, split: bool, own_moves: int, marks: _Marks) -> Iterator[str]:
    held = 2
    if split:
        yield _drew(words, Move.SPLIT, hand.cards[:held])
    for made, move in enumerate(hand.moves):
        if made == max(own_moves, 0) < hand.decisions:
            yield words.say("(finished for the player from here)")
        mark = marks.get(_key(hand.cards[:held], move))
        if move in (Move.STAND, Move.SURRENDER):
            yield move_name(words, move)
        elif move is not Move.SPLIT:
            held += 1
            yield _drew(words, move, hand.cards[:held])
        if mark:
            yield f"  ↑ {mark}"
    if hand.bust:
        yield words.say("Bust")


def _key(cards: tuple[Card, ...], move: Move) -> tuple[tuple[Card, ...], Move]:
    """Return a key of `_Marks`. A split has no cards: it happens once, and its pair is gone."""
    return () if move is Move.SPLIT else cards, move


def _dealer(words: Words, result: Result) -> Iterator[str]:
    dealer = result.dealer
    yield _scored(words, dealer[:2])
    for held in range(3, len(dealer) + 1):
        yield _drew(words, Move.HIT, dealer[:held])
    total = score(dealer)[0]
    if total > BLACKJACK:
        yield words.say("Dealer busts")
    elif total >= DEALER_STANDS_ON:
        yield words.say("Dealer stands")


def _standings(words: Words, result: Result, names: Sequence[str]) -> Iterator[str]:
    split = len(result.hands) > len(names)
    for number, (hand, halves) in enumerate(zip(result.hands, result.halves, strict=True), 1):
        label = words.say("Hand {number}", number=number) if split else names[hand.seat]
        standing = f"{label}: {_final_total(words, result, hand)}"
        yield f"{standing} ← {words.say('WINNER')}" if halves > 0 else standing
    if len(result.winners) != 1:
        yield verdict(result, names, words)


def _final_total(words: Words, result: Result, hand: Hand) -> str:
    if hand.bust:
        return words.say("{total} (bust)", total=hand.total)
    if result.holds_natural(hand):
        return words.say("{total} (blackjack)", total=hand.total)
    return str(hand.total)
