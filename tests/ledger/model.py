"""The model of tables and tournaments, and of what concerns every contest.

It is told who was dealt in and which cards fell, and checks those against the rules. All else,
from who is free to what each wallet holds, it works out for itself.
"""

from itertools import combinations
from math import inf

from tests.ledger.challenge_model import ChallengeModel, Contest, Entry
from tests.ledger.judge import judge, prizes
from tests.ledger.wallet_model import read, require

TOURNAMENTS = ("arena", "knockout")
BETTING_SECONDS, TABLE_SEATS = 15, 7


class Model(ChallengeModel):
    def __init__(self, clock):
        super().__init__(clock)
        self.dealt, self.settled = set(), set()
        self.ended = {}

    def close(self, contest):
        super().close(contest)
        if contest.format in TOURNAMENTS:
            self.ended = {**dict(list(self.ended.items())[-3:]), contest.id: contest}

    def open_in(self, server, *formats):
        here = (one for one in self.contests.values() if one.server == server)
        return next((one for one in here if one.format in formats), None)

    def open_table(self, number, server, user, text):
        if table := self.open_in(server, "table"):
            if text is not None:
                self.table_bet(table.id, user, text)
            return
        table = Contest(number, server, "table", "house", 0)
        table.stake = self._table_bet(table, user, text)
        self.contests[number] = table
        self.start(table)
        table.closes_at = self.clock() + BETTING_SECONDS

    def bet_again(self, number, user):
        table = self.contest(number, "playing")
        stake = table.entry(user).stake if table.entry(user) else table.stake
        self.table_bet(number, user, str(stake) if stake else None)

    def table_bet(self, number, user, text):
        require(self.contest(number, "playing").format == "table", "wrong phase")
        self._table_bet(self.contests[number], user, text)

    def _table_bet(self, table, user, text):
        server, entry = table.server, table.entry(user) or Entry(user)
        self.open_for_play(server, user)
        require(not entry.playing, "the round is in play")
        taken = sum(other.status != "out" for other in table.entries if other is not entry)
        require(taken < TABLE_SEATS, "the table is full")
        require(self.seated.get(user, table.id) == table.id, "one match at a time")
        stake = self.stake(server, user, text, returned=entry.held)
        self.require_holdable(server, user, stake, entry.held)
        self.add(server, user, entry.held - stake)
        entry.held, entry.stake, entry.status = stake, stake, "in"
        if not table.entry(user):
            table.entries.append(entry)
        self.seated[user] = table.id
        self.gone.discard(user)
        return stake

    def open_lobby(self, number, actor, format_, buy_in, prize, minutes, starts_in, sponsored):
        server, user = actor.server, actor.user_id
        self.open_for_play(server, user)
        require(not self.open_in(server, *TOURNAMENTS), "one tournament a channel")
        stake = self.stake(server, user, buy_in, to_people=True)
        lobby = Contest(number, server, format_, "duel", stake, minutes)
        lobby.organiser, lobby.closes_at = user, self.clock() + 60 * starts_in
        if prize is not None and sponsored:
            require(actor.manages_server, "admins only")
            lobby.prize, lobby.sponsored = read(prize, 0, 0), True
        elif prize is not None:
            lobby.prize = read(prize, self.chips(server, user), self.chips(server, user))
        self.hold(server, user, 0 if lobby.sponsored else lobby.prize, to_people=True)
        self.contests[number] = lobby
        self.gone.discard(user)

    def join(self, number, user):
        ended = self.ended.get(number)
        if ended and ended.entry(user) and _is_in(ended, ended.entry(user)):
            return  # They are only shown how it ended.
        event = self._tournament(number)
        entry, running = event.entry(user), event.phase == "playing"
        if entry and _is_in(event, entry):
            return
        require(not running or (event.format == "arena" and not event.expired), "too late")
        require(not running or self.seated.get(user, number) == number, "one match at a time")
        self.require_unblocked(event.server, user)
        if entry is None:
            self.open_for_play(event.server, user)
            self.hold(event.server, user, event.stake, to_people=True)
            event.entries.append(entry := Entry(user, event.stake))
            self.seen["arena joined late"] += running
        entry.status = "in"
        self.gone.discard(user)
        if running:
            self.seated[user] = number

    def leave(self, number, user):
        require(self._tournament(number).entry(user), "for someone else")
        self._withdraw(self.contest(number, "offered"), user, "left")

    def pause(self, number, user):
        event = self.contest(number, "playing")
        require(event.format == "arena" and event.entry(user), "for someone else")
        self._withdraw(event, user, "paused")

    def start_now(self, number, user):
        require(len(self._own_lobby(number, user).entries) >= 2, "too few entrants")
        require(not self.settings[self.contests[number].server]["paused"], "paused")
        self._begin(self.contests[number])

    def call_off(self, number, user):
        self.cancel(self._own_lobby(number, user), "withdrawn")

    def void(self, number, server, admin):
        contest = self.contest(number, "offered", "betting", "playing")
        require(contest.server == server, "another server's match")
        require(not (contest.entry(admin) or contest.has_bet(admin)), "self-dealing")
        self.add(server, admin)
        self.cancel(contest, "void")
        self.seen[f"voided {contest.format}"] += 1

    def expire(self, kind, number):
        contest = self.contests.get(number) if kind in ("close", "wake") else None
        if contest is None or self.clock() < contest.closes_at:
            return
        if contest.phase == "offered" and contest.format in TOURNAMENTS:
            self._begin(contest)
        elif contest.phase == "offered":
            self.cancel(contest, "expired")
        elif kind == "close":
            contest.phase, contest.expired = "playing", True

    def take_break(self, user, seconds):
        self.breaks[user] = max(self.breaks[user], self.clock() + seconds)
        for contest in list(self.contests.values()):
            undealt = contest.phase == "offered" or contest.format == "table"
            if undealt and contest.entry(user) and contest.entry(user).held:
                self._take_out(contest, user)

    def block(self, server, admin, user, seconds):
        require(user != admin, "self-dealing")
        self.blocks[server, user] = self.clock() + (seconds or inf)
        self._cancel_offers("declined", lambda one: (one.server, one.invited) == (server, user))
        for contest in list(self.contests.values()):
            if contest.server == server and contest.entry(user):
                self._take_out(contest, user)
                self.seen["blocked in mid-contest"] += 1

    def erase(self, user):
        for contest in self.contests.values():
            entry, begun = contest.entry(user), contest.phase != "offered"
            waits = entry and begun and contest.format in ("single", "series")
            require(
                not (waits or contest.has_bet(user) or (entry and entry.playing)), "chips are held"
            )
        self._cancel_offers("declined", lambda contest: contest.invited == user)
        for contest in list(self.contests.values()):
            lobby = contest.phase == "offered" and contest.format in TOURNAMENTS
            if lobby and contest.organiser == user:
                self.cancel(contest, "withdrawn")
            elif contest.entry(user):
                self._take_out(contest, user)
        for contest in (*self.contests.values(), *self.finished.values(), *self.ended.values()):
            if entry := contest.entry(user):
                entry.who = None
                self.seen["erased in mid-event"] += contest.id in self.contests
            contest.organiser = None if contest.organiser == user else contest.organiser
        self.forget(user)

    def confirm(self, server, balances):
        """Confirm an import of these balances or, with None, a new season."""
        require(server not in self.jobs, "a reset is under way")
        self._cancel_offers("reset", lambda contest: contest.server == server)
        self.jobs[server] = balances

    def finish_jobs(self):
        for server in self.jobs.keys() - {contest.server for contest in self.contests.values()}:
            self.finish_job(server)

    def follow(self, seen):
        """Take in what a request led to in one contest: deals, results and its end."""
        contest = self.contests.get(seen.id)
        if contest is None:
            return
        if contest.format == "knockout" and contest.phase == "playing":
            self._follow_draw(contest, seen)
        for match in seen.matches:
            if match.id not in self.dealt:
                self._deal(contest, match)
            if match.record and match.id not in self.settled:
                self._settle(contest, match)
        if seen.finished and contest.format == "table":
            assert (contest.expired, contest.pot) == (True, 0), "a table closed early"
            self.close(contest)
        elif seen.finished and contest.format in TOURNAMENTS:
            self._pay_prizes(contest)

    def _deal(self, contest, match):
        self.dealt.add(match.id)
        assert contest.phase == "playing"
        in_order = contest.format in ("single", "series")
        entries = contest.entries if in_order else [contest.entry(who) for who in match.seats]
        assert all(entry.status == "in" and not entry.playing for entry in entries)
        if contest.format == "table":
            absent = [entry for entry in contest.entries if entry.status == "paused"]
            assert contest.expired or not absent, "the table did not wait"
            assert len(entries) == sum(entry.status == "in" for entry in contest.entries)
            for entry in absent:
                entry.status = "out"
        assert contest.format != "arena" or not contest.expired, "dealt after the bell"
        assert contest.format != "knockout" or _meet(*entries), "not a pairing of the bracket"
        for entry in entries:
            entry.playing = True

    def _settle(self, contest, match):
        self.settled.add(match.id)
        outcome = judge(match.record).outcome
        assert (match.record["rules"], match.record["outcome"]) == (contest.rules, outcome)
        self.seen[f"{contest.rules} {outcome}"] += 1
        self.seen.update(f"finished by {why}" for why in match.finished_by if why)
        contest.stood_in |= bool({"stand_in", "slow"} & set(match.finished_by))
        entries = [contest.entry(who) for who in match.seats]
        for entry in contest.entries if contest.format == "series" else entries:
            entry.playing = False
        if contest.format == "single":
            self.settle_single(contest, match)
        elif contest.format == "series":
            self.settle_series(contest, match)
        elif contest.format == "table":
            self.pay_match(contest, match)
            contest.closes_at, contest.expired = self.clock() + BETTING_SECONDS, False
            for entry in entries:
                self._set_status(contest, entry, "paused")
        else:
            self._score_in_tournament(contest, match, entries)

    def _score_in_tournament(self, event, match, entries):
        arena = event.format == "arena"
        self.score(event, match, entries, *((2, 1) if arena else (1, 0)))
        for entry in entries:
            idle = arena and entry.timeouts and entry.status == "in"
            self._set_status(event, entry, "paused" if idle else entry.status)
        if not arena:
            self._decide_pairings(event)

    def _follow_draw(self, event, seen):
        if event.length:  # Only the draw is taken on trust here. `verify` checks it at the end.
            event.length = 0
            for entry, slot in zip(event.entries, seen.slots, strict=True):
                entry.slot, entry.stage = slot, int(slot ^ 1 not in seen.slots)
        for entry in event.entries:
            if entry.status == "away" and entry.who not in seen.away:
                entry.status = "in" if self._call_in(event, entry.who) else "left"
                assert entry.status == "in" or event.expired, "put out before their clock"
                self.seen[f"knockout away then {entry.status}"] += 1
        self._decide_pairings(event)

    def _decide_pairings(self, event):
        alive = sorted((one for one in event.entries if one.status != "out"), key=lambda e: e.slot)
        for pair in combinations(alive, 2):
            decided = any(one.forfeits or one.points == 2 for one in pair)
            if _meet(*pair) and decided and not pair[0].playing:
                winner = max(pair, key=lambda one: (not one.forfeits, one.points))
                self._set_status(event, pair[winner is pair[0]], "out")
                winner.stage, winner.points, winner.timeouts = winner.stage + 1, 0, 0
                self._decide_pairings(event)
                return

    def _pay_prizes(self, event):
        entries, arena = event.entries, event.format == "arena"
        assert not any(entry.playing for entry in entries)
        assert event.expired if arena else sum(one.status != "out" for one in entries) == 1
        points = [-1 if entry.status == "left" else entry.points for entry in entries]
        paid = prizes(points if arena else [entry.stage for entry in entries], event.pot)
        for entry, prize in zip(entries, paid, strict=True):
            if entry.is_person:
                net = prize - event.stake
                self.pay(event, entry, net)
                self.count_passed(
                    event.server, entry.who, max(-net, 0) if event.sponsored else -net
                )
                rivals = [] if event.sponsored else [("tournaments",)]
                self.recount.add_chips(event.server, entry.who, net, rivals)
                self.recount.careers[event.server, entry.who].counts["tournaments"] += 1
        if not event.sponsored:
            self.count_passed(event.server, event.organiser, event.prize)
        self.close(event)
        self.seen[f"{event.format} paid"] += 1

    def _begin(self, event):
        if len(event.entries) < 2:
            self.cancel(event, "too_few")
            return
        if self.settings[event.server]["paused"]:
            event.closes_at = self.clock() + 300
            return
        self.start(event)
        arena = event.format == "arena"
        waits = 60 * event.length if arena else event.settings["turn_seconds"]
        event.closes_at = self.clock() + waits
        for entry in event.entries:
            if not self._call_in(event, entry.who):
                entry.status = "paused" if arena else "away"

    def _call_in(self, event, user):
        own = self.contests.get(self.seated.get(user))
        if own and own.phase == "offered":
            self.cancel(own, "withdrawn")
        return self.seated.setdefault(user, event.id) == event.id

    def _take_out(self, contest, user):
        entry = contest.entry(user)
        if contest.format in TOURNAMENTS:
            self._withdraw(contest, user, "left")
        elif contest.phase == "offered":
            self.cancel(contest, "withdrawn")
        elif contest.format == "table" and entry.status == "in" and not entry.playing:
            self.add(contest.server, user, entry.held)
            entry.held = 0
            self._set_status(contest, entry, "out")

    def _withdraw(self, event, user, status):
        entry = event.entry(user)
        if event.phase == "offered":
            self.add(event.server, user, entry.held)
            event.entries.remove(entry)
        elif entry.status not in ("out", "left"):
            self._set_status(event, entry, status)

    def _set_status(self, contest, entry, status):
        entry.status = status
        if status != "in" and not entry.playing:
            self.unseat(contest, entry.who)

    def _tournament(self, number):
        require(self.contest(number, "offered", "playing").format in TOURNAMENTS, "wrong phase")
        return self.contests[number]

    def _own_lobby(self, number, user):
        require(self._tournament(number).organiser == user, "for someone else")
        return self.contest(number, "offered")

    def _cancel_offers(self, why, wanted):
        for contest in list(self.contests.values()):
            if contest.phase == "offered" and wanted(contest):
                self.cancel(contest, why)


def _is_in(event, entry):
    """Say whether Join has nothing to change for an entrant."""
    return entry.status == "in" or event.format != "arena"


def _meet(first, second):
    """Say whether two who are still in a knock-out face each other now."""
    return first.stage == second.stage == (first.slot ^ second.slot).bit_length() - 1
