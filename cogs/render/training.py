"""A set of drills: each question, its answer and the score. And a hint."""

from discord import ButtonStyle

from cogs.pictures import BACK
from cogs.render import match as parts
from cogs.render.review import value_notes, verdict
from cogs.render.screen import Button, Screen, game_number
from cogs.render.words import DiscordWords, bold, dotted, heading, lines, small
from engine.ai.drill import Situation
from engine.ai.lookup import move_values
from engine.ai.review import Decision, best_move
from engine.games.base import Sight
from referee.players.training import SET_LENGTH, DrillSet, Mistake, is_mended
from wording import names, reasons


def question_screen(words: DiscordWords, drills: DrillSet, number: int, right: int) -> Screen:
    sight, again = drills.question(number), words.say("You got a hand like this wrong before.")
    text = lines(
        _title(words, drills, number),
        situation(words, sight),
        words.say("What is the best move?"),
        small(again) if drills.kind_of(number) else None,
    )
    numbers = _numbers(drills, number, right)
    return Screen(
        text,
        tuple(parts.move_button(words, move, f"drill_{move}", numbers) for move in sight.moves),
    )


def answer_screen(
    words: DiscordWords, drills: DrillSet, number: int, right: int, decision: Decision
) -> Screen:
    text = lines(
        _title(words, drills, number), situation(words, decision.sight), explained(words, decision)
    )
    numbers = _numbers(drills, number + 1, right + (not decision.cost))
    return Screen(text, (Button(words.say("Next"), "drill", numbers, ButtonStyle.success),))


def score_screen(words: DiscordWords, rules: str, right: int, practised: list[Mistake]) -> Screen:
    def progress(mistake: Mistake) -> str:
        kind = reasons.situation(words, Situation.from_key(mistake.kind))
        if is_mended(mistake):
            return words.say("✅ Mended: **{kind}**", kind=kind)
        if mistake.right_answers:
            return words.say("Nearly mended: **{kind}**", kind=kind)
        return words.say("Still to mend: **{kind}**", kind=kind)

    text = lines(
        bold(dotted(words.say("Training"), names.game(words, rules))),
        heading(words.say("{right} of {asked} right", right=right, asked=SET_LENGTH)),
        *map(progress, practised),
    )
    return Screen(text, (train_button(words.say("Ten more"), rules),))


def train_button(label: str, rules: str) -> Button:
    return Button(label, "train", (game_number(rules),), ButtonStyle.success)


def hint_screen(words: DiscordWords, sight: Sight) -> Screen:
    advice = words.say(
        "With {cards}, the best move is **{move}**.",
        cards=words.cards(sight.hand.cards),
        move=names.move(words, best_move(sight)),
    )
    charge = words.say("For your rating, this move counts as no better than a timeout.")
    return Screen(lines(advice, reasons.reason(words, sight), _values(words, sight), small(charge)))


def situation(words: DiscordWords, sight: Sight) -> str:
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


def explained(words: DiscordWords, decision: Decision) -> str:
    why = reasons.reason(words, decision.sight, decision.move)
    return lines(verdict(words, decision), why, _values(words, decision.sight))


def _title(words: DiscordWords, drills: DrillSet, number: int) -> str:
    game = names.game(words, drills.rules)
    return bold(dotted(words.say("Training"), game, f"{number + 1}/{SET_LENGTH}"))


def _numbers(drills: DrillSet, number: int, right: int) -> tuple[int, ...]:
    return game_number(drills.rules), *drills[1:], number, right


def _values(words: DiscordWords, sight: Sight) -> str:
    ranked = sorted(move_values(sight).items(), key=lambda item: -item[1])
    values = dotted(
        *(f"{names.move(words, move)} {words.signed(round(100 * value))}" for move, value in ranked)
    )
    average = words.say("On average, for every 100 staked: {values}", values=values)
    return lines(small(average), *value_notes(words, sight))
