"""Choosing how to bring a message up to date, and where to turn if that does not work."""

from enum import Enum, auto
from typing import NamedTuple


class Place(Enum):
    """Where a message is."""

    TABLE = auto()
    RESULT = auto()
    DM = auto()
    EPHEMERAL = auto()
    """In the channel, for one person's eyes."""


PRIVATE_PLACES = (Place.DM, Place.EPHEMERAL)


class Need(Enum):
    """How much it matters that a screen is shown."""

    EDIT_WHEN_FREE = auto()
    """Edit the existing message, once no other edit is queued in the channel."""
    EDIT = auto()
    """Edit the existing message, and never post a new one."""
    SHOW = auto()
    """Edit if possible, or else post a new message."""
    SHOW_SOON = auto()
    """Like `SHOW`, but also post a new message if an edit would have to wait."""
    NEW_MESSAGE = auto()
    """Prefer a new message, since an edit notifies nobody and keeps old reactions."""


class Route(Enum):
    """A kind of request."""

    ANSWER = auto()
    """An interaction's answer, which has no rate limit."""
    TOKEN_EDIT = auto()
    EDIT = auto()
    FOLLOW_UP = auto()
    POST = auto()
    LATER = auto()
    """Send nothing now, and try again after a pause."""


NEW_MESSAGE_ROUTES = (Route.FOLLOW_UP, Route.POST)


class RouteFacts(NamedTuple):
    """All that the choice of routes depends on."""

    place: Place
    need: Need
    has_interaction: bool = False
    has_edit_token: bool = False
    can_edit: bool = False
    """Whether the bot can edit the message without an interaction's token."""
    edits_are_queued: bool = False
    can_follow_up: bool = False
    """Whether there is a live token, and room in the channel's budget."""
    takes_dms: bool = False


def choose_routes(facts: RouteFacts) -> list[Route]:
    """List the routes to try, best first."""
    edits = [Route.TOKEN_EDIT] if facts.has_edit_token else []
    own_edit = [Route.EDIT] if facts.can_edit else []
    posts = [] if facts.need in (Need.EDIT_WHEN_FREE, Need.EDIT) else _ways_to_post(facts)
    would_wait = facts.can_edit and facts.edits_are_queued
    if facts.need is Need.NEW_MESSAGE:
        routes = posts + edits + own_edit
    elif would_wait and facts.need is Need.EDIT_WHEN_FREE:
        routes = [*edits, Route.LATER]
    elif would_wait and facts.need is Need.SHOW_SOON:
        routes = edits + posts + own_edit
    else:
        routes = edits + own_edit + posts
    return [Route.ANSWER, *routes] if facts.has_interaction else routes


def _ways_to_post(facts: RouteFacts) -> list[Route]:
    follow_up = [Route.FOLLOW_UP] if facts.can_follow_up else []
    if facts.place is Place.DM:
        return [Route.POST] if facts.takes_dms else []
    return follow_up if facts.place is Place.EPHEMERAL else [*follow_up, Route.POST]


def next_place(place: Place, *, private_game: bool, seen: bool) -> Place | None:
    """Say where to try next for a decision that was not `seen`, or that has yet to notify."""
    if private_game:
        return Place.DM if place is Place.EPHEMERAL else None
    if place is Place.DM:
        return Place.EPHEMERAL
    return None if seen or place is Place.EPHEMERAL else Place.DM
