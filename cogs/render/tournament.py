"""A tournament in the channel: its lobby, its standings or bracket, and its podium."""

from math import inf

from discord import ButtonStyle

from cogs.render import match as parts
from cogs.render.screen import MOST_PINGS, Button, Screen
from cogs.render.words import DiscordWords, dotted, heading, lines, paragraphs, small
from engine.formats.arena import all_rounds, takes_entries
from engine.formats.base import Standing, Status
from engine.formats.knockout import pairings, stages
from referee.core.views import ContestView, Entrant
from wording import names

MOST_NAMES = 12
MOST_LINES = 10
MOST_PAIRS = 8  # Escaping can make a name three times as long.
# With a mention's 23 characters, this many fit in one message.
MOST_MENTIONS = min(70, MOST_PINGS)

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def lobby_screen(words: DiscordWords, contest: ContestView) -> Screen:
    own, entrants = (contest.id,), contest.entrants
    if contest.format.late_entry:
        how = words.say(
            "{rounds} quick duels, about {minutes} minutes. A win is 2 points, a tie is 1.",
            rounds=all_rounds(contest.length),
            minutes=contest.length,
        )
    else:
        how = words.say("Win two duels against each opponent to stay in.")
    listed = ", ".join(
        words.who(entrant) + (" ✓" if entrant.standing.status is Status.IN else "")
        for entrant in entrants[-MOST_NAMES:]
    )
    status = words.say("Check-in starts {start:when}.", start=contest.closes_at or 0)
    if contest.checking_in:
        status = words.say(
            "**Check-in:** {ready} of {count} are ready. It ends {end:when}.",
            ready=sum(entrant.standing.status is Status.IN for entrant in entrants),
            count=len(entrants),
            end=contest.closes_at or 0,
        )
    text = paragraphs(
        lines(_title(words, contest), how, _money(words, contest)),
        lines(
            words.say_count("**{count} player**", "**{count} players**", len(entrants)),
            ("…, " if len(entrants) > MOST_NAMES else "") + listed,
        ),
        lines(
            status,
            parts.footer(words, contest, words.say("by {name:text}", name=contest.organiser or "")),
        ),
    )
    buttons = (
        *([ready_button(words, contest)._replace(row=0)] if contest.checking_in else []),
        Button(words.say("Join"), "join", own, ButtonStyle.success, row=0),
        Button(words.say("Leave"), "leave", own, row=0),
        parts.proof_button(words, contest.id)._replace(row=0),
        *([] if contest.checking_in else [Button(words.say("Start now"), "start", own, row=1)]),
        Button(words.say("Cancel"), "call_off", own, row=1),
    )
    return Screen(text, buttons)


def standings_screen(words: DiscordWords, contest: ContestView) -> Screen:
    own, arena = (contest.id,), contest.format.late_entry
    buttons = [Button(words.say("My place"), "hand", own, ButtonStyle.primary)]
    status = None
    if contest.is_over:
        status = words.say("The tournament is over.")
    elif arena or contest.closing:
        status = progress(words, contest)
        if takes_entries(contest.length, contest.rounds) and not contest.closing:
            buttons.append(Button(words.say("Join"), "join", own, ButtonStyle.success))
    listing = _standings(words, contest) if arena or contest.is_over else _bracket(words, contest)
    text = paragraphs(
        lines(_title(words, contest), listing),
        lines(_money(words, contest), status, parts.footer(words, contest)),
    )
    return Screen(text, (*buttons, parts.proof_button(words, contest.id)))


def podium_screen(words: DiscordWords, contest: ContestView) -> Screen:
    ranked = sorted(contest.entrants, key=lambda entrant: entrant.place or inf)
    first = [entrant for entrant in ranked if entrant.place == 1]
    if len(first) == 1:
        title = words.say("{winner:who} wins the tournament!", winner=first[0])
    else:
        title = words.say("{count} players share first place.", count=len(first))
    podium = [entrant for entrant in ranked if (entrant.place or 0) in _MEDALS]
    listed = [
        dotted(
            f"{_MEDALS[entrant.place or 0]} **{words.who(entrant)}**",
            _points(words, entrant) if contest.format.late_entry else None,
            prize(words, contest, entrant),
        )
        for entrant in podium[:MOST_LINES]
    ]
    text = lines(heading(title), *listed, _more(words, len(podium)), parts.footer(words, contest))
    return Screen(text, (parts.proof_button(words, contest.id),))


def check_in_screens(words: DiscordWords, contest: ContestView) -> list[Screen]:
    """Ping once everyone who is not ready, in as few messages as Discord allows."""
    awaited = (one for one in contest.entrants if one.standing.status is Status.ENTERED)
    people = [entrant.user_id for entrant in awaited if entrant.user_id]
    groups = (people[at : at + MOST_MENTIONS] for at in range(0, len(people), MOST_MENTIONS))
    call = words.say("The tournament is about to start. Press **Ready** now to play.")
    call = lines(call, _money(words, contest), parts.footer(words, contest))
    button = ready_button(words, contest)
    return [
        Screen(lines(call, small(" ".join(map(words.mention, group)))), (button,), tuple(group))
        for group in groups
    ]


def ready_button(words: DiscordWords, contest: ContestView) -> Button:
    return Button(words.say("Ready"), "ready", (contest.id,), ButtonStyle.primary)


def sponsoring_screen(words: DiscordWords, amount: int, question: int) -> Screen:
    said = words.say(
        "Have the house put up **{amount:chips}**? That is more than the largest stake here.",
        amount=amount,
    )
    confirm = Button(words.say("Sponsor"), "confirm_lobby", (question,), ButtonStyle.danger)
    return Screen(said, (confirm, Button(words.say("Cancel"), "abandon_grant", (question,))))


def progress(words: DiscordWords, contest: ContestView) -> str:
    if contest.closing:
        return words.say("Time is up. The last duels are finishing.")
    return words.say(
        "Round {round} of {rounds}", round=contest.rounds, rounds=all_rounds(contest.length)
    )


def prize(words: DiscordWords, contest: ContestView, entrant: Entrant) -> str | None:
    won = entrant.net + contest.stake
    if won and entrant.place is None:
        return words.say("You were never dealt in, so your entry was given back.")
    return words.say("wins {prize:chips}", prize=won) if won else None


def stage_name(words: DiscordWords, stage: int, entrants: int) -> str:
    left = stages(entrants) - stage
    if left > 2:
        return words.say("Last {count}", count=2**left)
    return words.say("Semi-final") if left == 2 else words.say("Final")


def _title(words: DiscordWords, contest: ContestView) -> str:
    return heading(f"🏆 {names.contest(words, contest.format, contest.game)}")


def _money(words: DiscordWords, contest: ContestView) -> str:
    paying = [
        one for one in contest.entrants if one.place or one.standing.played or not contest.is_over
    ]
    pot = contest.prize + contest.stake * len(paying)
    return dotted(
        words.say("Entry: {stake:chips}", stake=contest.stake)
        if contest.stake
        else words.say("Free entry"),
        words.say("Prizes: **{pot:chips}**", pot=pot) if pot else None,
    )


def _points(words: DiscordWords, entrant: Entrant) -> str:
    if entrant.standing.status is Status.LEFT and entrant.place is None:
        return words.say("withdrawn")
    return words.say_count("{count} point", "{count} points", entrant.standing.points)


def _more(words: DiscordWords, count: int, listed: int = MOST_LINES) -> str | None:
    rest = count - listed
    return small(words.say("and {count} more", count=rest)) if rest > 0 else None


def _standings(words: DiscordWords, contest: ContestView) -> str:
    places = contest.format.places({one.number: one.standing for one in contest.entrants})
    ranked = sorted(contest.entrants, key=lambda entrant: places.get(entrant.number, inf))
    listed = [
        dotted(
            f"**{places.get(entrant.number, '–')}**",
            words.who(entrant),
            _points(words, entrant) if contest.format.late_entry else None,
            words.say("paused")
            if entrant.standing.status is Status.PAUSED and not contest.is_over
            else None,
        )
        for entrant in ranked[:MOST_LINES]
    ]
    return lines(*listed, _more(words, len(ranked)))


def _bracket(words: DiscordWords, contest: ContestView) -> str:
    by_number = {entrant.number: entrant for entrant in contest.entrants}
    pairs = pairings({number: entrant.standing for number, entrant in by_number.items()})
    pairs.sort(key=lambda pair: -pair[0].stage)

    def line(pair: list[Standing]) -> str:
        first, *other = (words.who(by_number[standing.number]) for standing in pair)
        if not other:
            return words.say("{name} waits for an opponent", name=first)
        return f"{first} **{pair[0].points}–{pair[1].points}** {other[0]}"

    listed, stage = [], None
    for pair in pairs[:MOST_PAIRS]:
        if pair[0].stage != stage:
            stage = pair[0].stage
            listed.append(f"**{stage_name(words, stage, len(by_number))}**")
        listed.append(line(pair))
    return lines(*listed, _more(words, len(pairs), MOST_PAIRS))
