"""Why a challenge, a move, a bet or an entry is refused."""

from engine.errors import MoveNotAllowed, NoMoveNow, Refusal
from referee import errors
from wording.words import translatable

TEMPLATES: dict[type[Refusal], str] = {
    errors.NotInAServer: translatable(
        "This works only in a server. Use it in one of its channels."
    ),
    errors.NotAMember: translatable("You are no longer in that server, so you can't play there."),
    errors.Paused: translatable("An admin has paused the games in this server. Try again later."),
    errors.GameIsOff: translatable(
        "That game is turned off in this server. Try another, or ask an admin."
    ),
    errors.WrongChannel: translatable(
        "Games are not played in this channel. Go to {channels:channels}."
    ),
    errors.AlreadyPlaying: translatable(
        "You are already playing. Finish that first: /hand shows it."
    ),
    errors.ChallengeStillOpen: translatable(
        "You already have a challenge open. Cancel it first: /hand shows it."
    ),
    errors.PlayerDeleted: translatable("That player has deleted their data. Choose someone else."),
    errors.NotAPerson: translatable("Bots can't play or have a wallet. Choose a person."),
    errors.TheyHaveLeft: translatable("They aren't in this server now. Choose someone who is."),
    errors.MemberAndAi: translatable("You named both a member and an AI. Leave one of them out."),
    errors.ButtonOutdated: translatable("That button no longer works. Run the command again."),
    # Challenges.
    errors.NoSuchMatch: translatable("There is no match {number:id} here. /history lists yours."),
    errors.HouseHasNoOpponent: translatable(
        "In the house game you play one hand against the dealer, and nobody else."
    ),
    errors.NeedsTwoPlayers: translatable("Two AIs need a game for two. Choose duel or classic."),
    errors.PoolNeedsStake: translatable(
        "Others can bet only on a match with a stake. Add a stake."
    ),
    errors.ChallengeToSelf: translatable(
        "You can't challenge yourself. Name someone else, or an AI."
    ),
    errors.ChallengesOff: translatable(
        "They have turned challenges off. Leave out the name to invite anyone."
    ),
    errors.OpponentCantPay: translatable(
        "They can't play for {stake:chips} now. Choose a smaller stake, or none."
    ),
    errors.TooManyChallenges: translatable(
        "Nobody accepted your last {count} challenges. Try again {until:when}, or play an AI."
    ),
    errors.ExhibitionUnderWay: translatable(
        "Two AIs are already playing in this channel. Wait for their result."
    ),
    errors.OfferClosed: translatable(
        "This challenge is no longer open. Make a new one with /challenge."
    ),
    errors.OwnChallenge: translatable(
        "You can't accept your own challenge. Wait for an answer, or cancel it."
    ),
    errors.NotInvited: translatable(
        "This challenge is for someone else. Make your own with /challenge."
    ),
    errors.NotTheChallenger: translatable("Only the player who made this challenge can cancel it."),
    errors.AlreadyDealtAgain: translatable(
        "You already played again. Use the newest **Play again** button."
    ),
    errors.AlreadyAskedAgain: translatable(
        "You already asked to play again. Wait for the other player."
    ),
    errors.OtherStakeOffered: translatable(
        "The other player asks for a new stake: {stake:chips}. Press **Accept** on their offer to "
        "agree."
    ),
    errors.ModelCapReached: translatable(
        "You can start {cap} hands a day with language models, and this needs more than you have "
        "left. Play a built-in AI, or come back {until:when}."
    ),
    errors.ServerModelCapReached: translatable(
        "This server has {cap} hands a day with language models, and this needs more than are "
        "left. Play a built-in AI, or come back {until:when}."
    ),
    errors.BotModelCapReached: translatable(
        "This bot has {cap} hands a day with language models, and this needs more than are left. "
        "Play a built-in AI, or come back {until:when}."
    ),
    errors.TokenCapReached: translatable(
        "The language models have done all that they may today. Play a built-in AI, or come back "
        "{until:when}."
    ),
    # Moves.
    errors.NotAMove: translatable(
        "Type hit or stand to play your hand. To start a match, use /challenge in a server."
    ),
    errors.NotPlaying: translatable("You are not playing now. Start with /challenge in a server."),
    errors.NotAnEntrant: translatable("You are not playing in this one. /help shows how to start."),
    errors.NotDealtYet: translatable("You have no cards yet. Wait for the deal."),
    errors.NotYourTurn: translatable("It isn't your turn. Wait for the other player."),
    NoMoveNow: translatable("You have no move to make now. Wait for the others."),
    MoveNotAllowed: translatable("You can't do that with this hand. Choose another move."),
    errors.Stale: translatable("That button was for an earlier hand, so it did nothing."),
    errors.NotSeenYet: translatable(
        "That move came before you saw your new cards, so it did nothing."
    ),
    errors.NotOverYet: translatable("Match {number:id} isn't over. Look again after its result."),
    errors.NoResult: translatable(
        "Match {number:id} was called off and has no result. Pick another."
    ),
    errors.NoMatchesYet: translatable(
        "You haven't finished a match here yet. Give a match's number instead."
    ),
    # Pools.
    errors.NoOpenPool: translatable(
        "Nothing is taking bets in this channel. Start a match to bet on with /watch."
    ),
    errors.NoSuchSide: translatable(
        "That isn't one side of an open match. Pick one from the list."
    ),
    errors.BettingClosed: translatable(
        "Betting on this match has ended. Wait for the next, or start one with /watch."
    ),
    errors.BetOnOwnMatch: translatable(
        "You can't bet on your own match. Your stake is already on it."
    ),
    errors.BackingOtherSide: translatable(
        "You already bet on the other side. You can only add to that bet."
    ),
    errors.BetTooLarge: translatable(
        "You can bet {most:chips} more on this side, at most. Bet that or less."
    ),
    errors.PoolFull: translatable("This side can take no more of your bets. Enjoy the match!"),
    # Tables and tournaments.
    errors.TableClosed: translatable("This table has closed. Open a new one with /table."),
    errors.TableFull: translatable(
        "All {seats} seats are taken. Wait until someone leaves, or play /blackjack."
    ),
    errors.TableJustAbove: translatable("The table is just above. Press **Bet** to join."),
    errors.RoundInPlay: translatable("Wait until this round is over. Then press that again."),
    errors.NotAtTheTable: translatable("You have no seat at this table. Press **Bet** to join."),
    errors.NotTheOpener: translatable(
        "Only the player who opened this table can deal early. It deals by itself in a moment."
    ),
    errors.TournamentStillOpen: translatable(
        "Your tournament, match {number:id}, is still open. Wait for its end, or cancel it."
    ),
    errors.NotSignedUp: translatable("You haven't joined this tournament. Press **Join** first."),
    errors.MissedCheckIn: translatable(
        "The check-in is over, and you are not in this tournament. Any entry was given back."
    ),
    errors.CheckInUnderWay: translatable(
        "The check-in is on. Play starts as soon as everyone is ready."
    ),
    errors.EarlyCheckInSpent: translatable(
        "You can start early only once. Wait for the starting time."
    ),
    errors.BlockedAnEntrant: translatable(
        "You blocked one of its players, so you can't enter this tournament. Wait for the next."
    ),
    errors.EnteredBefore: translatable(
        "You were in this one before you deleted your data. Wait for the next."
    ),
    errors.DeletedToday: translatable(
        "You deleted your data today, so you can play for chips again {until:when}. Until then, "
        "leave out the stake."
    ),
    errors.EntriesClosed: translatable(
        "It's too late for this tournament. Start another with /tournament."
    ),
    errors.TournamentFull: translatable(
        "This tournament is full: it has {most} players. Start another with /tournament."
    ),
    errors.NotTheOrganiser: translatable("Only the player who opened this tournament can do that."),
    errors.AlreadyStarted: translatable("This tournament has already started."),
    errors.TooFewEntrants: translatable(
        "A tournament needs two players or more. Wait for others to join."
    ),
}
