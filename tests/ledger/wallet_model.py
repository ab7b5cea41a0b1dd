"""What every balance should be, by the written rules and with none of the product's code.

Each request either raises `Forbidden` and changes nothing, or is carried out.
"""

from collections import Counter, defaultdict
from math import inf

from tests.ledger.recount import Recount

DAY, DISCORD_EPOCH, GIFT_GAP = 86_400, 1_420_070_400, 10
HOUSE, ERASED = "the house", "an erased wallet"
DEFAULTS = {
    "starting_chips": 1000,
    "daily_chips": 500,
    "allowance": 1000,
    "min_stake": 10,
    "max_stake": 10_000,
    "turn_seconds": 60,
    "challenge_seconds": 300,
    "pool_seconds": 30,
    "new_account_days": 7,
    "new_account_chips": 500,
    "gift_chips": 5000,
    "rival_chips": 1000,
    "paused": False,
}
WRITTEN_FORMS = {"1,500": 1500, "1 500": 1500, "1.5K": 1500, "0,2k": 200, "2m": 2_000_000}


class Forbidden(Exception):
    """The rules do not allow this."""


def require(condition, rule):
    if not condition:
        raise Forbidden(rule)


def read(text, balance, most):
    forms = WRITTEN_FORMS | {"all": most, "half": balance // 2, "25%": balance // 4}
    amount = int(text) if text.isdigit() else forms.get(text, 0)
    require(0 < amount <= 10**12, "not an amount")
    return amount


class WalletModel:
    def __init__(self, clock):
        self.clock = clock
        self.wallets = {}
        self.settings = defaultdict(lambda: dict(DEFAULTS))
        self.started = set()
        """Who has had this season's starting chips."""
        self.erased_wallets = set()
        self.gone = set()
        """Who was erased, and has not played since."""
        self.erased_on, self.departed = {}, set()
        self.last_daily = {}
        self.house_paid = defaultdict(lambda: (0, 0))
        """The latest day on which each wallet drew on its allowance, and how much."""
        self.breaks = Counter()
        self.jobs = {}
        self.blocks = Counter()
        self.passed, self.received, self.gave_at = Counter(), Counter(), Counter()
        """By server, user and day."""
        self.undoable = {}
        """Each grant, take and gift by its number: the server, from whom, to whom, and how much."""
        self.recount = Recount(self)
        self.seen = Counter()

    @property
    def today(self):
        return int(self.clock() // DAY)

    def chips(self, server, user):
        due = 0 if (server, user) in self.started else self.settings[server]["starting_chips"]
        return self.wallets.get((server, user), due)

    def add(self, server, user, change=0):
        self.wallets[server, user] = self.chips(server, user) + change
        self.started.add((server, user))

    def is_deleted(self, server, user):
        erased = user in self.gone or (server, user) in self.erased_wallets
        return erased and (server, user) not in self.wallets

    def erased_today(self, user):
        return self.erased_on.get(user) == self.today

    def is_blocked(self, server, user):
        return self.clock() < self.blocks[server, user]

    def can_place(self, server, user):
        return user and not self.is_blocked(server, user) and (server, user) not in self.departed

    def allowance_left(self, server, user, day, settings):
        latest, paid = self.house_paid[server, user]
        return max(settings["allowance"] - (paid if latest >= day else 0), 0)

    def draw_allowance(self, server, user, day, net):
        latest, paid = self.house_paid[server, user]
        self.house_paid[server, user] = (latest, paid + net) if latest >= day else (day, net)

    def give_allowance_back(self, server, user, day, chips):
        self.seen["allowance back from another day"] += day < self.today
        if self.house_paid[server, user][0] <= day:
            self.draw_allowance(server, user, day, -chips)

    def at_stake(self, server, user):
        """Return someone's chips that another person could yet win."""
        raise NotImplementedError

    def may_pass(self, server, user):
        settings, made_at = self.settings[server], (user >> 22) / 1000 + DISCORD_EPOCH
        days, passed = settings["new_account_days"], self.passed[server, user, self.today]
        if not days or self.clock() >= made_at + days * DAY:
            return inf
        return settings["new_account_chips"] - passed - self.at_stake(server, user)

    def count_passed(self, server, user, chips):
        self.passed[server, user, self.today] += chips

    def require_unblocked(self, server, user):
        require(not self.is_blocked(server, user), "blocked")

    def require_no_reset(self, server):
        require(server not in self.jobs, "a reset is under way")

    def require_moderator(self, actor):
        if not actor.manages_server:
            require(actor.role_ids, "moderators only")
            self.require_unblocked(actor.server, actor.user_id)

    def require_outranked(self, actor, user, is_staff):
        require(actor.manages_server or not is_staff or user == actor.user_id, "they are staff")

    def require_no_conflict(self, actor, user):
        """Refuse a moderator's power over an entrant of a contest that they have a part in."""
        raise NotImplementedError

    def daily(self, server, user):
        self.open_for_play(server, user)
        self.require_no_reset(server)
        require(self.settings[server]["daily_chips"], "no daily here")
        require(self.last_daily.get((server, user), 0) < self.today, "one daily a day")
        self.last_daily[server, user] = self.today
        self.add(server, user, self.settings[server]["daily_chips"])

    def give(self, number, server, user, receiver, text):
        settings, today = self.open_for_play(server, user), self.today
        self.require_no_reset(server)
        self.require_unblocked(server, receiver)
        require(user != receiver, "self-dealing")
        require(not self.is_deleted(server, receiver), "they were erased")
        chips = self.chips(server, user)
        room = settings["gift_chips"] - self.received[server, receiver, today]
        amount = read(text, chips, max(min(chips, room, self.may_pass(server, user)), 1))
        require(amount <= chips, "too few chips")
        require(amount <= self.may_pass(server, user), "a new account")
        require(amount <= room, "too many gifts")
        require(not 0 <= self.clock() - self.gave_at[server, user, today] < GIFT_GAP, "too soon")
        self.add(server, user, -amount)
        self.add(server, receiver, amount)
        self.count_passed(server, user, amount)
        self.count_passed(server, receiver, -amount)
        self.received[server, receiver, today] += amount
        self.gave_at[server, user, today] = self.clock()
        self.undoable[number] = server, user, receiver, amount

    def adjust(self, number, actor, user, text, take, is_staff):
        server = actor.server
        self.require_no_reset(server)
        self.require_no_conflict(actor, user)
        self.require_outranked(actor, user, take and is_staff)
        require(not self.is_deleted(server, user), "they were erased")
        chips = self.chips(server, user)
        change = -read(text, chips, chips) if take else read(text, 0, 0)
        require(chips + change >= 0, "too few chips")
        self.add(server, user, change)
        self.undoable[number] = server, *((user, HOUSE) if take else (HOUSE, user)), abs(change)

    def undo(self, number, actor, is_staff):
        server = actor.server
        self.require_no_reset(server)
        require(self.undoable.get(number, [None])[0] == server, "nothing to undo")
        _, giver, holder, amount = self.undoable[number]
        require((giver if holder == HOUSE else holder) != ERASED, "they were erased")
        self.require_outranked(actor, holder, is_staff)
        for party in (giver, holder):
            self.require_no_conflict(actor, party)
        back = amount if holder == HOUSE else min(amount, self.chips(server, holder))
        for who, change in ((giver, back), (holder, -back)):
            if who not in (HOUSE, ERASED):
                self.add(server, who, change)
        if back:
            del self.undoable[number]
        self.seen["undone whole" if back == amount else "undone in part"] += 1

    def unblock(self, actor, user):
        require(self.is_blocked(actor.server, user), "not blocked")
        if not actor.manages_server:
            self.require_no_conflict(actor, user)
        del self.blocks[actor.server, user]

    def change(self, server, name, value):
        changed = self.settings[server] | {name: value}
        require(changed["min_stake"] <= changed["max_stake"], "crossed limits")
        self.settings[server] = changed

    def open_for_play(self, server, user):
        self.require_unblocked(server, user)
        require(not self.settings[server]["paused"], "paused")
        return self.settings[server]

    def require_may_stake(self, user):
        require(self.clock() >= self.breaks[user], "on a break")
        require(not self.erased_today(user), "deleted today")

    def require_holdable(self, server, user, amount, returned=0, to_people=False):
        """`returned` is what the same request gives back first."""
        if amount:
            self.require_may_stake(user)
        require(amount <= self.chips(server, user) + returned, "too few chips")
        if amount and to_people:
            require(amount <= self.may_pass(server, user) + returned, "a new account")

    def hold(self, server, user, amount, to_people=False):
        self.require_holdable(server, user, amount, to_people=to_people)
        self.add(server, user, -amount)

    def forget(self, user):
        for server, _ in [key for key in self.wallets if key[1] == user]:
            del self.wallets[server, user]
            self.erased_wallets.add((server, user))
            self.departed.discard((server, user))
            self._forget_losses(server, user)
        for number, made in self.undoable.items():
            self.undoable[number] = tuple(ERASED if part == user else part for part in made)
        self.gone.add(user)
        self.erased_on[user] = self.today
        self.recount.forget(user)

    def final_standings(self, server):
        """Return the balances that a season ending now would be remembered by."""
        here = {user: chips for (place, user), chips in self.wallets.items() if place == server}
        placed = {user: chips for user, chips in here.items() if self.can_place(server, user)}
        self.seen["season ended with someone unplaced"] += placed != here
        return placed

    def finish_job(self, server):
        balances = self.jobs.pop(server)
        self.seen["import" if balances else "season"] += 1
        if balances is None:
            chips = self.settings[server]["starting_chips"]
            balances = {user: chips for place, user in self.wallets if place == server}
            self.started = {key for key in self.started if key[0] != server}
            self.undoable = {key: made for key, made in self.undoable.items() if made[0] != server}
            self.recount.start_season(server)
        for user, chips in balances.items():
            if not self.is_deleted(server, user):
                if chips != self.chips(server, user):
                    self._end_undoing(server, user)
                self.add(server, user, chips - self.chips(server, user))
                self._forget_losses(server, user)

    def _end_undoing(self, server, user):
        for number, (place, *parties, _) in list(self.undoable.items()):
            if place == server and user in parties:
                del self.undoable[number]

    def _forget_losses(self, server, user):
        day, paid = self.house_paid[server, user]
        self.house_paid[server, user] = day, max(paid, 0)
