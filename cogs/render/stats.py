"""A player's stats."""

from collections import Counter

from cogs.render.screen import Screen
from cogs.render.words import DiscordWords, code_block, dotted, heading, lines, paragraphs, small
from engine.games.base import Outcome, Verdict
from referee.players.stats import Profile, tally
from referee.views import Record
from wording import names
from wording.results import TIES

# A phone shows about 30 characters of fixed-width text in a line.
CHART_ROWS = 4
_BARS = " ▁▂▃▄▅▆▇█"


def stats_screen(words: DiscordWords, profile: Profile) -> Screen:
    name = words.text(profile.name) if profile.name else words.mention(profile.user_id or 0)
    title = name if profile.balance is not None else words.say("{name} (AI)", name=name)
    text = paragraphs(
        lines(heading(title), _chips(words, profile), _trend(words, profile)),
        _results(words, profile),
        _honours(words, profile.counts),
        _bets(words, profile.counts),
        _versus(words, *profile.versus) if profile.versus else None,
    )
    return Screen(text)


def chart(words: DiscordWords, points: list[int]) -> str:
    """Draw points as bars, between labels for the highest and the lowest."""
    low, high = min(points), max(points)
    levels = CHART_ROWS * (len(_BARS) - 1)
    heights = [1 + (point - low) * (levels - 1) // (high - low) for point in points]
    labels = {CHART_ROWS - 1: words.number(high), 0: words.number(low)}
    rows = (
        "".join(_BARS[min(max(height - 8 * row, 0), 8)] for height in heights)
        + f" {labels.get(row, '')}"
        for row in reversed(range(CHART_ROWS))
    )
    return code_block("\n".join(row.rstrip() for row in rows))


def _record(words: DiscordWords, results: Record) -> str:
    return words.say("won {wins}, lost {losses}, tied {ties}", **results._asdict())


def _chips(words: DiscordWords, profile: Profile) -> str:
    won, lost = profile.counts["chips won"], profile.counts["chips lost"]
    return lines(
        None if profile.balance is None else f"**{words.chips(profile.balance)}**",
        words.say(
            "Winnings: **{net:signed}** (won {won}, lost {lost})",
            net=won - lost,
            won=won,
            lost=lost,
        ),
    )


def _trend(words: DiscordWords, profile: Profile) -> str | None:
    if len(set(profile.trend)) < 2:
        return None
    caption = words.say("After each of the last {count} games", count=len(profile.trend))
    return lines(small(caption), chart(words, profile.trend))


def _results(words: DiscordWords, profile: Profile) -> str | None:
    by_game = {rules: tally(profile.endings, rules) for rules in names.GAMES}
    if not any(map(any, by_game.values())):
        return None
    ties: Counter[Outcome] = Counter()
    for ending, times in profile.endings.items():
        if ending.verdict is Verdict.TIE:
            ties[ending.outcome] += times
    kinds = ", ".join(f"{words.number(n)} {words.say(TIES[tie])}" for tie, n in ties.most_common())
    counts = profile.counts
    return lines(
        *(
            f"**{names.game(words, rules)}**: {_record(words, results)}"
            for rules, results in by_game.items()
            if any(results)
        ),
        _streak(words, profile),
        dotted(
            words.say_count("{count} blackjack", "{count} blackjacks", counts["blackjacks"]),
            words.say_count("{count} bust", "{count} busts", counts["busts"]),
        ),
        words.say(
            "Ties: {kinds}. They gave back {back:chips}.",
            kinds=kinds,
            back=counts["chips refunded"],
        )
        if kinds
        else None,
    )


def _streak(words: DiscordWords, profile: Profile) -> str | None:
    streak, best = profile.streak, profile.best_streak
    if streak > 0:
        now = words.say_count("{count} win in a row", "{count} wins in a row", streak)
    else:
        now = words.say_count("{count} loss in a row", "{count} losses in a row", -streak)
    records = words.say("best {best}, worst {worst}", best=best, worst=-profile.worst_streak)
    return dotted(now, records) if streak else None


def _honours(words: DiscordWords, counts: Counter[str]) -> str | None:
    if not counts["tournaments"]:
        return None
    return words.say(
        "**Tournaments**: played {played}, won {titles} 🏆, in the top three {podiums}",
        played=counts["tournaments"],
        titles=counts["titles"],
        podiums=counts["podiums"],
    )


def _bets(words: DiscordWords, counts: Counter[str]) -> str | None:
    results = Record(*(counts[f"bets {kind}"] for kind in ("won", "lost", "refunded", "net")))
    if not any(results):
        return None
    return words.say(
        "**Bets**: won {wins}, lost {losses}, given back {ties} · {net:signed}", **results._asdict()
    )


def _versus(words: DiscordWords, name: str, results: Record) -> str:
    against = words.say("**Against {name:text}**", name=name)
    return f"{against}: {dotted(_record(words, results), words.signed(results.net))}"
