"""What each of a player's decisions cost."""

from cogs.render.match import total
from cogs.render.screen import Screen
from cogs.render.words import DiscordWords, dotted, heading, lines, paragraphs, small
from engine.ai.review import Decision
from referee.views import MatchView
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
    elif in_chips:
        summary = words.say("On average, this play costs you **{cost:chips}**.", cost=in_chips)
    else:
        summary = words.say(
            "On average, this play costs **{share}** of a stake.", share=_share(words, cost)
        )
    text = paragraphs(
        lines(
            heading(words.say("Review of match {number:id}", number=match.id)),
            f"{words.say('Dealer')} {words.cards([match.upcard])}",
        ),
        *(_decision(words, decision) for decision in decisions),
        lines(summary, small(words.say("Judged by what you could see at the time."))),
    )
    return Screen(text)


def _share(words: DiscordWords, cost: float) -> str:
    return words.percent(max(cost, 0.001))


def _decision(words: DiscordWords, decision: Decision) -> str:
    sight, move, best, cost = decision
    made = names.move(words, move)
    if move == best:
        judged = words.say("✅ {move}: the best move", move=made)
    else:
        better, share = names.move(words, best), _share(words, cost)
        judged = words.say(
            "❌ {move}: **{best}** was better, by {share}", move=made, best=better, share=share
        )
    return lines(dotted(words.cards(sight.hand.cards), total(words, sight.hand)), judged)
