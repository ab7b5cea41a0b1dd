"""Lobbies, arenas and knock-outs, and everything that might hold one up."""

import asyncio

import pytest

from referee.admin import blocks, jobs, moderation, presence, privacy
from referee.admin.imports import BalanceFile
from referee.contests import challenges, tournaments
from referee.core.refusals.admin import NeedsModerator, VoidingOwnMatch
from referee.core.refusals.chips import OnABreak, StillHoldingChips
from referee.core.refusals.play import (
    AlreadyPlaying,
    AlreadyStarted,
    BlockedAnEntrant,
    EarlyCheckInSpent,
    EntriesClosed,
    MissedCheckIn,
    NotTheOrganiser,
    OfferClosed,
    Paused,
    TooFewEntrants,
    TournamentFull,
    TournamentStillOpen,
)
from referee.economy import wallets
from referee.players import stats
from referee.runtime import importing
from referee.servers import configuration
from tests.support.casino import ADMIN, ANN, BO, CY, DI, SERVER
from tests.support.contests import (
    block,
    check_in,
    lobby,
    people,
    play_out,
    statuses,
    tournament,
    verified_record,
)
from tests.support.decks import FIRST_WINS, TIED, duel, house

both_formats = pytest.mark.parametrize("format_", ["arena", "knockout"])
SLOW_HAND = house("K♠ 9♠", "K♦ 9♦")


@pytest.fixture(autouse=True)
def _the_first_seat_always_wins(casino):
    casino.stacker.waiting.extend([FIRST_WINS] * 500)


async def busy_elsewhere(casino, user):
    casino.stacker.waiting.appendleft(SLOW_HAND)
    await casino.challenge(user, rules="house", stake=None)


@both_formats
async def test_a_lobby_holds_only_the_buy_in_and_leaving_refunds_it(casino, format_):
    contest_id = await lobby(casino, format_, [ANN, BO, BO], prize="50")
    assert (await casino.act(DI, wallets.balance))[:2] == (950, 50)
    await casino.stand_off(FIRST_WINS)
    await casino.act(ANN, tournaments.leave, contest_id)
    assert await casino.balances(ANN, BO) == [1100, 800]

    await casino.wait(300)

    assert casino.table(contest_id).cancellation == "too_few"
    assert await casino.balances(BO, DI) == [900, 1000]


async def test_who_may_do_what_in_a_lobby(casino):
    contest_id = await lobby(casino, "knockout", [ANN])
    for user, action, refusal in (
        (ANN, tournaments.start_now, NotTheOrganiser),
        (ANN, tournaments.call_off, NotTheOrganiser),
        (DI, tournaments.start_now, TooFewEntrants),
        (BO, challenges.accept, OfferClosed),
        (ANN, challenges.decline, OfferClosed),
    ):
        with pytest.raises(refusal):
            await casino.act(user, action, contest_id)
    with pytest.raises(TournamentStillOpen):
        await lobby(casino, "arena", [])
    await lobby(casino, "arena", [], organiser=BO)
    await casino.act(DI, tournaments.call_off, contest_id)
    with pytest.raises(NeedsModerator):
        await lobby(casino, "arena", [], prize="500", sponsored=True)
    assert await casino.balances(ANN, DI) == [1000, 1000]


async def test_the_257th_is_refused(casino):
    *entrants, late = people(257)
    casino.shows_hands = False
    contest_id = await lobby(casino, "arena", [])
    await asyncio.gather(*(casino.act(user, tournaments.join, contest_id) for user in entrants))
    with pytest.raises(TournamentFull):
        await casino.act(late, tournaments.join, contest_id)


async def test_a_knockout_of_eight_pays_its_places_and_counts_its_honours(casino):
    users = people(8)
    contest_id = await tournament(
        casino, "knockout", users, prize="200", organiser=ADMIN, sponsored=True
    )
    with pytest.raises(EntriesClosed):
        await casino.act(ANN, tournaments.join, contest_id)
    await play_out(casino, contest_id, users)

    assert sorted(await casino.balances(*users)) == [900] * 4 + [1000, 1000, 1200, 1400]
    assert len(verified_record(casino, contest_id)["matches"]) == 14
    counts = [casino.read(user, stats.profile, user).counts for user in users]
    totals = [sum(one[name] for one in counts) for name in ("titles", "podiums", "tournaments")]
    assert totals == [1, 4, 8]


@both_formats
async def test_an_event_ends_even_if_nobody_ever_moves(casino, format_):
    contest_id = await tournament(casino, format_, users := people(5))
    await play_out(casino, contest_id, [], seconds=60)
    assert sum(await casino.balances(*users)) == 5000
    assert verified_record(casino, contest_id)


async def test_in_an_arena_a_timeout_pauses_and_entries_close_at_half_time(casino):
    contest_id = await tournament(casino, "arena", [ANN, BO])
    await casino.move(ANN, "stand")
    await casino.wait(45)
    assert statuses(casino, contest_id) == ["in", "paused"]
    await casino.act(CY, tournaments.join, contest_id)
    await casino.act(CY, tournaments.pause, contest_id)
    for _ in range(5):
        await casino.wait(18)
    assert casino.table(contest_id).rounds == 6
    with pytest.raises(EntriesClosed):
        await casino.act(DI, tournaments.join, contest_id)
    await casino.act(BO, tournaments.join, contest_id)

    await play_out(casino, contest_id, [ANN, BO])

    record = verified_record(casino, contest_id)
    assert len(record["matches"]) == 7
    assert (record["entrants"][2]["place"], await casino.balances(CY)) == (None, [1000])


async def test_an_arenas_hand_has_one_clock_however_many_cards_it_takes(casino):
    casino.stacker.waiting.extendleft([duel("2♠ 3♠ 2♥ 3♥", "2♦ 3♦ 2♣ 3♣"), TIED])
    contest_id = await tournament(casino, "arena", [ANN, BO])
    assert casino.hand(ANN, contest_id).turn.seconds == 45
    for user in (ANN, BO):
        await casino.move(user, "stand")
    await casino.wait(3)
    for waited, left in ((6, 9), (8, 1)):
        await casino.wait(waited)
        await casino.move(ANN, "hit")
        assert casino.hand(ANN, contest_id).turn.seconds == pytest.approx(left)


async def test_a_late_entrant_changes_nobodys_share(casino):
    contest_id = await tournament(casino, "arena", [ANN, BO, CY])
    await casino.act(DI, tournaments.join, contest_id)
    await play_out(casino, contest_id, [ANN, BO, CY, DI], seconds=3)
    entrants = casino.table(contest_id).entrants
    assert sum(one.net + 100 for one in entrants if one.place == 1) == 400


@both_formats
async def test_start_now_takes_no_buy_in_from_someone_who_is_away(casino, format_):
    contest_id = await lobby(casino, format_, [ANN, BO, CY], organiser=ANN)
    await casino.act(ANN, tournaments.start_now, contest_id)
    await check_in(casino, contest_id, [BO])
    assert statuses(casino, contest_id) == ["in", "in", "entered"]
    await casino.wait(60)
    assert statuses(casino, contest_id) == ["entered"] * 3
    with pytest.raises(EarlyCheckInSpent):
        await casino.act(ANN, tournaments.start_now, contest_id)
    await casino.stand_off(TIED, stake=None)

    await casino.wait(240)
    await check_in(casino, contest_id, [ANN, BO])
    await casino.wait(60)

    assert (statuses(casino, contest_id), await casino.balances(CY)) == (["in", "in"], [1000])
    with pytest.raises(MissedCheckIn):
        await check_in(casino, contest_id, [CY])
    await play_out(casino, contest_id, [ANN, BO])
    assert verified_record(casino, contest_id)


async def test_with_fewer_than_two_ready_everything_is_refunded(casino):
    contest_id = await lobby(casino, "knockout", [ANN, BO], prize="50")
    await casino.wait(300)
    await check_in(casino, contest_id, [ANN])
    await casino.wait(60)
    assert await casino.balances(ANN, BO, DI) == [1000] * 3
    await casino.stand_off(TIED)


async def test_joining_in_the_check_in_is_being_ready_and_a_leaver_is_not_waited_for(casino):
    contest_id = await lobby(casino, "knockout", [ANN, BO])
    await casino.wait(290)
    await casino.act(DI, tournaments.start_now, contest_id)
    await casino.act(CY, tournaments.join, contest_id)
    await casino.wait(10)
    await casino.wait(55)
    await check_in(casino, contest_id, [ANN])
    await casino.act(BO, tournaments.leave, contest_id)
    assert casino.hand(CY, contest_id).turn


async def test_ready_takes_a_players_one_seat(casino):
    first = await lobby(casino, "arena", [ANN, BO, CY])
    second = await lobby(casino, "arena", [ANN, BO], organiser=ADMIN)
    await busy_elsewhere(casino, BO)
    offer = await casino.challenge(CY, DI)
    await casino.wait(1)
    for organiser, contest_id in ((DI, first), (ADMIN, second)):
        await casino.act(organiser, tournaments.start_now, contest_id)
    await check_in(casino, first, [ANN, CY])
    assert casino.table(offer).cancellation == "withdrawn"
    for user, action, contest_id in (
        (BO, tournaments.ready, first),
        (ANN, tournaments.ready, second),
        (ANN, challenges.accept, await casino.challenge(DI)),
    ):
        with pytest.raises(AlreadyPlaying):
            await casino.act(user, action, contest_id)
    await casino.move(BO, "stand")
    await check_in(casino, first, [BO])
    assert casino.table(first).phase == "playing"


async def test_a_block_forfeits_a_knockout_and_a_late_press_of_leave_does_not(casino):
    contest_id = await tournament(casino, "knockout", [ANN, BO])
    with pytest.raises(AlreadyStarted):
        await casino.act(BO, tournaments.leave, contest_id)
    await block(casino, ANN)
    assert casino.hand(ANN, contest_id).turn
    await play_out(casino, contest_id, [ANN, BO])
    assert await casino.balances(ANN, BO) == [900, 1100]
    assert len(verified_record(casino, contest_id)["matches"]) == 1


@both_formats
@pytest.mark.parametrize("voided", [False, True])
async def test_an_entrant_and_the_organiser_can_be_erased_in_mid_event(casino, format_, voided):
    contest_id = await tournament(casino, format_, users := people(4), prize="77")
    with pytest.raises(StillHoldingChips):
        await casino.act(users[0], privacy.erase)
    for user in users:
        await casino.move(user, "stand")
    for user in (users[0], DI):
        await casino.act(user, privacy.erase)

    if voided:
        await casino.act(ADMIN, moderation.void, contest_id)
        assert await casino.balances(*users[1:]) == [1000] * 3
    else:
        await play_out(casino, contest_id, users[1:], seconds=30)
        assert verified_record(casino, contest_id)["entrants"][0]["player"] == "Former player"
    assert await casino.balances(users[0], DI) == [0, 0]


async def test_in_a_lobby_an_erased_entrant_leaves_and_an_erased_organiser_ends_it(casino):
    contest_id = await lobby(casino, "arena", [ANN, BO], prize="50")
    await casino.act(ANN, privacy.erase)
    assert [entrant.name for entrant in casino.table(contest_id).entrants] == ["Bo"]
    await casino.act(DI, privacy.erase)
    assert (casino.table(contest_id).is_over, await casino.balances(BO)) == (True, [1000])


async def test_a_break_takes_back_a_buy_in(casino):
    contest_id = await lobby(casino, "arena", [ANN, BO])
    await casino.act(ANN, privacy.take_break, 3600)
    assert (len(casino.table(contest_id).entrants), await casino.balances(ANN)) == (1, [1000])
    with pytest.raises(OnABreak):
        await casino.act(ANN, tournaments.join, contest_id)


@both_formats
async def test_a_void_refunds_everything_frees_everyone_and_stops_every_clock(casino, format_):
    contest_id = await tournament(casino, format_, [ANN, BO, CY], prize="50")
    await casino.act(ADMIN, moderation.void, contest_id)
    assert await casino.balances(ANN, BO, CY, DI) == [1000] * 4
    assert (
        casino.referee.read(lambda ctx: ctx.db.execute("SELECT * FROM deadlines").fetchall()) == []
    )
    await casino.stand_off(FIRST_WINS)


@both_formats
@pytest.mark.parametrize("started", [False, True])
@pytest.mark.parametrize(("job", "balances"), [("season", [1000, 1000]), ("import", [7, 8])])
async def test_a_bulk_job_ends_a_lobby_and_waits_only_for_the_hand_in_play(
    casino, format_, started, job, balances
):
    contest_id = await (tournament if started else lobby)(casino, format_, [ANN, BO], prize="50")
    if job == "season":
        job_id = await casino.act(ADMIN, jobs.propose, job)
    else:
        file = BalanceFile({ANN: 7, BO: 8})
        job_id = await importing.store(casino.referee, casino.actor(ADMIN), file)
    await casino.act(ADMIN, jobs.confirm, job_id)
    await casino.background.run_jobs()
    assert await casino.balances(ANN, BO) == ([900, 900] if started else balances)

    for user in (ANN, BO) if started else ():
        await casino.move(user, "stand")
    await casino.background.run_jobs()

    paid = started and format_ == "arena"
    assert casino.table(contest_id).phase == ("finished" if paid else "cancelled")
    assert await casino.balances(ANN, BO) == balances


@both_formats
async def test_an_hour_offline_eliminates_and_pauses_nobody(casino, format_):
    contest_id = await tournament(casino, format_, users := people(4))
    await casino.wait(10)
    await casino.close()
    casino.now += 3600
    await casino.open()
    await casino.wait(44)
    assert statuses(casino, contest_id) == ["in"] * 4
    assert all(casino.hand(user, contest_id).turn for user in users)


async def test_someone_on_a_break_can_hold_and_enter_a_friendly_tournament(casino):
    await casino.act(ANN, privacy.take_break, 3600)
    contest_id = await tournament(casino, "arena", [ANN, BO], buy_in=None, organiser=ANN)
    assert casino.hand(ANN, contest_id).turn


async def leader_after_one_match(casino):
    contest_id = await tournament(casino, "arena", [ANN, BO])
    for user in (ANN, BO):
        await casino.move(user, "stand")
    leader = max(casino.table(contest_id).entrants, key=lambda one: one.standing.points)
    return contest_id, leader.user_id


@pytest.mark.parametrize("way_out", ["blocked", "departed", "erased"])
async def test_an_arenas_leader_who_is_gone_wins_nothing(casino, way_out):
    contest_id, leader = await leader_after_one_match(casino)
    if way_out == "blocked":
        await block(casino, leader)
    elif way_out == "departed":
        assert sorted(casino.referee.read(presence.in_tournaments)[SERVER]) == [ANN, BO]
        await casino.referee.run(presence.update, SERVER, {leader: None})
    else:
        await casino.act(leader, privacy.erase)
    await play_out(casino, contest_id, [], seconds=60)
    assert await casino.balances(ANN + BO - leader) == [1100]
    assert verified_record(casino, contest_id)


async def test_someone_who_is_unblocked_plays_on_with_their_points(casino):
    contest_id, leader = await leader_after_one_match(casino)
    await block(casino, leader)
    await casino.act(ADMIN, blocks.unblock, leader, "Someone")
    await casino.act(leader, tournaments.join, contest_id)
    assert casino.hand(leader, contest_id).rank.place == 1


async def test_a_walkover_is_a_title_and_those_who_are_blocked_take_no_place(casino):
    contest_id = await tournament(casino, "knockout", users := [ANN, BO, CY])
    (bye,) = (user for user in users if not casino.hand(user, contest_id).turn)
    for user in set(users) - {bye}:
        await block(casino, user)
    await play_out(casino, contest_id, users)
    assert casino.read(bye, stats.profile, bye).counts["titles"] == 1
    results = {
        (one["place"], one["cause"]) for one in verified_record(casino, contest_id)["entrants"]
    }
    assert (results, await casino.balances(bye)) == ({(1, None), (None, "blocked")}, [1200])


async def test_a_blocked_runner_up_is_not_paid_and_the_next_moves_up(casino):
    contest_id = await tournament(casino, "knockout", users := people(4))
    for _ in range(3):
        for user in (one for one in users if casino.hand(one, contest_id).turn):
            await casino.move(user, "stand")
        await casino.wait(3)
    finalists = [one for one in casino.table(contest_id).entrants if one.standing.playing]
    await block(casino, min(finalists, key=lambda one: one.standing.points).user_id)
    await play_out(casino, contest_id, users)
    assert sorted(await casino.balances(*users)) == [900, 960, 960, 1180]


async def test_with_everyone_blocked_a_tournament_is_refunded(casino):
    contest_id = await tournament(casino, "arena", [ANN, BO], prize="50")
    for user in (ANN, BO):
        await block(casino, user)
    await play_out(casino, contest_id, [])
    assert await casino.balances(ANN, BO, DI) == [1000] * 3


async def test_a_tournament_waits_while_games_are_paused(casino):
    contest_id = await lobby(casino, "arena", [ANN, BO])
    await casino.act(ADMIN, configuration.change, paused=True)
    with pytest.raises(Paused):
        await casino.act(DI, tournaments.start_now, contest_id)
    await casino.wait(300)
    assert casino.table(contest_id).phase == "offered"
    await casino.act(ADMIN, configuration.change, paused=False)
    await casino.wait(300)
    await casino.act(ADMIN, configuration.change, paused=True)
    await casino.wait(60)
    await casino.act(ADMIN, configuration.change, paused=False)
    await casino.act(DI, tournaments.start_now, contest_id)
    await check_in(casino, contest_id, [ANN, BO])
    assert casino.hand(ANN, contest_id).turn


async def test_pausing_keeps_no_lead(casino):
    contest_id, leader = await leader_after_one_match(casino)
    await casino.act(leader, tournaments.pause, contest_id)
    await play_out(casino, contest_id, [ANN, BO])
    assert await casino.balances(leader) == [900]
    assert verified_record(casino, contest_id)


async def test_whoever_blocks_an_entrant_cannot_take_their_place(casino):
    contest_id, leader = await leader_after_one_match(casino)
    await block(casino, leader)
    with pytest.raises(BlockedAnEntrant):
        await casino.act(ADMIN, tournaments.join, contest_id)
    await casino.act(ADMIN, blocks.unblock, leader, "Someone")


async def test_an_entrant_who_deletes_their_data_still_cannot_void(casino):
    contest_id = await tournament(casino, "arena", [ANN, ADMIN])
    for user in (ANN, ADMIN):
        await casino.move(user, "stand")
    await casino.act(ADMIN, privacy.erase)
    with pytest.raises(VoidingOwnMatch):
        await casino.act(ADMIN, moderation.void, contest_id)
