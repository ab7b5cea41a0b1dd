"""Why a challenge, a move, a bet or an entry is refused."""

from dataclasses import dataclass

from engine.errors import Refusal
from referee.core.views import ContestRef


class Repeated(Exception):
    """An event that was handled before. It needs no second answer."""


class NotInAServer(Refusal):
    sentence = "This works only in a server. Use it in one of its channels."


class NotAMember(Refusal):
    sentence = "You are no longer in that server, so you can't play there."


class Paused(Refusal):
    sentence = "An admin has paused the games in this server. Try again later."


@dataclass
class GameIsOff(Refusal):
    game: str
    sentence = "That game is turned off in this server. Try another, or ask an admin."


@dataclass
class WrongChannel(Refusal):
    channels: tuple[int, ...]
    sentence = "Games are not played in this channel. Go to {channels:channels}."


@dataclass
class DeletedToday(Refusal):
    until: float
    sentence = (
        "You deleted your data today, so you can play for stakes again {until:when}. Until then, "
        "play for fun."
    )


class AlreadyPlaying(Refusal):
    sentence = "You are already playing. Finish that first: /hand shows it."


class ChallengeStillOpen(AlreadyPlaying):
    sentence = "You already have a challenge open."


class PlayerDeleted(Refusal):
    sentence = "That player has deleted their data. Choose someone else."


@dataclass
class NoSuchMatch(Refusal):
    number: int
    sentence = "There is no match {number:id} here. /history lists yours."


class HouseHasNoOpponent(Refusal):
    sentence = "In the house game you play one hand against the dealer, and nobody else."


class NeedsTwoPlayers(Refusal):
    sentence = "Two AIs need a game for two. Choose duel or classic."


class PoolNeedsStake(Refusal):
    sentence = "Others can bet only on a match with a stake. Add a stake."


class ChallengeToSelf(Refusal):
    sentence = "You can't challenge yourself. Name someone else, or an AI."


class ChallengesOff(Refusal):
    sentence = "They have turned challenges off. Leave out the name to invite anyone."


@dataclass
class OpponentCantPay(Refusal):
    stake: int
    sentence = "They can't play for {stake:chips} now. Choose a smaller stake, or none."


@dataclass
class TooManyChallenges(Refusal):
    count: int
    until: float
    sentence = (
        "Nobody accepted your last {count} challenges. Try again {until:when}, or play an AI."
    )


class ExhibitionUnderWay(Refusal):
    sentence = "Two AIs are already playing in this channel. Wait for their result."


class NotTheHost(Refusal):
    sentence = "Only the player who asked for this match can start it early. It starts in a moment."


class OthersHaveBet(Refusal):
    sentence = "Others are betting too, so it starts when the betting ends."


class OfferClosed(Refusal):
    sentence = "This challenge is no longer open. Make a new one with /challenge."


class OwnChallenge(Refusal):
    sentence = "You can't accept your own challenge. Wait for an answer, or withdraw it."


class NotInvited(Refusal):
    sentence = "This challenge is for someone else. Make your own with /challenge."


class NotTheChallenger(Refusal):
    sentence = "Only the player who made this challenge can withdraw it."


class AlreadyDealtAgain(Refusal):
    sentence = "You already played again. Use the newest **Play again** button."


class AlreadyAskedAgain(Refusal):
    sentence = "You already asked to play again. Wait for the other player."


@dataclass
class OtherStakeOffered(Refusal):
    stake: int
    sentence = (
        "The other player asks for a new stake: {stake:chips}. Press **Accept** on their offer to "
        "agree."
    )


@dataclass
class ModelCapReached(Refusal):
    cap: int
    until: float
    sentence = (
        "You can start {cap} hands a day with language models, and this needs more than you have "
        "left. Play a built-in AI, or come back {until:when}."
    )


class ServerModelCapReached(ModelCapReached):
    sentence = (
        "This server has {cap} hands a day with language models, and this needs more than are "
        "left. Play a built-in AI, or come back {until:when}."
    )


class BotModelCapReached(ModelCapReached):
    sentence = (
        "This bot has {cap} hands a day with language models, and this needs more than are left. "
        "Play a built-in AI, or come back {until:when}."
    )


class TokenCapReached(ModelCapReached):
    sentence = (
        "The language models have done all that they may today. Play a built-in AI, or come back "
        "{until:when}."
    )


class NotPlaying(Refusal):
    sentence = "You are not playing now. Start with /challenge in a server."


class NotAnEntrant(Refusal):
    sentence = "You are not playing in this one. /help shows how to start."


class NotDealtYet(Refusal):
    sentence = "You have no cards yet. Wait for the deal."


class NotYourTurn(Refusal):
    sentence = "It isn't your turn. Wait for the other player."


@dataclass
class Stale(Refusal):
    """A move that does not answer the hand as it is. The player should be shown that hand."""

    contest: ContestRef
    sentence = "That button was for an earlier hand, so it did nothing."


class NotSeenYet(Stale):
    sentence = "That move came before you saw your new cards, so it did nothing."


@dataclass
class NotOverYet(Refusal):
    number: int
    sentence = "Match {number:id} isn't over. Look again after its result."


@dataclass
class NoResult(Refusal):
    number: int
    sentence = "Match {number:id} was called off and has no result. Pick another."


class NoMatchesYet(Refusal):
    sentence = "You haven't finished a match here yet. Give a match's number instead."


class NoOpenPool(Refusal):
    sentence = "Nothing is taking bets in this channel. Start a match to bet on with /watch."


class NoSuchSide(Refusal):
    sentence = "That isn't one side of an open match. Pick one from the list."


class BettingClosed(Refusal):
    sentence = "Betting on this match has ended. Wait for the next, or start one with /watch."


class BetOnOwnMatch(Refusal):
    sentence = "You can't bet on your own match. Your stake is already on it."


class BackingOtherSide(Refusal):
    sentence = "You already bet on the other side. You can only add to that bet."


@dataclass
class BetTooLarge(Refusal):
    most: int
    sentence = "You can bet {most:chips} more on this side, at most. Bet that or less."


class PoolFull(Refusal):
    sentence = "This side can take no more of your bets. Enjoy the match!"


class TableClosed(Refusal):
    sentence = "This table has closed. Open a new one with /table."


@dataclass
class TableFull(Refusal):
    seats: int
    sentence = "All {seats} seats are taken. Wait until someone leaves, or play /blackjack."


class TableJustAbove(Refusal):
    sentence = "The table is just above. Press **Bet** to join."


class RoundInPlay(Refusal):
    sentence = "Wait until this round is over. Then press that again."


class NotAtTheTable(Refusal):
    sentence = "You have no seat at this table. Press **Bet** to join."


class NotTheOpener(Refusal):
    sentence = (
        "Only the player who opened this table can deal early. It deals by itself in a moment."
    )


@dataclass
class TournamentStillOpen(Refusal):
    number: int
    sentence = "Your tournament {number:id} is still open. Wait for its end, or cancel it."


class LobbyAlreadyOpen(Refusal):
    sentence = "A tournament is already open in this channel. Press **Join** there."


@dataclass
class PrizeNotForNewAccounts(Refusal):
    until: float
    sentence = "Your Discord account is too new for a regular prize. You can enter {until:when}."


class NotSignedUp(Refusal):
    sentence = "You haven't joined this tournament. Press **Join** first."


class MissedCheckIn(Refusal):
    sentence = "The check-in is over, and you are not in this tournament. Any entry was given back."


class CheckInUnderWay(Refusal):
    sentence = "The check-in is on. Play starts as soon as everyone is ready."


class EarlyCheckInSpent(Refusal):
    sentence = "You can start early only once. Wait for the starting time."


class BlockedAnEntrant(Refusal):
    sentence = (
        "You blocked one of its players, so you can't enter this tournament. Wait for the next."
    )


class EnteredBefore(Refusal):
    sentence = "You were in this one before you deleted your data. Wait for the next."


class EntriesClosed(Refusal):
    sentence = "It's too late for this tournament. Start another with /tournament."


@dataclass
class TournamentFull(Refusal):
    most: int
    sentence = "This tournament is full: it has {most} players. Start another with /tournament."


class NotTheOrganiser(Refusal):
    sentence = "Only the player who opened this tournament can do that."


class AlreadyStarted(Refusal):
    sentence = "This tournament has already started."


class TooFewEntrants(Refusal):
    sentence = "A tournament needs two players or more. Wait for others to join."


class NotAPerson(Refusal):
    sentence = "Bots can't play or have a wallet. Choose a person."


class TheyHaveLeft(Refusal):
    sentence = "They aren't in this server now. Choose someone who is."


class MemberAndAi(Refusal):
    sentence = "You named both a member and an AI. Leave one of them out."


class ButtonOutdated(Refusal):
    sentence = "That button no longer works. Run the command again."


class NotAMove(Refusal):
    sentence = "Type hit or stand to play your hand. To start a match, use /challenge in a server."


class NoHintHere(Refusal):
    sentence = "Hints are only for matches played for fun. Practise with /train."


class NoEarlyStart(Refusal):
    sentence = "A regular tournament starts at its time, so that everyone can plan for it."


class PuzzleOver(Refusal):
    sentence = "That puzzle is over. /puzzle has today's."


@dataclass
class PuzzleAfterDeletion(Refusal):
    until: float
    sentence = "You deleted your data today, so your next puzzle comes {until:when}."


class AlreadyShared(Refusal):
    sentence = "You have already shared this puzzle here."
