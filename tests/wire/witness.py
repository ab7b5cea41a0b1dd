"""Keeps every version of every message, and compares them with the database afterwards."""

import asyncio
import re
import time
from collections import Counter, defaultdict
from typing import NamedTuple

from referee.matches.match import load as load_match
from referee.service import Referee
from tests.wire import reading
from tests.wire.reading import MOVES, cards_in, controls

SECRET = re.compile(r"\b[0-9a-f]{64}\b")
LIVE_VERBS = {*MOVES, "table_hit", "table_bet", "bet", "join"}
TIMEOUTS = """
    SELECT match_id, seats.number, own_moves, user_id, turn_seconds, format
    FROM seats JOIN matches ON matches.id = seats.match_id
    JOIN contests ON contests.id = contest_id
    JOIN (SELECT contest_id, number AS entrant, player_id FROM entrants) USING (contest_id, entrant)
    JOIN players ON players.id = player_id
    WHERE finished_by = 'timeout'
"""


class Showing(NamedTuple):
    at: float
    message_id: int
    channel: int
    reader: int | None  # None in public.
    text: str


class Asked(NamedTuple):
    """A showing of a decision. Both times are those of `time.monotonic()`."""

    at: float
    countdown: float


class Dealt(NamedTuple):
    """A match, as far as it was played."""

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
        self.asked = defaultdict(list)  # By decision.
        self.timed_out = {}  # When each row of `TIMEOUTS` was first seen.
        self._stage = stage
        self._showings = []
        self._pinged = defaultdict(list)

    async def __aenter__(self):
        self._stop_listening = self._stage.discord.on_message(self._note)
        self._polling = asyncio.create_task(self._poll())
        return self

    async def __aexit__(self, *_):
        self._stop_listening()
        self._polling.cancel()
        await asyncio.wait([self._polling])
        assert self._polling.cancelled(), self._polling.exception()

    async def _poll(self):
        while True:
            self._note_timeouts()
            await asyncio.sleep(0.1)

    def _note_timeouts(self):
        for row in self._stage.query(TIMEOUTS):
            self.timed_out.setdefault(row, time.monotonic())

    def _note(self, message):
        world, now = self._stage.discord.world, time.monotonic()
        reader = message.only_for or world.channels[message.channel].recipient
        self._showings.append(Showing(now, message.id, message.channel, reader, message.text))
        if decision := reading.decision_of(message):
            left = reading.countdown_of(message) - world.clock.now()
            self.asked[decision].append(Asked(now, now + left))
        for user in () if message.edits else message.pings:
            self._pinged[user].append(now)

    def check_moves(self, crowd):
        """Every confirmed move is stored, and every stored move is one that a player asked for."""
        rows = self._stage.query("SELECT match_id, number, moves, own_moves FROM seats")
        seats = {(match, seat): (moves.split(), own) for match, seat, moves, own in rows}
        for match, seat, step in crowd.confirmed:
            assert len(seats[match, seat][0]) > step, f"a move in match {match} was lost"
        for (match, seat, step), move in crowd.decided.items():
            moves, own = seats[match, seat]
            assert step >= own or moves[step] == move, f"{match, seat, step} was not {move}"
        for match, seat in {decision[:2] for decision in self.asked}:
            for step in range(seats[match, seat][1]):
                assert (match, seat, step) in crowd.decided, f"match {match} moved by itself"

    def check_clocks(self):
        """Whoever ran out of time had the whole clock, and the countdown that they saw."""
        self._note_timeouts()
        # An outage that falls between two pulses goes unnoticed.
        slack = 1.5 * self._stage.timings.get("pulse", 2)
        for (*decision, user, seconds, format_), ended in self.timed_out.items():
            asked = [one for one in self.asked[tuple(decision)] if one.at < ended]
            if format_ == "table":  # Its buttons name no decision.
                assert self._time_in_reach(ended - slack, ended), f"{decision} ended in an outage"
                continue
            told = [at for at in self._pinged[user] if at < ended]
            assert asked or told, f"{decision} timed out unseen"
            since = asked[0].at if asked else told[-1]
            had = self._time_in_reach(since, ended)
            assert had > seconds - slack, f"{decision} had {had:.1f} s of {seconds:.1f}"
            if asked:  # A countdown is in whole seconds.
                assert asked[-1].countdown < ended + 1, f"{decision} ended before its countdown"

    def _time_in_reach(self, start, end):
        lost = (min(end, to) - max(start, since) for since, to in self._stage.outages)
        return max(end - start - sum(seconds for seconds in lost if seconds > 0), 0)

    async def check_messages(self):
        """Check what was shown of every contest. Return how many results were posted twice."""
        await self.check_secrets()
        self._check_nothing_asks_for_more()
        return self._check_results_were_posted()

    async def check_secrets(self):
        self._check_no_card_leaked(await self._matches())
        self._check_no_secret_leaked()

    def _check_no_card_leaked(self, dealt):
        before = dict(self._stage.query("SELECT id, previous_id FROM contests"))
        for showing in self._showings:
            for contest, text in reading.by_contest(showing.text):
                cards, reader = cards_in(text), showing.reader
                if cards and contest is None:  # Such as a review.
                    assert reader, showing
                elif cards:
                    matches = dealt[contest] + dealt[before[contest]]
                    assert any(match.may_show(cards, reader) for match in matches), showing

    def _check_no_secret_leaked(self):
        secrets = {secret.hex() for (secret,) in self._stage.query("SELECT secret FROM contests")}
        public = [showing.text for showing in self._showings if showing.reader is None]
        assert not secrets & set(SECRET.findall("\n".join([self._stage.bot.log, *public])))

    def _check_nothing_asks_for_more(self):
        channels = self._stage.discord.world.channels
        for channel, message_id in self._stage.query(
            "SELECT channel_id, message_id FROM messages JOIN contests ON id = messages.sitting_id"
            " WHERE user_id = 0"
        ):
            if message := channel in channels and channels[channel].messages.get(message_id):
                assert not LIVE_VERBS & {verb for verb, _, _ in controls(message)}, message.text

    def _check_results_were_posted(self):
        posted = defaultdict(set)
        for showing in self._showings:
            for contest, text in () if showing.reader else reading.by_contest(showing.text):
                if reading.is_result(text) or "🥇" in text:
                    posted[contest].add(showing.message_id)
        finished = self._stage.query(
            "SELECT id, format FROM contests WHERE phase = 'finished' AND dealt AND NOT private"
        )
        assert [contest for contest in finished if not posted[contest[0]]] == []
        return sum(len(posted[contest]) > 1 for contest, format_ in finished if format_ != "table")

    async def _matches(self):
        dealt = defaultdict(list)
        async with Referee(self._stage.bot.database, writable=False) as referee:
            for number, contest in self._stage.query("SELECT id, contest_id FROM matches"):
                dealt[contest].append(referee.read(_as_dealt, number))
        return dealt


def _as_dealt(ctx, number):
    match = load_match(ctx, number)
    users = [match.entrant(seat).user_id for seat in match.seats]
    hands = [(users[hand.seat], hand.cards) for hand in match.state.hands]
    dealer = match.result.dealer if match.row.outcome else match.state.dealer[:1]
    # An exhibition's hands are shown one by one, once it is over.
    return Dealt(any(users) and not match.game.face_up, hands, dealer)
