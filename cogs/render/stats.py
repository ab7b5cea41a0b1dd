"""A player's stats."""

from collections import Counter

from cogs.render import rating, trend
from cogs.render.screen import Button, Screen
from cogs.render.words import DiscordWords, code_block, dotted, heading, lines, paragraphs, small
from engine.ai.rating import FEWEST_FOR_A_LEVEL, PROVISIONAL_BELOW, Level, Rating
from engine.games import DUEL
from engine.games.base import Outcome, Verdict
from referee.core.views import WinRecord
from referee.players.stats import Profile, tally
from wording import names
from wording.results import TIES
from wording.words import translatable

_WINS = {
    Outcome.BLACKJACK: translatable("blackjack"),
    Outcome.BUST: translatable("opponent bust"),
    Outcome.HIGHER_TOTAL: translatable("higher total"),
    Outcome.DEALER_BUST: translatable("dealer bust"),
    Outcome.SPLIT: translatable("split"),
}
_LOSSES = {
    Outcome.BLACKJACK: translatable("to a blackjack"),
    Outcome.DEALER_BLACKJACK: translatable("to a blackjack"),
    Outcome.BUST: translatable("bust"),
    Outcome.BOTH_BUST: translatable("bust"),
    Outcome.HIGHER_TOTAL: translatable("lower total"),
    Outcome.LOWER_TOTAL: translatable("lower total"),
    Outcome.SPLIT: translatable("split"),
    Outcome.SURRENDER: translatable("surrender"),
}
_ENDINGS = {
    Verdict.WIN: (translatable("**Wins**: {kinds}"), _WINS),
    Verdict.LOSS: (translatable("**Losses**: {kinds}"), _LOSSES),
    Verdict.TIE: (translatable("**Ties**: {kinds}"), TIES),
}
_HABITS = (
    translatable("Hits a hard 17 to 20: {times} of {chances}"),
    translatable("Stands on a hard 12 to 16: {times} of {chances}"),
    translatable("Hits a soft 17 or 18: {times} of {chances}"),
)


def stats_screen(words: DiscordWords, profile: Profile) -> Screen:
    text = paragraphs(
        lines(_title(words, profile), _chips(words, profile), _trend(words, profile)),
        *(_game(words, profile, rules) for rules in names.GAMES),
        lines(
            _streak(words, profile),
            _tournaments(words, profile.counts),
            _bets(words, profile.counts),
            _versus(words, *profile.versus) if profile.versus else None,
        ),
    )
    more = Button(words.say("More"), "details", (profile.player_id,))
    return Screen(text, (more,) if profile.endings else ())


def details_screen(words: DiscordWords, profile: Profile) -> Screen:
    """Show how a player's matches ended, and their habits."""
    counts = profile.counts
    text = paragraphs(
        lines(_title(words, profile), *(_endings(words, profile, verdict) for verdict in Verdict)),
        lines(
            dotted(
                words.say_count("{count} blackjack", "{count} blackjacks", counts["blackjacks"]),
                words.say_count("{count} bust", "{count} busts", counts["busts"]),
            ),
            words.say(
                "Won {won:chips}, and lost {lost}. Ties gave back {back}.",
                won=counts["chips won"],
                lost=counts["chips lost"],
                back=counts["chips refunded"],
            ),
        ),
        _habits(words, profile),
    )
    return Screen(text)


def record(words: DiscordWords, results: WinRecord) -> str:
    return words.say("won {wins}, lost {losses}, tied {ties}", **results._asdict())


def _title(words: DiscordWords, profile: Profile) -> str:
    name = words.text(profile.name) if profile.name else words.mention(profile.user_id or 0)
    return heading(name if profile.balance is not None else words.say("{name} (AI)", name=name))


def _chips(words: DiscordWords, profile: Profile) -> str:
    net = profile.counts["chips won"] - profile.counts["chips lost"]
    cost = round(sum(rated.chips_lost for rated in profile.skill.values()))
    split = words.say(
        "Mistakes {cost:signed} · the cards {cards:signed}", cost=-cost, cards=net + cost
    )
    return lines(
        None if profile.balance is None else f"**{words.chips(profile.balance)}**",
        words.say("Winnings: **{net:signed}**", net=net),
        split if net or cost else None,
    )


def _trend(words: DiscordWords, profile: Profile) -> str | None:
    points = profile.trend and profile.trend[-trend.room(profile.trend, words.number) :]
    if len(set(points)) < 2:
        return None
    caption = words.say("After each of the last {count} games, oldest first", count=len(points))
    return lines(small(caption), code_block(trend.line_chart(points, words.number)))


def _game(words: DiscordWords, profile: Profile, rules: str) -> str | None:
    results, rated = tally(profile.endings, rules), profile.skill.get(rules)
    if not any(results):
        return None
    played = f"**{names.game(words, rules)}**: {record(words, results)}"
    return lines(played, _skill(words, rated.rating) if rated else None)


def _skill(words: DiscordWords, rated: Rating) -> str:
    if rated.level is Level.NEW:
        lacking = FEWEST_FOR_A_LEVEL - rated.matches
        return words.say_count(
            "Skill: shown after {count} more match",
            "Skill: shown after {count} more matches",
            lacking,
        )
    early = words.say(
        "early days: {matches} of {needed} matches", matches=rated.matches, needed=PROVISIONAL_BELOW
    )
    return lines(
        words.say(
            "Skill: **{level}**. Mistakes cost **{cost}** chips in 100.",
            level=rating.level(words, rated),
            cost=rating.per_hundred(words, rated.mean),
        ),
        small(dotted(rating.interval(words, rated), early if rated.provisional else None)),
    )


def _endings(words: DiscordWords, profile: Profile, verdict: Verdict) -> str | None:
    template, labels = _ENDINGS[verdict]
    kinds: Counter[str] = Counter()
    for ending, times in profile.endings.items():
        if ending.verdict is verdict:
            kinds[words.say(labels[ending.outcome])] += times
    listed = ", ".join(
        words.say("{times} {kind}", times=times, kind=kind) for kind, times in kinds.most_common()
    )
    return words.say(template, kinds=listed) if listed else None


def _habits(words: DiscordWords, profile: Profile) -> str | None:
    counts = rated.habits if (rated := profile.skill.get(DUEL.name)) else ()
    shown = [
        words.say(template, times=times, chances=chances)
        for template, times, chances in zip(_HABITS, counts[::2], counts[1::2], strict=False)
        if chances
    ]
    return lines(words.say("**Habits in duels**"), *shown) if shown else None


def _streak(words: DiscordWords, profile: Profile) -> str | None:
    streak, best = profile.streak, profile.best_streak
    if streak > 0:
        now = words.say_count("{count} win in a row", "{count} wins in a row", streak)
    else:
        now = words.say_count("{count} loss in a row", "{count} losses in a row", -streak)
    records = words.say("best {best}, worst {worst}", best=best, worst=-profile.worst_streak)
    return dotted(now, records) if streak else None


def _tournaments(words: DiscordWords, counts: Counter[str]) -> str | None:
    if not counts["tournaments"]:
        return None
    return words.say(
        "**Tournaments**: played {played}, won {titles} 🏆, in the top three {podiums}",
        played=counts["tournaments"],
        titles=counts["titles"],
        podiums=counts["podiums"],
    )


def _bets(words: DiscordWords, counts: Counter[str]) -> str | None:
    results = WinRecord(*(counts[f"bets {kind}"] for kind in ("won", "lost", "refunded", "net")))
    if not any(results):
        return None
    return words.say(
        "**Bets**: won {wins}, lost {losses}, given back {ties} · {net:signed}", **results._asdict()
    )


def _versus(words: DiscordWords, name: str, results: WinRecord) -> str:
    against = words.say("**Against {name:text}**", name=name)
    return f"{against}: {dotted(record(words, results), words.signed(results.net))}"
