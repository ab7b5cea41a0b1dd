"""The list of a server's plans, and a repeating prize's confirmation."""

from discord import ButtonStyle

from cogs.render.screen import Button, Screen
from cogs.render.words import DiscordWords, bold, dotted, heading, lines, paragraphs, small
from engine.errors import Refusal
from engine.formats import FORMATS
from engine.formats.tournament import FEWEST_FOR_A_REGULAR_PRIZE
from referee.admin.plans import PERIODS, Plan
from referee.core.refusals.admin import RepeatingPrize
from wording import names
from wording.words import translatable

MOST_AIS_LISTED = 6
PERIOD_NAMES = {"daily": translatable("every day"), "weekly": translatable("every week")}


def plans_screen(words: DiscordWords, plans: list[Plan]) -> Screen:
    nothing = words.say(
        "Nothing is planned. Use /tournament with `repeat`, or /admin exhibition with a time."
    )
    listed = (_plan(words, number, plan) for number, plan in enumerate(plans, 1))
    buttons = (
        Button(words.say("Stop {number}", number=number), "stop_plan", (plan.row.id,))
        for number, plan in enumerate(plans, 1)
    )
    return Screen(
        lines(heading(words.say("Plans")), paragraphs(*listed) or nothing), tuple(buttons)
    )


def repeating_prize_screen(
    words: DiscordWords, question: RepeatingPrize, request_id: int, *, sponsored: bool
) -> Screen:
    payer = words.say("It comes from your own wallet, as each lobby opens.")
    if sponsored:
        payer = words.say(
            "The house pays it, each time that {count} players or more are ready.",
            count=FEWEST_FOR_A_REGULAR_PRIZE,
        )
    confirm = Button(words.say("Plan it"), "confirm_plan", (request_id,), ButtonStyle.danger)
    cancel = Button(words.say("Cancel"), "abandon_grant", (request_id,))
    return Screen(lines(words.explain(question), payer), (confirm, cancel))


def _plan(words: DiscordWords, number: int, plan: Plan) -> str:
    row, terms, left = plan.row, plan.row.terms, plan.row.times_left
    period = next(
        PERIOD_NAMES[name] for name, seconds in PERIODS.items() if seconds == row.period_seconds
    )
    if plan.pair is None:
        title, details = words.say(FORMATS[terms["format"]].title), _tournament(words, plan)
    else:
        title, details = words.say("Daily exhibition"), _exhibition(words, plan, plan.pair)
    return lines(
        dotted(bold(f"{number} · {title}"), words.channels([row.channel_id]), words.say(period)),
        dotted(
            words.say("Next: {start:date}", start=plan.next_at),
            None
            if left is None
            else words.say_count("{count} time left", "{count} times left", left),
        ),
        details,
    )


def _tournament(words: DiscordWords, plan: Plan) -> str | None:
    buy_in, prize = (int(plan.row.terms[name] or 0) for name in ("buy_in", "prize"))
    return small(
        dotted(
            words.say("Entry: {stake:chips}", stake=buy_in) if buy_in else words.say("Free entry"),
            words.say("prize: **{prize:chips}**", prize=prize) if prize else None,
            words.role(plan.row.role_id) if plan.row.role_id else None,
        )
    )


def _exhibition(words: DiscordWords, plan: Plan, pair: tuple[str, str] | Refusal) -> str:
    terms = plan.row.terms
    if isinstance(pair, Refusal):
        status = words.say("It could not start now: {why}", why=words.explain(pair))
    else:
        status = words.say("**{first:text}** vs **{second:text}**", first=pair[0], second=pair[1])
    ais = terms["ais"][:MOST_AIS_LISTED] + ["…"] * bool(terms["ais"][MOST_AIS_LISTED:])
    details = dotted(
        names.game(words, terms["rules"]),
        words.say("best of {count}", count=terms["best_of"]),
        words.say("Taking turns: {ais:list}", ais=ais),
    )
    return lines(status, small(details))
