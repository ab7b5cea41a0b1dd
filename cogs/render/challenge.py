"""What the channel sees of a single match or a series before its result."""

from discord import ButtonStyle

from cogs.render import match as parts
from cogs.render.result import winner_line
from cogs.render.screen import Button, Screen
from cogs.render.words import DiscordWords, dotted, heading, lines, one_line, sentences, small
from engine.cards import Hand
from referee.core.views import ContestView, Entrant, MatchView
from wording.words import translatable

# By whether someone is named, and whether there is a stake.
_INVITATIONS = {
    (True, True): translatable(
        "{invited:mention}, **{name:text}** challenges you to blackjack for **{stake:chips}**."
    ),
    (True, False): translatable("{invited:mention}, **{name:text}** challenges you to blackjack."),
    (False, True): translatable(
        "**{name:text}** challenges anyone to blackjack for **{stake:chips}**."
    ),
    (False, False): translatable("**{name:text}** challenges anyone to blackjack."),
}


def invitation(words: DiscordWords, challenger: str, invited: int | None, stake: int = 0) -> Screen:
    """Draw a challenge's first line. It is sent on its own, since only a new message can ping."""
    template = _INVITATIONS[bool(invited), bool(stake)]
    text = words.say(template, invited=invited, name=challenger, stake=stake)
    return Screen(text, pings=(invited,) if invited else ())


def offer_screen(words: DiscordWords, contest: ContestView, *, own: bool = False) -> Screen:
    """Draw a challenge that awaits its answer: in public, or as its challenger's `own` copy."""
    stake, held, number = contest.stake, contest.game.hold(contest.stake), (contest.id,)
    opening = invitation(words, contest.entrants[0].name, contest.invited, stake)
    terms = sentences(
        None if contest.format.one_match else words.say("Best of {count}.", count=contest.length),
        words.say("Cards are face up, and you take turns.") if contest.game.face_up else None,
        words.say("A blackjack wins {held:chips}, so you need that many.", held=held)
        if held > stake and contest.format.one_match
        else None,
        words.say("Others can bet before the deal.") if contest.has_pool else None,
    )
    ends = words.say("Ends {deadline:when}", deadline=contest.closes_at or 0)
    footer = parts.footer(
        words, contest, ends, None if stake else words.say("for fun"), terms=False
    )
    refuse = words.say("Decline") if contest.invited and not own else words.say("Withdraw")
    buttons = (
        *([] if own else [Button(words.say("Accept"), "accept", number, ButtonStyle.success)]),
        Button(refuse, "decline", number),
        parts.proof_button(words, contest.id),
    )
    return opening._replace(text=lines(opening.text, terms, footer), buttons=buttons)


def betting_screen(words: DiscordWords, contest: ContestView, *, own: bool = False) -> Screen:
    """Draw an open pool. A player's `own` copy has no bets to press."""
    if contest.stake:
        limit = words.say("Up to {most:chips} a side are matched.", most=contest.stake)
    else:
        limit = words.say("If nobody bets against you, the house does, up to your daily limit.")
    buttons = [
        Button(
            words.say("Bet on {name}", name=one_line(entrant.name)),
            "bet",
            (contest.id, entrant.number),
            ButtonStyle.primary,
        )
        for entrant in (() if own else contest.entrants)
    ]
    if contest.can_start_early:
        buttons.append(Button(words.say("Start now"), "watch_now", (contest.id,), row=1))
    buttons.append(parts.proof_button(words, contest.id)._replace(row=1))
    pays = words.say("A bet pays double. What is not matched comes back before the deal.")
    text = lines(
        words.say("**Who will win?** Betting ends {end:when}.", end=contest.closes_at or 0),
        *(_side(words, entrant) for entrant in contest.entrants),
        small(sentences(pays, limit)),
        parts.footer(words, contest),
    )
    return Screen(text, tuple(buttons))


def playing_screen(
    words: DiscordWords, contest: ContestView, now: float, reader: int | None = None
) -> Screen:
    match, series = contest.match, not contest.format.one_match
    if match is None:
        raise ValueError(f"Match {contest.id} has not been dealt.")
    score = parts.scoreline(words, contest.entrants, reader) if series else None
    buttons: tuple[Button, ...] = ()
    if not (contest.game.face_up or contest.is_exhibition):
        body = _hidden(words, contest, match, score)
        buttons = (parts.my_hand_button(words, contest.id),)
    elif match.result:
        status = dotted(score, words.say("The next match is about to start."))
        body = lines(
            status, parts.last_match(words, match, reader), parts.showdown(words, match, reader)
        )
    elif contest.game.face_up:
        body, buttons = _face_up(words, match, now, reader)
        body = lines(body, score)
    else:
        status = dotted(score or parts.versus(words, contest), words.say("They are thinking…"))
        body = lines(status, _small_last_match(words, contest.last))
    last_row = buttons[-1].row if buttons else None
    buttons += (parts.proof_button(words, contest.id)._replace(row=last_row),)
    riding = sum(entrant.backed for entrant in contest.entrants)
    pool = words.say("Bets matched: {bets:chips}", bets=riding) if riding else None
    footer = parts.footer(words, contest, parts.rounds(words, contest, reader), pool)
    return Screen(lines(body, footer), buttons)


def closing_screen(words: DiscordWords, contest: ContestView) -> Screen:
    """Draw the short form that a match's message takes once the result has its own message."""
    return Screen(lines(parts.versus(words, contest), small(winner_line(words, contest))))


def exhibition_frames(words: DiscordWords, contest: ContestView) -> list[Screen]:
    """Give the frames in which an exhibition's one match is shown, hand by hand."""
    match = contest.match
    if not (match and match.result and contest.is_exhibition and contest.format.one_match):
        return []
    final, title = match.result.hands, parts.versus(words, contest)
    dealt = tuple(Hand.of(hand.seat, hand.cards[:2]) for hand in final)
    stages = (final[:done] + dealt[done:] for done in range(len(final) + 1))
    frames = dict.fromkeys(
        parts.all_cards(words, match._replace(result=None, hands=held)) for held in stages
    )
    return [Screen(lines(title, frame, parts.footer(words, contest))) for frame in frames]


def reminder(words: DiscordWords, contest: ContestView) -> Screen | None:
    waited = tuple(turn.user_id for turn in contest.turns if turn.user_id)
    if not waited:
        return None
    return Screen(words.say("{user:mention}, it's your turn.", user=waited[0]), pings=waited)


def rematch_notice(words: DiscordWords, offer: ContestView) -> Screen:
    """Ping a player about a rematch offer. It is never edited, so it has no countdown."""
    invited = offer.invited or 0
    text = words.say(
        "{user:mention}, **{player:who}** wants to play again.",
        user=invited,
        player=offer.entrants[0],
    )
    return Screen(text, pings=(invited,))


def _side(words: DiscordWords, entrant: Entrant) -> str:
    form = entrant.form
    record = form and words.say("won {wins}, lost {losses}", wins=form.wins, losses=form.losses)
    bets = words.say("No bets yet")
    if entrant.backed:
        bets = words.say("Bets: {bets:chips}", bets=entrant.backed)
    return lines(heading(words.who(entrant)), dotted(bets, record if form and any(form) else None))


def _small_last_match(words: DiscordWords, last: MatchView | None) -> str | None:
    """Keep an earlier result in small print, so that the message does not look finished."""
    if last is None:
        return None
    notes = parts.finishing_notes(words, last)
    return small(sentences(parts.last_match(words, last), *notes, parts.brief_cards(words, last)))


def _hidden(words: DiscordWords, contest: ContestView, match: MatchView, score: str | None) -> str:
    status = words.say(
        "**{first:who}** and **{second:who}** are playing. Use your DMs, or press **My hand**.",
        first=contest.entrants[0],
        second=contest.entrants[1],
    )
    # In a series, the pause looks like the next match, which saves an edit.
    last = _small_last_match(words, match if match.result else contest.last)
    return lines(status, score or parts.dealer(words, match), last)


def _face_up(
    words: DiscordWords, match: MatchView, now: float, reader: int | None
) -> tuple[str, tuple[Button, ...]]:
    turn = match.turns[0]
    mover, cards = match.seats[turn.seat].entrant, parts.all_cards(words, match, reader)
    if mover.is_ai:
        return lines(words.say("**{player:who}** is thinking…", player=mover), cards), ()
    status = words.say("**{player:who}** is to move.", player=mover)
    if mover.number == reader:
        status = words.say("Your move.")
    text = lines(sentences(status, parts.countdown(words, turn, now)), cards)
    return text, parts.move_buttons(words, turn) if reader in (None, mover.number) else ()
