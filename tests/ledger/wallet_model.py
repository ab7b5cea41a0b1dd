"""What every balance should be, by the written rules and with none of the product's code.

Each request either raises `Forbidden` and changes nothing, or is carried out.
"""

from collections import Counter, defaultdict

from tests.ledger.recount import Recount

DAY = 86_400
DEFAULTS = {
    "starting_chips": 1000,
    "daily_chips": 500,
    "allowance": 1000,
    "min_stake": 10,
    "max_stake": 10_000,
    "turn_seconds": 60,
    "challenge_seconds": 300,
    "pool_seconds": 30,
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
        self.last_daily = {}
        self.house_paid = defaultdict(lambda: (0, 0))
        """The latest day on which each wallet drew on its allowance, and how much."""
        self.breaks = Counter()
        self.jobs = {}
        self.recount = Recount()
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

    def allowance_left(self, server, user, day, settings):
        latest, paid = self.house_paid[server, user]
        return max(settings["allowance"] - (paid if latest >= day else 0), 0)

    def draw_allowance(self, server, user, day, net):
        latest, paid = self.house_paid[server, user]
        self.house_paid[server, user] = (latest, paid + net) if latest >= day else (day, net)

    def daily(self, server, user):
        require(server not in self.jobs, "a reset is under way")
        require(self.settings[server]["daily_chips"], "no daily here")
        require(self.last_daily.get((server, user), 0) < self.today, "one daily a day")
        self.last_daily[server, user] = self.today
        self.add(server, user, self.settings[server]["daily_chips"])

    def give(self, server, user, receiver, text):
        require(server not in self.jobs, "a reset is under way")
        require(user != receiver, "self-dealing")
        require(not self.is_deleted(server, receiver), "they were erased")
        chips = self.chips(server, user)
        amount = read(text, chips, chips)
        require(amount <= chips, "too few chips")
        self.add(server, user, -amount)
        self.add(server, receiver, amount)

    def adjust(self, server, user, text, take):
        require(server not in self.jobs, "a reset is under way")
        require(not self.is_deleted(server, user), "they were erased")
        chips = self.chips(server, user)
        change = -read(text, chips, chips) if take else read(text, 0, 0)
        require(chips + change >= 0, "too few chips")
        self.add(server, user, change)

    def change(self, server, name, value):
        changed = self.settings[server] | {name: value}
        require(changed["min_stake"] <= changed["max_stake"], "crossed limits")
        self.settings[server] = changed

    def open_for_play(self, server):
        require(not self.settings[server]["paused"], "paused")
        require(server not in self.jobs, "a reset is under way")
        return self.settings[server]

    def require_holdable(self, server, user, amount, returned=0):
        """`returned` is what the same request gives back first."""
        require(not amount or self.clock() >= self.breaks[user], "on a break")
        require(amount <= self.chips(server, user) + returned, "too few chips")

    def hold(self, server, user, amount):
        self.require_holdable(server, user, amount)
        self.add(server, user, -amount)

    def forget(self, user):
        for server, _ in [key for key in self.wallets if key[1] == user]:
            del self.wallets[server, user]
            self.erased_wallets.add((server, user))
            self._forget_losses(server, user)
        self.gone.add(user)
        self.recount.forget(user)

    def finish_job(self, server):
        balances = self.jobs.pop(server)
        self.seen["import" if balances else "season"] += 1
        if balances is None:
            chips = self.settings[server]["starting_chips"]
            balances = {user: chips for place, user in self.wallets if place == server}
            self.started = {key for key in self.started if key[0] != server}
        for user, chips in balances.items():
            if not self.is_deleted(server, user):
                self.add(server, user, chips - self.chips(server, user))
                self._forget_losses(server, user)

    def _forget_losses(self, server, user):
        day, paid = self.house_paid[server, user]
        self.house_paid[server, user] = day, max(paid, 0)
