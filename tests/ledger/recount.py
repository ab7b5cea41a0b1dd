"""Stats counted again from the records, and compared with those that the referee keeps."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import groupby

from tests.ledger.judge import judge, natural, total

COUNTS = (
    *("chips won", "chips lost", "chips refunded", "blackjacks", "busts"),
    *("bets won", "bets lost", "bets refunded", "bets net", "tournaments"),
)


@dataclass
class Career:
    endings: Counter = field(default_factory=Counter)
    counts: Counter = field(default_factory=Counter)
    verdicts: list = field(default_factory=list)
    rivals: dict = field(default_factory=lambda: defaultdict(Counter))
    board: Counter = field(default_factory=Counter)

    @property
    def streaks(self):
        """The current, best and worst run. Losses are negative, and a tie breaks no run."""
        runs = groupby(verdict for verdict in self.verdicts if verdict != "tie")
        lengths = [0, *(len(list(run)) * (1 if kind == "win" else -1) for kind, run in runs)]
        return lengths[-1], max(lengths), min(lengths)


class Recount:
    def __init__(self, model):
        self.model = model
        self.careers = defaultdict(Career)

    def add_match(self, server, match, seat, net=0, held=0):
        who, judged = match.seats[seat], judge(match.record)
        if isinstance(who, str) and match.finished_by[seat]:
            return  # A model gets no credit for what finished its hand.
        career, stakes = self.careers[server, who], judged.stakes[seat]
        verdict = "win" if stakes > 0 else "loss" if stakes < 0 else "tie"
        hands = [hand["cards"] for hand in match.record["seats"] if hand["seat"] == seat]
        career.verdicts.append(verdict)
        career.endings[verdict, match.record["rules"], judged.outcomes[seat]] += 1
        career.counts["chips refunded"] += held if verdict == "tie" else 0
        career.counts["blackjacks"] += len(hands) == 1 and natural(hands[0])
        career.counts["busts"] += sum(total(cards) > 21 for cards in hands)
        rivals = set() if match.record["rules"] == "house" else set(match.seats) - {who}
        for rival in rivals:
            record, today = career.rivals[rival], ("wins", self.model.today)
            record[verdict] += 1
            if verdict == "win" and isinstance(rival, int):
                record[today] += 1
                # Someone erased today would count as a new opponent.
                career.board["wins"] += record[today] <= 5 and not self.model.erased_today(rival)
        self.add_chips(server, who, net, rivals)

    def add_chips(self, server, who, net, rivals=()):
        career = self.careers[server, who]
        career.counts["chips won" if net > 0 else "chips lost"] += abs(net)
        for rival in rivals:
            record, today = career.rivals[rival], ("net", self.model.today)
            record["net"] += net
            if not isinstance(rival, str):
                most, before = self.model.settings[server]["rival_chips"], record[today]
                record[today] += net
                net = sorted((-most, record[today], most))[1] - sorted((-most, before, most))[1]
        career.board["net"] += net

    def start_season(self, server):
        for (place, _), career in self.careers.items():
            if place == server:
                career.board.clear()

    def add_bet(self, server, user, net):
        kind = "bets won" if net > 0 else "bets lost" if net < 0 else "bets refunded"
        self.careers[server, user].counts.update({kind: 1, "bets net": net})

    def forget(self, user):
        for (server, who), career in list(self.careers.items()):
            career.rivals.pop(user, None)
            if who == user:
                del self.careers[server, who]

    def check_profile(self, server, who, rival, profile):
        career = self.careers[server, who]
        assert profile.endings == career.endings
        assert [profile.counts[name] for name in COUNTS] == [career.counts[name] for name in COUNTS]
        assert (profile.streak, profile.best_streak, profile.worst_streak) == career.streaks
        record = career.rivals[rival]
        assert profile.versus[1] == (record["win"], record["loss"], record["tie"], record["net"])

    def boards(self, server, balances):
        """Return each leaderboard's scores, by user."""
        departed = self.model.departed
        balances = {user: n for user, n in balances.items() if (server, user) not in departed}
        scores = {user: self.careers[server, user].board for user in balances}
        return {"chips": balances} | {
            name: {user: board[name] for user, board in scores.items() if board[name]}
            for name in ("net", "wins")
        }
