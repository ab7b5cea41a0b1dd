"""Why an admin's or a moderator's request is refused."""

from dataclasses import dataclass

from engine.errors import Refusal


class NeedsManageServer(Refusal):
    sentence = "That needs the Manage Server permission. Ask one of the admins."


class NotAChannel(Refusal):
    sentence = "That is a category. Name the channels in it, one at a time."


@dataclass
class SettingOutOfRange(Refusal):
    least: int
    most: int
    sentence = "That setting must be from {least} to {most}. Choose another value."


@dataclass
class StakeLimitsCrossed(Refusal):
    least: int
    most: int
    sentence = (
        "The smallest stake ({least}) can't be above the largest ({most}). Change the other one "
        "too."
    )


@dataclass
class TooManyChannels(Refusal):
    most: int
    sentence = "At most {most} channels can be listed. Remove one first."


class NoChannelNamed(Refusal):
    sentence = "Name the channel to remove. To stop all play, use /admin pause."


class ChannelNotListed(Refusal):
    sentence = "That channel isn't listed. To keep play out of it, allow the others."


class LastListedChannel(Refusal):
    sentence = (
        "That is the only channel listed. Allow another first, or use /admin pause. To allow "
        "every channel, choose True and leave out the channel."
    )


class NothingToMove(Refusal):
    sentence = "That comes to zero. Name an amount of 1 or more."


@dataclass
class NotThatManyToTake(Refusal):
    balance: int
    sentence = "They have {balance:chips} free. Take that or less."


@dataclass
class AlreadyOver(Refusal):
    number: int
    sentence = "Match {number:id} is over. To put things right, use /admin grant."


class VoidingOwnMatch(Refusal):
    sentence = "You can't void a match that you play or bet in. Ask another admin."


class QuestionClosed(Refusal):
    sentence = "That question is no longer open. Run the command again."


class NeedsModerator(Refusal):
    sentence = (
        "That needs the moderators' role, or the Manage Server permission. Ask one of the admins."
    )


class BlockingSelf(Refusal):
    sentence = "You can't block yourself. To stop playing, use /break."


class TheyAreStaff(Refusal):
    sentence = "They are an admin or a moderator, so only an admin can do that. Ask one."


@dataclass
class InTheSameContest(Refusal):
    number: int
    sentence = (
        "They play in match {number:id}, which you entered or bet in. Wait for its end, or ask "
        "someone who has no part in it."
    )


class NotBlocked(Refusal):
    sentence = "They aren't blocked. Nothing was changed."


class NoWallet(Refusal):
    sentence = "They have no wallet in this server. Choose someone else."


@dataclass
class LargeGrant(Refusal):
    amount: int
    sentence = "**{amount:chips}** is a large grant here. Are you sure?"


@dataclass
class NothingToUndo(Refusal):
    number: int
    sentence = "Number {number:id} is no grant, take or gift. Find the number with /admin member."


class AlreadyUndone(NothingToUndo):
    sentence = "Number {number:id} has been undone already. To move more, use /admin take."


class FromAnEarlierSeason(NothingToUndo):
    sentence = (
        "Number {number:id} is from an earlier season, and every balance has started again since."
    )


class FromBeforeAnImport(NothingToUndo):
    sentence = (
        "An import has set the balance since number {number:id}. Use /admin grant or /admin take."
    )


class NeedsAChannel(Refusal):
    sentence = "A thread closes after a while. Choose a channel for this."


@dataclass
class BadCurrencyName(Refusal):
    longest: int
    sentence = (
        "A name needs a letter, and at most {longest} characters. An emoji has its own option."
    )


class SingularNeedsName(Refusal):
    sentence = "A singular needs the currency's name too, as in: 100 coins."


class NotAnEmoji(Refusal):
    sentence = "That isn't one emoji. Pick one from Discord's list."


class ForeignEmoji(Refusal):
    sentence = "The bot can't use that emoji. Pick a standard one, or one of this server's own."


class RoleIsAutomatic(Refusal):
    sentence = "Discord decides who has that role. Make a new role for this, and choose that."


class RoleHasPowers(Refusal):
    sentence = "That role has moderation powers, and anyone could win it. Choose a role with none."


class RoleInUse(Refusal):
    sentence = "That role has another use here. Choose a different one."


class RoleTooHigh(Refusal):
    sentence = (
        "The bot can only give roles below its own. In Server Settings, open Roles, and drag the "
        "bot's role above that one."
    )


class RoleAboveAdmin(Refusal):
    sentence = (
        "You need Manage Roles, and a role above that one, to have it given out. Ask the owner."
    )


class BotCantManageRoles(Refusal):
    sentence = (
        "The bot can't give roles yet. In Server Settings, open Roles, choose the bot's role, and "
        "turn on Manage Roles."
    )


@dataclass
class BotCantPost(Refusal):
    channels: tuple[int, ...]
    sentence = (
        "The bot can't post in {channels:channels}. Give it View Channel and Send Messages there, "
        "or choose another channel."
    )


class BadTimeOfDay(Refusal):
    sentence = "I can't read that time. Write it in UTC, such as 18:30."


class NeedsTimeOfDay(Refusal):
    sentence = "Add the time of day, in UTC, such as 18:30."


class NeedsTwoAis(Refusal):
    sentence = "This needs at least two AIs that the bot has. Put commas between their names."


class NotInAThread(Refusal):
    sentence = "Threads close by themselves. Run this in a channel."


@dataclass
class TooManyPlans(Refusal):
    most: int
    sentence = "A server can have {most} plans. Stop one first, with /admin plans."


@dataclass
class RepeatingPrize(Refusal):
    prize: int
    times: int
    total: int
    sentence = "Put up {prize:chips}, {times} times? That is **{total:chips}** in all."


class NeedsRepeat(Refusal):
    sentence = "`role` and `times` are for a tournament that repeats. Choose `repeat` too."


class RoleCantBePinged(Refusal):
    sentence = (
        "You and the bot must both be able to ping that role. In Server Settings, open the role "
        "and let anyone mention it, or choose another."
    )
