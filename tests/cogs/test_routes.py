"""The choice of routes, as a table."""

import pytest

from cogs.delivery.routes import Need, Place, Route, RouteFacts, choose_routes, next_place

FACTS = {
    "click": "has_interaction",
    "token": "has_edit_token",
    "editable": "can_edit",
    "queue": "edits_are_queued",
    "follow-up": "can_follow_up",
    "dms": "takes_dms",
}
ROUTES = """
    DM        | SHOW           | dms                            | POST
    DM        | SHOW           | follow-up                      |
    DM        | SHOW           | click token editable dms       | ANSWER TOKEN_EDIT EDIT POST
    DM        | EDIT           | editable dms                   | EDIT
    DM        | NEW_MESSAGE    | token editable dms             | POST TOKEN_EDIT EDIT
    DM        | NEW_MESSAGE    | editable                       | EDIT
    EPHEMERAL | SHOW           | token follow-up dms            | TOKEN_EDIT FOLLOW_UP
    EPHEMERAL | SHOW           | dms                            |
    EPHEMERAL | EDIT           | follow-up                      |
    TABLE     | SHOW           | token editable queue follow-up | TOKEN_EDIT EDIT FOLLOW_UP POST
    TABLE     | SHOW           |                                | POST
    RESULT    | SHOW_SOON      | editable                       | EDIT POST
    RESULT    | SHOW_SOON      | editable queue                 | POST EDIT
    RESULT    | EDIT_WHEN_FREE | editable follow-up             | EDIT
    RESULT    | EDIT_WHEN_FREE | token editable queue           | TOKEN_EDIT LATER
"""


@pytest.mark.parametrize("row", ROUTES.strip().splitlines(), ids=lambda row: "".join(row.split()))
def test_routes(row):
    (place,), (need,), true, routes = (cell.split() for cell in row.split("|"))
    facts = RouteFacts(Place[place], Need[need], **{FACTS[name]: True for name in true})
    assert choose_routes(facts) == [Route[name] for name in routes]


@pytest.mark.parametrize(
    ("first", "private_game", "seen", "later"),
    [
        (Place.DM, False, False, [Place.EPHEMERAL]),
        (Place.TABLE, False, False, [Place.DM, Place.EPHEMERAL]),
        (Place.RESULT, False, True, []),
        (Place.EPHEMERAL, True, False, [Place.DM]),
    ],
)
def test_a_decision_goes_to_each_place_once(first, private_game, seen, later):
    places = [first]
    while place := next_place(places[-1], private_game=private_game, seen=seen):
        places.append(place)
    assert places[1:] == later
