"""Every wait that is not a server's own setting. Tests pass in shorter ones."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Timings:
    """In seconds, unless the name says otherwise."""

    clock_scale: float = 1
    """What a second of a server's own settings, or of a lobby's minutes, really lasts."""
    next_hand: float = 3
    table_betting: float = 15
    check_in: float = 60
    arena_hand: float = 15
    shortest_decision: float = 0.5
    """The least that a move leaves of a hand's one clock. More would let hits drag a round out."""
    rematch_offer: float = 60
    prompt_rematch: float = 120
    """A rematch this soon after a result reuses its messages, and opens no new challenge."""
    reminder: float = 15
    idle: float = 30
    """A player who has done nothing for this long is notified of a new hand or an offer."""
    last_call: float = 10
    """The most that a clock has left at its last call."""
    backstop: float = 600
    """How long after its first clock should have run out a hand is finished all the same."""
    double_click: float = 0.4
    gift_gap: float = 10
    member_query_gap: float = 1.5
    """The least time between questions to the gateway about who is still in a server."""
    roll_call: float = 30
    """How often to look whether tournaments' entrants, and lobbies' messages, are still there."""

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
    """The span in which Discord counts the bot's own requests."""
    slow_answer: float = 2
    """A request that Discord has not answered in this time counts as failed for a clock."""
    dm_patience: float = 1
    """How long a DM may take before the hand is also sent privately in the channel."""
    edit_pause: float = 1.5
    """How long a busy public message rests after an edit, so that changes share the next."""
