"""The widths of the opponents' ranges at which going all-in is right."""

from typing import NamedTuple

import numpy as np

from sngleaks.pipeline.evaluator import tables
from sngleaks.pipeline.evaluator.cards import CLASSES, SHARE
from sngleaks.pipeline.evaluator.evaluation import Evaluation
from sngleaks.pipeline.evaluator.jit import in_place, kernel
from sngleaks.pipeline.evaluator.lineup import CHIPS

_STEPS = 400
_SLIVER = 1.08  # two turns of the answer within this ratio of widths cancel out
_BEST_FIRST = tables.ranking()


class BreakEven(NamedTuple):
    seats: list[int]  # the one who pushed, or those who could call
    assumed: float  # the width of the range; the mean, if there are several
    widest: float  # that it can be, within the starting ranges
    right: list[tuple[float, float]]  # going all-in wins from each first width to its second
    exact: bool  # nobody else is in the hand


def break_even(evaluation: Evaluation) -> BreakEven | None:
    """Against ranges of the best hands. None where no one width decides it."""
    spot, tree = evaluation.spot, evaluation.strategy.tree
    if tree.forced or len(spot.pushers) > 1 or (not spot.pushers and spot.way_in != "push"):
        return None
    hero, unit, strategy = tree.seats.index(spot.hero), evaluation.unit, evaluation.strategy
    players = range(0, 1) if spot.pushers else range(hero + 1, len(tree.seats))
    start_of, rows = strategy.rows
    payoffs, (all_in, fold) = (
        strategy.chips if unit == CHIPS else strategy.money,
        evaluation.ev(unit),
    )
    ranges = tables.two_way(), tree.node_of, start_of, rows, players.start, players.stop
    assumed, widest, edges = _edges(*ranges, payoffs, hero, spot.hand, all_in, fold)
    if not assumed:
        return None
    ends: list[float] = []
    for edge in edges.tolist():
        if ends and edge < min(_SLIVER * ends[-1], 1):
            ends.pop()
        else:
            ends.append(edge)
    seats = list(tree.seats[players.start : players.stop])
    spans = [*zip(ends[::2], ends[1::2], strict=True)]
    exact = len(seats) == 1 and spot.hero == tree.seats[-1 if spot.pushers else -2]
    if any(low <= min(assumed, 1) <= high for low, high in spans) != (evaluation.gain > 0):
        return None  # the answer turns on which hands the range holds, and not on how many
    return BreakEven(seats, round(assumed, 4), round(widest, 4), spans, exact)


@kernel
def _edges(
    two_way: np.ndarray,
    node_of: np.ndarray,
    start_of: np.ndarray,
    rows: np.ndarray,
    first: int,
    stop: int,
    payoffs: np.ndarray,
    hero: int,
    hand: int,
    all_in: float,
    fold: float,
) -> tuple[float, float, np.ndarray]:
    """The mean width of players `first` to `stop`, the widest, and where the gain changes sign.

    The curve is of two-way showdowns, and several callers keep their proportions. With a third
    player it is moved to meet the true EV at the assumed width.
    """
    calling, count = first < hero, stop - first
    widths, worth = np.zeros(stop), np.zeros(3)
    assumed = widest = 0.0
    for player in range(first, stop):
        node = node_of[1 << player if calling else 1 << hero | 1 << player]
        for other in range(CLASSES):
            widths[player] += rows[node, other] * SHARE[other]
        assumed += widths[player] / count
    ev, curve = np.full(_STEPS, payoffs[node_of[1 << hero], 0, hero]), np.empty((2, _STEPS))
    for player in range(stop - 1, first - 1 if assumed else stop, -1):
        for result in range(3):
            ending = node_of[1 << hero | 1 << player]  # its orders are from the pusher's side
            worth[result] = payoffs[ending, 2 - result if calling else result, hero]
        scale = widths[player] / assumed
        widest += _trace(two_way, hand, rows, start_of[player], worth, scale, curve) / count
        for at in range(_STEPS):
            chance, total = curve[0, at], curve[1, at]
            ev[at] = total / max(chance, 1e-30) if calling else (1 - chance) * ev[at] + total
    needed = fold
    if count > 1 or (calling and hero + 1 < len(start_of)):
        at = min(max(int(assumed * _STEPS), 1), _STEPS - 1)
        needed += ev[at - 1] + (assumed * _STEPS - at) * (ev[at] - ev[at - 1]) - all_in
    edges, found = np.empty(_STEPS + 1), 0
    for at in range(max(min(int(widest * _STEPS + 0.5), _STEPS), 1)):
        if (ev[at] > needed) != found % 2:
            edges[found], found = (at + 0.5) / _STEPS if at else 0.0, found + 1
    edges[found] = 1
    return assumed, widest, edges[: found + found % 2]


@in_place
def _trace(
    two_way: np.ndarray,
    hand: int,
    rows: np.ndarray,
    start: int,
    worth: np.ndarray,
    scale: float,
    curve: np.ndarray,
) -> float:
    """Fill curve[0 or 1, step]: the chance of his best hands, and that times what they leave.

    A step adds scale / _STEPS to the width. Return the width of all that he starts with.
    """
    at, width, chance, total = 0, 0.0, 0.0, 0.0
    for other in _BEST_FIRST:
        weight = rows[start, other] if start else 1.0
        more, held, value = float(weight * SHARE[other]), 0.0, 0.0
        for result in range(3):
            held += weight * two_way[other, result, hand]
            value += weight * two_way[other, result, hand] * worth[result]
        while at < _STEPS and (at + 1) * scale / _STEPS < width + more:
            part = ((at + 1) * scale / _STEPS - width) / more
            curve[0, at], curve[1, at], at = chance + part * held, total + part * value, at + 1
        width, chance, total = width + more, chance + held, total + value
    for step in range(_STEPS):
        curve[0, step] = curve[0, step] / chance if step < at else 1.0
        curve[1, step] = curve[1, step] / chance if step < at else total / chance
    return width
