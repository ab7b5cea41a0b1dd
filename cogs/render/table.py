"""What the channel sees of a match before its result. It takes the public view and no other."""

from discord import ButtonStyle

from cogs.render.result import heading, result_screen, reveal_of, series
from cogs.render.screen import Button, Colour, Screen
from cogs.render.words import cards, chips, lines, one_line, paragraphs, plain, relative
from engine.notation import show_total
from referee.terms import Cancellation, Phase
from referee.views import Player, TableView, Turn
from wording.results import verdict
from wording.transcript import hand_label

_CANCELLATIONS = {
    Cancellation.DECLINED: "The challenge from {} was declined.",
    Cancellation.WITHDRAWN: "The challenge from {} was cancelled.",
    Cancellation.EXPIRED: "Nobody accepted the challenge from {} in time.",
    Cancellation.VOID: "{}: this match was voided.",
    Cancellation.RESET: "The challenge from {} was cancelled, as an admin is resetting balances.",
}
_STYLES = {"accept": ButtonStyle.success, "hit": ButtonStyle.success, "stand": ButtonStyle.primary}


def table_screen(table: TableView) -> Screen:
    if table.reveal and len(table.players) == 1:
        return result_screen(table)  # A game for one stays a single message.
    screen = _BY_PHASE[table.phase](table)
    body = paragraphs(screen.body, f"Shuffle commitment `{table.commitment}`")
    return screen._replace(title=heading(table), body=body, footer=f"Match {table.id}")


def accepted_screen(table: TableView) -> Screen:
    """Ping the challenger, who may have looked away while they waited."""
    challenger, acceptor = table.players
    what = "your challenge" if table.round_number == 1 else "another round"
    if table.phase is Phase.BETTING:
        next_step = "Cards are dealt when betting closes."
    elif table.turn:
        first = table.turn.seat == 0
        next_step = "You go first." if first else "They go first."
    else:
        next_step = "" if table.is_over else "Your cards are dealt."
    text = f"<@{challenger.user_id}>, **{plain(acceptor.name)}** accepted {what}. {next_step}"
    return Screen(text.rstrip(), ping=challenger.user_id)


def turn_screen(table: TableView) -> Screen | None:
    if table.turn is None or (user_id := table.players[table.turn.seat].user_id) is None:
        return None
    return Screen(f"<@{user_id}>, it's your turn. Use the table's buttons.", ping=user_id)


def move_buttons(table: TableView, turn: Turn) -> tuple[Button, ...]:
    aim = (table.id, turn.seat, turn.step)
    return tuple(
        Button(move.title(), move, aim, _STYLES.get(move, ButtonStyle.secondary))
        for move in turn.sight.moves
    )


def _versus(table: TableView) -> str:
    return " vs ".join(f"**{plain(name)}**" for name in table.names)


def _offered(table: TableView) -> Screen:
    challenger, again = plain(table.names[0]), table.round_number > 1
    held = table.game.hold(table.stake)
    if held > table.stake:
        terms = f"{chips(held)} are held from each player: 1.5 stakes, as a blackjack pays 3:2."
    else:
        terms = f"Each player puts up {chips(held)}." if held else "No chips are at stake."
    if again:
        invitation, labels = "wants another round", {"accept": "Play again", "decline": "Stop"}
    elif table.invited:
        invitation = "challenges you"
        labels = {"accept": "Accept", "decline": "Decline", "cancel": "Cancel"}
    else:
        invitation, labels = "will play anyone", {"accept": "Accept", "cancel": "Cancel"}
    return Screen(
        text=f"<@{table.invited}>" if table.invited else "",
        body=lines(
            f"**{challenger}** {invitation}.",
            "Cards are face up, and you take turns." if table.game.face_up else None,
            terms,
            "Spectators can bet before the deal." if table.has_pool else None,
            f"Expires {relative(table.closes_at or 0)}.",
        ),
        colour=Colour.WAITING,
        buttons=tuple(
            Button(label, verb, (table.id,), _STYLES.get(verb, ButtonStyle.secondary))
            for verb, label in labels.items()
        ),
        ping=table.invited,
    )


def _betting(table: TableView) -> Screen:
    pool = sum(player.backed for player in table.players)
    limit = f"Each side takes up to {chips(table.stake)}." if table.stake else None
    return Screen(
        body=paragraphs(
            *(_side(player, pool) for player in table.players),
            lines(limit, f"Betting closes {relative(table.closes_at or 0)}."),
        ),
        colour=Colour.WAITING,
        buttons=tuple(
            Button(f"Bet on {one_line(name)}", "bet", (table.id, seat), ButtonStyle.primary)
            for seat, name in enumerate(table.names)
        ),
    )


def _side(player: Player, pool: int) -> str:
    form = player.form
    record = f" · won {form.wins:,}, lost {form.losses:,}, tied {form.ties:,}" if form else ""
    if not player.backed:
        bets = "No bets yet"
    elif player.backed == pool:
        bets = f"{chips(pool)} bet, unmatched so far"
    else:
        bets = f"{chips(player.backed)} bet · pays **{pool * 100 // player.backed / 100:,.2f}×**"
    return f"**{plain(player.name)}**{record}\n{bets}"


def _playing(table: TableView) -> Screen:
    dealer = f"Dealer shows {cards([table.upcard or ''])}"
    if turn := table.turn:
        mover = table.players[turn.seat]
        status = f"**{plain(mover.name)}** " + (
            f"to move. Time runs out {relative(turn.deadline)}."
            if mover.user_id
            else "is thinking…"
        )
        return Screen(
            body=paragraphs(dealer, _face_up_hands(table), lines(status, series(table))),
            buttons=move_buttons(table, turn) if mover.user_id else (),
        )
    if table.is_exhibition:
        return Screen(body=lines(_versus(table), dealer, "Betting has closed. They are thinking…"))
    return Screen(
        body=paragraphs(
            lines(_versus(table), series(table), dealer),
            "Hands are private. Play from your DMs, or here with **My hand**.",
        ),
        buttons=(Button("My hand", "hand", (table.id,), ButtonStyle.primary),),
    )


def _face_up_hands(table: TableView) -> str:
    shown = []
    playing = next(index for index, hand in enumerate(table.hands) if not hand.done)
    for index, hand in enumerate(table.hands):
        label = plain(hand_label(table.hands, index, table.names))
        state = ", bust" if hand.bust else ", stands" if hand.done else ""
        marker = "➜ " if index == playing and len(table.hands) > 1 else ""
        shown.append(f"{marker}{label} · **{show_total(hand.cards)}**{state}\n{cards(hand.cards)}")
    return lines(*shown)


def _finished(table: TableView) -> Screen:
    names = [plain(name) for name in table.names]
    return Screen(
        body=lines(_versus(table), verdict(reveal_of(table).result, names)), colour=Colour.QUIET
    )


def _cancelled(table: TableView) -> Screen:
    why = _CANCELLATIONS[table.cancellation or Cancellation.VOID].format(_versus(table))
    if table.round_number > 1 and table.cancellation is not Cancellation.VOID:
        why = "No further round was agreed."
    refund = "Every chip held was returned." if table.stake or table.has_pool else None
    return Screen(body=lines(why, refund), colour=Colour.QUIET)


_BY_PHASE = {
    Phase.OFFERED: _offered,
    Phase.BETTING: _betting,
    Phase.PLAYING: _playing,
    Phase.FINISHED: _finished,
    Phase.CANCELLED: _cancelled,
}
