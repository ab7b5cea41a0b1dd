"""Playing a contest's history through its format, as the referee did."""

from collections import Counter
from collections.abc import Sequence

from engine.fairness.record import Record
from engine.fairness.verify_match import WrongRecord, expect, is_amount
from engine.formats.base import ContestState, Format, Played, Standing, Step
from engine.formats.events import EXCLUSIONS, Event, HistoryLine, exclusion_causes
from engine.formats.series import forfeits

_EVENTS = frozenset(Event)
_WITHOUT_SUBJECT = (Event.STARTED, Event.NEXT, Event.EXPIRED, Event.CLOSING)
_LATEST_TIME = 2**53

# Events that a record can't prove. The verifier reports them as taken on trust.
TRUSTED = {
    Event.CLOSING: "that a new season or an import cut it short",
    Event.JOINED: "who joined after the start",
    Event.RESUMED: "who asked to be dealt in again",
    Event.PAUSED: "who paused",
    Event.LEFT: "who left",
    Event.BLOCKED: "who was blocked",
    Event.DEPARTED: "who left the server",
    Event.ERASED: "who deleted their data",
    Event.RESTORED: "whose block or absence was over by the end",
}


def replay(
    format_: Format,
    state: ContestState,
    entrants: dict[int, Record],
    matches: Sequence[Sequence[Played]],
    history: Sequence[HistoryLine],
) -> tuple[ContestState, list[str]]:
    """Return how the contest ends, and what was taken on trust."""
    contest = _Replay(format_, state, matches)
    for line, entry in enumerate(history, 1):
        try:
            contest.follow(entry)
        except WrongRecord as error:
            raise WrongRecord(f"Line {line} of `history`: {error}") from None
    if not contest.over:
        raise WrongRecord("Its history stops before the contest is decided.")
    expect("The number of matches", len(matches), contest.state.dealt)
    expect("The entrants", sorted(entrants), sorted(contest.state.standings))
    taken_out = exclusion_causes(history)
    for number, standing in contest.state.standings.items():
        entrant = entrants[number]
        expect(f"Entrant {number}'s slot", entrant["slot"], standing.slot)
        expect(f"Entrant {number}'s forfeit", entrant["forfeited"], forfeits(standing))
        expect(f"Entrant {number}'s cause", entrant.get("cause"), taken_out.get(number))
    counts = {what: contest.events[event] for event, what in TRUSTED.items()}
    counts["that a round began without players whose hands went on"] = contest.overtaken
    trusted = (f"{what} ({count}×)" for what, count in counts.items() if count)
    return contest.state, ["when each thing happened", *trusted]


def read_history(lines: Sequence[object]) -> list[HistoryLine]:
    return [_history_line(listed, line) for line, listed in enumerate(lines, 1)]


def _history_line(listed: object, line: int) -> HistoryLine:
    match listed:
        case [str(event), int(subject), float(at) | int(at)] if event in _EVENTS:
            is_time = not isinstance(at, bool) and 0 <= at < _LATEST_TIME
            if is_time and is_amount(subject) and not (subject and event in _WITHOUT_SUBJECT):
                return HistoryLine(event, subject, at)
    raise WrongRecord(f"Line {line} of `history`: It is not an event, its subject and a time.")


class _Replay:
    """A contest, as far as its history has been read."""

    def __init__(
        self, format_: Format, state: ContestState, matches: Sequence[Sequence[Played]]
    ) -> None:
        self._standings: dict[int, Standing] = {}
        self.state = state._replace(standings=self._standings)
        self.over = False
        self.overtaken = 0
        """The rounds that began while a match of an earlier one was in play."""
        self.events: Counter[Event] = Counter()
        self._format = format_
        self._matches = matches
        self._in_play: set[int] = set()
        self._counting_down = False

    def follow(self, entry: HistoryLine) -> None:
        event, self.state = Event(entry.event), self.state._replace(now=entry.at)
        if not self.state.starters:
            step = self._before_start(event, entry.subject)
        elif self.over and event not in (*EXCLUSIONS, Event.RESTORED):
            raise WrongRecord("The contest was over by then.")
        else:
            step = self._after_start(event, entry.subject)
            self.events[event] += 1
        self._counting_down |= step.countdown is not None
        self._apply(step)

    def _apply(self, step: Step) -> None:
        """Change the standings in place. A copy for each line would make a long record slow."""
        dealt_in = {number: self._standings[number] for deal in step.deals for number in deal}
        after = step.applied_to(self.state._replace(standings=dealt_in))
        self._standings.update(after.standings)
        self.state = after._replace(standings=self._standings)

    def _before_start(self, event: Event, number: int) -> Step:
        if event is Event.JOINED and number not in self._standings:
            return Step([Standing(number)])
        if event is not Event.STARTED or not self._format.can_start(self.state):
            raise WrongRecord("The format can't start with these entrants, or at this `length`.")
        self.state = self.state._replace(starters=len(self.state.standings))
        return self._format.start(self.state)

    def _after_start(self, event: Event, subject: int) -> Step:
        if event is Event.NEXT:
            return self._next(self.state)
        if event is Event.RESULT and subject in self._in_play:
            self._in_play.remove(subject)
            return self._format.record(self.state, self._matches[subject - 1])
        if event is Event.EXPIRED and self._counting_down:
            self.state = self.state._replace(expired=True)
        elif event is Event.CLOSING:
            self.state = self.state._replace(winding_up=True)
        else:
            return self._entrant_event(self.state, event, subject)
        return Step()

    def _next(self, state: ContestState) -> Step:
        step = self._format.next(state)
        if step.only_waits or step.called_off:
            raise WrongRecord("The format deals nothing there, and gives no result.")
        self.overtaken += step.new_round and bool(self._in_play)
        for number, deal in enumerate(step.deals, state.dealt + 1):
            if number > len(self._matches):
                raise WrongRecord(f"Match {number} is missing.")
            seated = tuple(own.number for own in self._matches[number - 1])
            expect(f"Match {number}'s entrants", seated, deal)
            self._in_play.add(number)
        self.over = step.over
        return step

    def _entrant_event(self, state: ContestState, event: Event, number: int) -> Step:
        is_new = number not in state.standings
        if is_new != (event is Event.JOINED) or not self._format.accepts(state, event):
            raise WrongRecord(f"`{event}` can't happen there.")
        standing = state.standings.get(number, Standing(number))
        if standing.excluded and event in (Event.PAUSED, Event.RESUMED):
            raise WrongRecord(f"Entrant {number} had been taken out by then.")
        return Step([standing.after(event)])
