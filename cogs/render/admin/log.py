"""The admin log, in words."""

from cogs.render.admin.settings import setting_line
from cogs.render.screen import LONGEST_MESSAGE, Button, Screen
from cogs.render.words import DiscordWords, dotted, heading, lines, sentences, small
from referee.admin.plans import Obstacle, PlanEnd
from referee.servers.log import LogEntry, LoggedAction
from wording.words import translatable

PAGE_SIZE = 5
"""Fewer than in other lists, since an entry has two names and a reason."""

_SENTENCES: dict[str, str] = {
    LoggedAction.SETTINGS: translatable("{admin} changed the settings. {changes}"),
    LoggedAction.DELETED: translatable("Something that the settings named was deleted. {changes}"),
    LoggedAction.GRANT: translatable(
        "{admin} gave {member} **{amount:chips}**, as number {subject:id}."
    ),
    LoggedAction.TAKE: translatable(
        "{admin} took **{amount:chips}** from {member}, as number {subject:id}."
    ),
    LoggedAction.UNDO: translatable(
        "{admin} undid number {subject:id}: {member} **{change:signed}**."
    ),
    LoggedAction.VOID: translatable("{admin} called off match {subject:id}."),
    LoggedAction.BLOCK: translatable("{admin} blocked {member} until {until:date}."),
    LoggedAction.UNBLOCK: translatable("{admin} let {member} play again."),
    LoggedAction.SPONSOR: translatable(
        "{admin} had the house put up **{prize:chips}** for tournament {subject:id}."
    ),
    LoggedAction.SEASON: translatable("{admin} ended the season."),
    LoggedAction.IMPORT: translatable("{admin} imported balances."),
    LoggedAction.EXPORT: translatable("{admin} downloaded every balance."),
    LoggedAction.EXHIBITION: translatable(
        "{admin} planned a daily exhibition in {channel:channels}."
    ),
    LoggedAction.EXHIBITION_STOPPED: translatable("{admin} stopped the daily exhibition."),
    LoggedAction.TOURNAMENTS_PLANNED: translatable(
        "{admin} planned regular tournaments in {channel:channels}."
    ),
    LoggedAction.TOURNAMENTS_STOPPED: translatable(
        "{admin} stopped the regular tournaments in {channel:channels}."
    ),
    LoggedAction.PLAN_MISSED: translatable("A plan in {channel:channels} was left out this time."),
    LoggedAction.ROLE_REFUSED: translatable(
        "{subject:role} could not be changed for {member}. To see why, use /admin role again."
    ),
}
_PLAN_REASONS: dict[str, str] = {
    PlanEnd.NO_CHANNEL: translatable("The channel is gone."),
    PlanEnd.NO_RIGHT: translatable(
        "Whoever made the plan is blocked, or no longer a moderator here."
    ),
    PlanEnd.NO_PLAYERS: translatable("Three lobbies in a row never started."),
    PlanEnd.DONE: translatable("The last one that was planned has opened."),
    Obstacle.PAUSED: translatable("Play was paused."),
    Obstacle.NOT_ALLOWED: translatable("The settings allow no such game in that channel."),
    Obstacle.NO_CHIPS: translatable("Whoever made the plan could not pay its prize."),
    Obstacle.OTHER: translatable("To see why, start the same thing by hand."),
}
_BLOCKED_FOR_GOOD = translatable("{admin} blocked {member} for good.")


def log_screen(words: DiscordWords, entries: list[LogEntry], user_id: int, offset: int) -> Screen:
    """Show as many as fit, so that long names and reasons can't push an entry out of sight."""
    text, shown = heading(words.say("Admin log")), 0
    for entry in entries[:PAGE_SIZE]:
        longer = lines(text, entry_line(words, entry))
        if shown and len(longer) > LONGEST_MESSAGE:
            break
        text, shown = longer, shown + 1
    back = Button(words.say("Previous"), "log", (user_id, max(offset - PAGE_SIZE, 0)))
    onward = Button(words.say("Next"), "log", (user_id, offset + shown))
    return Screen(
        text if entries else lines(text, words.say("Nothing has been done yet.")),
        (*([back] if offset else []), *([onward] if entries[shown:] else [])),
    )


def entry_line(words: DiscordWords, entry: LogEntry) -> str:
    details = entry.details
    changes = details if entry.action in (LoggedAction.SETTINGS, LoggedAction.DELETED) else {}
    for_good = entry.action == LoggedAction.BLOCK and details["until"] is None
    said = words.say(
        _BLOCKED_FOR_GOOD if for_good else _SENTENCES[entry.action],
        **details,
        admin=words.say("The bot") if entry.admin_id == 0 else _admin(words, entry),
        member=words.person(entry.member_id, entry.member_name),
        subject=entry.subject_id,
        amount=abs(details.get("change", 0)),
        changes=dotted(*(setting_line(words, *change) for change in changes.items())),
    )
    if why := details.get("why"):
        said = sentences(said, words.say(_PLAN_REASONS[why]))
    return lines(
        said, small(dotted(words.date(entry.at), entry.reason and words.text(entry.reason)))
    )


def grant_notice(words: DiscordWords, entry: LogEntry) -> Screen | None:
    if entry.member_id is None:
        return None
    said = words.say(
        "{member:mention}, you have been given **{amount:chips}**: {reason:text}",
        member=entry.member_id,
        amount=entry.details["change"],
        reason=entry.reason or "",
    )
    return Screen(said, pings=(entry.member_id,))


def _admin(words: DiscordWords, entry: LogEntry) -> str:
    """Add a mention, which a nickname copied from another admin can't fake."""
    name = words.text(entry.admin_name)
    return f"{name} ({words.mention(entry.admin_id)})" if entry.admin_id else name
