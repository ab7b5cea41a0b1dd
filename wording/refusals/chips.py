"""Why a request about chips, stats or personal data is refused."""

from engine.errors import Refusal
from referee import errors
from referee.servers import errors as server
from wording.words import translatable

TEMPLATES: dict[type[Refusal], str] = {
    errors.SeasonUnderWay: translatable(
        "A new season is starting in this server. Try again when the open games have ended."
    ),
    errors.ImportUnderWay: translatable(
        "Balances are being imported. Try again when the open games have ended."
    ),
    errors.OnABreak: translatable(
        "You are on a break from stakes and bets. It ends {until:when}. You can still play with "
        "no stake."
    ),
    errors.NotEnoughChips: translatable(
        "You need {needed:chips}, and you have {balance}. Try a smaller amount."
    ),
    errors.DailyIsWaiting: translatable(
        "You need {needed:chips}, and you have {balance}. Your /daily bonus is ready."
    ),
    errors.BrokeUntil: translatable(
        "You need {needed:chips}, and you have {balance}. Your next /daily bonus of {daily} comes "
        "{until:when}. Until then, you can play for less, or for fun."
    ),
    errors.StakeOutOfRange: translatable(
        "A stake here is {least} to {most}, and that is {stake}. Choose another, or none."
    ),
    errors.OverAllowance: translatable(
        "Today you can stake {largest:chips} at most against this AI. Stake less, or duel the AI "
        "named perfect, which has no limit. The limit starts again {renews_at:when}."
    ),
    errors.AllowanceUsedUp: translatable(
        "You have won all that you can from this AI today. Play it with no stake, or duel the AI "
        "named perfect, which has no limit. The limit starts again {renews_at:when}."
    ),
    errors.WalletFull: translatable("A wallet can be given up to {most:chips}. Choose less."),
    errors.DailyIsOff: translatable(
        "This server has no daily bonus. Ask an admin if you have nothing left."
    ),
    errors.DailyCollected: translatable(
        "You already have today's bonus. The next comes {until:when}."
    ),
    errors.GiftToSelf: translatable("You can't give to yourself. Choose someone else."),
    errors.NoStatsOfYours: translatable(
        "You haven't played in this server yet. Start with /challenge."
    ),
    errors.NoStatsOfTheirs: translatable(
        "They haven't played in this server yet. Start a match with /challenge."
    ),
    errors.StillHoldingChips: translatable(
        "You have a match or a bet open. When it has ended, delete your data again."
    ),
    errors.FileTooLarge: translatable(
        "The file is too large for Discord. Ask the bot's host for it."
    ),
    errors.OneAtATime: translatable("Your last file is still being made. Wait for it."),
    server.Blocked: translatable(
        "A moderator has blocked you from playing in this server. It ends {until:when}."
    ),
    server.BlockedForGood: translatable(
        "A moderator has blocked you from playing in this server. Ask them if that is a mistake."
    ),
    server.TheyAreBlocked: translatable("They can't play in this server now. Choose someone else."),
    server.NewAccount: translatable(
        "Your Discord account is new, so you can give or risk {most:chips} a day with other "
        "people. You have {left} left today. This ends {lifts_at:when}. It does not apply to "
        "/blackjack or the AIs."
    ),
    server.NewAccountUsedUp: translatable(
        "Your Discord account is new, so you can give or risk {most:chips} a day with other "
        "people. You have none left. It starts again {renews_at:when}. You can still play for "
        "fun, play /blackjack, or play an AI."
    ),
    server.TooManyGiftChips: translatable(
        "A member can get {most:chips} a day in gifts, and they can get {left} more today. It "
        "starts again {renews_at:when}."
    ),
    server.GiftTooSoon: translatable(
        "You have just given a gift. You can give again {until:when}."
    ),
    server.BoardHasNoSeasons: translatable("That board has no seasons. Leave out the season."),
    server.SeasonNotArchived: translatable(
        "There is no table for that season. This is season {current}."
    ),
}
