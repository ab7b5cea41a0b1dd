"""Keeps every version of every message, and compares them with the database afterwards."""

import math
import re
import sqlite3
import time
from collections import Counter, defaultdict
from contextlib import closing
from typing import NamedTuple

from referee.runtime.service import Referee
from referee.state.match import load_match
from tests.wire import reading

SEATS = """
    SELECT seats.match_id, seats.number, moves, own_moves, user_id
    FROM seats JOIN matches ON matches.id = seats.match_id
    JOIN entrants ON entrants.contest_id = matches.contest_id AND entrants.number = entrant
    LEFT JOIN players ON players.id = player_id
"""
# The bot can't know more closely than this when a hand appeared.
SHOWING_SECONDS = 0.11
SECRET = re.compile(r"\b[0-9a-f]{64}\b")


class Showing(NamedTuple):
    message_id: int
    channel: int
    reader: int | None  # None in public.
    text: str


class Dealt(NamedTuple):
    """A match, as far as it was played."""

    id: int
    hidden: bool
    hands: list  # Of (user, cards).
    dealer: tuple

    def may_show(self, cards, reader):
        """Say whether these are its whole result, or cards that the reader could see in play."""
        everything = [*self.dealer, *(card for _, held in self.hands for card in held)]
        seen = [held for user, held in self.hands if not self.hidden or (reader and user == reader)]
        in_play = [self.dealer[0], *(card for held in seen for card in held)]
        return Counter(cards) == Counter(everything) or Counter(cards) <= Counter(in_play)


class Witness:
    """Watches, inside `async with`, from when the bot has started."""

    def __init__(self, stage):
        self._stage = stage
        self._showings = []
        self._asked = set()  # The seats that were shown a decision.
        self._shown_at = {}  # When each decision first appeared.

    async def __aenter__(self):
        self._stop_listening = self._stage.discord.on_message(self._note)
        return self

    async def __aexit__(self, *_):
        self._stop_listening()

    def _note(self, message):
        reader = message.only_for or self._stage.discord.world.channels[message.channel].recipient
        self._showings.append(Showing(message.id, message.channel, reader, message.text))
        if decision := reading.decision_of(message):
            self._asked.add(decision[:2])
            self._shown_at.setdefault(decision, time.monotonic())

    def wrong_moves(self, crowd):
        """Yield each confirmed move that is not stored, and each stored one that nobody made."""
        rows = self._stage.query(SEATS)
        seats = {(match, seat): (moves.split(), own) for match, seat, moves, own, *_ in rows}
        for match, seat, step in crowd.confirmed:
            if len(seats[match, seat][0]) <= step:
                yield f"a move in match {match} was lost"
        for (match, seat, step), move in crowd.decided.items():
            moves, own = seats[match, seat]
            if step < own and moves[step] != move:
                yield f"{match, seat, step} was not {move}"
        for match, seat, moves, own, user in rows:
            for step, move in enumerate(moves.split()[:own]):
                decision = match, seat, step
                was_unmeant = (match, seat) in self._asked and decision not in crowd.decided
                if was_unmeant and not self._was_overtaken(crowd.typed[user], decision, move):
                    yield f"{decision} moved by itself"

    def _was_overtaken(self, typed, decision, move):
        """Say whether a move for an older hand was typed when this one had been shown."""
        shown_at = self._shown_at.get(decision, math.inf) - SHOWING_SECONDS
        return any(meant < decision and made == move and at > shown_at for meant, made, at in typed)

    async def check_secrets(self):
        assert [*self.leaks(await self.dealt())] == []

    def leaks(self, dealt):
        """Yield each showing of a card that its reader may not see, and of a contest's secret."""
        before = dict(self._stage.query("SELECT id, previous_id FROM contests"))
        for showing in self._showings:
            for contest, text in reading.by_contest(showing.text):
                reader = showing.reader
                if reader and (contest is None or text.startswith("### Review")):
                    continue
                matches = dealt[contest] + dealt[before.get(contest)]
                for cards in filter(None, reading.cards_by_match(text)):
                    if not any(match.may_show(cards, reader) for match in matches):
                        yield str(showing)
        secrets = {secret.hex() for (secret,) in self._stage.query("SELECT secret FROM contests")}
        public = [showing.text for showing in self._showings if showing.reader is None]
        yield from secrets & set(SECRET.findall("\n".join([self._stage.bot.log, *public])))

    def results(self):
        """Return how many messages showed the result of each public contest that was played."""
        posted = defaultdict(set)
        for showing in self._showings:
            for contest, text in () if showing.reader else reading.by_contest(showing.text):
                if reading.is_result(text):
                    posted[contest].add(showing.message_id)
        finished = "SELECT id FROM contests WHERE phase = 'finished' AND dealt AND NOT private"
        return {contest: len(posted[contest]) for (contest,) in self._stage.query(finished)}

    async def dealt(self):
        """Return each contest's matches."""
        dealt, database = defaultdict(list), self._stage.bot.database
        # A copy can be migrated, should an older checkout have written it.
        copy = database.with_name("witnessed.db")
        with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(copy)) as target:
            source.backup(target)
            matches = target.execute("SELECT id, contest_id FROM matches").fetchall()
        async with Referee(copy) as referee:
            for number, contest in matches:
                dealt[contest].append(referee.read(_as_dealt, number))
        return dealt


def _as_dealt(ctx, number):
    match = load_match(ctx, number)
    users = [match.entrant(seat).user_id for seat in match.seats]
    hands = [(users[hand.seat], hand.cards) for hand in match.state.hands]
    dealer = match.result.dealer if match.row.outcome else match.state.dealer[:1]
    # An exhibition's hands are shown one by one, once it is over.
    return Dealt(number, any(users) and not match.game.face_up, hands, dealer)
