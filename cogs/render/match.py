"""The parts that every screen shows a match with: hands, the dealer, buttons and the footer."""

from collections.abc import Mapping, Sequence

from discord import ButtonStyle

from cogs.pictures import BACK
from cogs.render.screen import Button
from cogs.render.words import DiscordWords, dotted, lines, paragraphs, small
from engine.cards import Hand, Move, is_natural
from referee.core.views import ContestView, MatchView, Turn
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


def card_row(words: DiscordWords, hand: Hand, to_play: Sequence[Hand]) -> str:
    pointed = any(hand is other for other in to_play)
    return f"{words.cards(hand.cards)} {total(words, hand)}" + (" ◂" if pointed else "")


def hands(
    words: DiscordWords,
    match: MatchView,
    held: tuple[Hand, ...],
    captions: Mapping[int, str] | None = None,
) -> str:
    """Show each hand above its player's name, or the seat's caption, and mark the one to play."""
    split = len(held) > len(match.seats)
    to_play = [turn.sight.hand for turn in match.turns] if len(held) > 1 else []
    shown = []
    for index, hand in enumerate(held):
        caption = (captions or {}).get(hand.seat) or words.who(match.seats[hand.seat].entrant)
        if split:
            won = match.result and names.verdict(words, match.result.halves[index])
            caption = dotted(words.say("Hand {number}", number=index + 1), won or None)
        # A heading has more room above it than below, so its caption goes below.
        shown.append(f"# {card_row(words, hand, to_play)}")
        shown.append(dotted(caption, remark(words, hand, split=split)))
    return lines(*shown)


def dealer(words: DiscordWords, match: MatchView, size: str = "#") -> str:
    """Show the dealer's cards: large where they count, and small in a duel, where they don't."""
    name, hand = words.say("Dealer"), match.result and Hand.of(0, match.result.dealer, done=True)
    cards = f"{words.cards(hand.cards)} {hand.total}" if hand else words.cards((match.upcard, BACK))
    if match.game.face_up:
        return lines(f"{size} {cards}", dotted(name, remark(words, hand) if hand else None))
    return lines(f"{name} {cards}", small(words.say("The dealer doesn't count in a duel.")))


def all_cards(
    words: DiscordWords,
    match: MatchView,
    held: tuple[Hand, ...],
    captions: Mapping[int, str] | None = None,
) -> str:
    """Lay out a match. A dealer who is played against sits at the top, as at a table."""
    own = hands(words, match, held, captions)
    if match.game.banked:
        return lines(dealer(words, match), own)
    return (lines if match.game.face_up else paragraphs)(own, dealer(words, match))


def outcome(words: DiscordWords, match: MatchView) -> str:
    if match.result is None:
        raise ValueError(f"Match {match.id} has no result.")
    return verdict(match.result, [words.who(seat.entrant) for seat in match.seats], words)


def showdown(
    words: DiscordWords, match: MatchView, captions: Mapping[int, str] | None = None
) -> str:
    """Show every card of a finished match, and say whose hand was finished for them."""
    held = match.result.hands if match.result else match.hands
    return lines(all_cards(words, match, held, captions), *finishing_notes(words, match))


def finishing_notes(words: DiscordWords, match: MatchView) -> list[str]:
    return [
        finishing.describe(words, seat.finished_by, words.who(seat.entrant))
        for seat in match.seats
        if seat.finished_by
    ]


def countdown(words: DiscordWords, turn: Turn, now: float) -> str:
    deadline = turn.deadline or now + turn.seconds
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


def my_hand_button(words: DiscordWords, *contest_id: int) -> Button:
    verb = "hand" if contest_id else "own_hand"
    return Button(words.say("My hand"), verb, contest_id, ButtonStyle.primary)
