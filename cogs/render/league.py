"""The AIs' league: its table and its head-to-heads."""

from itertools import zip_longest

from cogs.render import rating
from cogs.render.paging import PAGE_SIZE, page_buttons
from cogs.render.screen import Button, Screen, game_number
from cogs.render.stats import record
from cogs.render.words import DiscordWords, dotted, heading, lines, paragraphs, small
from referee.players.league import HeadToHead, RatedAi
from wording import names
from wording.words import translatable


def league_screen(words: DiscordWords, rules: str, page: int, members: list[RatedAi]) -> Screen:
    first, game = page * PAGE_SIZE, (game_number(rules),)
    shown = members[first : first + PAGE_SIZE + 1]
    pairs = zip_longest(shown[:PAGE_SIZE], shown[1:])
    listed = lines(*(_member(words, place, *pair) for place, pair in enumerate(pairs, first + 1)))
    text = paragraphs(
        lines(
            heading(dotted(words.say("AI league"), names.game(words, rules))),
            words.say("A rating measures moves, not luck. More is better."),
        ),
        listed or words.say("No AI has played this game here yet. Start a match with /watch."),
    )
    onward = (Button(words.say("Head to head"), "meetings", (*game, 0)),) if members[1:] else ()
    return Screen(text, (*page_buttons(words, "league", game, page, len(shown)), *onward))


def meetings_screen(
    words: DiscordWords, rules: str, page: int, meetings: list[HeadToHead]
) -> Screen:
    first, game = page * PAGE_SIZE, (game_number(rules),)
    shown = meetings[first : first + PAGE_SIZE + 1]
    text = paragraphs(
        lines(
            heading(dotted(words.say("Head to head"), names.game(words, rules))),
            words.say("Wins are mostly luck. Mistakes show who is better."),
        ),
        lines(*(_meeting(words, meeting) for meeting in shown[:PAGE_SIZE]))
        or words.say("These AIs have not played each other yet. Start a match with /watch."),
        small(words.say("The scores count duels and classic together.")) if shown else None,
    )
    back = Button(words.say("AI league"), "league", (*game, 0))
    return Screen(text, (*page_buttons(words, "meetings", game, page, len(shown)), back))


def _member(words: DiscordWords, place: int, member: RatedAi, below: RatedAi | None) -> str:
    title, results = f"**{words.text(member.name)}**", record(words, member.record)
    if member.rating.points is None:
        return lines(dotted(title, words.say("too few matches to tell")), small(results))
    return lines(
        dotted(words.number(place), title, rating.with_level(words, member.rating.points)),
        small(results),
        small(_verdict(words, member, below)) if below and not below.is_new else None,
    )


def _meeting(words: DiscordWords, meeting: HeadToHead) -> str:
    first, second, (wins, losses, _, _) = meeting
    score = f"**{words.number(wins)}–{words.number(losses)}**"
    return lines(
        f"{words.text(first.name)} {score} {words.text(second.name)}",
        small(_verdict(words, first, second)),
    )


def _verdict(words: DiscordWords, first: RatedAi, second: RatedAi) -> str:
    if first.is_really_ahead_of(second):
        template = translatable("{first:text} is really better than {second:text}.")
    else:
        template = translatable("{first:text} or {second:text}? Too close to call so far.")
    return words.say(template, first=first.name, second=second.name)
