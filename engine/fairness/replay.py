"""Playing a contest's history through its format, as the referee did."""

from collections import Counter
from collections.abc import Sequence

from engine.fairness.record import Record
from engine.fairness.verify_match import WrongRecord, expect
from engine.formats.base import ContestState, Format, Played, Standing, Step
from engine.formats.events import EXCLUSIONS, Entry, Event, causes
from engine.formats.series import forfeits

# No card or rule can prove these.
_TRUSTED = {
    Event.CLOSING: "that a new season or an import cut it short",
    Event.JOINED: "who joined late",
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
    history: Sequence[object],
) -> tuple[ContestState, list[str]]:
    """Return how the contest ends, and what was taken on trust."""
    contest, entries = _Replay(format_, state, matches), []
    for line, listed in enumerate(history, 1):
        try:
            entries.append(_entry(listed))
            contest.follow(entries[-1])
        except WrongRecord as error:
            raise WrongRecord(f"Line {line} of `history`: {error}") from None
    if not contest.over:
        raise WrongRecord("Its history stops before the contest is decided.")
    expect("The number of matches", len(matches), contest.state.dealt)
    expect("The entrants", sorted(entrants), sorted(contest.state.standings))
    taken_out = causes(entries)
    for number, standing in contest.state.standings.items():
        entrant = entrants[number]
        expect(f"Entrant {number}'s slot", entrant["slot"], standing.slot)
        expect(f"Entrant {number}'s forfeit", entrant["forfeited"], forfeits(standing))
        expect(f"Entrant {number}'s cause", entrant.get("cause"), taken_out.get(number))
    trusted = (f"{what} ({n}×)" for event, what in _TRUSTED.items() if (n := contest.events[event]))
    return contest.state, ["who entered, and when each thing happened", *trusted]


def _entry(listed: object) -> Entry:
    match listed:
        case [str(event), int(subject), float(at) | int(at)] if event in list(Event):
            return Entry(event, subject, at)
    raise WrongRecord("It is not an event, a number and a time.")


class _Replay:
    """A contest, as far as its history has been read."""

    def __init__(
        self, format_: Format, state: ContestState, matches: Sequence[Sequence[Played]]
    ) -> None:
        self.state = state
        self.over = False
        self.events: Counter[Event] = Counter()
        self._format = format_
        self._matches = matches
        self._in_play: set[int] = set()
        self._counting_down = False

    def follow(self, entry: Entry) -> None:
        event, self.state = Event(entry.event), self.state._replace(now=entry.at)
        if not self.state.starters:
            step = self._gather(event, entry.subject)
        elif self.over and event not in (*EXCLUSIONS, Event.RESTORED):
            raise WrongRecord("The contest was over by then.")
        else:
            step = self._play(event, entry.subject)
            self.events[event] += 1
        self._counting_down |= step.countdown is not None
        self.state = step.applied_to(self.state)

    def _gather(self, event: Event, number: int) -> Step:
        if event is Event.JOINED:
            return Step([Standing(number)])
        if event is not Event.STARTED or not self._format.can_start(self.state):
            raise WrongRecord("The format can't start with these entrants, or at this `length`.")
        self.state = self.state._replace(starters=len(self.state.standings))
        return self._format.start(self.state)

    def _play(self, event: Event, subject: int) -> Step:
        if event is Event.NEXT:
            return self._next(self.state)
        if event is Event.RESULT and subject in self._in_play:
            self._in_play.remove(subject)
            return self._format.record(self.state, self._matches[subject - 1])
        if event is Event.EXPIRED and self._counting_down:
            self.state = self.state._replace(expired=True)
        elif event is Event.CLOSING:
            self.state = self.state._replace(closing=True)
        else:
            return self._change(self.state, event, subject)
        return Step()

    def _next(self, state: ContestState) -> Step:
        step = self._format.next(state)
        if step.only_waits or step.called_off:
            raise WrongRecord("The format deals nothing there, and gives no result.")
        for number, deal in enumerate(step.deals, state.dealt + 1):
            if number > len(self._matches):
                raise WrongRecord(f"Match {number} is missing.")
            seated = tuple(own.number for own in self._matches[number - 1])
            expect(f"Match {number}'s entrants", seated, deal)
            self._in_play.add(number)
        self.over = step.over
        return step

    def _change(self, state: ContestState, event: Event, number: int) -> Step:
        is_new = number not in state.standings
        if is_new != (event is Event.JOINED) or not self._format.accepts(state, event):
            raise WrongRecord(f"`{event}` can't happen there.")
        return Step([state.standings.get(number, Standing(number)).after(event)])
