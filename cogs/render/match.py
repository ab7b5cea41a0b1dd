"""The parts that every screen shows a match with: hands, the dealer, buttons and the footer."""

from discord import ButtonStyle

from cogs.pictures import BACK
from cogs.render.screen import Button
from cogs.render.words import DiscordWords, dotted, lines, small
from engine.cards import BLACKJACK, Card, Hand, Move, is_natural, score
from referee.views import ContestView, MatchView, Turn
from wording import finishing, names
from wording.results import verdict

_STYLES = {Move.HIT: ButtonStyle.success, Move.STAND: ButtonStyle.primary}


def footer(words: DiscordWords, contest: ContestView, *more: str | None) -> str | None:
    series = contest.length > 1 and not contest.format.tournament
    staked = contest.stake and not (contest.format.tournament or contest.format.shared_table)
    return small(
        dotted(
            names.contest(words, contest.format, contest.game),
            words.say("best of {count}", count=contest.length) if series else None,
            words.chips(contest.stake) if staked else None,
            words.say("Match {number:id}", number=contest.id),
            *more,
        )
    )


def versus(words: DiscordWords, contest: ContestView) -> str:
    if len(contest.entrants) == 1:
        return f"**{words.who(contest.entrants[0])}**"
    first, second = contest.entrants[:2]
    return words.say("**{first:who}** vs **{second:who}**", first=first, second=second)


def scoreline(words: DiscordWords, contest: ContestView, *, of_series: bool) -> str:
    first, second = contest.entrants
    points = [one.standing.points if of_series else one.score for one in contest.entrants]
    return f"{words.who(first)} **{points[0]}–{points[1]}** {words.who(second)}"


def rounds(words: DiscordWords, contest: ContestView) -> str | None:
    """Give the running score of a run of rematches, from its second round on."""
    if contest.round_number == 1:
        return None
    if len(contest.entrants) > 1:
        return words.say("Rounds won: {score}", score=scoreline(words, contest, of_series=False))
    played = contest.round_number - (not contest.is_over)
    return words.say("Rounds won: {won} of {played}", won=contest.entrants[0].score, played=played)


def total(words: DiscordWords, hand: Hand, *, split: bool = False) -> str:
    """Write what a hand counts. Only one that is still in play has two totals."""
    if hand.bust:
        return words.say("{total}, bust", total=hand.total)
    if Move.SURRENDER in hand.moves:
        return words.say("{total}, surrendered", total=hand.total)
    if is_natural(hand.cards) and not split:
        return words.say("Blackjack")
    if Move.DOUBLE in hand.moves:
        return words.say("{total}, doubled", total=hand.total)
    if hand.soft and not hand.done:
        return words.say("{high} or {low}", high=hand.total, low=hand.total - 10)
    return str(hand.total)


def shown_hand(words: DiscordWords, label: str, cards: tuple[Card, ...], *facts: str | None) -> str:
    return f"{dotted(label, *facts)}\n## {words.cards(cards)}"


def hands(words: DiscordWords, match: MatchView, held: tuple[Hand, ...]) -> str:
    """Show each hand under its player's name, and point at the one to play."""
    split = len(held) > len(match.seats)
    to_play = [turn.sight.hand for turn in match.turns]
    shown = []
    for number, hand in enumerate(held, 1):
        label = words.who(match.seats[hand.seat].entrant)
        if split:
            label = words.say("Hand {number}", number=number)
        pointer = "➜ " if len(held) > 1 and any(hand is other for other in to_play) else ""
        counts = f"**{total(words, hand, split=split)}**"
        won = None
        if split and match.result:
            won = names.verdict(words, match.result.halves[number - 1])
        shown.append(shown_hand(words, pointer + label, hand.cards, counts, won))
    return lines(*shown)


def dealer(words: DiscordWords, match: MatchView) -> str:
    """Show the dealer's cards: large where they count, and small in a duel, where they don't."""
    cards = match.result.dealer if match.result else (match.upcard, BACK)
    counts = dealer_total(words, match)
    if match.game.face_up:
        return shown_hand(words, words.say("Dealer"), cards, counts and f"**{counts}**")
    return lines(
        dotted(f"{words.say('Dealer')} {words.cards(cards)}", counts),
        small(words.say("The dealer doesn't count in a duel.")),
    )


def dealer_total(words: DiscordWords, match: MatchView) -> str | None:
    if match.result is None:
        return None
    cards = match.result.dealer
    counts = score(cards)[0]
    if counts > BLACKJACK:
        return words.say("{total}, bust", total=counts)
    return words.say("Blackjack") if is_natural(cards) else str(counts)


def outcome(words: DiscordWords, match: MatchView) -> str:
    if match.result is None:
        raise ValueError(f"Match {match.id} has no result.")
    return verdict(match.result, [words.who(seat.entrant) for seat in match.seats], words)


def showdown(words: DiscordWords, match: MatchView) -> str:
    """Show every card of a finished match, and say whose hand was finished for them."""
    held = match.result.hands if match.result else match.hands
    return lines(hands(words, match, held), dealer(words, match), *finishing_notes(words, match))


def finishing_notes(words: DiscordWords, match: MatchView) -> list[str]:
    return [
        finishing.describe(words, seat.finished_by, words.who(seat.entrant))
        for seat in match.seats
        if seat.finished_by
    ]


def countdown(words: DiscordWords, turn: Turn, now: float) -> str:
    return words.say("Time ends {deadline:when}.", deadline=turn.deadline or now + turn.seconds)


def move_button(words: DiscordWords, move: Move, verb: str, numbers: tuple[int, ...]) -> Button:
    return Button(names.move(words, move), verb, numbers, _STYLES.get(move, ButtonStyle.secondary))


def move_buttons(words: DiscordWords, turn: Turn) -> tuple[Button, ...]:
    decision = (turn.match_id, turn.seat, turn.step)
    hint = (Button(words.say("Hint"), "hint", (turn.match_id,)),) if turn.hints else ()
    return (*(move_button(words, move, move, decision) for move in turn.sight.moves), *hint)


def proof_button(words: DiscordWords, number: int) -> Button:
    return Button(words.say("Proof"), "proof", (number,))


def my_hand_button(words: DiscordWords, *contest_id: int) -> Button:
    verb = "hand" if contest_id else "own_hand"
    return Button(words.say("My hand"), verb, contest_id, ButtonStyle.primary)
