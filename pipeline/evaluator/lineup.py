"""Everyone's ranges as the hero sees them, and the running totals of his EV."""

from typing import NamedTuple, cast

import numpy as np

from sngleaks.pipeline.evaluator.cards import CLASSES
from sngleaks.pipeline.evaluator.gains import SHARE32
from sngleaks.pipeline.evaluator.jit import in_place, inner_loop
from sngleaks.pipeline.evaluator.three_way import (
    RANK,
    First,
    ThreeWay,
    given_both,
    given_first,
)
from sngleaks.pipeline.evaluator.vectors import ONE, ZERO, add_scaled, add_sparse_rows

CHIPS, MONEY = range(2)
# numba would compile a kernel a second time for a literal 0.
NONE = cast(int, np.int64(0))


class Lineup(NamedTuple):
    """A row is a node's range or, after those, a starting range."""

    three: ThreeWay
    node_of: np.ndarray
    players: int
    hero: int
    hand: int
    start_of: np.ndarray  # [player]: the row that he is known to hold, or 0 for any two cards
    folded: np.ndarray  # [player]: the node at which he has folded in this branch, or 0
    ranges: np.ndarray  # [row, class]
    widths: np.ndarray  # [row]
    coordinates: np.ndarray  # [row, coordinate]
    versus: np.ndarray  # [row, result, class]: the chance of the range and of that class's result
    held: np.ndarray  # [row, class]: the chance of the range, given the class
    payoffs: np.ndarray  # [CHIPS or MONEY, ending, order]: the hero's


@in_place
def line_up(
    three: ThreeWay,
    two_way: np.ndarray,
    node_of: np.ndarray,
    start_of: np.ndarray,
    ranges: np.ndarray,
    matters: np.ndarray,
    payoffs: np.ndarray,
    hero: int,
    hand: int,
) -> Lineup:
    rows, players = len(ranges), len(start_of)
    versus = np.empty((rows, 3, CLASSES), np.float32)
    coordinates = np.zeros((rows, RANK), np.float32)
    held, widths = np.empty((rows, CLASSES), np.float32), np.zeros(rows, np.float32)
    for row in range(rows):
        if not matters[row]:
            continue
        versus[row].fill(0)
        add_sparse_rows(versus[row].reshape(-1), ranges[row], two_way)
        width = ZERO
        for other in range(CLASSES):
            held[row, other] = versus[row, 0, other] + versus[row, 1, other] + versus[row, 2, other]
            width += ranges[row, other] * SHARE32[other]
        widths[row] = width
        add_sparse_rows(coordinates[row], ranges[row], three.project)
    held[0].fill(1)
    folded = np.zeros(players, np.int64)
    return Lineup(
        three,
        node_of,
        players,
        hero,
        hand,
        start_of,
        folded,
        ranges,
        widths,
        coordinates,
        versus,
        held,
        payoffs,
    )


@in_place
def first_range(lineup: Lineup, row: int, needed: bool) -> First:
    """Without a third player the tables are never read, so they are left empty."""
    return given_first(lineup.three, lineup.ranges[row], lineup.coordinates[row], needed)


@in_place
def both_ranges(
    lineup: Lineup, first: First, row: int, group_of: np.ndarray, groups: int
) -> tuple[np.ndarray, np.ndarray]:
    hands, coordinates = lineup.ranges[row], lineup.coordinates[row]
    return given_both(lineup.three, first, hands, coordinates, group_of, groups)


@inner_loop
def bunching(lineup: Lineup, node: int, player: int, involved: int) -> np.float32:
    """How much likelier `player` is to go in at `node`, for what is known of the others' cards.

    It is taken pair by pair, leaving out the players who are `involved`, as bits.
    """
    factor, start = ONE, lineup.start_of[player]
    for other in range(lineup.hero + 1, lineup.players):
        if not involved >> other & 1 and (lineup.start_of[other] or lineup.folded[other]):
            whole = lineup.widths[lineup.start_of[other]] if lineup.start_of[other] else ONE
            alone = whole - lineup.widths[lineup.folded[other]]
            if alone > 0.01 * whole:
                factor *= _beside(lineup, node, other)
                factor /= _beside(lineup, start, other) if start else alone
    return factor


@inner_loop
def _beside(lineup: Lineup, row: int, other: int) -> np.float32:
    """The chance of what is known of the `other` player's cards, given this range."""
    start, fold, total = lineup.held[lineup.start_of[other]], lineup.folded[other], ZERO
    for hand in range(CLASSES):
        known = start[hand] - lineup.held[fold, hand] if fold else start[hand]
        total += lineup.ranges[row, hand] * SHARE32[hand] * known
    return max(total / lineup.widths[row], np.float32(1e-9))


@inner_loop
def forget_folds(lineup: Lineup, after: int) -> None:
    for player in range(after + 1, lineup.players):
        lineup.folded[player] = 0


@inner_loop
def credit(lineup: Lineup, ev: np.ndarray, chance: np.ndarray, ending: int, order: int) -> None:
    """Add an ending, reached with chance[class], to ev[CHIPS or MONEY, class]."""
    add_scaled(ev[CHIPS], lineup.payoffs[CHIPS, ending, order], chance)
    add_scaled(ev[MONEY], lineup.payoffs[MONEY, ending, order], chance)
