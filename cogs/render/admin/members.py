"""A member's wallet, and what a moderator did to it."""

from math import inf

from discord import ButtonStyle

from cogs.render.admin.log import PAGE_SIZE
from cogs.render.history import movement_line
from cogs.render.paging import page_buttons
from cogs.render.screen import Button, Screen
from cogs.render.words import DiscordWords, dotted, heading, lines, paragraphs, small
from referee.admin.undo import TRACED_MOVEMENTS, UNDOABLE, Counterparty, MemberReport, Undone
from referee.economy.transfer_limits import created_at
from referee.players.stats import Movement
from referee.servers.log import LogEntry

MOST_COUNTERPARTIES = 5


def adjusted_screen(words: DiscordWords, entry: LogEntry, balance: int) -> Screen:
    said = words.say(
        "{name} **{change:signed}** · has {balance:chips}",
        name=words.person(entry.member_id, entry.member_name),
        change=entry.details["change"],
        balance=balance,
    )
    hint = words.say("A mistake? Use /admin undo with number {number:id}.", number=entry.subject_id)
    return Screen(lines(said, small(hint)))


def large_grant_screen(words: DiscordWords, name: str, amount: int, question: int) -> Screen:
    said = words.say(
        "Give {name:text} **{amount:chips}**? That is more than the largest stake here.",
        name=name,
        amount=amount,
    )
    confirm = Button(words.say("Grant"), "confirm_grant", (question,), ButtonStyle.danger)
    return Screen(said, (confirm, Button(words.say("Cancel"), "abandon_grant", (question,))))


def undone_screen(words: DiscordWords, undone: Undone) -> Screen:
    if undone.recovered == undone.amount:
        return Screen(words.say("Undone: **{amount:chips}** went back.", amount=undone.amount))
    name = words.person(undone.user_id, undone.name)
    said = (
        words.say(
            "**{recovered:chips}** of {amount} went back. That is all that {name} had.",
            name=name,
            recovered=undone.recovered,
            amount=undone.amount,
        )
        if undone.recovered
        else words.say("Nothing was undone, since {name} has nothing free.", name=name)
    )
    held = words.say("They have {held:chips} in open games.", held=undone.held)
    moved_on = _counterparties(words, words.say("**Where the rest went**"), undone.moved_on)
    return Screen(paragraphs(lines(said, held if undone.held else None), moved_on))


def member_screen(words: DiscordWords, member: MemberReport, page: int) -> Screen:
    others = [one for one in member.counterparties if one.name is not None or one.contest_id]
    text = paragraphs(
        lines(
            heading(words.person(member.user_id, member.name)),
            words.say(
                "**{balance:chips}**, and {held} in open games.",
                balance=member.balance,
                held=member.held,
            ),
            words.say("Their account was made {made:when}.", made=created_at(member.user_id)),
            words.say("They are not on the boards: a bot, or gone.") if member.departed else None,
            _block(words, member.blocked_until),
        ),
        _counterparties(words, words.say("**Came from**"), [one for one in others if one.net > 0]),
        _counterparties(words, words.say("**Went to**"), [one for one in others if one.net < 0]),
        small(words.say("Net, over their last {most} movements.", most=TRACED_MOVEMENTS))
        if others
        else None,
        lines(
            words.say("**History**"),
            *(_movement(words, movement) for movement in member.movements[:PAGE_SIZE]),
        ),
    )
    rows = len(member.movements)
    return Screen(text, page_buttons(words, "member", (member.user_id,), page, rows, PAGE_SIZE))


def _block(words: DiscordWords, until: float | None) -> str | None:
    if until == inf:
        return words.say("**Blocked** for good.")
    return words.say("**Blocked** until {until:date}.", until=until) if until else None


def _movement(words: DiscordWords, movement: Movement) -> str:
    number = words.say("number {number:id}", number=movement.number)
    return dotted(movement_line(words, movement), number if movement.reason in UNDOABLE else None)


def _counterparties(
    words: DiscordWords, title: str, counterparties: list[Counterparty]
) -> str | None:
    shown, rest = counterparties[:MOST_COUNTERPARTIES], counterparties[MOST_COUNTERPARTIES:]
    listed = [dotted(words.number(abs(one.net)), _party(words, one)) for one in shown]
    if rest:
        others = words.say_count("{count} other", "{count} others", len(rest))
        listed.append(dotted(words.number(abs(sum(one.net for one in rest))), others))
    return lines(title, *listed) if listed else None


def _party(words: DiscordWords, party: Counterparty) -> str:
    if party.name is not None:
        return words.person(party.user_id, party.name)
    if party.contest_id:
        return words.say("pool or tournament {number:id}", number=party.contest_id)
    return words.say("the house")
