"""What the channel sees of a single match or a series before its result."""

from discord import ButtonStyle

from cogs.render import match as parts
from cogs.render.result import winner_line
from cogs.render.screen import Button, Screen
from cogs.render.words import DiscordWords, dotted, heading, lines, one_line, paragraphs, small
from engine.cards import Hand
from referee.core.views import ContestView, Entrant, MatchView


def invitation(words: DiscordWords, challenger: str, invited: int | None) -> Screen:
    """Draw a challenge's first line. It is sent on its own, since only a new message can ping."""
    if invited is None:
        return Screen(words.say("**{name:text}** challenges anyone to blackjack.", name=challenger))
    text = words.say(
        "{invited:mention}, **{name:text}** challenges you to blackjack.",
        invited=invited,
        name=challenger,
    )
    return Screen(text, pings=(invited,))


def offer_screen(words: DiscordWords, contest: ContestView) -> Screen:
    opening, own = invitation(words, contest.entrants[0].name, contest.invited), (contest.id,)
    stake, held = contest.stake, contest.game.hold(contest.stake)
    terms = words.say("You play for **{stake:chips}**.", stake=stake) if stake else None
    bigger = held > stake and contest.format.one_match
    buttons = (
        Button(words.say("Accept"), "accept", own, ButtonStyle.success),
        *([Button(words.say("Decline"), "decline", own)] if contest.invited else []),
        Button(words.say("Cancel"), "cancel", own),
        parts.proof_button(words, contest.id),
    )
    text = lines(
        opening.text,
        terms,
        words.say("Cards are face up, and you take turns.") if contest.game.face_up else None,
        words.say("A blackjack wins {held:chips}, so you need that many.", held=held)
        if bigger
        else None,
        words.say("Others can bet before the deal.") if contest.has_pool else None,
        words.say("Ends {deadline:when}.", deadline=contest.closes_at or 0),
        parts.footer(words, contest),
    )
    return opening._replace(text=text, buttons=buttons)


def betting_screen(words: DiscordWords, contest: ContestView) -> Screen:
    if contest.stake:
        limit = words.say("Up to {most:chips} a side are matched.", most=contest.stake)
    else:
        limit = words.say("If nobody bets against you, the house does, up to your daily limit.")
    bets = (
        Button(
            words.say("Bet on {name}", name=one_line(entrant.name)),
            "bet",
            (contest.id, entrant.number),
            ButtonStyle.primary,
        )
        for entrant in contest.entrants
    )
    text = paragraphs(
        lines(heading(words.say("Who will win?")), _side(words, contest.entrants[0])),
        _side(words, contest.entrants[1]),
        lines(
            words.say("A bet pays double. What is not matched comes back before the deal."),
            limit,
            words.say("Betting ends {deadline:when}.", deadline=contest.closes_at or 0),
            parts.footer(words, contest),
        ),
    )
    return Screen(text, (*bets, parts.proof_button(words, contest.id)))


def playing_screen(words: DiscordWords, contest: ContestView, now: float) -> Screen:
    match, series = contest.match, not contest.format.one_match
    if match is None:
        raise ValueError(f"Match {contest.id} has not been dealt.")
    title = parts.scoreline(words, contest, of_series=True) if series else None
    buttons: tuple[Button, ...] = ()
    if match.result and (contest.game.face_up or contest.is_exhibition):
        body = lines(_earlier(words, match), words.say("The next match is about to start."))
    elif contest.game.face_up:
        body, buttons = _face_up(words, match, now)
    else:
        title = title or parts.versus(words, contest)
        body = _hidden(words, contest, match)
    if not (contest.game.face_up or contest.is_exhibition):
        buttons = (parts.my_hand_button(words, contest.id),)
    last_row = buttons[-1].row if buttons else None
    buttons += (parts.proof_button(words, contest.id)._replace(row=last_row),)
    riding = sum(entrant.backed for entrant in contest.entrants)
    pool = words.say("Bets matched: {bets:chips}", bets=riding) if riding else None
    text = lines(title, body, pool, parts.rounds(words, contest), parts.footer(words, contest))
    return Screen(text, buttons)


def closing_screen(words: DiscordWords, contest: ContestView) -> Screen:
    """Draw the short form that a match's message takes once the result has its own message."""
    return Screen(lines(parts.versus(words, contest), small(winner_line(words, contest))))


def exhibition_frames(words: DiscordWords, contest: ContestView) -> list[Screen]:
    """Give the frames in which an exhibition's one match is shown, hand by hand."""
    match = contest.match
    if not (match and match.result and contest.is_exhibition and contest.format.one_match):
        return []
    final, unseen = match.result.hands, match._replace(result=None)
    dealt = tuple(Hand.of(hand.seat, hand.cards[:2]) for hand in final)
    stages = (final[:done] + dealt[done:] for done in range(len(final) + 1))
    frames = dict.fromkeys(parts.all_cards(words, unseen, held) for held in stages)
    return [Screen(lines(frame, parts.footer(words, contest))) for frame in frames]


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
    return lines(dotted(f"**{words.who(entrant)}**", record or None), bets)


def _earlier(words: DiscordWords, match: MatchView) -> str:
    summary = words.say("Last match: {result}", result=parts.outcome(words, match))
    return lines(summary, parts.showdown(words, match))


def _hidden(words: DiscordWords, contest: ContestView, match: MatchView) -> str:
    if contest.is_exhibition:
        status = words.say("They are thinking…")
    else:
        status = words.say("The cards are dealt. Play in your DMs, or press **My hand**.")
    # In a series, the pause looks like the next match, which saves an edit.
    if last := match if match.result else contest.last:
        return paragraphs(_earlier(words, last), status)
    return lines(parts.dealer(words, match), status)


def _face_up(words: DiscordWords, match: MatchView, now: float) -> tuple[str, tuple[Button, ...]]:
    turn = match.turns[0]
    mover = match.seats[turn.seat].entrant
    cards = parts.all_cards(words, match, match.hands)
    if mover.is_ai:
        return lines(words.say("**{player:who}** is thinking…", player=mover), cards), ()
    your_turn = words.say("**{player:who}**, it's your turn.", player=mover)
    text = lines(your_turn, cards, parts.countdown(words, turn, now))
    return text, parts.move_buttons(words, turn)
