"""The ranges that everyone plays in a spot, and tighter or looser variations of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from sngleaks.pipeline.evaluator.cards import CLASSES, SHARE
from sngleaks.pipeline.evaluator.ranges import Range, parse_range, width
from sngleaks.pipeline.evaluator.scaling import best_of, fill_to_width, order_of_ev, resized
from sngleaks.pipeline.evaluator.tree import Tree


@dataclass(frozen=True, eq=False)
class Strategy:
    tree: Tree
    chips: np.ndarray  # [ending, order, player]
    money: np.ndarray
    ranges: np.ndarray  # [node, class]; within the seat's starting range
    fixed: np.ndarray  # [node]: given, not solved
    gains: np.ndarray  # as in gains.State
    exploitability_pct: float
    starts: Mapping[int, Range] = field(default_factory=dict)  # by seat, from a settled bet
    surprises: tuple[int, ...] = ()  # the seats that were given SURPRISE_RANGE
    ahead: np.ndarray | None = None  # what looking ahead has added to `money`

    def start_of(self, seat: int) -> Range:
        return self.starts.get(seat, parse_range("any"))

    def with_ranges(self, hands: Mapping[int, Range]) -> "Strategy":
        """The same, except at these nodes. Nobody adjusts to the change."""
        ranges, starts = self.ranges.copy(), dict(self.starts)
        for node, new in hands.items():
            player = int(self.tree.chooser[node])
            seat = self.tree.seats[player]
            if seat in starts and player < self.tree.forced:
                starts[seat] = new
            ranges[node] = _within(new, starts[seat]) if seat in starts else new
        return replace(self, ranges=ranges, starts=starts)

    def scaled(self, factor: float | np.ndarray, start_factor: float = 1) -> "Strategy":
        """Every solved range at `factor`, or factor[node], times its width, in order of EV."""
        room = self.room
        ranges = fill_to_width(self._order, room, factor * self._widths)
        kept = self.fixed | (np.asarray(factor) == 1)
        ranges[kept] = self.ranges[kept]
        if start_factor == 1 or not self.starts:
            return replace(self, ranges=ranges)
        starts = {seat: resized(start, start_factor) for seat, start in self.starts.items()}
        new = replace(self, ranges=ranges, starts=starts)
        # A seat that has no choice goes in with all that he starts from.
        always = self.fixed & (self.ranges == room).all(axis=1)
        ranges[always] = new.room[always]
        narrowed = np.minimum(ranges, new.room)
        left = narrowed.any(axis=1) | (new.tree.pushers > 0)
        ranges[left] = narrowed[left]
        return new

    @cached_property
    def rows(self) -> tuple[np.ndarray, np.ndarray]:
        """Lineup.start_of and Lineup.ranges."""
        seats = self.tree.seats
        start_of, rows = np.zeros(len(seats), np.int64), [self.ranges]
        for seat, start in self.starts.items():
            if seat in seats[self.tree.forced :]:
                start_of[seats.index(seat)] = len(self.ranges) + len(rows) - 1
                rows.append(start[None])
        return start_of, np.concatenate(rows) if rows[1:] else self.ranges

    @cached_property
    def room(self) -> np.ndarray:
        """[node, class]: the starting range of the seat that chooses there."""
        if not self.starts:
            return np.ones((len(self.ranges), CLASSES), np.float32)
        return np.array([*map(self.start_of, self.tree.seats)]).take(self.tree.chooser, axis=0)

    @cached_property
    def _widths(self) -> np.ndarray:
        return np.asarray(np.einsum("nc,c->n", self.ranges, SHARE))

    @cached_property
    def _order(self) -> np.ndarray:
        return order_of_ev(self.tree, self.ranges, self.gains)


def _within(hands: Range, start: Range) -> Range:
    shared: Range = np.minimum(hands, start)
    return shared if shared.any() else best_of(start, width(hands))
