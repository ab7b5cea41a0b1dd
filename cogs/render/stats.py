"""A player's stats."""

from collections import Counter
from itertools import accumulate
from operator import sub

from cogs.render import rating, trend
from cogs.render.screen import Button, Screen
from cogs.render.training import train_button
from cogs.render.words import (
    DiscordWords,
    bold,
    code_block,
    dotted,
    heading,
    lines,
    paragraphs,
    small,
)
from engine.ai.drill import Situation
from engine.games import DUEL
from engine.games.base import Outcome, Verdict
from referee.core.views import WinRecord
from referee.players.stats import Profile, tally
from wording import names, reasons
from wording.results import TIES
from wording.words import translatable

FEWEST_POINTS = 4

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
    """Show what a player would tell a friend. The statistics are in `details_screen`."""
    net = profile.counts["chips won"] - profile.counts["chips lost"]
    balance = profile.balance
    text = lines(
        _title(words, profile),
        dotted(bold(record(words, tally(profile.endings))), _streak(words, profile.streak)),
        words.say("Winnings from play: **{net:signed_chips}**", net=net),
        None if balance is None else words.say("Balance: {balance:chips}", balance=balance),
        _versus(words, *profile.versus) if profile.versus else None,
        _tournaments(words, profile.counts),
        *(rating.progress(words, rules, profile.skill[rules]) for rules in _shown_games(profile)),
        _trend(words, profile, net),
    )
    more = Button(words.say("More"), "details", (profile.player_id,))
    return Screen(text, (more,) if profile.endings or _bets(words, profile.counts) else ())


def details_screen(words: DiscordWords, profile: Profile, reader_id: int) -> Screen:
    """Show each game's record, how the matches ended, and the player's habits."""
    counts, lesson, buttons = profile.counts, None, []
    if mistake := profile.costliest_mistake:
        kind = reasons.situation(words, Situation.from_key(mistake.kind))
        lesson = words.say(
            "The next thing to learn: **{kind}** ({game})",
            kind=kind,
            game=names.game(words, mistake.rules),
        )
        if profile.user_id == reader_id:
            buttons.append(train_button(words.say("Train it"), mistake.rules))
    text = paragraphs(
        lines(_title(words, profile), *(_game(words, profile, rules) for rules in names.GAMES)),
        lesson,
        _rating_trend(words, profile),
        lines(*(_endings(words, profile, verdict) for verdict in Verdict)),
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
            _cost_of_mistakes(words, profile),
            words.say(
                "Longest runs: {best} won, {worst} lost",
                best=profile.best_streak,
                worst=-profile.worst_streak,
            ),
            _bets(words, counts),
        ),
        _habits(words, profile),
    )
    return Screen(text, tuple(buttons))


def record(words: DiscordWords, results: WinRecord) -> str:
    return words.say("won {wins}, lost {losses}, tied {ties}", **results._asdict())


def _title(words: DiscordWords, profile: Profile) -> str:
    name = words.text(profile.name) if profile.name else words.mention(profile.user_id or 0)
    return heading(name if profile.balance is not None else words.say("{name} (AI)", name=name))


def _cost_of_mistakes(words: DiscordWords, profile: Profile) -> str | None:
    cost = round(sum(rated.chips_lost for rated in profile.skill.values()))
    return words.say("Mistakes have cost about {cost:chips}.", cost=cost) if cost else None


def _trend(words: DiscordWords, profile: Profile, net: int) -> str | None:
    """Chart the winnings after each recent contest, which end at `net`."""
    points = list(accumulate(reversed(profile.recent_nets), sub, initial=net))[::-1]
    points = points[-trend.room(points, words.signed) :]
    if len(set(points)) < 2 or len(points) < FEWEST_POINTS:
        return None
    caption = words.say("Winnings over the last {count} games", count=len(points) - 1)
    return lines(small(caption), code_block(trend.line_chart(points, words.signed)))


def _game(words: DiscordWords, profile: Profile, rules: str) -> str | None:
    results, rated = tally(profile.endings, rules), profile.skill.get(rules)
    if not any(results):
        return None
    cost = small(rating.cost(words, rated.rating)) if rated and rated.rating.points else None
    return lines(f"**{names.game(words, rules)}**: {record(words, results)}", cost)


def _shown_games(profile: Profile) -> list[str]:
    """List the games that have a rating, and the most played of those that have none yet."""
    played = sorted(profile.skill, key=lambda rules: -profile.skill[rules].rating.matches)
    rated = sum(one.rating.points is not None for one in profile.skill.values())
    return played[: rated + 1]


def _rating_trend(words: DiscordWords, profile: Profile) -> str | None:
    """Chart the rating in the most played game."""
    for rules in _shown_games(profile)[:1]:
        rated = profile.skill[rules]
        points = [*(point.points for point in rated.earlier), rated.rating.points or 0]
        if len(set(points)) > 1:
            caption = words.say(
                "{game} rating over the last {count} matches",
                game=names.game(words, rules),
                count=rated.rating.matches - rated.earlier[0].matches,
            )
            return lines(small(caption), code_block(trend.line_chart(points, words.number)))
    return None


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


def _streak(words: DiscordWords, streak: int) -> str | None:
    if streak < 2:
        return None
    return words.say_count("{count} win in a row", "{count} wins in a row", streak)


def _tournaments(words: DiscordWords, counts: Counter[str]) -> str | None:
    if not counts["tournaments"]:
        return None
    line = words.say(
        "**Tournaments**: played {played}, won {titles}, in the top three {podiums}",
        played=counts["tournaments"],
        titles=counts["titles"],
        podiums=counts["podiums"],
    )
    return f"🏆 {line}" if counts["titles"] else line


def _bets(words: DiscordWords, counts: Counter[str]) -> str | None:
    results = WinRecord(*(counts[f"bets {kind}"] for kind in ("won", "lost", "refunded", "net")))
    if not any(results):
        return None
    return words.say(
        "**Bets**: won {wins}, lost {losses}, given back {ties} · {net:signed_chips}",
        **results._asdict(),
    )


def _versus(words: DiscordWords, name: str, results: WinRecord) -> str:
    against = words.say("**Against {name:text}**", name=name)
    return f"{against}: {dotted(record(words, results), words.signed_chips(results.net))}"
