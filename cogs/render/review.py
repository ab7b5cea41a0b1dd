"""What each decision of a finished match or series cost."""

from cogs.render import match as parts
from cogs.render import rating
from cogs.render.screen import Screen
from cogs.render.words import DiscordWords, dotted, heading, lines, paragraphs, small
from engine.ai.review import Decision
from engine.games import CLASSIC
from engine.games.base import Sight
from referee.contests.records import Review, ReviewedMatch
from wording import names

MOST_DECISIONS = 12


def review_screen(words: DiscordWords, review: Review) -> Screen:
    made = [(one, decision) for one in review.matches for decision in one.decisions]
    # A long series keeps its costliest decisions, in the order played.
    costliest = sorted(range(len(made)), key=lambda at: -made[at][1].cost)[:MOST_DECISIONS]
    listed = (_decision(words, *made[at], named=not review.rated) for at in sorted(costliest))
    hinted = words.say("A move with a hint counts as no better than a timeout.")
    text = paragraphs(
        lines(heading(words.say("Review")), *listed),
        lines(
            _summary(words, review, [decision for _, decision in made]),
            rating.progress(words, review.contest.game.name, review.rated)
            if review.rated
            else None,
            small(hinted) if any(one.hinted for one in review.matches) else None,
            *(value_notes(words, made[0][1].sight) if made else ()),
            parts.footer(words, review.contest),
        ),
    )
    return Screen(text, (parts.proof_button(words, review.number),))


def verdict(words: DiscordWords, decision: Decision) -> str:
    sight, move, best, cost = decision
    made = names.move(words, move)
    if move == best:
        return words.say("✅ {move}: the best move", move=made)
    better, loss = names.move(words, best), _share(words, sight, cost)
    return words.say(
        "❌ {move}: **{best}** was better, by {loss}", move=made, best=better, loss=loss
    )


def value_notes(words: DiscordWords, sight: Sight) -> list[str | None]:
    """Return footnotes: that values are in points, or that they are approximate."""
    notes = []
    if sight.for_points:
        notes.append(words.say("Here a win counts +1, a loss −1, and no single winner 0."))
    if sight.rules == CLASSIC.name:
        notes.append(words.say("In classic these numbers are close, but not exact."))
    return list(map(small, notes))


def _summary(words: DiscordWords, review: Review, made: list[Decision]) -> str | None:
    cost = sum(decision.cost for decision in made)
    if not made:
        return words.say("There was no decision to make.")
    if not cost:
        return words.say("**Every move was the best one.**")
    if not review.rated:
        return None
    sight = made[0].sight
    in_chips = round(cost * review.matches[0].match.seats[sight.hand.seat].stake)
    loss = words.chips(in_chips) if in_chips else _share(words, sight, cost)
    return words.say("On average, this play costs you **{loss}**.", loss=loss)


def _share(words: DiscordWords, sight: Sight, cost: float) -> str:
    share = words.percent(max(cost, 0.001))
    if sight.for_points:
        return words.say("{share} of a point", share=share)
    return words.say("{share} of the stake", share=share)


def _decision(words: DiscordWords, of: ReviewedMatch, decision: Decision, *, named: bool) -> str:
    hand = decision.sight.hand
    player = words.who(of.match.seats[hand.seat].entrant) if named else None
    dealer = words.say("Dealer {cards}", cards=words.cards([of.match.upcard]))
    return lines(dotted(parts.hand_row(words, hand, player), dealer), verdict(words, decision))
