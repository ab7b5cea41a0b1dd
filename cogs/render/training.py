"""A drill's question and its answer, and a hint."""

from typing import NamedTuple

from discord import ButtonStyle

from cogs.pictures import BACK
from cogs.render import match as parts
from cogs.render.rating import per_hundred
from cogs.render.review import value_notes, verdict
from cogs.render.screen import Button, Screen, game_number
from cogs.render.words import DiscordWords, dotted, heading, lines, paragraphs, small
from engine.ai.drill import Situation
from engine.ai.lookup import move_values
from engine.ai.review import Decision, best_move
from engine.games.base import Sight
from referee.players.training import Drill
from wording import names
from wording.words import translatable

_WINS = translatable("{move} wins {chips}")
_LOSES = translatable("{move} loses {chips}")


class Score(NamedTuple):
    """How a run of drills is going. Its buttons carry it."""

    right: int = 0
    asked: int = 0


def question_screen(words: DiscordWords, drill: Drill, score: Score) -> Screen:
    sight = drill.sight()
    text = lines(
        _title(words, sight, score),
        _cards(words, sight),
        words.say("What is the best move?"),
        small(words.say("You got a hand like this wrong before.")) if drill.kind else None,
    )
    numbers = (game_number(sight.rules), drill.seed, drill.kind, *score)
    buttons = (parts.move_button(words, move, f"drill_{move}", numbers) for move in sight.moves)
    return Screen(text, tuple(buttons))


def answer_screen(words: DiscordWords, decision: Decision, score: Score) -> Screen:
    sight = decision.sight
    text = paragraphs(
        lines(_title(words, sight, score), _cards(words, sight), verdict(words, decision)),
        _values(words, sight),
    )
    numbers = (game_number(sight.rules), Situation.of(sight).key, *score)
    return Screen(text, (Button(words.say("Next"), "drill", numbers, ButtonStyle.success),))


def hint_screen(words: DiscordWords, sight: Sight) -> Screen:
    advice = words.say(
        "With {cards}, the best move is **{move}**.",
        cards=words.cards(sight.hand.cards),
        move=names.move(words, best_move(sight)),
    )
    charge = words.say("For your skill in /stats, this move counts as no better than a timeout.")
    return Screen(paragraphs(advice, lines(_values(words, sight), small(charge))))


def _title(words: DiscordWords, sight: Sight, score: Score) -> str:
    so_far = words.say("{right} of {asked} right", **score._asdict()) if score.asked else None
    return heading(dotted(words.say("Training"), names.game(words, sight.rules), so_far))


def _cards(words: DiscordWords, sight: Sight) -> str:
    other = None
    if rival := sight.rival:
        state = words.say("has finished") if rival.done else words.say("plays after you")
        label = dotted(words.say("Your opponent"), parts.remark(words, rival) or state)
        other = heading(parts.hand_row(words, rival, label))
    return lines(
        heading(parts.hand_row(words, sight.hand, words.say("You"))),
        other,
        words.say("Dealer {cards}", cards=words.cards((sight.upcard, BACK))),
    )


def _values(words: DiscordWords, sight: Sight) -> str:
    ranked = sorted(move_values(sight).items(), key=lambda item: -item[1])
    return lines(
        words.say("On average, in points for every 100 matches:")
        if sight.for_points
        else words.say("On average, for every 100 staked:"),
        *(
            words.say(
                _WINS if value >= 0 else _LOSES,
                move=names.move(words, move),
                chips=per_hundred(words, abs(value)),
            )
            for move, value in ranked
        ),
        *value_notes(words, sight),
    )
