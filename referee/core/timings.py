"""Every wait that is not a server's own setting. Tests pass in shorter ones."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Timings:
    """In seconds, unless the name says otherwise."""

    clock_scale: float = 1
    """Multiplies the waits that a server or a lobby sets, so that tests can shorten them."""
    next_hand: float = 3
    table_betting: float = 15
    check_in: float = 60
    arena_hand: float = 15
    shortest_decision: float = 0.5
    """The least time left after a move, where a hand has one clock. More would let hits stall."""
    rematch_offer: float = 60
    quick_rematch: float = 120
    """A rematch this soon after a result reuses its messages, and opens no new challenge."""
    quick_result: float = 30
    """A contest that ends this soon after its deal shows its result in its first message."""
    exhibition_frame: float = 3
    reminder: float = 15
    idle: float = 30
    """A player who has done nothing for this long is notified of a new hand or an offer."""
    last_call: float = 10
    """The most time left when a player gets the final warning of a timeout."""
    backstop: float = 600
    """A hand is finished this long after its first clock should have ended, delivered or not."""
    double_click: float = 0.4
    gift_gap: float = 10
    member_query_gap: float = 1.5
    """The least time between questions to the gateway about who is still in a server."""
    presence_check: float = 30
    """How often to check that tournament entrants are still members, and lobby messages exist."""

    pulse: float = 2
    """How often to check, while a clock runs, that players can reach the bot."""
    pulse_gap: float = 1
    """The least time between pulses, since the gateway takes only two messages a second."""
    short_outage: float = 5
    """Lost time up to this is added to the clocks. After more, hands are shown again first."""
    grace: float = 30
    """The least that an offer, a pool or a countdown has left after a longer outage."""
    retry: float = 10
    login_gap: float = 300
    """How far apart logins are kept, once a restart loop has used up the free ones."""
    first_upkeep: float = 120
    upkeep: float = 3600

    commit_sharing: float = 0.05
    request_window: float = 1
    """The window of Discord's rate limit on all of the bot's requests."""
    slow_answer: float = 2
    """A request that Discord has not answered in this time counts as failed for a clock."""
    dm_wait: float = 1
    """How long a DM may take before the hand is also sent privately in the channel."""
    edit_pause: float = 1.5
    """The pause after editing a busy public message, so that one edit carries several changes."""

    def last_call_of(self, clock_seconds: float) -> float:
        """Return how much of a clock is left at its last call."""
        return min(clock_seconds / 3, self.last_call)
