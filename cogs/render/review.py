"""What each of a player's decisions cost."""

from cogs.render.match import total
from cogs.render.screen import Screen
from cogs.render.words import DiscordWords, dotted, heading, lines, paragraphs, small
from engine.ai.review import Decision
from engine.games import CLASSIC
from engine.games.base import Sight
from referee.core.views import MatchView
from wording import names


def review_screen(
    words: DiscordWords, match: MatchView, seat: int, decisions: tuple[Decision, ...]
) -> Screen:
    cost = sum(decision.cost for decision in decisions)
    in_chips = round(cost * match.seats[seat].stake)
    if not decisions:
        summary = words.say("You made no decision in this match.")
    elif not cost:
        summary = words.say("**Every move was the best one.**")
    elif decisions[0].sight.for_points:
        share = _share(words, match.game.name, cost)
        summary = words.say("On average, this play costs **{share}** of a point.", share=share)
    elif in_chips and match.game.name == CLASSIC.name:
        summary = words.say("On average, this play costs about **{cost:chips}**.", cost=in_chips)
    elif in_chips:
        summary = words.say("On average, this play costs you **{cost:chips}**.", cost=in_chips)
    else:
        share = _share(words, match.game.name, cost)
        summary = words.say("On average, this play costs **{share}** of a stake.", share=share)
    text = paragraphs(
        lines(
            heading(words.say("Review of match {number:id}", number=match.id)),
            f"{words.say('Dealer')} {words.cards([match.upcard])}",
        ),
        *(_decision(words, decision) for decision in decisions),
        lines(
            summary,
            small(words.say("Judged by what you could see at the time.")),
            *(value_notes(words, decisions[0].sight) if decisions else ()),
        ),
    )
    return Screen(text)


def verdict(words: DiscordWords, decision: Decision) -> str:
    sight, move, best, cost = decision
    made = names.move(words, move)
    if move == best:
        return words.say("✅ {move}: the best move", move=made)
    better, share = names.move(words, best), _share(words, sight.rules, cost)
    return words.say(
        "❌ {move}: **{best}** was better, by {share}", move=made, best=better, share=share
    )


def value_notes(words: DiscordWords, sight: Sight) -> list[str | None]:
    """Return footnotes: that values are in points, or that they are approximate."""
    notes = []
    if sight.for_points:
        notes.append(words.say("Here a win counts +1, a loss −1, and no single winner 0."))
    if sight.rules == CLASSIC.name:
        notes.append(words.say("In classic these numbers are close, but not exact."))
    return list(map(small, notes))


def _share(words: DiscordWords, rules: str, cost: float) -> str:
    share = words.percent(max(cost, 0.001))
    return words.say("about {share}", share=share) if rules == CLASSIC.name else share


def _decision(words: DiscordWords, decision: Decision) -> str:
    hand = decision.sight.hand
    return lines(dotted(words.cards(hand.cards), total(words, hand)), verdict(words, decision))
