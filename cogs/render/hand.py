"""What only one player sees: their hand, and what they are waiting for."""

from discord import ButtonStyle

from cogs.render import match as parts
from cogs.render import tournament
from cogs.render.result import result_screen
from cogs.render.screen import Button, Screen
from cogs.render.words import DiscordWords, dotted, heading, lines, paragraphs, small
from engine.ai.finishing import FinishedBy
from engine.formats.arena import all_rounds
from engine.formats.base import Status
from engine.games.base import Verdict
from referee.core.views import ContestView, MatchView, Phase, PlayerView

REACTIONS = ("👊", "✋")


def hidden_hand_screen(
    words: DiscordWords, view: PlayerView, match: MatchView, now: float
) -> Screen:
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
        paragraphs(lines(status, _score(words, view, match)), parts.dealer(words, match)),
        small(words.say("In DMs you can also type hit or stand, or react with 👊 or ✋."))
        if first_hand
        else None,
        parts.footer(words, view.contest),
    )
    # With no button, a player whom the bot can no longer reach could not get their next hand.
    waiting = () if view.contest.format.one_match else (_refresh(words, view),)
    return Screen(text, parts.move_buttons(words, turn) if turn else waiting)


def own_result_screen(words: DiscordWords, view: PlayerView) -> Screen:
    contest, me, match = view.contest, view.me, view.contest.match
    if contest.format.one_match and match and match.result and view.seat is not None:
        verdict = match.result.verdict_of(view.seat)
        if verdict is Verdict.TIE and any(match.result.halves):  # A split's win and its loss.
            return result_screen(words, contest)
    else:
        verdict = Verdict.of(sum(one.place or 0 for one in contest.entrants) - 2 * (me.place or 0))
    screen = result_screen(words, contest, _own_verdict(words, verdict, me.net))
    channel = f"https://discord.com/channels/{contest.server_id}/{contest.ref.channel_id}"
    return screen._replace(buttons=(*screen.buttons, Button(words.say("Channel"), url=channel)))


def between_matches_screen(words: DiscordWords, view: PlayerView) -> Screen:
    """Show the last result in a series or a tournament, and what comes next."""
    contest, match = view.contest, view.contest.match
    last = None
    if match and match.result and view.seat is not None:
        last = lines(
            heading(_own_verdict(words, match.result.placing_of(view.seat), 0)),
            parts.outcome(words, match),
            parts.showdown(words, match),
        )
    if contest.format.tournament:
        status, buttons = _in_tournament(words, view)
    else:
        score = parts.scoreline(words, contest, of_series=True)
        status = lines(score, words.say("The next match is about to start."))
        buttons = (_refresh(words, view),)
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


def _refresh(words: DiscordWords, view: PlayerView) -> Button:
    return Button(words.say("Refresh"), "hand", (view.contest.id,))


def _own_verdict(words: DiscordWords, verdict: Verdict, net: int) -> str:
    if verdict is Verdict.TIE:
        return words.say("It's a tie")
    if verdict is Verdict.WIN:
        return words.say("You win {net:chips}", net=net) if net else words.say("You win")
    return words.say("You lose {net:chips}", net=-net) if net else words.say("You lose")


def _score(words: DiscordWords, view: PlayerView, match: MatchView) -> str | None:
    if view.contest.format.one_match:
        return parts.rounds(words, view.contest)
    own, rival = view.me.standing.points, match.seats[1 - (view.seat or 0)].entrant.standing.points
    if view.contest.format.late_entry:
        points = words.say_count("{count} point", "{count} points", own)
        return dotted(tournament.progress(words, view.contest), points)
    return words.say("Score: you **{own}–{rival}** your opponent", own=own, rival=rival)


def _in_tournament(words: DiscordWords, view: PlayerView) -> tuple[str, tuple[Button, ...]]:
    contest, rank = view.contest, view.rank
    if contest.phase is Phase.OFFERED:
        return _in_lobby(words, view)
    place = None
    if rank and rank.place:
        place = words.say("Place **{place}** of {entrants}", **rank._asdict())
    if contest.is_over:
        title = heading(words.say("The tournament is over."))
        return lines(title, dotted(place, tournament.prize(words, contest, view.me))), ()
    if view.me.standing.status in (Status.OUT, Status.LEFT):
        out = words.say("You are out of the tournament. Thanks for playing!")
        return out, (_refresh(words, view),)
    if contest.format.late_entry:
        points = words.say_count("{count} point", "{count} points", view.me.standing.points)
        status, button = _in_arena(words, view)
        return lines(dotted(place, points), status), (_refresh(words, view), *button)
    return _in_knockout(words, view), (_refresh(words, view),)


def _in_lobby(words: DiscordWords, view: PlayerView) -> tuple[str, tuple[Button, ...]]:
    contest = view.contest
    leave, end = Button(words.say("Leave"), "leave", (contest.id,)), contest.closes_at
    if not contest.checking_in:
        text = words.say(
            "You are in! You will get a ping {start:when}. Then press **Ready**.", start=end
        )
    elif view.me.standing.status is Status.IN:
        text = words.say(
            "You are ready. Waiting for the others… The check-in ends {end:when}.", end=end
        )
    else:
        text = words.say("The tournament is about to start. Press **Ready** now to play.")
        return text, (tournament.ready_button(words, contest), leave)
    return text, (leave,)


def _in_arena(words: DiscordWords, view: PlayerView) -> tuple[str, tuple[Button, ...]]:
    contest, own = view.contest, (view.contest.id,)
    if contest.closing or contest.rounds >= all_rounds(contest.length):
        return words.say("Time is up. The last duels are finishing."), ()
    if view.me.standing.status is Status.IN:
        return words.say("The next round starts in a moment."), (
            Button(words.say("Pause"), "pause", own),
        )
    text = words.say("You are paused. Press **Play on** to be in the next round.")
    return text, (Button(words.say("Play on"), "join", own, ButtonStyle.success),)


def _in_knockout(words: DiscordWords, view: PlayerView) -> str:
    standing, rank = view.me.standing, view.rank
    if view.contest.closing or rank is None:
        return words.say("Time is up. The last duels are finishing.")
    stage = f"**{tournament.stage_name(words, standing.stage, rank.entrants)}**"
    if rank.next_rival is None:
        return lines(stage, words.say("Waiting for another pair to finish, to get your opponent."))
    return lines(
        stage,
        words.say(
            "Next duel: you **{own}–{points}** {rival:who}",
            own=standing.points,
            points=rank.next_rival.standing.points,
            rival=rank.next_rival,
        ),
    )
