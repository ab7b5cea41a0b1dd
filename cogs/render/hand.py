"""What only one player sees: their hand, and what they are waiting for."""

from cogs.render import match as parts
from cogs.render.result import result_screen
from cogs.render.screen import Button, Screen
from cogs.render.words import DiscordWords, dotted, heading, lines, paragraphs, small
from engine.ai.finishing import FinishedBy
from engine.games.base import Verdict
from referee.core.views import ContestView, MatchView, PlayerView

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
    if turn:
        status = words.say("Beat **{rival:who}**.", rival=rival)
        status += f" {parts.countdown(words, turn, now)}"
    elif view.finished_by is FinishedBy.TIMEOUT:
        status = words.say("Your time ran out. Waiting for **{rival:who}**…", rival=rival)
    else:
        status = words.say("Waiting for **{rival:who}**…", rival=rival)
    first_hand = turn and not turn.step and match.number == view.contest.round_number == 1
    text = lines(
        dotted(
            words.say("Your hand: **{total}**", total=parts.total(words, hand)),
            parts.remark(words, hand),
        ),
        f"# {words.cards(hand.cards)}",
        paragraphs(lines(status, score), parts.dealer(words, match)),
        small(words.say("In DMs you can also type hit or stand, or react with 👊 or ✋."))
        if first_hand
        else None,
        parts.footer(words, view.contest),
    )
    return Screen(text, parts.move_buttons(words, turn) if turn else waiting)


def own_result_screen(words: DiscordWords, view: PlayerView) -> Screen:
    contest, me, match = view.contest, view.me, view.contest.match
    if contest.format.one_match and match and match.result and view.seat is not None:
        verdict = match.result.verdict_of(view.seat)
        if verdict is Verdict.TIE and any(match.result.halves):  # A split won one and lost one.
            return result_screen(words, contest)
    else:
        verdict = Verdict.of(sum(one.place or 0 for one in contest.entrants) - 2 * (me.place or 0))
    screen = result_screen(words, contest, _own_verdict(words, verdict, me.net))
    channel = f"https://discord.com/channels/{contest.server_id}/{contest.ref.channel_id}"
    return screen._replace(buttons=(*screen.buttons, Button(words.say("Channel"), url=channel)))


def between_matches_screen(
    words: DiscordWords, view: PlayerView, status: str, buttons: tuple[Button, ...]
) -> Screen:
    """Show the last result in a series or a tournament, and what comes next."""
    contest, match = view.contest, view.contest.match
    last = None
    if match and match.result and view.seat is not None:
        last = lines(
            heading(_own_verdict(words, match.result.placing_of(view.seat), 0)),
            parts.outcome(words, match),
            parts.showdown(words, match),
        )
    if match and match.result:
        buttons += (parts.proof_button(words, match.id),)
    sections = (status, last) if contest.is_over else (last, status)
    return Screen(lines(paragraphs(*sections), parts.footer(words, contest)), buttons)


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


def _own_verdict(words: DiscordWords, verdict: Verdict, net: int) -> str:
    if verdict is Verdict.TIE:
        return words.say("It's a tie")
    if verdict is Verdict.WIN:
        return words.say("You win {net:chips}", net=net) if net else words.say("You win")
    return words.say("You lose {net:chips}", net=-net) if net else words.say("You lose")


def pairing_score(words: DiscordWords, view: PlayerView, match: MatchView) -> str:
    own, rival = view.me.standing.points, match.seats[1 - (view.seat or 0)].entrant.standing.points
    return words.say("Score: you **{own}–{rival}** your opponent", own=own, rival=rival)
