"""A player's own matches, and the movements of their chips."""

from cogs.render.paging import PAGE_SIZE, page_buttons
from cogs.render.screen import Button, Screen
from cogs.render.words import DiscordWords, dotted, heading, lines, small
from referee.core.views import PlayerView, Reason
from referee.players.stats import Movement
from wording import names
from wording.words import translatable

REASONS = {
    Reason.START: translatable("starting balance"),
    Reason.DAILY: translatable("daily bonus"),
    Reason.GIFT: translatable("gift"),
    Reason.ADMIN: translatable("by an admin"),
    Reason.UNDO: translatable("undone by an admin"),
    Reason.IMPORT: translatable("import"),
    Reason.SEASON: translatable("new season"),
    Reason.ERASURE: translatable("data deleted"),
    Reason.STAKE: translatable("stake"),
    Reason.PAYOUT: translatable("win"),
    Reason.TIE_REFUND: translatable("tie, stake back"),
    Reason.UNUSED_HOLD: translatable("rest of the stake"),
    Reason.CANCELLED: translatable("stake back"),
    Reason.BET: translatable("bet"),
    Reason.POOL_PAYOUT: translatable("bet paid"),
    Reason.POOL_REFUND: translatable("bet back"),
    Reason.BUY_IN: translatable("tournament entry"),
    Reason.SPONSORSHIP: translatable("prize put up"),
    Reason.PRIZE: translatable("tournament prize"),
    Reason.HOUSE: translatable("against the house and its AIs"),
}


def contests_screen(words: DiscordWords, page: int, views: list[PlayerView]) -> Screen:
    text = lines(
        heading(words.say("Your matches")),
        *(_contest_line(words, view) for view in views[:PAGE_SIZE]),
        small(words.say("/match replays one by its number."))
        if views
        else words.say("None yet. Try /challenge."),
    )
    other = Button(words.say("Wallet"), "chips", (0,))
    return Screen(text, (*page_buttons(words, "matches", (), page, len(views)), other))


def movements_screen(words: DiscordWords, page: int, movements: list[Movement]) -> Screen:
    text = lines(
        heading(words.say("Your wallet")),
        *(movement_line(words, movement) for movement in movements[:PAGE_SIZE]),
        None if movements else words.say("Nothing yet. Try /daily."),
    )
    other = Button(words.say("Matches"), "matches", (0,))
    return Screen(text, (*page_buttons(words, "chips", (), page, len(movements)), other))


def movement_line(words: DiscordWords, movement: Movement) -> str:
    why = words.say(REASONS[movement.reason])
    if movement.contest_id:
        why += f" `{movement.contest_id}`"
    elif movement.other_name is not None and movement.change > 0:
        why = words.say("{why} from {name:text}", why=why, name=movement.other_name)
    elif movement.other_name is not None:
        why = words.say("{why} to {name:text}", why=why, name=movement.other_name)
    elif movement.note:
        why += f": {words.text(movement.note[:40])}"
    return dotted(f"**{words.signed(movement.change)}** {why}", words.when(movement.at))


def _contest_line(words: DiscordWords, view: PlayerView) -> str:
    contest, me, match = view.contest, view.me, view.contest.match
    rival = next((one for one in contest.entrants if one.number != me.number), None)
    if view.rank and view.rank.place:
        result = words.say("place {place} of {entrants}", **view.rank._asdict())
    elif view.rank:
        result = words.say("no place")
    elif contest.format.shared_table:
        result, rival = words.say_count("{count} hand", "{count} hands", me.standing.played), None
    elif contest.format.one_match and match and match.result:
        result = names.verdict(words, match.result.halves_of(view.seat or 0))
    else:
        result = names.verdict(words, (rival.place or 0) - (me.place or 0) if rival else 0)
    return dotted(
        f"`{contest.id}` **{result}**" + (f" {words.signed(me.net)}" if me.net else ""),
        names.contest(words, contest.format, contest.game),
        words.say("vs {rival:who}", rival=rival) if rival else None,
    )
