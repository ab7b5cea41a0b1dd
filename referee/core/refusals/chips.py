"""Why a request about chips, stats or someone's own data is refused."""

from dataclasses import dataclass

from engine.errors import Refusal


class SeasonUnderWay(Refusal):
    sentence = "A new season is starting in this server. Try again when the open games have ended."


class ImportUnderWay(Refusal):
    sentence = "Balances are being imported. Try again when the open games have ended."


@dataclass
class OnABreak(Refusal):
    until: float
    sentence = (
        "You are on a break from stakes and bets. It ends {until:when}. You can still play with "
        "no stake."
    )


@dataclass
class NotEnoughChips(Refusal):
    needed: int
    balance: int
    affordable: int
    """The largest stake that they could play for instead, or 0."""
    sentence = "You need {needed:chips}, and you have {balance}. Try a smaller amount."


class DailyIsWaiting(NotEnoughChips):
    sentence = "You need {needed:chips}, and you have {balance}. Your /daily bonus is ready."


@dataclass
class BrokeUntil(NotEnoughChips):
    daily: int
    until: float
    sentence = (
        "You need {needed:chips}, and you have {balance}. Your next /daily bonus of {daily} comes "
        "{until:when}. Until then, you can play for less, or for fun."
    )


@dataclass
class StakeOutOfRange(Refusal):
    stake: int
    least: int
    most: int
    sentence = "A stake here is {least} to {most}, and that is {stake}. Choose another, or none."


@dataclass
class OverAllowance(Refusal):
    largest: int
    renews_at: float
    sentence = (
        "Today you can stake {largest:chips} at most against this AI. Stake less, or duel the AI "
        "named perfect, which has no limit. The limit starts again {renews_at:when}."
    )


class AllowanceUsedUp(OverAllowance):
    sentence = (
        "You have won all that you can from this AI today. Play it with no stake, or duel the AI "
        "named perfect, which has no limit. The limit starts again {renews_at:when}."
    )


@dataclass
class WalletFull(Refusal):
    most: int
    sentence = "A wallet can be given up to {most:chips}. Choose less."


class DailyIsOff(Refusal):
    sentence = "This server has no daily bonus. Ask an admin if you have nothing left."


@dataclass
class DailyCollected(Refusal):
    until: float
    sentence = "You already have today's bonus. The next comes {until:when}."


class GiftToSelf(Refusal):
    sentence = "You can't give to yourself. Choose someone else."


class NoStatsOfYours(Refusal):
    sentence = "You haven't played in this server yet. Start with /challenge."


class NoStatsOfTheirs(Refusal):
    sentence = "They haven't played in this server yet. Start a match with /challenge."


class StillHoldingChips(Refusal):
    sentence = "You have a match or a bet open. When it has ended, delete your data again."


class AttachmentTooLarge(Refusal):
    sentence = "The file is too large for Discord. Ask the bot's host for it."


class OneAtATime(Refusal):
    sentence = "Your last file is still being made. Wait for it."


@dataclass
class Blocked(Refusal):
    until: float
    sentence = "A moderator has blocked you from playing in this server. It ends {until:when}."


class BlockedForGood(Blocked):
    sentence = (
        "A moderator has blocked you from playing in this server. Ask them if that is a mistake."
    )


class TheyAreBlocked(Refusal):
    sentence = "They can't play in this server now. Choose someone else."


@dataclass
class NewAccount(Refusal):
    days: int
    most: int
    left: int
    renews_at: float
    lifts_at: float
    sentence = (
        "Your Discord account is new, so you can give or risk {most:chips} a day with other "
        "people. You have {left} left today. This ends {lifts_at:when}. It does not apply to "
        "/blackjack, or to challenging an AI."
    )


class NewAccountUsedUp(NewAccount):
    sentence = (
        "Your Discord account is new, so you can give or risk {most:chips} a day with other "
        "people. You have none left. It starts again {renews_at:when}. You can still play for "
        "fun, play /blackjack, or play an AI."
    )


@dataclass
class TooManyGiftChips(Refusal):
    most: int
    left: int
    renews_at: float
    sentence = (
        "A member can get {most:chips} a day in gifts, and they can get {left} more today. It "
        "starts again {renews_at:when}."
    )


@dataclass
class GiftTooSoon(Refusal):
    until: float
    sentence = "You have just given a gift. You can give again {until:when}."


class BoardHasNoSeasons(Refusal):
    sentence = "That board has no seasons. Leave out the season."


@dataclass
class SeasonNotArchived(Refusal):
    current: int
    sentence = "There is no table for that season. This is season {current}."
