"""How three hands finish: two drawn from ranges, and a third of each class.

Working from the full table for all 169 classes takes milliseconds a pair of ranges. So the
classes that are asked for come from the full table, and the rest from a low-rank one.
"""

import mmap
from functools import cache
from itertools import permutations
from typing import NamedTuple

import numpy as np

from sngleaks.pipeline.evaluator import tables
from sngleaks.pipeline.evaluator.cards import CLASSES, SHARE
from sngleaks.pipeline.evaluator.jit import kernel, shared, strict
from sngleaks.pipeline.evaluator.orders import ORDERS, seen_as
from sngleaks.pipeline.evaluator.vectors import (
    add_rows,
    add_scaled,
    add_sparse_rows,
    aligned,
    clear,
)

RANK = 16
# Second classes are laid out best first, so that a narrow range reads only the start of a row.
_BEST_FIRST = tables.ranking()
_PLACE = np.argsort(_BEST_FIRST)
_PER_UNIT = (SHARE / np.sqrt(tables.THREE_WAY_UNIT * tables.DISJOINT)).astype(np.float32)

# [where the first, second and third class stand once sorted, order]: the stored order.
_STORED_ORDER = np.zeros((3, 3, 3, ORDERS), np.int64)
for _stands in permutations(range(3)):
    _STORED_ORDER[_stands] = seen_as(*np.argsort(_stands))
_EACH = np.arange(ORDERS)
_SECOND_LAST = seen_as(0, 2, 1)


class ThreeWay(NamedTuple):
    project: np.ndarray  # [class, coordinate]: turns a range into coordinates
    core: np.ndarray  # [first range's coordinate, second's x order x third's]
    expand: np.ndarray  # [coordinate, class]
    full: np.ndarray  # [third class, first class, second class x order], filled as needed
    exact: np.ndarray  # the third classes that are taken from `full`


class First(NamedTuple):
    """The tables, given the first range."""

    core: np.ndarray  # [second range's coordinate, order x third's]
    weights: np.ndarray  # [class]: the range, scaled to the full table's units


@cache
def _arrays() -> tuple[list[np.ndarray], np.ndarray, set[int]]:
    basis, core = tables.low_rank(RANK)
    small = SHARE[:, None] * basis, core.reshape(RANK, -1) / tables.DISJOINT, basis.T
    # Not numpy's own memory: it asks for huge pages, which took four times as long to touch.
    space = mmap.mmap(-1, 2 * CLASSES**3 * ORDERS)
    full = np.frombuffer(space, np.uint16).reshape(CLASSES, CLASSES, CLASSES * ORDERS)
    return [*map(aligned, small)], full, set()


def three_way_tables(exact: list[int]) -> ThreeWay:
    project, core, expand = _arrays()[0]
    return ThreeWay(project, core, expand, _full(exact), np.array(exact, np.int64))


def _full(needed: list[int]) -> np.ndarray:
    _, full, unpacked = _arrays()
    for hand in needed:
        if hand not in unpacked:
            _unpack(tables.three_way(), hand, full[hand])
            unpacked.add(hand)
    return full


def every_third(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """[order, third class]: the chance of both ranges and the order, all from the full table.

    The table is symmetric, so it is read with the second range along its outer axis.
    """
    return _every_third(_full(np.flatnonzero(second).tolist()), first, second)


@kernel
def _every_third(full: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    sums, chances = np.zeros(CLASSES * ORDERS, np.float32), np.empty((ORDERS, CLASSES), np.float32)
    weights = np.empty(CLASSES, np.float32)
    for outer in range(CLASSES):
        if second[outer] != 0:
            for hand in range(CLASSES):
                weights[hand] = second[outer] * _PER_UNIT[outer] * first[hand] * _PER_UNIT[hand]
            add_sparse_rows(sums, weights, full[outer])
    for order in range(ORDERS):
        for third in range(CLASSES):
            chances[order, _BEST_FIRST[third]] = sums[third * ORDERS + _SECOND_LAST[order]]
    return chances


@kernel
def _unpack(stored: np.ndarray, third: int, out: np.ndarray) -> None:
    """In the order of the stored rows, each of which serves both ways round."""
    for larger in range(CLASSES):
        for smaller in range(larger + 1):
            low, high = min(smaller, third), max(larger, third)
            middle = smaller + larger + third - low - high
            row = high * (high + 1) * (high + 2) // 6 + middle * (middle + 1) // 2 + low
            for first, second in (smaller, larger), (larger, smaller):
                one = int(second < first) + int(third < first)
                two = int(first <= second) + int(third < second)
                for order in range(ORDERS):
                    column = _STORED_ORDER[one, two, 3 - one - two, order]
                    out[first, _PLACE[second] * ORDERS + order] = stored[row, column]


@shared
def given_first(three: ThreeWay, hands: np.ndarray, coordinates: np.ndarray, needed: bool) -> First:
    core = np.zeros(RANK * ORDERS * RANK if needed else RANK, np.float32)
    add_rows(core, coordinates, three.core)
    weights = np.empty(CLASSES, np.float32)
    for hand in range(CLASSES):
        weights[hand] = hands[hand] * _PER_UNIT[hand]
    return First(core.reshape(RANK, -1), weights)


@shared
def given_both(
    three: ThreeWay,
    first: First,
    hands: np.ndarray,
    coordinates: np.ndarray,
    group_of: np.ndarray,
    groups: int,
) -> tuple[np.ndarray, np.ndarray]:
    """[group, third class]: the chance of both ranges and of an order in that group_of[order].

    Also the same in low rank, as [order, third range's coordinate].
    """
    low_rank = np.zeros((ORDERS, RANK), np.float32)
    add_rows(low_rank.reshape(-1), coordinates, first.core)
    grouped = np.zeros((groups, RANK), np.float32)
    for order in range(ORDERS):
        add_scaled(grouped[group_of[order]], np.float32(1), low_rank[order])
    chances = np.zeros((groups, CLASSES), np.float32)
    for group in range(groups):
        add_rows(chances[group], grouped[group], three.expand)
    span = CLASSES
    while span and hands[_BEST_FIRST[span - 1]] == 0:
        span -= 1
    sums, totals = np.empty(span * ORDERS, np.float32), np.empty(ORDERS, np.float32)
    for third in three.exact:
        clear(sums)
        add_sparse_rows(sums, first.weights, three.full[third])
        _sum_second(sums, hands, totals)
        for group in range(groups):
            chances[group, third] = 0
        for order in range(ORDERS):
            chances[group_of[order], third] += totals[order]
    return chances, low_rank


@strict
def _sum_second(sums: np.ndarray, hands: np.ndarray, totals: np.ndarray) -> None:
    """Fill totals[order] from sums[second class x order]."""
    clear(totals)
    for at in range(len(sums) // ORDERS):
        weight = hands[_BEST_FIRST[at]] * _PER_UNIT[_BEST_FIRST[at]]
        if weight != 0:
            for order in range(ORDERS):
                totals[order] += weight * sums[at * ORDERS + order]


def sketch_third(first: np.ndarray, second: np.ndarray, exact: list[int]) -> np.ndarray:
    """As every_third, but only the `exact` classes are from the full table."""
    three = three_way_tables(exact)
    first, second = np.array([first, second])  # numba would compile again for a read-only range
    one, two = (np.einsum("a,ac->c", hands, three.project) for hands in (first, second))
    return given_both(three, given_first(three, first, one, True), second, two, _EACH, ORDERS)[0]
