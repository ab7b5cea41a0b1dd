"""An exam's results: each candidate's mistakes and their cost, and comparisons."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from itertools import combinations, count, takewhile
from typing import NamedTuple

from engine.ai.rating import Estimate
from engine.ai.review import Decision
from engine.cards import VALUE
from referee.ai.exam.deals import Deals
from referee.ai.models.errors import ModelFailed
from referee.ai.models.replies import Unusable
from referee.core.model_list import Model


class Cell(NamedTuple):
    """A kind of decision, as a chart of strategy sorts them."""

    total: int
    soft: bool
    upcard: int


class WrongAnswer(NamedTuple):
    """A decision that cost something."""

    hand: int
    decision: Decision
    unusable: bool
    """Whether the move is the worst one, charged for an answer that was no move."""


@dataclass(slots=True)
class HandMarks:
    """One candidate's play of one deal."""

    decisions: int = 0
    asked_again: list[Unusable] = field(default_factory=list)
    """What was wrong with each first answer that was no move."""
    unusable: list[Unusable] = field(default_factory=list)
    """The same for second answers, which are charged."""
    mistakes: list[WrongAnswer] = field(default_factory=list)

    @property
    def cost(self) -> float:
        return sum(mistake.decision.cost for mistake in self.mistakes)


@dataclass
class ExamResult:
    """One candidate's exam, as far as it has come."""

    name: str
    model: Model | None
    model_id: str | None
    """What its server calls it or, for a function, its name and a hash of its file."""
    deals: Deals
    by_number: dict[int, HandMarks] = field(default_factory=dict)
    asked: Counter[Cell] = field(default_factory=Counter)
    """How many decisions of each kind it has made."""
    lost: defaultdict[Cell, float] = field(default_factory=lambda: defaultdict(float))
    """What they have cost."""
    tokens: int = 0
    seconds: float = 0.0
    """The time that its answers took, added up."""
    failure: ModelFailed | None = None
    """What stopped it early."""

    def add(self, decision: Decision) -> None:
        hand = decision.sight.hand
        cell = Cell(hand.total, hand.soft, VALUE[decision.sight.upcard])
        self.asked[cell] += 1
        self.lost[cell] += decision.cost

    @property
    def hands(self) -> list[HandMarks]:
        """The hands before the first unfinished one. Easy hands end sooner, and would skew it."""
        return [self.by_number[n] for n in takewhile(self.by_number.__contains__, count(1))]

    @property
    def costs(self) -> list[float]:
        return [hand.cost for hand in self.hands]

    @property
    def cost(self) -> Estimate | None:
        """The mean cost of a hand in stakes, once it has made a decision."""
        return self.deals.mark(self.costs) if any(hand.decisions for hand in self.hands) else None

    def part_of_cost(self, *, unusable: bool) -> float | None:
        """Return the part of `cost` due to unusable answers or, if False, to chosen moves."""
        if not self.cost:
            return None
        costs = [
            sum(one.decision.cost for one in hand.mistakes if one.unusable == unusable)
            for hand in self.hands
        ]
        return self.deals.mark(costs).mean

    @property
    def commonest_cause(self) -> Unusable | None:
        """Why most charged answers were unusable or, with none, why most were asked again."""
        hands = self.hands
        charged = Counter(why for hand in hands for why in hand.unusable)
        causes = charged or Counter(why for hand in hands for why in hand.asked_again)
        return max(causes, key=causes.__getitem__, default=None)

    def costliest(self, most: int) -> list[WrongAnswer]:
        mistakes = (mistake for hand in self.hands for mistake in hand.mistakes)
        return nlargest(most, mistakes, key=lambda mistake: mistake.decision.cost)


class Comparison(NamedTuple):
    """Two candidates on the deals that both have played."""

    first: str
    second: str
    hands: int
    gap: Estimate
    """The first one's cost less the second one's."""


def comparisons(results: Sequence[ExamResult]) -> Iterator[Comparison]:
    marked = [(result.name, result.costs) for result in results if result.cost]
    for (first, ones), (second, others) in combinations(marked, 2):
        if (hands := min(len(ones), len(others))) > 1:
            gap = results[0].deals.gap(ones[:hands], others[:hands])
            yield Comparison(first, second, hands, gap)
