"""Why an admin's request is refused."""

from engine.errors import Refusal
from referee import errors
from referee.servers import errors as server
from wording.words import translatable

TEMPLATES: dict[type[Refusal], str] = {
    errors.NeedsManageServer: translatable(
        "That needs the Manage Server permission. Ask one of the admins."
    ),
    errors.SettingOutOfRange: translatable(
        "That setting must be from {least} to {most}. Choose another value."
    ),
    errors.StakeLimitsCrossed: translatable(
        "The smallest stake ({least}) can't be above the largest ({most}). Change the other one "
        "first."
    ),
    errors.TooManyChannels: translatable(
        "At most {most} channels can be listed. Remove one first."
    ),
    errors.NoChannelNamed: translatable(
        "Name the channel to remove. To stop all play, use /admin pause."
    ),
    errors.NotAChannel: translatable("That is a category. Name the channels in it, one at a time."),
    errors.ChannelNotListed: translatable(
        "That channel isn't listed. To keep play out of it, allow the others."
    ),
    errors.LastListedChannel: translatable(
        "That is the only channel listed. Allow another first, or use /admin pause. To allow "
        "every channel, choose True and leave out the channel."
    ),
    errors.NothingToMove: translatable("That comes to zero. Name an amount of 1 or more."),
    errors.NotThatManyToTake: translatable("They have {balance:chips} free. Take that or less."),
    errors.AlreadyOver: translatable(
        "Match {number:id} is over. To put things right, use /admin grant."
    ),
    errors.VoidingOwnMatch: translatable(
        "You can't void a match that you play or bet in. Ask another admin."
    ),
    errors.QuestionClosed: translatable("That question is no longer open. Run the command again."),
    server.NeedsModerator: translatable(
        "That needs the moderators' role, or the Manage Server permission. Ask one of the admins."
    ),
    server.BlockingSelf: translatable("You can't block yourself. To stop playing, use /break."),
    server.TheyAreStaff: translatable(
        "They are an admin or a moderator, so only an admin can do that. Ask one."
    ),
    server.InTheSameContest: translatable(
        "They play in match {number:id}, which you entered or bet in. Wait for its end, or ask "
        "someone who has no part in it."
    ),
    server.NotBlocked: translatable("They aren't blocked. Nothing was changed."),
    server.NoWallet: translatable("They have no wallet in this server. Choose someone else."),
    server.LargeGrant: translatable("**{amount:chips}** is a large grant here. Are you sure?"),
    server.NothingToUndo: translatable(
        "Number {number:id} is no grant, take or gift. Find the number with /admin member."
    ),
    server.AlreadyUndone: translatable(
        "Number {number:id} has been undone already. To move more, use /admin take."
    ),
    server.FromAnEarlierSeason: translatable(
        "Number {number:id} is from an earlier season, and every balance has started again since."
    ),
    server.FromBeforeAnImport: translatable(
        "An import has set the balance since number {number:id}. Use /admin grant or /admin take."
    ),
    server.BadCurrencyName: translatable(
        "A name needs a letter, and at most {longest} characters. An emoji has its own option."
    ),
    server.NotAnEmoji: translatable("That isn't one emoji. Pick one from Discord's list."),
    server.ForeignEmoji: translatable(
        "The bot can't use that emoji. Pick a standard one, or one of this server's own."
    ),
    server.RoleIsAutomatic: translatable(
        "Discord decides who has that role. Make a new role for this, and choose that."
    ),
    server.RoleHasPowers: translatable(
        "That role has moderation powers, and anyone could win it. Choose a role with none."
    ),
    server.RoleInUse: translatable("That role has another use here. Choose a different one."),
    server.RoleTooHigh: translatable(
        "The bot can only give roles below its own. In Server Settings, open Roles, and drag the "
        "bot's role above that one."
    ),
    server.RoleAboveAdmin: translatable(
        "You need Manage Roles, and a role above that one, to have it given out. Ask the owner."
    ),
    server.BotCantManageRoles: translatable(
        "The bot can't give roles yet. In Server Settings, open Roles, choose the bot's role, and "
        "turn on Manage Roles."
    ),
    server.NeedsAChannel: translatable("A thread closes after a while. Choose a channel for this."),
    server.BotCantPost: translatable(
        "The bot can't post in {channels:channels}. Give it View Channel and Send Messages there, "
        "or choose another channel."
    ),
}
