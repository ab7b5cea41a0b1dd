"""Why the referee turns a request down. `wording.refusals` has a sentence for each."""

from dataclasses import dataclass

from engine.errors import Refusal
from referee.views import ContestRef


class Repeated(Exception):
    """An event that was handled before. It needs no second answer."""


# Who and where.


class NotInAServer(Refusal): ...


class NotAMember(Refusal): ...


class NeedsManageServer(Refusal): ...


class Paused(Refusal): ...


@dataclass
class GameIsOff(Refusal):
    game: str


@dataclass
class WrongChannel(Refusal):
    channels: tuple[int, ...]


class SeasonUnderWay(Refusal): ...


class ImportUnderWay(Refusal): ...


@dataclass
class OnABreak(Refusal):
    until: float


@dataclass
class DeletedToday(Refusal):
    until: float


class AlreadyPlaying(Refusal): ...


class ChallengeStillOpen(AlreadyPlaying): ...


class PlayerDeleted(Refusal): ...


# Chips.


@dataclass
class NotEnoughChips(Refusal):
    needed: int
    balance: int


class DailyIsWaiting(NotEnoughChips): ...


@dataclass
class BrokeUntil(NotEnoughChips):
    daily: int
    until: float


@dataclass
class StakeOutOfRange(Refusal):
    stake: int
    least: int
    most: int


@dataclass
class OverAllowance(Refusal):
    largest: int
    renews_at: float


class AllowanceUsedUp(OverAllowance): ...


@dataclass
class WalletFull(Refusal):
    most: int


class DailyIsOff(Refusal): ...


@dataclass
class DailyCollected(Refusal):
    until: float


class GiftToSelf(Refusal): ...


# Challenges.


@dataclass
class NoSuchMatch(Refusal):
    number: int


class HouseHasNoOpponent(Refusal): ...


class NeedsTwoPlayers(Refusal): ...


class PoolNeedsStake(Refusal): ...


class ChallengeToSelf(Refusal): ...


class ChallengesOff(Refusal): ...


@dataclass
class OpponentCantPay(Refusal):
    stake: int


@dataclass
class TooManyChallenges(Refusal):
    count: int
    until: float


class ExhibitionUnderWay(Refusal): ...


class OfferClosed(Refusal): ...


class OwnChallenge(Refusal): ...


class NotInvited(Refusal): ...


class NotTheChallenger(Refusal): ...


class AlreadyDealtAgain(Refusal): ...


class AlreadyAskedAgain(Refusal): ...


@dataclass
class OtherStakeOffered(Refusal):
    stake: int


@dataclass
class ModelCapReached(Refusal):
    cap: int
    until: float


class ServerModelCapReached(ModelCapReached): ...


class BotModelCapReached(ModelCapReached): ...


class TokenCapReached(ModelCapReached): ...


# Moves.


class NotPlaying(Refusal): ...


class NotAnEntrant(Refusal): ...


class NotDealtYet(Refusal): ...


class NotYourTurn(Refusal): ...


@dataclass
class Stale(Refusal):
    """A move that does not answer the hand as it is. The player should be shown that hand."""

    contest: ContestRef


class NotSeenYet(Stale): ...


@dataclass
class NotOverYet(Refusal):
    number: int


@dataclass
class NoResult(Refusal):
    number: int


class NoMatchesYet(Refusal): ...


# Pools.


class NoOpenPool(Refusal): ...


class NoSuchSide(Refusal): ...


class BettingClosed(Refusal): ...


class BetOnOwnMatch(Refusal): ...


class BackingOtherSide(Refusal): ...


@dataclass
class BetTooLarge(Refusal):
    most: int


class PoolFull(Refusal): ...


# Tables and tournaments.


class TableClosed(Refusal): ...


@dataclass
class TableFull(Refusal):
    seats: int


class TableJustAbove(Refusal): ...


class RoundInPlay(Refusal): ...


class NotAtTheTable(Refusal): ...


class NotTheOpener(Refusal): ...


@dataclass
class TournamentStillOpen(Refusal):
    number: int


class NotSignedUp(Refusal): ...


class MissedCheckIn(Refusal): ...


class CheckInUnderWay(Refusal): ...


class EarlyCheckInSpent(Refusal): ...


class BlockedAnEntrant(Refusal): ...


class EnteredBefore(Refusal): ...


class EntriesClosed(Refusal): ...


@dataclass
class TournamentFull(Refusal):
    most: int


class NotTheOrganiser(Refusal): ...


class AlreadyStarted(Refusal): ...


class TooFewEntrants(Refusal): ...


# Stats and data.


class NoStatsOfYours(Refusal): ...


class NoStatsOfTheirs(Refusal): ...


class StillHoldingChips(Refusal): ...


# What only a front end can tell.


class FileTooLarge(Refusal): ...


class NotAPerson(Refusal): ...


class TheyHaveLeft(Refusal): ...


class MemberAndAi(Refusal): ...


class NotAChannel(Refusal): ...


class ButtonOutdated(Refusal): ...


class OneAtATime(Refusal): ...


class NotAMove(Refusal): ...


# Administration.


@dataclass
class SettingOutOfRange(Refusal):
    least: int
    most: int


@dataclass
class StakeLimitsCrossed(Refusal):
    least: int
    most: int


@dataclass
class TooManyChannels(Refusal):
    most: int


class NoChannelNamed(Refusal): ...


class ChannelNotListed(Refusal): ...


class LastListedChannel(Refusal): ...


class NothingToMove(Refusal): ...


@dataclass
class NotThatManyToTake(Refusal):
    balance: int


@dataclass
class AlreadyOver(Refusal):
    number: int


class VoidingOwnMatch(Refusal): ...


class QuestionClosed(Refusal): ...
