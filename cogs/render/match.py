"""The parts that every screen shows a match with: hands, the dealer, buttons and the footer.

A `reader` is the entrant whose private screen it is, by number. They are called "You".
"""

from collections.abc import Iterator, Sequence

from discord import ButtonStyle

from cogs.pictures import BACK
from cogs.render.screen import Button
from cogs.render.words import DiscordWords, dotted, heading, lines, small
from engine.cards import Hand, Move, is_natural
from engine.games import DUEL
from engine.games.base import Verdict, chips
from referee.core.views import ContestView, Entrant, MatchView, Turn
from wording import finishing, names, results

_STYLES = {Move.HIT: ButtonStyle.success, Move.STAND: ButtonStyle.primary}

LONGEST_NAME_AT_A_TABLE = 16
"""So that seven seats, all split, fit in one message."""


def footer(
    words: DiscordWords, contest: ContestView, *first: str | None, terms: bool = True
) -> str | None:
    """Write the small print. Without `terms`, it names only a game that is not the duel."""
    format_, played = contest.format, names.contest(words, contest.format, contest.game)
    number = names.numbered(words, format_, contest.id)
    if format_.title:
        return small(dotted(*first, number))
    if not terms:
        return small(dotted(*first, None if contest.game.name == DUEL.name else played, number))
    stake = words.chips(contest.stake) if contest.stake else words.say("for fun")
    best_of = None if format_.one_match else words.say("best of {count}", count=contest.length)
    return small(dotted(*first, played, best_of, None if contest.is_exhibition else stake, number))


def name(words: DiscordWords, entrant: Entrant, reader: int | None) -> str:
    return words.say("You") if entrant.number == reader else words.who(entrant)


def versus(words: DiscordWords, contest: ContestView) -> str:
    if len(contest.entrants) == 1:
        return f"**{words.who(contest.entrants[0])}**"
    first, second = contest.entrants[:2]
    return words.say("**{first:who}** vs **{second:who}**", first=first, second=second)


def scoreline(
    words: DiscordWords, pair: Sequence[Entrant], reader: int | None = None, *, rounds: bool = False
) -> str:
    """Give the score in a series or, with `rounds`, in a run of rematches."""
    first, second = sorted(pair, key=lambda entrant: entrant.number != reader)
    own, other = (one.score if rounds else one.standing.points for one in (first, second))
    return f"{name(words, first, reader)} **{own}–{other}** {words.who(second)}"


def rounds(words: DiscordWords, contest: ContestView, reader: int | None = None) -> str | None:
    """Give the running score of a run of rematches, from its second round on."""
    if contest.round_number == 1:
        return None
    if len(contest.entrants) > 1:
        score = scoreline(words, contest.entrants, reader, rounds=True)
        return words.say("Rounds won: {score}", score=score)
    played = contest.round_number - (not contest.is_over)
    return words.say("Rounds won: {won} of {played}", won=contest.entrants[0].score, played=played)


def total(words: DiscordWords, hand: Hand) -> str:
    """Write what a hand counts. Only one that is still in play has two totals."""
    if hand.soft and not hand.done:
        return words.say("{high} or {low}", high=hand.total, low=hand.total - 10)
    return str(hand.total)


def remark(words: DiscordWords, hand: Hand, *, split: bool = False) -> str | None:
    """Return a hand's label, such as bust or blackjack, if it has one."""
    if hand.bust:
        return words.say("bust")
    if Move.SURRENDER in hand.moves:
        return words.say("gave up")
    if is_natural(hand.cards) and not split:
        return words.say("blackjack")
    return words.say("doubled") if Move.DOUBLE in hand.moves else None


def hand_row(words: DiscordWords, hand: Hand, *labels: str | None) -> str:
    return dotted(f"{words.cards(hand.cards)} {total(words, hand)}", *labels)


def hand_rows(
    words: DiscordWords, match: MatchView, reader: int | None = None
) -> Iterator[tuple[Hand, str]]:
    """Give each hand with its line: the cards, whose they are, and what they won."""
    held = match.result.hands if match.result else match.hands
    for index, hand in enumerate(held):
        split = sum(other.seat == hand.seat for other in held) > 1
        entrant = match.seats[hand.seat].entrant
        if len(match.seats) > 2 and len(entrant.name) > LONGEST_NAME_AT_A_TABLE:
            entrant = entrant._replace(name=f"{entrant.name[: LONGEST_NAME_AT_A_TABLE - 1]}…")
        whose = name(words, entrant, reader)
        won = _winnings(words, match, index, split=split)
        yield hand, hand_row(words, hand, whose, remark(words, hand, split=split), won)


def dealer(words: DiscordWords, match: MatchView) -> str:
    if match.result is None:
        return words.say("Dealer {cards}", cards=words.cards((match.upcard, BACK)))
    hand = Hand.of(0, match.result.dealer, done=True)
    counts = remark(words, hand) if match.game.face_up else None
    return words.say("Dealer {cards}", cards=hand_row(words, hand, counts))


def all_cards(words: DiscordWords, match: MatchView, reader: int | None = None) -> str:
    """Lay out a match. The dealer's cards are large and on top where they count."""
    rows, result = list(hand_rows(words, match, reader)), match.result
    if result:
        rows.sort(key=lambda row: -result.halves_of(row[0].seat))
    to_play = [turn.sight.hand for turn in match.turns] if rows[1:] else []
    shown = (heading(row + " ◂" * any(hand is one for one in to_play)) for hand, row in rows)
    if match.game.face_up:
        return lines(heading(dealer(words, match)), *shown)
    return lines(*shown, dealer(words, match))


def outcome(words: DiscordWords, match: MatchView, reader: int | None = None) -> str:
    """Say who won and why."""
    if match.result is None:
        raise ValueError(f"Match {match.id} has no result.")
    players = [words.who(seat.entrant) for seat in match.seats]
    for number, seat in enumerate(match.seats):
        if seat.entrant.number == reader:
            return results.own_verdict(match.result, players, number, words)
    return results.verdict(match.result, players, words)


def showdown(words: DiscordWords, match: MatchView, reader: int | None = None) -> str:
    """Show every card of a finished match, and say whose hand was finished for them."""
    notes = " ".join(finishing_notes(words, match, reader))
    return lines(all_cards(words, match, reader), notes)


def brief_cards(words: DiscordWords, match: MatchView) -> str:
    """Write every card of a finished match as text, in one line."""
    text_only, held = words.without_pictures, match.result.hands if match.result else ()
    cards = (
        f"{words.who(match.seats[hand.seat].entrant)} {text_only.cards(hand.cards)}"
        for hand in held
    )
    return dotted(*cards, dealer(text_only, match))


def finishing_notes(words: DiscordWords, match: MatchView, reader: int | None = None) -> list[str]:
    return [
        finishing.describe_own(words, seat.finished_by)
        if seat.entrant.number == reader
        else finishing.describe(words, seat.finished_by, words.who(seat.entrant))
        for seat in match.seats
        if seat.finished_by
    ]


def countdown(words: DiscordWords, turn: Turn, now: float) -> str:
    deadline = turn.ends_at(now)
    if turn.last_call:
        return words.say("**Last call!** Time ends {deadline:when}.", deadline=deadline)
    return words.say("Time ends {deadline:when}.", deadline=deadline)


def move_button(words: DiscordWords, move: Move, verb: str, numbers: tuple[int, ...]) -> Button:
    style = _STYLES.get(move, ButtonStyle.secondary)
    # A phone has room for four in a row.
    return Button(names.move(words, move), verb, numbers, style, row=int(move is Move.SURRENDER))


def move_buttons(words: DiscordWords, turn: Turn) -> tuple[Button, ...]:
    row = int(len(turn.sight.moves) > 3)
    hint = (Button(words.say("Hint"), "hint", (turn.match_id,), row=row),) if turn.hints else ()
    return (*(move_button(words, move, move, turn.decision) for move in turn.sight.moves), *hint)


def proof_button(words: DiscordWords, number: int) -> Button:
    return Button(words.say("Proof"), "proof", (number,))


def review_button(words: DiscordWords, number: int) -> Button:
    return Button(words.say("Review"), "review", (number,))


def my_hand_button(words: DiscordWords, *contest_id: int) -> Button:
    verb = "hand" if contest_id else "own_hand"
    return Button(words.say("My hand"), verb, contest_id, ButtonStyle.primary)


def _winnings(words: DiscordWords, match: MatchView, index: int, *, split: bool) -> str | None:
    if match.result is None:
        return None
    hand, halves = match.result.hands[index], match.result.halves[index]
    seat = match.seats[hand.seat]
    if seat.entrant.is_ai or not seat.stake:
        return names.verdict(words, halves) if split or match.game.shared_table else None
    if Verdict.of(halves) is Verdict.TIE:
        return words.say("**{stake}** back", stake=seat.stake * (1 + (Move.DOUBLE in hand.moves)))
    net = words.signed(chips(halves, seat.stake) if split else seat.net)
    return words.say("**{net}** (today's limit)", net=net) if seat.withheld else f"**{net}**"


def last_match(words: DiscordWords, match: MatchView, reader: int | None = None) -> str:
    return words.say("Last match: {result}", result=outcome(words, match, reader))
