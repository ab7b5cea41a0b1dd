"""What chance alone takes long to bring about, staged on random cards before the crowd arrives.

A scene yields requests, or seconds to let pass. It asserts nothing: the model judges it.
"""

from engine.cards import Move
from referee.admin import blocks, moderation, presence, privacy
from referee.contests import challenges, moves, pools, tables, tournaments
from referee.contests.challenges import Challenge
from referee.contests.tournaments import TournamentTerms
from tests.ledger.crowd import ADMINS, ERASABLE, SERVERS, Request
from tests.ledger.staging import set_setting
from tests.ledger.wallet_model import DAY

SERVER = SERVERS[0]
ANN, BO, CY, DI, ED, FLO, GUS, HAL, IVY = ADMINS[:9]
MOST_TRIES = 60


class Scenes:
    def __init__(self, crowd):
        self.crowd, self.model = crowd, crowd.model

    def __iter__(self):
        yield from self.a_troubled_arena()
        yield from self.a_knockout()
        yield from self.an_arena_of_cheats()
        yield from self.offers_that_come_to_nothing()
        yield from self._until("shared win capped", self.a_shared_win)
        yield from self._until("no allowance back with a pool", self.a_pool_against_an_ai)
        yield from self._until("allowance back from another day", self.a_match_over_midnight)
        yield from self._until("series won despite timeouts", self.a_series_asleep)
        yield from self.a_season_amid_everything()

    def a_troubled_arena(self):
        arena = yield from self._lobby("arena", ANN, BO, CY, DI)
        yield self._press("start_now", arena, ANN)
        yield from self._wait(60)
        yield from self._wait(60)
        yield from (self._press("ready", arena, user) for user in (ANN, BO, CY))
        yield from self._wait(60)
        yield from (self._press("join", arena, user) for user in (ED, FLO, GUS, ERASABLE[0]))
        yield self._press("pause", arena, GUS)
        yield from self._wait(48)
        yield from self._play(2)
        yield self._block(ED, 1)
        yield 2
        yield self._press("join", arena, ED)
        yield self._block(ED, 600)
        yield self._request(
            None, presence.update, (SERVER, {FLO: None}), lambda _: self.model.depart(SERVER, FLO)
        )
        yield from self._stand()
        yield self._request(ERASABLE[0], privacy.erase, (), lambda _: self.model.erase(ERASABLE[0]))
        yield self._press("join", arena, ERASABLE[0])
        yield from self._play()

    def a_knockout(self):
        yield from self._tournament("knockout", ANN, BO, CY)
        yield from self._play()

    def an_arena_of_cheats(self):
        yield from self._tournament("arena", CY, DI)
        arena = max(self.model.contests)
        yield from self._stand()
        yield from (self._block(user, 600) for user in (CY, DI))
        for rounds in range(1, 13):
            if rounds == 6:
                yield self._press("join", arena, GUS)
            yield from self._wait(48)

    def offers_that_come_to_nothing(self):
        yield self._open_lobby(ANN, TournamentTerms(prize="10001", sponsored=True))
        # A friendly, or the day's ban on chips would refuse the second entry first.
        yield self._open_lobby(ANN, TournamentTerms(starts_in=2))
        lobby, user = max(self.model.contests), ERASABLE[2]
        yield self._press("join", lobby, user)
        yield self._request(user, privacy.erase, (), lambda _: self.model.erase(user))
        yield self._press("join", lobby, user)
        yield self._challenge(BO, Challenge("duel", "10"))
        yield from self._wait(300)

    def a_shared_win(self):
        yield self._set_allowance(5)
        yield self._challenge(ANN, Challenge("classic", "10"))
        yield self._in_contest(challenges.accept, self.model.accept, self.model.seated[ANN], BO)
        yield from self._play()
        yield self._set_allowance(1000)

    def a_pool_against_an_ai(self):
        yield self._challenge(CY, Challenge("duel", "11", "steady", pool=True))
        number = self.model.seated[CY]
        for user, side, text in ((DI, 0, "30"), (GUS, 0, "25"), (HAL, 1, "40")):
            yield self._bet(number, user, side, text)
        yield self._bet(number, HAL, 0, "1")
        yield self._bet(number, HAL, 1, "10000")
        yield from self._wait(30)
        admin = self.crowd.actor(DI, SERVER, manages=True)
        yield Request(
            "scene", admin, moderation.void, (number,), lambda _: self.model.void(number, admin)
        )
        yield from self._play()
        yield self._balance(CY)

    def a_match_over_midnight(self):
        yield self._challenge(DI, Challenge("duel", "10", "steady"))
        yield DAY
        yield from self._play()
        yield self._balance(DI)

    def a_series_asleep(self):
        yield self._challenge(HAL, Challenge("duel", "10", "bold", best_of=3))
        for _ in range(MOST_TRIES):
            if HAL in self.model.seated:
                yield from self._wait(60)

    def a_season_amid_everything(self):
        yield from self._tournament("arena", ANN, BO)
        yield from self._tournament("knockout", CY, DI)
        yield self._challenge(GUS, Challenge("duel", "10", "steady", best_of=5))
        yield self._challenge(HAL, Challenge("duel", None, "steady", best_of=7))
        yield self._request(
            IVY,
            tables.open_table,
            ("10",),
            lambda id_: self.model.open_table(id_, SERVER, IVY, "10"),
        )
        yield self._in_contest(tables.deal_now, self.model.deal_now, self.model.seated[IVY], IVY)
        yield self._challenge(FLO, Challenge("duel", "10", "steady"))
        yield self._block(ED, 600)
        yield self.crowd.end_season(SERVER)
        yield self._challenge(ERASABLE[1], Challenge("house", "10"))
        yield from self._wait(3)
        yield self._challenge(ERASABLE[1], Challenge("house"))
        yield from self._play()

    def _until(self, wanted, scene):
        for _ in range(MOST_TRIES):
            if not self.model.seen[wanted]:
                yield from scene()

    def _play(self, turns=MOST_TRIES):
        for _ in range(turns):
            if self.model.contests:
                yield from self._stand()
                yield from self._wait(3)

    def _stand(self):
        for user, number in list(self.model.seated.items()):
            if number in self.model.contests and self.model.contests[number].entry(user).playing:
                actor = self.crowd.actor(user, SERVER)
                mirror = self.crowd.moved(actor, Move.STAND)
                yield Request("scene", actor, moves.command, (Move.STAND,), mirror, False)

    def _wait(self, seconds):
        yield seconds
        for deadline in self.crowd.deadlines(self.model.clock()):
            yield Request("scene", *self.crowd.expire(deadline))

    def _open_lobby(self, user, asked):
        actor, mirror = self.crowd.actor(user, SERVER, manages=True), self.model.open_lobby
        return Request(
            "scene",
            actor,
            tournaments.open_lobby,
            (asked,),
            lambda id_: mirror(id_, actor, asked, False),
        )

    def _lobby(self, format_, organiser, *others):
        yield self._open_lobby(organiser, TournamentTerms(format_, "51", None, 3, 2))
        number = max(self.model.contests)
        yield from (self._press("join", number, user) for user in (organiser, *others))
        return number

    def _tournament(self, format_, organiser, *others):
        number = yield from self._lobby(format_, organiser, *others)
        yield self._press("start_now", number, organiser)
        yield from (self._press("ready", number, user) for user in others)

    def _press(self, name, number, user):
        return self._in_contest(getattr(tournaments, name), getattr(self.model, name), number, user)

    def _in_contest(self, action, mirror, number, user):
        return self._request(user, action, (number,), lambda _: mirror(number, user))

    def _challenge(self, user, asked):
        mirror, terms = self.model.challenge, (SERVER, user, *asked[:5])
        return self._request(user, challenges.challenge, (asked,), lambda id_: mirror(id_, *terms))

    def _bet(self, number, user, *bet):
        mirror = self.model.bet
        return self._request(
            user, pools.bet, (number, *bet), lambda _: mirror(number, SERVER, user, *bet)
        )

    def _balance(self, user):
        """Only a look at the wallet shows what is left of the allowance."""
        return Request("scene", *self.crowd.balance(user, SERVER))

    def _block(self, user, seconds):
        admin, args = self.crowd.actor(ANN, SERVER, manages=True), (user, "A name", seconds, "why")
        mirror = self.model.block
        return Request(
            "scene", admin, blocks.block, args, lambda _: mirror(admin, user, seconds, False)
        )

    def _set_allowance(self, chips):
        admin, args = self.crowd.actor(ANN, SERVER, manages=True), ("allowance", chips)
        return Request(
            "scene",
            admin,
            set_setting,
            args,
            lambda _: self.model.change(SERVER, "allowance", chips),
        )

    def _request(self, user, action, args, mirror):
        return Request("scene", user and self.crowd.actor(user, SERVER), action, args, mirror)
