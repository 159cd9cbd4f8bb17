"""Showdowns outside the tree: a fourth all-in, and a pot that is checked down."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from sngleaks.pipeline.evaluator import tables
from sngleaks.pipeline.evaluator.cards import CLASSES
from sngleaks.pipeline.evaluator.dealing import Choices, deal
from sngleaks.pipeline.evaluator.lineup import CHIPS, MONEY
from sngleaks.pipeline.evaluator.look_ahead import added_after
from sngleaks.pipeline.evaluator.orders import THREE_WAY_ORDERS, TWO_WAY_ORDERS
from sngleaks.pipeline.evaluator.payoffs import FOLDED, value_showdowns
from sngleaks.pipeline.evaluator.ranges import Range
from sngleaks.pipeline.evaluator.spot import Table
from sngleaks.pipeline.evaluator.three_way import sketch_third

DEALS = 1_000_000  # for the hero's hand: a standard error of about 0.02% of the pool at most
SKETCH_DEALS = 1000  # shared by the other classes, which only sketch his range

_TWO_WAY_PLACES = np.array(TWO_WAY_ORDERS[::-1])  # by the last player's result
_THREE_WAY_PLACES = np.array(THREE_WAY_ORDERS)


class Effort(NamedTuple):
    exact: Sequence[int] = ()  # the classes to take from the full three-way table
    hand: int = 0
    deals: int = 0  # for `hand`, if cards must be dealt
    sketch_deals: int = SKETCH_DEALS
    whole_range: bool = False  # a third all-in takes every class from the full table


class Showdown(NamedTuple):
    places: np.ndarray  # [row, seat]
    chances: np.ndarray  # [row, the last seat's class]; all 0 for one that cannot be dealt

    def values(self, table: Table, checked_down: bool) -> np.ndarray:
        """[CHIPS or MONEY, row, seat]"""
        return np.array(value_showdowns(table, self.places, checked_down))

    def values_ahead(self, table: Table, hand: int) -> np.ndarray:
        """As `values` of an all-in, with the table's look-ahead."""
        values = self.values(table, False)
        values[MONEY] += added_after(table, values[CHIPS], self.chances[:, hand])
        return values

    def without(self, *seats: int) -> "Showdown":
        """Their cards stay out of the deck, but they have folded."""
        places = self.places.copy()
        places[:, list(seats)] = FOLDED
        return Showdown(places, self.chances)


def showdown(
    size: int,
    others: Mapping[int, Range],
    last: int,
    effort: Effort,
    choices: Choices | None = None,
) -> Showdown:
    """How the seats in `others`, with their ranges, and the seat `last` finish."""
    ranges = list(others.values())
    if choices or len(ranges) > 2:
        order, counts = deal(ranges, effort.sketch_deals, effort.hand, effort.deals, choices)
    elif not ranges:
        order, counts = np.zeros((1, 1), int), np.ones((1, CLASSES))
    elif len(ranges) == 1:
        order, counts = _TWO_WAY_PLACES, np.einsum("a,arc->rc", ranges[0], tables.two_way())
    else:
        order, counts = _THREE_WAY_PLACES, sketch_third(ranges[0], ranges[1], list(effort.exact))
    places = np.full((len(order), size), FOLDED)
    places[:, [*others, last]] = order
    return Showdown(places, counts / np.maximum(counts.sum(axis=0, dtype=float), 1e-30))
