"""Adding finished matches, contests and bets to their players' stats and the leaderboards."""

from data import boards, players, stats, users
from data.bets import BetRow
from data.entrants import EntrantRow
from data.matches import SeatRow
from data.stats import WinRecord
from engine.games.base import Verdict
from referee.core.context import Context
from referee.economy import transfer_limits
from referee.economy.breaks import erased_today
from referee.servers import winner_roles
from referee.servers.settings import settings_of
from referee.state.contest import Contest
from referee.state.match import Match

PODIUM = 3
MOST_WINS_A_DAY = 5
"""The most wins a day against one opponent that count on the leaderboard."""


def count_match(ctx: Context, match: Match) -> None:
    if not match.game.face_up:
        users.count_duel(ctx.db, *(match.entrant(seat).user_id for seat in match.seats))
    for seat in match.seats:
        entrant = match.entrant(seat)
        # Skip a model whose hand was finished for it, since the result is not its own.
        if entrant.is_erased or (entrant.ai and seat.finished_by):
            continue
        verdict = match.result.verdict_of(seat.number)
        tally = WinRecord(
            verdict is Verdict.WIN, verdict is Verdict.LOSS, verdict is Verdict.TIE, seat.net or 0
        )
        stats.add_counts(ctx.db, entrant.player_id, _counts(match, seat, verdict))
        on_boards = WinRecord(net=tally.net)
        if not match.game.banked:
            other = match.seats[1 - seat.number]
            # Both won, or both lost to the dealer. The nets can't tell, as a win can be withheld.
            from_house = match.result.halves_of(0) * match.result.halves_of(1) > 0
            on_boards = _count_against(
                ctx, match.contest, entrant, match.entrant(other), tally, from_house
            )
        stats.add_result(ctx.db, entrant.player_id, tally, on_boards)


def count_contest(ctx: Context, contest: Contest) -> None:
    """Count chips staked on a whole contest, not per match, and a tournament's titles."""
    row, entrants, winners = contest.row, contest.entrants, []
    for entrant in entrants:
        if entrant.is_erased:
            continue
        counts = _chips(entrant.net)
        if contest.format.tournament:
            place = entrant.place or len(entrants)
            walkover = place == 1 and sum(other.place == 1 for other in entrants) == 1
            earned_place = (entrant.standing.played > 0 or walkover) and place < len(entrants)
            counts["tournaments"] = 1
            counts["titles"] = earned_place and place == 1
            counts["podiums"] = earned_place and place <= PODIUM
            if counts["titles"] and entrant.user_id:
                winners.append(entrant.user_id)
            net = _count_tournament_net(ctx, contest, entrant)
        else:
            rival = entrants[1 - entrant.number]
            net = _count_against(ctx, contest, entrant, rival, WinRecord(net=entrant.net)).net
        stats.add_counts(ctx.db, entrant.player_id, counts)
        boards.add(ctx.db, entrant.player_id, net)
    if row.prize and row.organiser_id and not row.sponsored:
        organiser = players.get(ctx.db, row.organiser_id)
        transfer_limits.count(ctx, row.server_id, organiser.user_id, row.prize)
    if winners:
        winner_roles.award(ctx, row.server_id, settings_of(ctx, row.server_id).winner_role, winners)


def count_bet(ctx: Context, contest: Contest, bet: BetRow, net: int) -> None:
    kind = "bets won" if net > 0 else "bets lost" if net else "bets refunded"
    stats.add_counts(ctx.db, bet.player_id, {kind: 1, "bets net": net})
    if net:
        among_people = bet.riding - bet.reserved
        passed = -among_people if net > 0 else among_people
        transfer_limits.count(ctx, contest.row.server_id, bet.user_id, passed)


def _chips(net: int) -> dict[str, int]:
    return {"chips won": max(net, 0), "chips lost": max(-net, 0)}


def _counts(match: Match, seat: SeatRow, verdict: Verdict) -> dict[str, int]:
    result = match.result
    hands = result.hands_of(seat.number)
    return _chips(seat.net or 0) | {
        f"{verdict} {match.game.name} {result.outcome_of(seat.number)}": 1,
        "chips refunded": seat.held if verdict is Verdict.TIE else 0,
        "blackjacks": sum(map(result.holds_natural, hands)),
        "busts": sum(hand.bust for hand in hands),
    }


def _count_against(
    ctx: Context,
    contest: Contest,
    entrant: EntrantRow,
    rival: EntrantRow,
    tally: WinRecord,
    from_house: bool = False,
) -> WinRecord:
    """Count a result against an opponent, and return the part that counts on the leaderboards."""
    if rival.player_id == entrant.player_id:
        return WinRecord()
    today = stats.add_rivalry(ctx.db, entrant.player_id, rival.player_id, tally, ctx.today)
    if rival.ai or entrant.ai:
        return WinRecord(net=tally.net)
    if not from_house:
        transfer_limits.count(ctx, contest.row.server_id, entrant.user_id, -tally.net)
    wins = tally.wins if today.wins <= MOST_WINS_A_DAY else 0
    if wins and erased_today(ctx, rival.user_id or 0):  # Erasure would reset the daily limit.
        wins = 0
    return WinRecord(wins=wins, net=_bounded(ctx, contest, tally.net, today.net))


def _count_tournament_net(ctx: Context, contest: Contest, entrant: EntrantRow) -> int:
    """Count an entrant's net in the daily limits, and return the part for the leaderboard."""
    row, net = contest.row, entrant.net
    if row.sponsored:
        transfer_limits.count(ctx, row.server_id, entrant.user_id, max(-net, 0))
        return net
    transfer_limits.count(ctx, row.server_id, entrant.user_id, -net)
    # Two friends could trade chips through tournaments, so a day's tournaments share one limit. It
    # is stored as the player's rivalry with themselves.
    today = stats.add_rivalry(
        ctx.db, entrant.player_id, entrant.player_id, WinRecord(net=net), ctx.today
    )
    return _bounded(ctx, contest, net, today.net)


def _bounded(ctx: Context, contest: Contest, net: int, today: int) -> int:
    """Return how far `net` moved the day's total against one opponent, within its bounds."""
    if not net:
        return 0
    most = settings_of(ctx, contest.row.server_id).rival_chips
    before, after = (max(-most, min(total, most)) for total in (today - net, today))
    return after - before
