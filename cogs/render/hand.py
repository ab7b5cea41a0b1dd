"""What only one player sees: their hand, and the review of it."""

from cogs.render.result import heading, result_screen
from cogs.render.screen import Button, Colour, Screen
from cogs.render.table import move_buttons, table_screen
from cogs.render.words import cards, chips, lines, paragraphs, plain, relative
from engine.ai.review import Decision
from engine.cards import Move
from engine.notation import show_total
from referee.terms import Aid, Phase
from referee.views import SeatView, TableView

REACTIONS = {"👊": Move.HIT, "✋": Move.STAND}
_OTHER_WAYS = "In your DMs you can also type hit or stand, or react: 👊 hits, ✋ stands."


def hand_screen(view: SeatView) -> Screen:
    table = view.table
    if table.reveal:
        screen = _outcome(view, table.reveal.result.halves_of(view.seat))
    elif table.phase is Phase.PLAYING and not table.game.face_up:
        screen = _hidden_hand(view)
    else:
        screen = table_screen(table)._replace(text="", ping=None)
        if table.phase is Phase.OFFERED:  # All that its challenger can do is call it off.
            screen = screen._replace(buttons=screen.buttons[-1:])
    return screen._replace(buttons=(*screen.buttons, Button("Table", url=_link(table))))


def review_screen(view: SeatView, decisions: tuple[Decision, ...]) -> Screen:
    cost = sum(decision.cost for decision in decisions)
    if not decisions:
        summary = "You made no decision in this match."
    elif not cost:
        summary = "**Every move was the best one.**"
    else:
        in_chips = round(cost * view.table.stake)
        summary = f"On average, that play costs **{_share(cost)} of the stake**"
        summary += f", or about {chips(in_chips)}." if in_chips else "."
    return Screen(
        title=f"Review of match {view.table.id}",
        body=paragraphs(
            f"Dealer showed {cards([view.table.upcard or ''])}",
            *map(_decision, decisions),
            summary,
        ),
        footer="Judged against perfect play, by what you could see at the time.",
        colour=Colour.LOSS if cost else Colour.FELT,
    )


def _link(table: TableView) -> str:
    channel = f"https://discord.com/channels/{table.server_id}/{table.channel_id}"
    return f"{channel}/{table.message_id}" if table.message_id else channel


def _hidden_hand(view: SeatView) -> Screen:
    table, turn, hand = view.table, view.turn, view.hands[0]
    rival = plain(table.names[1 - view.seat])
    if turn:
        status = f"Time runs out {relative(turn.deadline)}."
    else:
        done = "You bust." if hand.bust else f"You stand on {hand.total}."
        late = "Time ran out. " if view.aid is Aid.TIMEOUT else ""
        status = f"{late}{done} Waiting for {rival}…"
    return Screen(
        title=f"Your hand: {show_total(hand.cards)}",
        body=lines(
            f"## {cards(hand.cards)}",
            f"Dealer shows {cards([table.upcard or ''])}",
            f"{heading(table)} · vs **{rival}**",
            status,
        ),
        footer=_OTHER_WAYS if turn else "",
        colour=Colour.FELT if turn else Colour.WAITING,
        buttons=move_buttons(table, turn) if turn else (),
    )


def _outcome(view: SeatView, halves: int) -> Screen:
    word, colour = (
        ("You win", Colour.WIN)
        if halves > 0
        else ("You lose", Colour.LOSS)
        if halves < 0
        else ("A tie", Colour.QUIET)
    )
    screen = result_screen(view.table)
    return screen._replace(title=f"{word} · {screen.title}", colour=colour)


def _share(cost: float) -> str:
    return f"{cost:.1%}" if cost >= 0.001 else "under 0.1%"


def _decision(decision: Decision) -> str:
    sight, move, best, cost = decision
    held = sight.hand.cards
    judged = "the best move" if move == best else f"**{best}** was better, by {_share(cost)}"
    mark = "✅" if move == best else "❌"
    return f"{cards(held)} · {show_total(held)}\n{mark} {move.title()}: {judged}"
