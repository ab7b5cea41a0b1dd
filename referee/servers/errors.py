"""Why a server's own rules, or a request about them, turn someone down."""

from dataclasses import dataclass

from engine.errors import Refusal

# Moderation.


class NeedsModerator(Refusal): ...


@dataclass
class Blocked(Refusal):
    until: float


class BlockedForGood(Blocked): ...


class TheyAreBlocked(Refusal): ...


class BlockingSelf(Refusal): ...


class TheyAreStaff(Refusal): ...


@dataclass
class InTheSameContest(Refusal):
    number: int


class NotBlocked(Refusal): ...


class NoWallet(Refusal): ...


@dataclass
class LargeGrant(Refusal):
    amount: int


@dataclass
class NothingToUndo(Refusal):
    number: int


class AlreadyUndone(NothingToUndo): ...


class FromAnEarlierSeason(NothingToUndo): ...


class FromBeforeAnImport(NothingToUndo): ...


# Spare accounts and spam.


@dataclass
class NewAccount(Refusal):
    days: int
    most: int
    left: int
    renews_at: float
    lifts_at: float


class NewAccountUsedUp(NewAccount): ...


@dataclass
class TooManyGiftChips(Refusal):
    most: int
    left: int
    renews_at: float


@dataclass
class GiftTooSoon(Refusal):
    until: float


# Seasons.


class NeedsAChannel(Refusal): ...


class BoardHasNoSeasons(Refusal): ...


@dataclass
class SeasonNotArchived(Refusal):
    current: int


# A server's own names, roles and channels.


@dataclass
class BadCurrencyName(Refusal):
    longest: int


class NotAnEmoji(Refusal): ...


class ForeignEmoji(Refusal): ...


class RoleIsAutomatic(Refusal): ...


class RoleHasPowers(Refusal): ...


class RoleInUse(Refusal): ...


class RoleTooHigh(Refusal): ...


class RoleAboveAdmin(Refusal): ...


class BotCantManageRoles(Refusal): ...


@dataclass
class BotCantPost(Refusal):
    channels: tuple[int, ...]
