"""A knock-out's screens: its bracket, and each player's pairing."""

from cogs.render.formats.tournament import Section, TournamentScreens, and_more, time_is_up
from cogs.render.hand import pairing_score
from cogs.render.words import DiscordWords, lines
from engine.formats.base import Standing
from engine.formats.knockout import pairings, stages
from referee.core.views import ContestView, Entrant, MatchView, PlayerView

MOST_PAIRS = 8  # Escaping can make a name three times as long.


class KnockoutScreens(TournamentScreens):
    """The bracket while it is played, and the places once it is over."""

    def how_it_works(self, words: DiscordWords, contest: ContestView) -> str:
        return words.say("Win two duels against each opponent to stay in.")

    def what_comes_next(self, words: DiscordWords, view: PlayerView) -> Section:
        standing, rank = view.me.standing, view.rank
        if view.contest.winding_up or rank is None:
            return time_is_up(words), ()
        status = words.say("Waiting for another pair to finish, to get your opponent.")
        if rival := rank.next_rival:
            status = words.say(
                "Next duel: you **{own}–{points}** {rival:who}",
                own=standing.points,
                points=rival.standing.points,
                rival=rival,
            )
        return lines(f"**{_stage_name(words, standing.stage, rank.entrants)}**", status), ()

    def score(self, words: DiscordWords, view: PlayerView, match: MatchView) -> str | None:
        return pairing_score(words, view, match)

    def points(self, words: DiscordWords, entrant: Entrant) -> str | None:
        return None  # Points are reset for each pairing, so a total would mislead.

    def standings(self, words: DiscordWords, contest: ContestView) -> str:
        return super().standings(words, contest) if contest.is_over else _bracket(words, contest)


def _stage_name(words: DiscordWords, stage: int, entrants: int) -> str:
    left = stages(entrants) - stage
    if left > 2:
        return words.say("Last {count}", count=2**left)
    return words.say("Semi-final") if left == 2 else words.say("Final")


def _bracket(words: DiscordWords, contest: ContestView) -> str:
    by_number = {entrant.number: entrant for entrant in contest.entrants}
    pairs = pairings({number: entrant.standing for number, entrant in by_number.items()})
    pairs.sort(key=lambda pair: -pair[0].stage)

    def line(pair: list[Standing]) -> str:
        first, *other = (words.who(by_number[standing.number]) for standing in pair)
        if not other:
            return words.say("{name} waits for an opponent", name=first)
        return f"{first} **{pair[0].points}–{pair[1].points}** {other[0]}"

    listed, stage = [], None
    for pair in pairs[:MOST_PAIRS]:
        if pair[0].stage != stage:
            stage = pair[0].stage
            listed.append(f"**{_stage_name(words, stage, len(by_number))}**")
        listed.append(line(pair))
    return lines(*listed, and_more(words, len(pairs) - MOST_PAIRS))
