"""The model of challenges, series and their pools."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, field

from tests.ledger.judge import chips, judge, matched
from tests.ledger.wallet_model import WalletModel, read, require

CHALLENGES = ("single", "series")
PAUSE_SECONDS = 3


def at_risk(rules, stake, best_of=1):
    return stake + stake // 2 if (rules, best_of) == ("classic", 1) else stake


def has_edge(rules, opponent):
    return isinstance(opponent, str) and (rules, opponent) != ("duel", "perfect")


@dataclass(eq=False)
class Entry:
    who: int | str | None
    """A user's id, an AI's name, or None once erased."""
    held: int = 0
    stake: int = 0
    status: str = "in"
    playing: bool = False
    points: int = 0
    played: int = 0
    free_at: float = 0
    timeouts: int = 0
    slot: int = 0
    stage: int = 0
    met: Counter = field(default_factory=Counter)
    bets: Counter = field(default_factory=Counter)
    """What each bettor has on them: as placed and, from the close, as matched."""

    @property
    def is_person(self):
        return isinstance(self.who, int)

    @property
    def forfeits(self):
        return self.timeouts >= 2 or self.status == "left"


@dataclass
class Contest:
    id: int
    server: int
    format: str
    rules: str
    stake: int
    length: int = 1
    pool: bool = False
    previous: int | None = None
    invited: int | None = None
    organiser: int | None = None
    sponsored: bool = False
    prize: int = 0
    phase: str = "offered"
    closes_at: float = 0
    expired: bool = False
    day: int = 0
    stood_in: bool = False
    settings: dict = field(default_factory=dict)
    entries: list = field(default_factory=list)
    reserved: Counter = field(default_factory=Counter)
    """How much of each bet the house matched."""
    dealt: bool = False
    winding_up: bool = False
    erased: set = field(default_factory=set)
    blockers: set = field(default_factory=set)
    check_in: str | None = None
    early_until: float = 0
    starters: int = 0
    rounds: int = 0
    last_round: list = field(default_factory=list)

    @property
    def is_challenge(self):
        return self.phase == "offered" and self.format in CHALLENGES

    @property
    def in_play(self):
        return any(entry.playing for entry in self.entries)

    @property
    def is_friendly(self):
        stakes = self.stake or any(entry.stake for entry in self.entries)
        return not (self.pot or stakes or self.phase == "betting")

    @property
    def people(self):
        return [entry.who for entry in self.entries if entry.is_person]

    @property
    def pot(self):
        return self.prize + sum(entry.held + entry.bets.total() for entry in self.entries)

    @property
    def has_edge(self):
        return any(has_edge(self.rules, entry.who) for entry in self.entries)

    @property
    def is_among_people(self):
        return self.rules != "house" and not any(isinstance(e.who, str) for e in self.entries)

    def entry(self, who):
        return next((entry for entry in self.entries if entry.who == who), None)

    def held_of(self, user):
        prize = self.prize if user == self.organiser and not self.sponsored else 0
        return prize + sum(e.bets[user] + e.held * (e.who == user) for e in self.entries)

    def has_bet(self, user):
        return any(user in entry.bets for entry in self.entries)


class ChallengeModel(WalletModel):
    def __init__(self, clock):
        super().__init__(clock)
        self.contests = {}
        self.finished = {}
        """The latest results, which can still be played again."""
        self.next_round = {}
        self.seated = {}

    def challenge(self, number, server, user, rules, text, opponent, pool, best_of, previous=None):
        self.open_for_play(server, user)
        require(user != opponent, "self-dealing")
        require(user not in self.seated, "one match at a time")
        to_people = rules != "house" and not isinstance(opponent, str)
        stake = self.stake(server, user, text, rules, best_of, has_edge(rules, opponent), to_people)
        if isinstance(opponent, int):
            self.require_unblocked(server, opponent)
        require(stake or not pool, "a pool needs a stake")
        if stake and isinstance(opponent, int):
            require(self._could_pay(server, opponent, at_risk(rules, stake, best_of)), "can't pay")
        format_ = "single" if best_of == 1 else "series"
        contest = Contest(number, server, format_, rules, stake, best_of, pool, previous)
        self._sit(contest, user, to_people)
        self.contests[number] = contest
        if isinstance(opponent, str):
            contest.entries.append(Entry(opponent))
        if isinstance(opponent, str) or rules == "house":
            self.start(contest)
        else:
            waits = 60 if previous else self.settings[server]["challenge_seconds"]
            contest.invited, contest.closes_at = opponent, self.clock() + waits

    def stake(
        self, server, user, text, rules="duel", best_of=1, capped=False, to_people=False, returned=0
    ):
        if text is None:
            return 0
        self.require_no_reset(server)
        settings, balance = self.settings[server], self.chips(server, user) + returned
        left = self.allowance_left(server, user, self.today, settings)
        room, stakes = min(balance, left) if capped else balance, range(settings["max_stake"] + 1)
        room = min(room, self.may_pass(server, user)) if to_people else room
        most = bisect_right(stakes, room, key=lambda stake: at_risk(rules, stake, best_of)) - 1
        stake = read(text, balance, max(most, settings["min_stake"]))
        require(settings["min_stake"] <= stake <= settings["max_stake"], "outside the limits")
        require(not capped or at_risk(rules, stake, best_of) <= left, "allowance")
        return stake

    def exhibit(self, number, server, user, rules, first, second, best_of):
        self.open_for_play(server, user)
        self.require_no_reset(server)
        others = (other for other in self.contests.values() if other.server == server)
        require(not any(one.pool and not one.stake for one in others), "one exhibition a channel")
        format_ = "single" if best_of == 1 else "series"
        contest = self.contests[number] = Contest(number, server, format_, rules, 0, best_of, True)
        contest.entries = [Entry(first), Entry(second)]
        self.add(server, user)
        self.gone.discard(user)
        self.start(contest)

    def accept(self, number, user):
        contest, own = self._offer(number), self.contests.get(self.seated.get(user))
        require(not contest.entry(user), "self-dealing")
        require(contest.invited in (None, user), "for someone else")
        self.open_for_play(contest.server, user)
        if own:
            require(own.is_challenge, "one match at a time")
            returned = own.entries[0].held if own.server == contest.server else 0
            self.require_holdable(contest.server, user, contest.entries[0].held, returned, True)
            self.cancel(own, "withdrawn")
        self._sit(contest, user, to_people=True)
        self.start(contest)

    def decline(self, number, user):
        if self._offer(number).invited == user:
            self.cancel(self.contests[number], "declined")
        else:
            self.withdraw(number, user)

    def withdraw(self, number, user):
        require(self._offer(number).entry(user), "for someone else")
        self.cancel(self.contests[number], "withdrawn")

    def play_again(self, number, user, previous):
        last = self.finished[previous]
        require(last.entry(user), "for someone else")
        if previous in self.next_round:
            self.accept(self.next_round[previous], user)
            return
        require(not last.entry(None), "they were erased")
        rival = next((entry.who for entry in last.entries if entry.who != user), None)
        terms = (last.rules, str(last.stake) if last.stake else None, rival, False, last.length)
        self.challenge(number, last.server, user, *terms, previous)
        self.next_round[previous] = number

    def move(self, number, user, move):
        contest = self.contest(number, "playing")
        entry = contest.entry(user)
        require(entry and entry.playing, "for someone else")
        if move in ("double", "split"):
            self.hold(contest.server, user, entry.stake)
            entry.held += entry.stake

    def bet(self, number, server, user, seat, text):
        contest = self.contest(number, "betting")
        require(contest.server == server and seat in (0, 1), "no such side")
        require(self.clock() < contest.closes_at, "too late")
        self.require_no_reset(server)
        require(not contest.entry(user), "self-dealing")
        require(user not in contest.entries[1 - seat].bets, "one side only")
        side, balance = contest.entries[seat].bets, self.chips(server, user)
        room = contest.settings["max_stake"] - side[user]
        self.require_unblocked(server, user)
        amount = read(text, balance, max(min(room, balance, self.may_pass(server, user)), 1))
        require(amount <= room, "over the largest bet")
        self.hold(server, user, amount, to_people=True)
        side[user] += amount

    def close_pool(self, contest):
        sides, server = [entry.bets for entry in contest.entries], contest.server
        covered = min(side.total() for side in sides)
        if contest.people and covered > contest.stake:
            covered = contest.stake
            self.seen["pool held to the stake"] += 1
        for side in sides:
            self.seen["pool matched in proportion"] += len(side) > 1 and 0 < covered < side.total()
            for user, riding in matched(side, covered).items():
                if not contest.people:
                    contest.reserved[user] = self._reserve(contest, user, side[user] - riding)
                returned = side[user] - riding - contest.reserved[user]
                self.add(server, user, returned)
                side[user] -= returned
        contest.phase = "playing"

    def _reserve(self, contest, user, unmatched):
        server, own = contest.server, self.contests.get(self.seated.get(user))
        contest.day = self.today
        left = self.allowance_left(server, user, contest.day, contest.settings)
        if own and own.server == server and own.has_edge:
            left = max(left - own.entry(user).held, 0)
        self.seen["reserve capped"] += unmatched > left
        self.draw_allowance(server, user, contest.day, min(unmatched, left))
        return min(unmatched, left)

    def settle_single(self, contest, match):
        verdict = self.pay_match(contest, match)
        winners = [seat for seat, stakes in verdict.stakes.items() if stakes > 0]
        self._finish(contest, winners[0] if len(winners) == 1 else None)

    def pay_match(self, contest, match):
        """Pay each seat of a match that carries its own stakes."""
        verdict, server = judge(match.record), contest.server
        shared = contest.rules == "classic" and verdict.outcome in ("dealer_bust", "both_bust")
        for seat, who in enumerate(match.seats):
            entry = contest.entry(who)
            net = chips(verdict.stakes[seat], entry.stake if entry.is_person else contest.stake)
            held = entry.held
            if entry.is_person:
                left = self.allowance_left(server, who, contest.day, contest.settings)
                if shared and net > left:
                    self.seen["shared win capped"] += 1
                    net = left
                self.pay(contest, entry, net, limited=shared or contest.has_edge)
                self.count_passed(server, who, -net * (contest.is_among_people and not shared))
            hands = (hand for hand in match.record["seats"] if hand["seat"] == seat)
            assert sum(hand["net"] for hand in hands) == net
            self.recount.add_match(server, match, seat, net, held)
        return verdict

    def pay(self, contest, entry, net, limited=False):
        assert -net <= entry.held, "lost more than was held"
        if limited and net > 0:
            self.draw_allowance(contest.server, entry.who, contest.day, net)
        elif limited and net and contest.pool:
            self.seen["no allowance back with a pool"] += 1
        elif limited and net:
            self.give_allowance_back(contest.server, entry.who, contest.day, -net)
        self.add(contest.server, entry.who, entry.held + net)
        entry.held = 0

    def score(self, contest, match, entries, win=1, tie=0):
        """Count a match that carries no chips."""
        stakes = judge(match.record).stakes
        has_winner = sum(won > 0 for won in stakes.values()) == 1
        for seat, entry in enumerate(entries):
            entry.points += win * (stakes[seat] > 0) if has_winner else tie
            entry.timeouts = entry.timeouts + 1 if match.finished_by[seat] == "timeout" else 0
            entry.played, entry.free_at = entry.played + 1, self.clock() + PAUSE_SECONDS
            self.recount.add_match(contest.server, match, seat)

    def score_best_of(self, contest, match, entries, best_of):
        self.score(contest, match, entries)
        for entry in entries:
            if 2 * entry.points > best_of:
                self.seen["series won despite timeouts"] += entry.timeouts >= 2
                entry.timeouts = 0

    def end_series_if_due(self, contest):
        entries = contest.entries
        if any(entry.forfeits for entry in entries):
            self.seen["series forfeited"] += 1
        elif any(2 * entry.points > contest.length for entry in entries):
            self.seen["series won"] += 1
        elif not contest.winding_up:
            return
        first, second = ((not entry.forfeits, entry.points) for entry in entries)
        lead = (first > second) - (first < second)
        for entry, net in zip(entries, (lead * contest.stake, -lead * contest.stake), strict=True):
            if entry.is_person:
                self.pay(contest, entry, net, limited=contest.has_edge)
                self.count_passed(contest.server, entry.who, -net * contest.is_among_people)
            rivals = {other.who for other in entries} - {entry.who}
            self.recount.add_chips(contest.server, entry.who, net, rivals)
        self._finish(contest, {1: 0, -1: 1}.get(lead))

    def contest(self, number, *phases):
        require(number in self.contests and self.contests[number].phase in phases, "wrong phase")
        return self.contests[number]

    def start(self, contest):
        contest.settings, contest.day = self.settings[contest.server], self.today
        contest.phase, contest.invited = "betting" if contest.pool else "playing", None
        contest.closes_at = self.clock() + contest.settings["pool_seconds"]

    def unseat(self, contest, user):
        if self.seated.get(user) == contest.id:
            del self.seated[user]

    def set_status(self, contest, entry, status):
        entry.status = status
        if status != "in" and not entry.playing:
            self.unseat(contest, entry.who)

    def close(self, contest):
        del self.contests[contest.id]
        self.seen[f"wound up {contest.format}"] += contest.winding_up
        for user in contest.people:
            self.unseat(contest, user)

    def cancel(self, contest, why):
        self.close(contest)
        for entry in contest.entries:
            if entry.is_person:
                self.add(contest.server, entry.who, entry.held)
        if contest.organiser and not contest.sponsored:
            self.add(contest.server, contest.organiser, contest.prize)
        self._pay_pool(contest, None)
        self.next_round.pop(contest.previous, None)
        self.seen[f"cancelled {why}"] += 1

    def _finish(self, contest, winner):
        self.close(contest)
        self._pay_pool(contest, None if contest.stood_in and not contest.people else winner)
        self.finished[contest.id] = contest

    def _pay_pool(self, contest, winner):
        server = contest.server
        for seat, entry in enumerate(contest.entries):
            sign = 0 if winner is None else 1 if seat == winner else -1
            for user, riding in entry.bets.items():
                reserved = contest.reserved[user]
                self.add(server, user, riding + sign * riding)
                self.count_passed(server, user, -sign * (riding - reserved))
                self.recount.add_bet(server, user, sign * riding)
                if reserved and sign <= 0:
                    self.give_allowance_back(server, user, contest.day, reserved)
                    self.seen["reserve freed"] += 1
                self.seen["reserve won"] += reserved > 0 and sign > 0
                self.seen["pool paid" if sign else "pool refunded"] += riding > reserved

    def _offer(self, number):
        require(self.contest(number, "offered").is_challenge, "wrong phase")
        return self.contests[number]

    def _could_pay(self, server, user, amount):
        settings = self.settings[server]
        reach = settings["starting_chips"] + settings["daily_chips"]
        if (server, user) in self.wallets:
            has_daily = self.last_daily.get((server, user), 0) < self.today
            reach = self.chips(server, user) + self.held(server, user)
            reach += settings["daily_chips"] * has_daily
        return reach >= amount and self.clock() >= self.breaks[user] and not self.erased_today(user)

    def held(self, server, user):
        return sum(one.held_of(user) for one in self.contests.values() if one.server == server)

    def at_stake(self, server, user):
        return sum(
            one.held_of(user)
            for one in self.contests.values()
            if one.server == server and (one.is_among_people or one.has_bet(user))
        )

    def _sit(self, contest, user, to_people):
        amount = at_risk(contest.rules, contest.stake, contest.length)
        self.hold(contest.server, user, amount, to_people)
        contest.entries.append(Entry(user, amount, contest.stake))
        self.seated[user] = contest.id
        self.gone.discard(user)
