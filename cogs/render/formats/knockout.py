"""A knock-out's screens: its bracket, and each player's pairing."""

from cogs.render.formats.tournament import Section, TournamentScreens, and_more, time_is_up
from cogs.render.hand import forfeit_warning, pairing_score
from cogs.render.match import scoreline
from cogs.render.words import DiscordWords, bold, dotted, lines
from engine.formats.base import Standing, Status
from engine.formats.knockout import pairings, stages
from engine.formats.series import forfeits
from referee.core.views import ContestView, Entrant, MatchView, PlayerView
from wording.words import translatable

MOST_PAIRS = 8  # Escaping can make a name three times as long.


_LAST_STAGES = {
    1: translatable("Final"),
    2: translatable("Semi-finals"),
    3: translatable("Quarter-finals"),
}


class KnockoutScreens(TournamentScreens):
    """The bracket while it is played, and the places once it is over."""

    def how_it_works(self, words: DiscordWords, contest: ContestView) -> str:
        return words.say("Win two duels against each opponent to stay in.")

    def what_comes_next(self, words: DiscordWords, view: PlayerView) -> Section:
        standing, rank = view.me.standing, view.rank
        if view.contest.winding_up or rank is None:
            return time_is_up(words), ()
        status = words.say("Waiting for another pair to finish, to get your opponent.")
        if rank.next_rival:
            score = scoreline(words, (view.me, rank.next_rival), view.me.number)
            status = words.say("Next duel: {score}", score=score)
        stage = bold(_stage_name(words, standing.stage, view.contest.starters))
        return lines(dotted(stage, status), forfeit_warning(words, view)), ()

    def news(self, words: DiscordWords, view: PlayerView) -> str | None:
        own, match = view.me.standing, view.contest.match
        if own.excluded or match is None or view.seat is None:
            return super().news(words, view)
        rival = match.seats[1 - view.seat].entrant
        if own.status is Status.OUT:
            if forfeits(own):
                return words.say("**You are out:** you ran out of time twice.")
            return words.say("**You are out:** {rival:who} won two duels.", rival=rival)
        if rival.standing.status is not Status.OUT:
            return None
        if rival.standing.excluded:
            return words.say("**You win this round:** {rival:who} was taken out.", rival=rival)
        if forfeits(rival.standing):
            return words.say(
                "**You win this round:** {rival:who} ran out of time twice.", rival=rival
            )
        return words.say("**You win this round** against {rival:who}.", rival=rival)

    def score(self, words: DiscordWords, view: PlayerView, match: MatchView) -> str | None:
        stage = _stage_name(words, view.me.standing.stage, view.contest.starters)
        return dotted(stage, pairing_score(words, view, match))

    def points(self, words: DiscordWords, entrant: Entrant) -> str | None:
        return None  # Points are reset for each pairing, so a total would mislead.

    def standings(self, words: DiscordWords, contest: ContestView) -> str:
        return super().standings(words, contest) if contest.is_over else _bracket(words, contest)


def _stage_name(words: DiscordWords, stage: int, entrants: int) -> str:
    template = _LAST_STAGES.get(stages(entrants) - stage, translatable("Round {number}"))
    return words.say(template, number=stage + 1)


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
