"""The AIs that a command names: built-in ones, the host's models, and `PATH.py:FUNCTION`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path
from random import Random

from engine.ai.strategies import BUILT_IN
from engine.cards import DECK, VALUE, Card, Move
from engine.errors import HostError
from engine.games.base import Game, Sight, Strategy
from referee.ai.models.function import FunctionProcess
from referee.ai.roster import find_ai
from referee.core.model_list import Model, ModelList, read_function
from referee.runtime.config import HostSettings
from terminal.output import err

_WORTH = {value: [card for card in DECK if VALUE[card] == value] for value in VALUE.values()}


def with_functions(settings: HostSettings, typed: Iterable[str]) -> ModelList:
    """Return the host's models, and one for each function that is named. Each of those loads."""
    listed = settings.load_models()
    disabled = {name.casefold(): why for name, why in listed.disabled.items()}
    named: dict[str, Model] = {}
    for name in dict.fromkeys(map(str.strip, typed)):
        key, function = name.casefold(), read_function(name, Path.cwd())
        if key in disabled:
            raise HostError(f"{name} can't play: {disabled[key]}")
        model = listed.models.get(key) or Model(name, function=function)
        if model.function:
            function = replace(model.function, from_command_line=True)
            if key in named and named[key].function != function:
                raise HostError(f"{name} and {named[key].name} differ only in case. Rename one.")
            with closing(FunctionProcess(model.function)) as process:
                process.start()
            named[key] = replace(model, function=function)
        elif key not in listed.models and (":" in key or ".py" in key):
            raise HostError(f"{name} is no AI. Name a function as PATH.py:FUNCTION.")
    return replace(listed, models={**listed.models, **named})


def find_ais(settings: HostSettings, typed: Sequence[str]) -> tuple[list[str], ModelList]:
    """Return each AI's name as it is written, and those among them that are models."""
    all_built_in = all(name.casefold() in BUILT_IN for name in typed)
    known = ModelList() if all_built_in else with_functions(settings, typed)
    ais = [find_ai(known, name) for name in typed]
    models = {key: model for key, model in known.models.items() if model.name in ais}
    return ais, ModelList(models, known.caps)


def seat_ais(
    game: Game, settings: HostSettings, typed: Sequence[str]
) -> tuple[list[str], ModelList]:
    if len(typed) != game.seats:
        wanted = "one AI" if game.seats == 1 else "two AIs"
        raise HostError(f"The {game.name} game takes {wanted}. Name exactly that many.")
    return find_ais(settings, typed)


@contextmanager
def strategies(
    settings: HostSettings, typed: Sequence[str]
) -> Iterator[list[tuple[str, Strategy]]]:
    """Give each AI's name and strategy, for exact work that asks about every hand."""
    ais, models = find_ais(settings, typed)
    known = dict(BUILT_IN)
    with ExitStack() as stack:
        for model in models.models.values():
            if model.function is None:
                raise HostError(f"{model.name} is too slow to ask about every hand. Use `exam`.")
            err.print(f"Asking {model.name} about every hand, twice…")
            process = stack.enter_context(closing(FunctionProcess(model.function)))
            known[model.name] = _by_values_alone(model.name, process.move)
        yield [(ai, known[ai]) for ai in ais]


def _by_values_alone(name: str, play: Strategy) -> Strategy:
    """Ask about each hand twice. One hand stands for all with its values, so they must agree."""
    random = Random(0)

    def dealt(sight: Sight, hand: tuple[Card, ...]) -> Sight:
        """Put real cards, all different, in place of the spades that stand for each value."""
        positions: dict[int, Iterator[int]] = defaultdict(lambda: count(random.randrange(16)))

        def real(card: Card) -> Card:
            alike = _WORTH[VALUE[card]]
            return alike[next(positions[VALUE[card]]) % len(alike)]

        rival = sight.rival and sight.rival._replace(cards=tuple(map(real, sight.rival.cards)))
        own = sight.hand._replace(cards=tuple(map(real, hand)))
        return sight._replace(hand=own, upcard=real(sight.upcard), rival=rival)

    @cache
    def checked(sight: Sight) -> Move:
        sight, twin = dealt(sight, sight.hand.cards), dealt(sight, sight.hand.cards[::-1])
        move, other = play(sight), play(twin)
        if move is not other:
            one, two = (f"{' '.join(s.hand.cards)} v {s.upcard}" for s in (sight, twin))
            raise HostError(
                f"{name} answers the same hand in two ways: {move} on {one}, but {other} on {two}. "
                "So it has no exact odds or chart. Use `simulate`."
            )
        return move

    return checked
