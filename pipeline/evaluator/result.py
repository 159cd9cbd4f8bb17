"""Both choices of a spot, valued for every class."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sngleaks.pipeline.evaluator.betting import MOVE
from sngleaks.pipeline.evaluator.lineup import CHIPS, MONEY
from sngleaks.pipeline.evaluator.ranges import Range
from sngleaks.pipeline.evaluator.spot import Spot
from sngleaks.pipeline.evaluator.strategy import Given, all_in_ranges
from sngleaks.pipeline.evaluator.tree import MOST_ALL_IN, turns_that_matter
from sngleaks.pipeline.evaluator.variations import Strategy

_NOISE = 1e-9  # equal prizes differ by so much, from rounding


@dataclass(frozen=True, eq=False)
class Evaluation:
    spot: Spot
    strategy: Strategy
    all_in: np.ndarray  # [CHIPS or MONEY, class]: totals after the hand
    fold: np.ndarray
    # [seat, result, (chips, money, chance)]: how the hero's all-in ends, by the first seat behind
    # him to call, or under his own seat if none does.
    steps: np.ndarray
    holds: np.ndarray  # [seat]: the chance that a seat behind holds a hand that would call first
    given: Given
    deals: int = 0  # of the hero's hand, if cards had to be dealt
    standard_error: float = 0  # of his gain, from dealing
    if_called: float = 0  # what it changes if limpers and raisers who are taken to fold all call

    def ev(self, unit: int) -> tuple[float, float]:
        """Of going all-in and of folding or checking, with the hero's own hand."""
        return self.all_in.item(unit, self.spot.hand), self.fold.item(unit, self.spot.hand)

    @property
    def unit(self) -> int:
        """MONEY if there are payouts, and else CHIPS."""
        return CHIPS if self.spot.table.payouts is None else MONEY

    @cached_property
    def gain(self) -> float:
        """Of the hero's own hand, as in `gains`."""
        all_in, fold = self.ev(self.unit)
        return 0.0 if abs(all_in - fold) < _NOISE * abs(fold) else all_in - fold

    def gains(self) -> np.ndarray:
        """[class]: all-in less fold, in the `unit`."""
        gains: np.ndarray = self.all_in[self.unit] - self.fold[self.unit]
        gains[abs(gains) < _NOISE * abs(self.fold[self.unit])] = 0
        return gains

    def ranges(self, shown_only: bool = False) -> dict[str, Range]:
        """Every range that the answer rests on, by the actions before it.

        The hero's is his best response under this scoring, so it cannot contradict the verdict.
        """
        spot, strategy, settled = self.spot, self.strategy, self.spot.betting.settled
        latest = {entry.seat: entry.actions for entry in spot.betting.entries}
        ranges = {actions: strategy.starts[seat] for seat, actions in latest.items()}
        for turn in turns_that_matter(strategy.tree, spot.line, shown_only):
            hands = strategy.ranges[turn.node] if turn.node else strategy.start_of(turn.seat)
            ranges[settled + turn.actions] = hands
        if settled:
            for at, seat in enumerate(spot.betting.order[: len(spot.table.stacks)]):
                if seat in spot.table.forced:
                    ranges["".join(MOVE.findall(settled)[:at])] = strategy.start_of(seat)
        if strategy.tree.forced + len(spot.pushers) > MOST_ALL_IN:
            dealt = all_in_ranges(spot, strategy, self.given, spot.pushers)
            ranges |= {settled + spot.line_before(seat): dealt[seat] for seat in spot.pushers}
        return ranges | {settled + spot.line: (self.gains() > 0).astype(np.float32)}

    @cached_property
    def behind(self) -> tuple[int, ...]:
        """The seats that have yet to act."""
        return self.strategy.tree.behind(self.spot.hero)

    @cached_property
    def all_in_already(self) -> int:
        return self.strategy.tree.forced + len(self.spot.pushers)

    def calling_chances(self) -> tuple[float, float]:
        """That one or more seats behind hold a calling hand, and that two or more do."""
        none, one = 1.0, 0.0
        for holds in self.holds.tolist():
            none, one = none * (1 - holds), one * (1 - holds) + none * holds
        return 1 - none, 1 - none - one

    def crowded_chance(self) -> float:
        """That of a showdown in a limped or raised pot for which the tables know too few hands."""
        starts, all_in = self.strategy.starts, self.all_in_already
        if not starts or self.deals or all_in >= 2 or all_in + len(self.behind) < MOST_ALL_IN:
            return 0.0
        showdown, three_way = (1.0, *self.calling_chances())[1 - all_in : 3 - all_in]
        known = all_in + sum(seat in starts for seat in self.behind)
        return showdown if known >= MOST_ALL_IN else three_way
