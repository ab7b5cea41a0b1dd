"""`tournament`: an arena or a knock-out among AIs, on the referee that Discord uses."""

import asyncio
from argparse import Namespace
from contextlib import aclosing
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.table import Column, Table

from engine.errors import HostError
from engine.formats import TOURNAMENTS
from engine.formats.tournament import FEWEST_ENTRANTS, MOST_ENTRANTS
from referee.ai.models.player import ModelPlayers
from referee.contests import build_views, records, tournaments
from referee.contests.tournaments import TournamentTerms
from referee.core.context import Actor
from referee.core.model_list import ModelList
from referee.core.views import ContestView
from referee.runtime import model_turns, scheduler
from referee.runtime.config import HostSettings
from referee.runtime.service import Referee
from terminal.ais import find_ais
from terminal.files import require_writable, write_record
from terminal.output import out
from wording import names
from wording.words import ENGLISH

ORGANISER = Actor(user_id=1, name="Player", server_id=0)


def run(options: Namespace, settings: HostSettings) -> int:
    ais, models = find_ais(settings, options.ais)
    if not FEWEST_ENTRANTS <= len(ais) <= MOST_ENTRANTS:
        raise HostError(f"Name {FEWEST_ENTRANTS} to {MOST_ENTRANTS} AIs. One can play many times.")
    asked = TournamentTerms(options.format, minutes=options.minutes)
    require_writable(options.record)
    with TemporaryDirectory() as folder:
        proof = asyncio.run(_play(Path(folder, "tournament.db"), models, asked, ais))
    write_record(options.record, proof.record)
    _show(proof.contest)
    return 0


async def _play(
    path: Path, models: ModelList, asked: TournamentTerms, ais: list[str]
) -> records.Proof:
    now = 0.0
    async with (
        Referee(path, models, clock=lambda: now) as referee,
        aclosing(ModelPlayers(models)) as players,
    ):
        contest_id = (await referee.act(tournaments.among_ais, ORGANISER, asked, ais)).id
        while not referee.read(build_views.public, contest_id).is_over:
            if seats := referee.read(model_turns.waiting):
                await asyncio.gather(
                    *(model_turns.play_seat(referee, players, *seat) for seat in seats)
                )
            else:
                due = (referee.read(scheduler.next_appointment), referee.read(scheduler.next_clock))
                now = min(filter(None, due))
                await referee.run(scheduler.expire_all)
        return referee.read(records.proof, ORGANISER, contest_id)


def _show(contest: ContestView) -> None:
    numbers = ("Duels", TOURNAMENTS[contest.format.name].merit_name)
    table = Table("Place", "AI", *(Column(name, justify="right") for name in numbers), box=None)
    for entrant in sorted(contest.entrants, key=lambda entrant: entrant.place or 0):
        standing = entrant.standing
        merit = contest.format.merit(standing)
        table.add_row(str(entrant.place), entrant.name, str(standing.played), str(merit))
    out.print(names.contest(ENGLISH, contest.format, contest.game), table)
    out.print("Results like these are mostly luck. `exam` measures who plays better.")
