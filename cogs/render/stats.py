"""A player's stats."""

from collections import Counter

from cogs.render.screen import Screen
from cogs.render.words import chips, count, lines, paragraphs, plain, signed, who
from engine.games import GAMES
from engine.games.base import Outcome
from referee.stats import Profile, Tally, tally
from wording.results import TIES

SMALL_SAMPLE = 30

_BARS = "▁▂▃▄▅▆▇█"
_WINS = {
    Outcome.BLACKJACK: "blackjack",
    Outcome.BUST: "opponent bust",
    Outcome.HIGHER_TOTAL: "higher total",
    Outcome.DEALER_BUST: "dealer bust",
    Outcome.SPLIT: "split",
}
_LOSSES = {
    Outcome.BLACKJACK: "to a blackjack",
    Outcome.DEALER_BLACKJACK: "to a blackjack",
    Outcome.BUST: "bust",
    Outcome.BOTH_BUST: "bust",
    Outcome.HIGHER_TOTAL: "lower total",
    Outcome.LOWER_TOTAL: "lower total",
    Outcome.SPLIT: "split",
}
_HABITS = {
    "pushes": "Pushes on hard 17–20",
    "stops early": "Stops on hard 12–16",
    "hits soft": "Hits soft 17–18",
}


def stats_screen(profile: Profile) -> Screen:
    overall = tally(profile.endings)
    played = overall.wins + overall.losses + overall.ties
    sample = " (a small sample)" if 0 < played < SMALL_SAMPLE else ""
    name, play = who(profile.name, profile.user_id), _play(profile.counts)
    return Screen(
        title="Stats",
        body=paragraphs(
            f"**{name}** · {count(played, 'match', 'matches')}{sample}",
            _results(profile, overall) if played else None,
            _chips(profile),
            play,
            _bets(profile.counts),
            _versus(*profile.versus) if profile.versus else None,
        ),
        footer=f"† Fewer than {SMALL_SAMPLE} decisions: a small sample." if "†" in play else "",
    )


def sparkline(points: list[int]) -> str:
    low, spread = min(points), max(points) - min(points)
    top = len(_BARS) - 1
    return "".join(_BARS[(point - low) * top // spread if spread else 3] for point in points)


def _record(results: Tally) -> str:
    return f"won {results.wins:,}, lost {results.losses:,}, tied {results.ties:,}"


def _versus(name: str, results: Tally) -> str:
    return f"**Against {plain(name)}**\n{_record(results).capitalize()} · net {signed(results.net)}"


def _results(profile: Profile, overall: Tally) -> str:
    by_game = {game.title: tally(profile.endings, name) for name, game in GAMES.items()}
    streak = (
        count(profile.streak, "win")
        if profile.streak > 0
        else count(-profile.streak, "loss", "losses")
    )
    return paragraphs(
        lines(
            _kinds(profile, "win", count(overall.wins, "win"), _WINS),
            _kinds(profile, "loss", count(overall.losses, "loss", "losses"), _LOSSES),
            _kinds(profile, "tie", count(overall.ties, "tie"), TIES),
        ),
        lines(
            *(f"{title}: {_record(results)}" for title, results in by_game.items() if any(results)),
            f"Streak: {streak} · best {profile.best_streak:,}, worst {-profile.worst_streak:,}"
            if profile.streak
            else None,
            f"{count(profile.counts['blackjacks'], 'blackjack')} · "
            f"{count(profile.counts['busts'], 'bust')}",
        ),
    )


def _kinds(profile: Profile, verdict: str, total: str, labels: dict[Outcome, str]) -> str:
    kinds: Counter[str] = Counter()
    for ending, times in profile.endings.items():
        if ending.verdict == verdict:
            kinds[labels[ending.outcome]] += times
    listed = ", ".join(f"{times:,} {label}" for label, times in kinds.most_common())
    return f"**{total}**: {listed}" if listed else f"**{total}**"


def _chips(profile: Profile) -> str:
    counts = profile.counts
    won, lost = counts["chips won"], counts["chips lost"]
    return lines(
        f"**Net {signed(won - lost)}**"
        + ("" if profile.balance is None else f" · has {chips(profile.balance)}"),
        f"Won {won:,}, lost {lost:,}, refunded {counts['chips refunded']:,}",
        f"`{sparkline(profile.trend)}` last {len(profile.trend)}"
        if any(profile.trend[1:])
        else None,
    )


def _play(counts: Counter[str]) -> str:
    if not (decisions := counts["decisions"]):
        return ""
    cost = counts["cost per million"] / 1_000_000 / decisions
    return lines(
        f"**Duel accuracy {_rate(counts['best moves'], decisions)}**",
        f"Mistakes cost {cost:.1%} of a stake per decision" if cost else None,
        *(
            f"{label}: {_rate(counts[habit], chances)}"
            for habit, label in _HABITS.items()
            if (chances := counts[f"{habit} chances"])
        ),
    )


def _rate(part: int, whole: int) -> str:
    return f"{part / whole:.0%} of {whole:,}" + ("†" if whole < SMALL_SAMPLE else "")


def _bets(counts: Counter[str]) -> str | None:
    won, lost, refunded = (counts[f"bets {kind}"] for kind in ("won", "lost", "refunded"))
    if not won + lost + refunded:
        return None
    return (
        f"**Pool bets, net {signed(counts['bets net'])}**\n"
        f"Won {won:,}, lost {lost:,}, refunded {refunded:,}"
    )
