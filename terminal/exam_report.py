"""An exam's results, for people and for programs."""

from collections.abc import Sequence
from typing import Any

from engine.ai.rating import Estimate
from engine.games.base import Sight
from engine.notation import show_card, show_cards, show_total
from referee.ai.exam.exam_run import Exam
from referee.ai.exam.marks import ExamResult, WrongAnswer, comparisons
from terminal.output import out, table
from terminal.rates import COST_NOTE, better, show_estimate, verdict

MISTAKES_SHOWN = 3


def as_json(exam: Exam, results: Sequence[ExamResult], seconds: float) -> dict[str, Any]:
    """Return the report for `--json`. Every cost is in stakes."""
    return {
        "rules": exam.game.name,
        "seed": exam.seed,
        "hands": exam.hands,
        "complete": all(len(result.by_number) == exam.hands for result in results),
        "seconds": round(seconds, 3),
        "players": [_player(result) for result in results],
        "pairs": [
            {"first": first, "second": second, "hands": hands}
            | _estimate("difference", gap)
            | {"better": better(first, second, gap)}
            for first, second, hands, gap in comparisons(results)
        ],
    }


def _player(result: ExamResult) -> dict[str, Any]:
    hands, cause = result.hands, result.commonest_cause
    return {
        "name": result.name,
        "hands": len(hands),
        **_estimate("cost", result.cost),
        "cost_of_mistakes": result.part_of_cost(unusable=False),
        "cost_of_unusable": result.part_of_cost(unusable=True),
        "decisions": sum(hand.decisions for hand in hands),
        "asked_again": sum(len(hand.asked_again) for hand in hands),
        "unusable": sum(len(hand.unusable) for hand in hands),
        "cause": cause,
        "remedy": cause and cause.remedy,
        "tokens": result.tokens,
        "seconds": round(result.seconds, 3),
        "failure": result.failure and result.failure.with_reason(),
        "mistakes": [_mistake(mistake) for mistake in result.costliest(MISTAKES_SHOWN)],
    }


def _estimate(name: str, estimate: Estimate | None) -> dict[str, float | None]:
    return dict(zip((name, "low", "high"), estimate or (None, None, None), strict=True))


def _mistake(mistake: WrongAnswer) -> dict[str, Any]:
    sight, move, best, cost = mistake.decision
    return {
        "hand": mistake.hand,
        "cards": sight.hand.cards,
        "upcard": sight.upcard,
        "rival": sight.rival and sight.rival.cards,
        "move": None if mistake.unusable else move,
        "best": best,
        "cost": cost,
    }


def print_report(
    exam: Exam, results: Sequence[ExamResult], seconds: float, *, logged: bool
) -> None:
    out.print(f"{exam.hands:,} hands of {exam.game.name}, seed {exam.seed}, {seconds:,.1f} s")
    ranked = sorted(results, key=lambda result: (not result.cost, result.cost))
    players = table("Player", "Hands", "Cost", "95% interval", "Unusable", "Tokens", "Time")
    for result in ranked:
        hands, cost = result.hands, result.cost
        players.add_row(
            result.name,
            f"{len(hands):,}",
            *(show_estimate(cost, ".2%") if cost else ("", "")),
            f"{sum(len(hand.unusable) for hand in hands):,}",
            f"{result.tokens:,}",
            f"{result.seconds:,.0f} s",
        )
    out.print(players)
    out.print(COST_NOTE)
    for result in ranked:
        _explain_unusable(result, logged=logged)
    if compared := list(comparisons(ranked)):
        out.print("\nOn the same deals, the first one's cost less the second one's:")
    for first, second, _, gap in compared:
        mean, interval = show_estimate(gap, "+z.2%")
        out.print(f"  {first} v {second}: {mean} ({interval}), {verdict(first, second, gap)}")
    for result in ranked:
        if mistakes := result.costliest(MISTAKES_SHOWN):
            out.print(f"\nThe costliest mistakes of {result.name}:")
        for hand, (sight, move, best, lost), unusable in mistakes:
            chose = "no usable answer" if unusable else move
            out.print(f"  Hand {hand}, {_position(sight)}: {chose}, not {best}, cost {lost:.1%}")


def _explain_unusable(result: ExamResult, *, logged: bool) -> None:
    if not (why := result.commonest_cause):
        return
    mistakes, unusable = (result.part_of_cost(unusable=part) for part in (False, True))
    again = sum(len(hand.asked_again) for hand in result.hands)
    decisions = sum(hand.decisions for hand in result.hands)
    out.print(
        f"\nThe cost of {result.name} is {mistakes:.2%} from mistakes, "
        f"and {unusable:.2%} from unusable answers.",
        f"  It was asked again in {again:,} of {decisions:,} decisions.",
        f"  Most often, {why.cause}.",
        f"  {why.remedy}",
        sep="\n",
    )
    if logged and why.is_from_settings:
        out.print("  Then run it with the same --log: it asks again for cut-off and empty answers.")


def _position(sight: Sight) -> str:
    cards, rival = sight.hand.cards, sight.rival
    position = f"{show_cards(cards)} ({show_total(cards)}) v {show_card(sight.upcard)}"
    return f"{position} and an opponent on {show_total(rival.cards)}" if rival else position
