"""The model of tournaments: the lobby, the check-in, an arena's rounds, a bracket and prizes."""

from itertools import combinations

from tests.ledger.challenge_model import PAUSE_SECONDS, ChallengeModel, Contest, Entry
from tests.ledger.judge import prizes
from tests.ledger.wallet_model import read, require

TOURNAMENTS = ("arena", "knockout")
CHECK_IN_SECONDS, POSTPONED_SECONDS = 60, 300
ROUNDS_A_MINUTE, FIRST_HAND_SECONDS, HAND_SECONDS = 4, 45, 15
ENDED_KEPT = 30


class TournamentModel(ChallengeModel):
    def __init__(self, clock):
        super().__init__(clock)
        self.ended = {}

    def close(self, contest):
        super().close(contest)
        if contest.format in TOURNAMENTS:
            self.ended = {**dict(list(self.ended.items())[-ENDED_KEPT:]), contest.id: contest}

    def open_lobby(self, number, actor, asked, confirmed):
        server, user = actor.server, actor.user_id
        settings = self.open_for_play(server, user)
        organisers = ((one.server, one.organiser) for one in self.contests.values())
        require((server, user) not in organisers, "one tournament a member")
        stake = self.stake(server, user, asked.buy_in, to_people=True)
        lobby = Contest(number, server, asked.format, "duel", stake, asked.minutes)
        lobby.organiser, lobby.closes_at = user, self.clock() + 60 * asked.starts_in
        if asked.prize is not None:
            self.require_no_reset(server)
            chips = 0 if asked.sponsored else self.chips(server, user)
            most = min(chips, max(self.may_pass(server, user), 1))
            lobby.prize, lobby.sponsored = read(asked.prize, chips, most), asked.sponsored
        if lobby.sponsored:
            self.require_moderator(actor)
            small = lobby.prize <= max(settings["max_stake"], settings["starting_chips"])
            require(small or confirmed, "ask first")
        self.hold(server, user, 0 if lobby.sponsored else lobby.prize, to_people=True)
        self.contests[number] = lobby
        self.gone.discard(user)

    def join(self, number, user, button="Join"):
        event = self.ended.get(number) or self._tournament(number)
        entry, in_lobby = event.entry(user), number in self.contests and event.phase == "offered"
        if entry and (entry.status == "in" or not (in_lobby or event.format == "arena")):
            return  # They are only shown how it stands.
        self._tournament(number)
        self.require_unblocked(event.server, user)
        if not in_lobby:
            require(entry or _takes_late_entries(event), "entries closed")
            own = self.contests.get(self.seated.get(user), event)
            require(own is event or own.is_challenge, "one match at a time")
        elif _is_checking_in(event):
            self._require_can_be_ready(event, user)
        entry = entry or self._enter(event, user)
        if not in_lobby:
            self.seen["arena resumed after an exclusion"] += entry.status == "left"
            if own is not event:
                self.cancel(own, "withdrawn")
            entry.status, self.seated[user] = "in", number
        elif _is_checking_in(event):
            self._make_ready(event, entry, button)
            self._start_if_all_ready(event)

    def ready(self, number, user):
        event = self.ended.get(number) or self._tournament(number)
        require(event.entry(user), "for someone else")
        if number in self.contests and _is_checking_in(event):
            self.join(number, user, "Ready")

    def leave(self, number, user):
        require(self._tournament(number).entry(user), "for someone else")
        lobby = self.contest(number, "offered")
        self.take_out_of_tournament(lobby, lobby.entry(user))

    def pause(self, number, user):
        event = self.contest(number, "playing")
        require(event.format == "arena" and event.entry(user), "for someone else")
        if event.entry(user).status == "in":
            self.set_status(event, event.entry(user), "paused")

    def start_now(self, number, user):
        lobby = self._own_lobby(number, user)
        require(len(lobby.entries) >= 2, "too few entrants")
        require(not self.settings[lobby.server]["paused"], "paused")
        require(lobby.check_in is None, "one early check-in")
        lobby.check_in, lobby.early_until = "early", self.clock() + CHECK_IN_SECONDS
        if lobby.entry(user) and user not in self.seated:
            self._make_ready(lobby, lobby.entry(user), "Start now")

    def call_off(self, number, user):
        self.cancel(self._own_lobby(number, user), "withdrawn")

    def end_early_check_in(self, lobby):
        if lobby.check_in == "early" and self.clock() >= lobby.early_until:
            self._reopen(lobby)
            self.seen["check-in failed"] += 1

    def reach_starting_time(self, lobby):
        """Call the check-in or, a minute later, end it."""
        unready = [entry for entry in lobby.entries if entry.status == "entered"]
        if len(lobby.entries) < 2:
            self.cancel(lobby, "too_few")
        elif self.settings[lobby.server]["paused"]:
            self._reopen(lobby)
            lobby.closes_at = self.clock() + POSTPONED_SECONDS
        elif lobby.check_in != "final":
            lobby.check_in, lobby.closes_at = "final", self.clock() + CHECK_IN_SECONDS
            self._start_if_all_ready(lobby)
        elif len(lobby.entries) - len(unready) < 2:
            self.cancel(lobby, "too_few")
        else:
            for entry in unready:
                self.seen["unready refunded"] += entry.held > 0
                self._remove(lobby, entry)
            self._start_if_all_ready(lobby)

    def take_out_of_tournament(self, event, entry):
        if event.phase == "offered":
            self._remove(event, entry)
            self._start_if_all_ready(event)
        elif entry.status != "out":
            self.set_status(event, entry, "left")

    def follow_round(self, arena, rounds, matches):
        """Check that a round has begun only if it may, and whom it dealt against whom."""
        if rounds == arena.rounds:
            assert not matches, "dealt outside a round"
            return
        assert rounds == arena.rounds + 1 <= _all_rounds(arena)
        assert not arena.winding_up
        assert rounds == 1 or arena.expired or self.round_is_read(arena), "a round began early"
        self.seen["arena round without a slow player"] += arena.in_play and bool(matches)
        active = [one for one in arena.entries if one.status == "in" and not one.playing]
        pairs = [[arena.entry(who) for who in match.seats] for match in matches]
        arena.last_round = [entry for pair in pairs for entry in pair]
        resting = [one.played for one in active if one not in arena.last_round]
        assert not resting or resting == [max(one.played for one in active)], "who sat out"
        if len(active) == 1:
            active[0].points, active[0].played = active[0].points + 2, active[0].played + 1
        for number, (first, second) in enumerate(pairs):
            unpaired = arena.last_round[2 * number + 1 :]
            assert first.met[second] == min(first.met[other] for other in unpaired)
            first.met[second] = second.met[first] = first.met[second] + 1
        seconds = (HAND_SECONDS if arena.rounds else FIRST_HAND_SECONDS) + PAUSE_SECONDS
        arena.rounds, arena.expired, arena.closes_at = rounds, False, self.clock() + seconds

    def round_is_read(self, arena):
        """Say whether the last round's players have all had time to read their results."""
        done = [not one.playing and one.free_at <= self.clock() for one in arena.last_round]
        return bool(done) and all(done)

    def follow_draw(self, event, slots):
        if not event.dealt:  # Only the draw is taken on trust here. `verify` checks it at the end.
            for entry, slot in zip(event.entries, slots, strict=True):
                entry.slot, entry.stage = slot, int(slot ^ 1 not in slots)
        self._decide_pairings(event)

    def score_in_tournament(self, event, match, entries):
        arena = event.format == "arena"
        if arena:
            self.score(event, match, entries, win=2, tie=1)
        else:
            self.score_best_of(event, match, entries, 3)
        for entry in entries:
            idle = arena and entry.timeouts and entry.status == "in"
            self.set_status(event, entry, "paused" if idle else entry.status)
        if not arena:
            self._decide_pairings(event)

    def end_tournament_if_due(self, event):
        if event.format == "knockout":
            if sum(entry.status != "out" for entry in event.entries) == 1:
                self._pay_prizes(event)
            elif event.winding_up and not event.in_play:
                self.cancel(event, "reset")
        elif not event.winding_up and event.rounds < _all_rounds(event):
            assert (event.rounds > 0, event.expired) == (True, False), "a round is overdue"
        elif not event.in_play and (event.last_round or event.expired or event.winding_up):
            self.seen["arena played every round"] += not event.winding_up
            self._pay_prizes(event)

    def _enter(self, event, user):
        self.open_for_play(event.server, user)
        require(user not in event.erased, "entered before")
        require(user not in event.blockers, "blocked an entrant")
        if event.prize:
            self.require_may_stake(user)
        self.hold(event.server, user, event.stake, to_people=True)
        event.entries.append(Entry(user, event.stake, status="entered"))
        self.gone.discard(user)
        self.seen["arena joined late"] += event.phase == "playing"
        return event.entries[-1]

    def _require_can_be_ready(self, lobby, user):
        own = self.contests.get(self.seated.get(user))
        require(not self.settings[lobby.server]["paused"], "paused")
        require(not own or own.is_challenge, "one match at a time")

    def _make_ready(self, lobby, entry, button):
        if entry.who in self.seated:
            self.cancel(self.contests[self.seated[entry.who]], "withdrawn")
        entry.status, self.seated[entry.who] = "in", lobby.id
        self.seen[f"ready by {button}"] += 1

    def _reopen(self, lobby):
        lobby.check_in = "spent" if lobby.check_in in ("early", "spent") else None
        for entry in lobby.entries:
            self.set_status(lobby, entry, "entered")

    def _remove(self, lobby, entry):
        self.pay(lobby, entry, 0)
        self.unseat(lobby, entry.who)
        lobby.entries.remove(entry)

    def _start_if_all_ready(self, lobby):
        ready = len(lobby.entries) >= 2 and all(one.status == "in" for one in lobby.entries)
        if ready and not self.settings[lobby.server]["paused"]:
            self.seen[f"check-in {lobby.check_in}"] += 1
            self.start(lobby)
            lobby.check_in, lobby.starters = None, len(lobby.entries)

    def _decide_pairings(self, event):
        alive = sorted((one for one in event.entries if one.status != "out"), key=lambda e: e.slot)
        for pair in combinations(alive, 2):
            decided = any(one.forfeits or one.points == 2 for one in pair)
            if meet(*pair) and decided and not pair[0].playing:
                winner = max(pair, key=lambda one: (not one.forfeits, one.points))
                self.set_status(event, pair[winner is pair[0]], "out")
                winner.stage, winner.points, winner.timeouts = winner.stage + 1, 0, 0
                self._decide_pairings(event)
                return

    def _merits(self, event):
        """Rank those who have a place. A knock-out's winner has one even by walkovers alone."""
        server, arena, merits = event.server, event.format == "arena", {}
        for entry in event.entries:
            if not self.can_place(server, entry.who):
                why = "blocked" if self.is_blocked(server, entry.who) else "departed"
                self.seen[f"unplaced {why if entry.who else 'erased'}"] += event.pot > 0
            elif entry.played or (not arena and entry.status == "in"):
                merits[entry] = entry.points if arena else entry.stage
        return merits

    def _pay_prizes(self, event):
        if not (merits := self._merits(event)):
            self.cancel(event, "nobody_placed")
            return
        paid = {one: one.held for one in event.entries if not one.played and one not in merits}
        self.seen["never dealt refunded"] += any(paid.values())
        pot = event.pot - sum(paid.values())
        paid |= prizes(merits, pot, event.starters)
        by_entrants = prizes(merits, pot, len(event.entries))
        self.seen["shares fixed by starters"] += not by_entrants.items() <= paid.items()
        for entry in event.entries:
            if entry.is_person:
                self._pay_prize(event, entry, paid.get(entry, 0) - event.stake)
        if not event.sponsored:
            self.count_passed(event.server, event.organiser, event.prize)
        self.close(event)
        self.seen[f"{event.format} paid"] += 1

    def _pay_prize(self, event, entry, net):
        self.pay(event, entry, net)
        self.count_passed(event.server, entry.who, max(-net, 0) if event.sponsored else -net)
        rivals = [] if event.sponsored else [("tournaments",)]
        self.recount.add_chips(event.server, entry.who, net, rivals)
        self.recount.careers[event.server, entry.who].counts["tournaments"] += 1

    def _tournament(self, number):
        require(self.contest(number, "offered", "playing").format in TOURNAMENTS, "wrong phase")
        return self.contests[number]

    def _own_lobby(self, number, user):
        require(self._tournament(number).organiser == user, "for someone else")
        return self.contest(number, "offered")


def meet(first, second):
    """Say whether two who are still in a knock-out face each other now."""
    return first.stage == second.stage == (first.slot ^ second.slot).bit_length() - 1


def _is_checking_in(lobby):
    return lobby.check_in in ("early", "final")


def _all_rounds(arena):
    return ROUNDS_A_MINUTE * arena.length


def _takes_late_entries(event):
    return (
        event.format == "arena" and event.rounds < _all_rounds(event) / 2 and not event.winding_up
    )
