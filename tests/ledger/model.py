"""The model of tables, and of what concerns every contest.

It is told who was dealt in and which cards fell, and checks those against the rules. All else,
from who is free to when a contest ends and what each wallet holds, it works out for itself.
"""

from math import inf

from tests.ledger.challenge_model import CHALLENGES, Contest, Entry
from tests.ledger.judge import judge
from tests.ledger.tournament_model import TOURNAMENTS, TournamentModel, meet
from tests.ledger.wallet_model import require

BETTING_SECONDS, TABLE_SEATS = 15, 7


class Model(TournamentModel):
    def __init__(self, clock):
        super().__init__(clock)
        self.dealt, self.settled = set(), set()

    def open_in(self, server):
        return [one for one in self.contests.values() if one.server == server]

    def open_table(self, number, server, user, text):
        if table := next((one for one in self.open_in(server) if one.format == "table"), None):
            if text is not None:
                self.table_bet(table.id, user, text)
            return
        table = Contest(number, server, "table", "house", 0)
        table.stake = self._table_bet(table, user, text)
        self.contests[number] = table
        self.start(table)
        table.closes_at = self.clock() + BETTING_SECONDS

    def bet_again(self, number, user):
        table = self._table(number)
        stake = table.entry(user).stake if table.entry(user) else table.stake
        self.table_bet(number, user, str(stake) if stake else None)

    def table_bet(self, number, user, text):
        self._table_bet(self._table(number), user, text)

    def leave_table(self, number, user):
        table = self._table(number)
        entry = table.entry(user)
        require(entry and entry.status != "out", "for someone else")
        require(not entry.playing, "the round is in play")
        self.seen["table left with a bet" if entry.held else "table left"] += 1
        self._take_out(table, user)

    def deal_now(self, number, user):
        table = self._table(number)
        seated = [entry.who for entry in table.entries if entry.status != "out"]
        require(seated[0] == user, "for someone else")
        self.seen["table dealt at once"] += not table.dealt
        table.expired |= not table.dealt

    def _table(self, number):
        table = self.contest(number, "playing")
        require(table.format == "table" and not table.winding_up, "wrong phase")
        return table

    def _table_bet(self, table, user, text):
        server, entry = table.server, table.entry(user) or Entry(user)
        self.open_for_play(server, user)
        require(not entry.playing, "the round is in play")
        taken = sum(other.status != "out" for other in table.entries if other is not entry)
        require(taken < TABLE_SEATS, "the table is full")
        require(user not in table.erased, "entered before")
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

    def require_no_conflict(self, actor, user):
        theirs = (one for one in self.open_in(actor.server) if one.entry(user))
        require(not any(_has_part(actor, one) for one in theirs), "a rival moderator")

    def void(self, number, actor):
        contest = self.contest(number, "offered", "betting", "playing")
        require(contest.server == actor.server, "another server's match")
        require(not _has_part(actor, contest), "voiding one's own")
        self.add(actor.server, actor.user_id)
        self.cancel(contest, "void")
        self.seen[f"voided {contest.format}"] += 1

    def expire(self, kind, number, early):
        contest = self.contests.get(number) if kind in ("close", "wake") else None
        if contest is None:
            return
        if kind == "wake":
            contest.expired |= contest.format == "arena" and self.round_is_read(contest)
        elif early:
            self.end_early_check_in(contest)
        elif self.clock() < contest.closes_at:
            return
        elif contest.is_challenge:
            self.cancel(contest, "expired")
        elif contest.phase == "offered":
            self.reach_starting_time(contest)
        elif contest.phase == "betting":
            self.close_pool(contest)
        else:
            contest.expired = True

    def take_break(self, user, seconds):
        self.breaks[user] = max(self.breaks[user], self.clock() + seconds)
        for contest in list(self.contests.values()):
            undealt = contest.phase == "offered" or contest.format == "table"
            if undealt and contest.entry(user) and (contest.entry(user).held or contest.prize):
                self._take_out(contest, user)

    def block(self, actor, user, seconds, is_staff):
        server = actor.server
        require(user != actor.user_id, "self-dealing")
        self.require_outranked(actor, user, is_staff)
        if not actor.manages_server:
            self.require_no_conflict(actor, user)
        self.blocks[server, user] = self.clock() + (seconds or inf)
        self._cancel_offers("declined", lambda one: (one.server, one.invited) == (server, user))
        for contest in self.open_in(server):
            if contest.entry(user):
                self.seen["blocked by a rival admin"] += _has_part(actor, contest)
                if contest.dealt and not contest.entry(actor.user_id):
                    contest.blockers.add(actor.user_id)
                self._take_out(contest, user)

    def depart(self, server, user):
        if (server, user) in self.wallets:
            self.departed.add((server, user))
        for contest in self.open_in(server):
            if contest.entry(user):
                self._take_out(contest, user)

    def erase(self, user):
        for contest in self.contests.values():
            entry, begun = contest.entry(user), contest.phase != "offered"
            waits = entry and begun and contest.format in CHALLENGES
            require(
                not (waits or contest.has_bet(user) or (entry and entry.playing)), "chips are held"
            )
        self._cancel_offers("declined", lambda contest: contest.invited == user)
        for contest in list(self.contests.values()):
            lobby = contest.phase == "offered" and contest.format in TOURNAMENTS
            if lobby and contest.organiser == user:
                self.cancel(contest, "withdrawn")
            elif contest.entry(user):
                contest.erased.add(user)
                self._take_out(contest, user)
        for contest in (*self.contests.values(), *self.finished.values(), *self.ended.values()):
            if entry := contest.entry(user):
                entry.who = None
            contest.organiser = None if contest.organiser == user else contest.organiser
        self.forget(user)

    def confirm(self, server, balances):
        """Confirm an import of these balances or, with None, a new season."""
        self.require_no_reset(server)
        for contest in self.open_in(server):
            if contest.is_friendly:
                continue
            if contest.phase == "playing":
                contest.winding_up = True
            else:
                self.cancel(contest, "reset")
        self.jobs[server] = balances

    def ready_jobs(self):
        return [server for server in self.jobs if not any(one.pot for one in self.open_in(server))]

    def follow(self, seen):
        """Take in the deals and results that a request led to in one contest."""
        contest = self.contests.get(seen.id)
        if contest is None:
            return
        if contest.format == "knockout" and contest.phase == "playing":
            self.follow_draw(contest, seen.slots)
        new = [match for match in seen.matches if match.id not in self.dealt]
        for match in seen.matches:
            if match not in new and match.record and match.id not in self.settled:
                self._settle(contest, match)
        if contest.format == "arena":
            self.follow_round(contest, seen.rounds, new)
            # A last round that dealt nobody can change no score, so it may be cut short.
            contest.expired |= seen.ended and not contest.last_round
        for match in new:
            self._deal(contest, match)
            if match.record:
                self._settle(contest, match)

    def end_what_is_over(self):
        for contest in list(self.contests.values()):
            if contest.phase != "playing":
                continue
            if contest.format in TOURNAMENTS:
                self.end_tournament_if_due(contest)
            elif contest.format == "series" and not contest.in_play:
                self.end_series_if_due(contest)
            elif contest.format == "table" and not contest.in_play:
                self._close_table_if_due(contest)

    def _close_table_if_due(self, table):
        if not table.winding_up and _is_betting(table):
            return
        bettors = [entry for entry in table.entries if entry.status == "in"]
        assert table.winding_up or not bettors, "the table did not deal"
        for entry in bettors:
            self.pay(table, entry, 0)
        self.close(table)

    def _deal(self, contest, match):
        self.dealt.add(match.id)
        assert (contest.phase, contest.winding_up) == ("playing", False)
        in_order = contest.format in CHALLENGES
        entries = contest.entries if in_order else [contest.entry(who) for who in match.seats]
        assert all(entry.status == "in" and not entry.playing for entry in entries)
        if contest.format == "table":
            assert not _is_betting(contest), "the table did not wait"
            assert len(entries) == sum(entry.status == "in" for entry in contest.entries)
            for entry in contest.entries:
                entry.status = "in" if entry in entries else "out"
        assert contest.format != "knockout" or meet(*entries), "not a pairing of the bracket"
        for entry in entries:
            entry.playing = contest.dealt = True
        self.seen["friendly dealt amid a reset"] += contest.server in self.jobs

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
            self.score_best_of(contest, match, contest.entries, contest.length)
        elif contest.format == "table":
            self.pay_match(contest, match)
            contest.closes_at, contest.expired = self.clock() + BETTING_SECONDS, False
            for entry in entries:
                self.set_status(contest, entry, "paused")
        else:
            self.score_in_tournament(contest, match, entries)

    def _take_out(self, contest, user):
        entry = contest.entry(user)
        if contest.format in TOURNAMENTS:
            self.take_out_of_tournament(contest, entry)
        elif contest.phase == "offered":
            self.cancel(contest, "withdrawn")
        elif contest.format == "table" and not entry.playing:
            self.pay(contest, entry, 0)
            self.set_status(contest, entry, "out")

    def _cancel_offers(self, why, wanted):
        for contest in list(self.contests.values()):
            if contest.phase == "offered" and wanted(contest):
                self.cancel(contest, why)


def _is_betting(table):
    """Say whether a table still waits: for anyone at first, and later for its last players."""
    awaited = "paused" if table.dealt else "in"
    return not table.expired and any(entry.status == awaited for entry in table.entries)


def _has_part(actor, contest):
    user = actor.user_id
    return contest.dealt and bool(
        contest.entry(user) or contest.has_bet(user) or user in contest.erased
    )
