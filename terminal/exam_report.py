"""An exam's results, for people and for programs."""

import json
import re
from collections.abc import Sequence
from typing import Any

from engine.ai.rating import Estimate
from engine.games.base import Sight
from engine.notation import show_card, show_cards, show_total
from referee.ai.exam.deals import Deals
from referee.ai.exam.marks import ExamResult, WrongAnswer, comparisons
from referee.ai.models.question import prompt_hash
from referee.core.version import VERSION
from terminal.output import out, table
from terminal.rates import COST_NOTE, better, show_estimate, verdict

MISTAKES_SHOWN = 3


def title(deals: Deals) -> str:
    noun = "hand" if deals.hands == 1 else "hands"
    which = f"set {deals.set_name}" if deals.set_name else f"seed {deals.seed}"
    return f"{deals.hands:,} {noun} of {deals.game.name}, {which}"


def versions(deals: Deals) -> str:
    return f"Upcard {VERSION}, prompt {prompt_hash(deals.game.name)}"


def best_first(results: Sequence[ExamResult]) -> list[ExamResult]:
    return sorted(results, key=lambda result: (not result.cost, result.cost))


def _settings(result: ExamResult) -> str:
    """Say all that someone needs to ask the same model in the same way."""
    if result.model is None:
        return "built in"
    given = {"options": result.model.options, "system prompt": result.model.system_prompt}
    said = (f"{name} {json.dumps(it, ensure_ascii=False)}" for name, it in given.items() if it)
    return ", ".join([result.model_id or "", *said])


def as_markdown(deals: Deals, results: Sequence[ExamResult]) -> str:
    rows = [("Player", "Cost", "95% interval", "Hands", "Unusable", "Model")]
    for result in best_first(results):
        name, hands, cost, interval, unusable = _figures(result)
        rows.append((name, cost, interval, hands, unusable, _settings(result)))
    lines = [f"| {' | '.join(map(_markdown_text, row))} |" for row in rows]
    lines.insert(1, "|---|--:|--:|--:|--:|---|")
    short = "" if _is_complete(results) else ", stopped early"
    caption = _markdown_text(f"{title(deals)}{short}. {versions(deals)}. {COST_NOTE}")
    return "\n".join([*lines, "", caption])


def _is_complete(results: Sequence[ExamResult]) -> bool:
    return all(len(result.by_number) == result.deals.hands for result in results)


def _markdown_text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|~&$]", r"\\\g<0>", " ".join(text.split()))


def _figures(result: ExamResult) -> tuple[str, str, str, str, str]:
    cost, interval = show_estimate(result.cost, ".2%") if result.cost else ("", "")
    unusable = sum(len(hand.unusable) for hand in result.hands)
    return result.name, f"{len(result.hands):,}", cost, interval, f"{unusable:,}"


def as_json(deals: Deals, results: Sequence[ExamResult], seconds: float) -> dict[str, Any]:
    """Return the report for `--json`. Every cost is in stakes."""
    return {
        "rules": deals.game.name,
        "seed": deals.seed,
        "set": deals.set_name,
        "version": VERSION,
        "prompt": prompt_hash(deals.game.name),
        "hands": deals.hands,
        "complete": _is_complete(results),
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
        "model": result.model_id,
        "options": result.model.options if result.model else {},
        "system_prompt": result.model.system_prompt if result.model else "",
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
    deals: Deals, results: Sequence[ExamResult], seconds: float, *, logged: bool
) -> None:
    out.print(f"{title(deals)}, {seconds:,.1f} s")
    ranked = best_first(results)
    players = table("Player", "Hands", "Cost", "95% interval", "Unusable", "Tokens", "Time")
    for result in ranked:
        players.add_row(*_figures(result), f"{result.tokens:,}", f"{result.seconds:,.0f} s")
    out.print(players)
    out.print(COST_NOTE, "", versions(deals), sep="\n")
    for result in ranked:
        if result.model:
            out.print(f"  {result.name}: {_settings(result)}")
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
