"""What only one player sees: their hand, and what they are waiting for."""

from math import ceil

from cogs.render import match as parts
from cogs.render.screen import Button, Screen
from cogs.render.words import DiscordWords, bold, dotted, heading, lines, sentences, small
from engine.formats.series import TIMEOUTS_TO_FORFEIT
from referee.core.views import ContestView, MatchView, PlayerView
from wording import finishing

REACTIONS = ("👊", "✋")


def hidden_hand_screen(
    words: DiscordWords,
    view: PlayerView,
    match: MatchView,
    now: float,
    score: str | None,
    waiting: tuple[Button, ...] = (),
) -> Screen:
    """Show a hand in play. `waiting` has the buttons for when its player has no move to make."""
    turn, hand = view.turn, view.hands[0]
    rival = match.seats[1 - hand.seat].entrant
    counts = dotted(bold(parts.total(words, hand)), parts.remark(words, hand))
    if turn:
        status = parts.countdown(words, turn, now)
    elif rival.is_ai:
        status = words.say("Waiting for them…")
    else:  # A countdown would tell of their hits.
        seconds = ceil(view.contest.turn_seconds)
        status = words.say("Waiting: they have up to {seconds} seconds a move.", seconds=seconds)
    goal = words.say("Get closer to **21** than your opponent, but don't go over.")
    controls = words.say("In DMs you can also type hit or stand, or react with 👊 or ✋.")
    text = lines(
        sentences(
            words.say("Your hand against {rival:who}: {total}.", rival=rival, total=counts),
            view.finished_by and finishing.describe_own(words, view.finished_by),
            status,
        ),
        heading(words.cards(hand.cards), level=1),
        parts.dealer(words, match),
        small(goal) if view.is_new and turn else None,
        dealer_note(words, view),
        small(controls) if view.is_new and turn else None,
        parts.footer(words, view.contest, score),
    )
    return Screen(text, parts.move_buttons(words, turn) if turn else waiting)


def dealer_note(words: DiscordWords, view: PlayerView) -> str | None:
    explains = view.is_new and not view.contest.game.face_up
    return small(words.say("The dealer doesn't count in a duel.")) if explains else None


def between_matches_screen(
    words: DiscordWords, view: PlayerView, status: str, buttons: tuple[Button, ...], *, lead: bool
) -> Screen:
    """Show the last result and what comes next. With `lead`, the status matters more."""
    contest, match, reader = view.contest, view.contest.match, view.me.number
    text = status
    if match and match.result:
        outcome, cards = parts.outcome(words, match, reader), parts.showdown(words, match, reader)
        text = lines(bold(outcome), cards, status)
        if lead:
            text = lines(status, parts.last_match(words, match, reader), cards)
        buttons += (parts.review_button(words, match.id),)
    return Screen(lines(text, parts.footer(words, contest)), buttons)


def forfeit_warning(words: DiscordWords, view: PlayerView) -> str | None:
    if view.me.standing.timeouts == TIMEOUTS_TO_FORFEIT - 1:
        return words.say("**If your time runs out in the next match too, you forfeit.**")
    return None


def ping_screen(words: DiscordWords, contest: ContestView, user_id: int) -> Screen:
    """Tell a player, in the channel, of a decision that no DM has told them of."""
    if contest.game.face_up:
        text = words.say("{user:mention}, it's your turn.", user=user_id)
    else:
        text = words.say("{user:mention}, your cards are dealt. Press **My hand**.", user=user_id)
    return Screen(text, (parts.my_hand_button(words),), (user_id,))


def superseded_screen(words: DiscordWords) -> Screen:
    return Screen(small(words.say("This hand goes on in a newer message.")) or "")


def refresh_button(words: DiscordWords, view: PlayerView) -> Button:
    """Give the button with which a player whom the bot can't reach fetches their next hand."""
    return Button(words.say("Refresh"), "hand", (view.contest.id,))


def pairing_score(words: DiscordWords, view: PlayerView, match: MatchView) -> str:
    return parts.scoreline(words, [seat.entrant for seat in match.seats], view.me.number)
