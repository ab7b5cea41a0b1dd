"""Why an admin's request is refused."""

from engine.errors import Refusal
from referee import errors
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
}
