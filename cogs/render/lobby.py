"""A tournament before its start: the lobby and the check-in."""

from discord import ButtonStyle

from cogs.render import match as parts
from cogs.render.screen import Button, Screen
from cogs.render.words import MEDALS, DiscordWords, dotted, heading, lines, small
from engine.formats.base import Status
from engine.formats.tournament import FEWEST_ENTRANTS
from engine.shares import prize_percentages
from referee.contests.tournaments import TournamentTerms
from referee.core.views import ContestView, PlayerView
from wording import names

MOST_NAMES = 12
# A mention takes 23 characters, so about 70 fit in one message.
MOST_MENTIONS = 70


def lobby_screen(words: DiscordWords, contest: ContestView, how_it_works: str) -> Screen:
    own, entrants = (contest.id,), contest.entrants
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
    players = words.say_count("**{count} player**", "**{count} players**", len(entrants))
    organiser = words.say("Opened by {name:text}", name=contest.organiser or "")
    text = lines(
        title(words, contest),
        how_it_works,
        money(words, contest),
        small(_shares(words, contest)),
        dotted(players, ("…, " if len(entrants) > MOST_NAMES else "") + listed),
        words.say("It needs {count} players who are ready.", count=contest.fewest_ready)
        if contest.fewest_ready > FEWEST_ENTRANTS
        else None,
        status,
        None
        if contest.organiser_entered
        else words.say(
            "{name:text}, you have not entered. To play, press **Join**.", name=contest.organiser
        ),
        parts.footer(words, contest, organiser if contest.organiser_entered else None),
    )
    start = Button(words.say("Start now"), "start", own, row=1)
    buttons = (
        *([ready_button(words, contest)] if contest.checking_in else []),
        Button(words.say("Join"), "join", own, ButtonStyle.success),
        *([Button(words.say("Leave"), "leave", own)] if entrants else []),
        parts.proof_button(words, contest.id),
        *([start] if contest.can_start_early else []),
        Button(words.say("Cancel"), "call_off", own, row=int(bool(entrants))),
    )
    return Screen(text, buttons)


def check_in_screens(words: DiscordWords, contest: ContestView) -> list[Screen]:
    """Ping once everyone who is not ready, in as few messages as Discord allows."""
    awaited = (one for one in contest.entrants if one.standing.status is Status.ENTERED)
    people = [entrant.user_id for entrant in awaited if entrant.user_id]
    groups = (people[at : at + MOST_MENTIONS] for at in range(0, len(people), MOST_MENTIONS))
    call = words.say("The tournament is about to start. Press **Ready** now to play.")
    call = lines(call, parts.footer(words, contest, money(words, contest)))
    button = ready_button(words, contest)
    return [
        Screen(lines(call, small(" ".join(map(words.mention, group)))), (button,), tuple(group))
        for group in groups
    ]


def role_ping_screen(words: DiscordWords, contest: ContestView) -> Screen:
    """Draw a post that is never edited, and so has no countdown and no button."""
    text = words.say("{role:role}, a tournament has opened here.", role=contest.role_id)
    footer = parts.footer(words, contest, money(words, contest))
    return Screen(lines(text, footer), role_pings=(contest.role_id,))


def own_status(words: DiscordWords, view: PlayerView) -> tuple[str, tuple[Button, ...]]:
    contest = view.contest
    leave, end = Button(words.say("Leave"), "leave", (contest.id,)), contest.closes_at
    if not contest.checking_in:
        text = words.say(
            "You are in! You will get a ping {start:when}. Then press **Ready**.", start=end
        )
    elif view.me.standing.status is Status.IN:
        text = words.say(
            "You are ready. Waiting for the others… The check-in ends {end:when}.", end=end
        )
    else:
        text = words.say("The tournament is about to start. Press **Ready** now to play.")
        return text, (ready_button(words, contest), leave)
    return text, (leave,)


def left_screen(words: DiscordWords) -> Screen:
    return Screen(words.say("You are no longer taking part."))


def ready_button(words: DiscordWords, contest: ContestView) -> Button:
    return Button(words.say("Ready"), "ready", (contest.id,), ButtonStyle.primary)


def sponsoring_screen(words: DiscordWords, amount: int, question: int) -> Screen:
    said = words.say(
        "Have the house put up **{amount:chips}**? That is more than the largest stake here.",
        amount=amount,
    )
    confirm = Button(words.say("Sponsor"), "confirm_lobby", (question,), ButtonStyle.danger)
    return Screen(said, (confirm, Button(words.say("Cancel"), "abandon_grant", (question,))))


def again_screen(words: DiscordWords, asked: TournamentTerms, contest_id: int) -> Screen:
    prize = int(asked.prize or 0)
    question = words.say("Open it again, with **{prize:chips}** from your wallet?", prize=prize)
    if asked.sponsored:
        question = words.say("Open it again, with **{prize:chips}** from the house?", prize=prize)
    again = Button(words.say("Again"), "lobby_again", (contest_id, 1), ButtonStyle.danger)
    return Screen(question, (again,))


def title(words: DiscordWords, contest: ContestView) -> str:
    return heading(f"🏆 {names.contest(words, contest.format, contest.game)}")


def money(words: DiscordWords, contest: ContestView) -> str:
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


def _shares(words: DiscordWords, contest: ContestView) -> str | None:
    """Say how the prizes would be shared among as many as have entered."""
    shares = prize_percentages(len(contest.entrants)) if contest.stake or contest.prize else ()
    paid = zip(MEDALS.values(), shares, strict=False)
    return (
        " ".join(f"{medal} {words.percent(share / 100, 0)}" for medal, share in paid)
        if shares[1:]
        else None
    )
