"""The widths of the opponents' ranges at which going all-in is right."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sngleaks.pipeline.evaluator import tables
from sngleaks.pipeline.evaluator.cards import SHARE
from sngleaks.pipeline.evaluator.evaluation import Evaluation
from sngleaks.pipeline.evaluator.going_in import CHANCE
from sngleaks.pipeline.evaluator.lineup import CHIPS
from sngleaks.pipeline.evaluator.ranges import width

_STEPS = 400
_WIDTHS = np.arange(1, _STEPS + 1) / _STEPS


class BreakEven(NamedTuple):
    seats: list[int]  # the one who pushed, or those who could call
    assumed: float  # the width of the range; the mean, if there are several
    widest: float  # that it can be, within the starting ranges
    right: list[tuple[float, float]]  # going all-in wins from each first width to its second


def break_even(evaluation: Evaluation) -> BreakEven | None:
    """Against ranges of the best hands. None where no one width decides it."""
    spot, tree = evaluation.spot, evaluation.strategy.tree
    if tree.forced or len(spot.pushers) > 1:
        return None
    return _of_call(evaluation) if spot.pushers else _of_push(evaluation)


def _of_call(evaluation: Evaluation) -> BreakEven | None:
    """What winning, tying, losing and folding are worth stays as it is at the assumed width."""
    spot, strategy, steps = evaluation.spot, evaluation.strategy, evaluation.steps
    (pusher,) = spot.pushers
    chances = steps[..., CHANCE].sum(axis=0)
    if not chances.all():
        return None
    worth = (steps[..., evaluation.unit] * steps[..., CHANCE]).sum(axis=0) / chances
    start = strategy.start_of(pusher)
    gains = _results(spot.hand, start.tobytes()) @ (worth - evaluation.ev(evaluation.unit)[1])
    assumed = width(strategy.ranges[strategy.tree.opening(pusher)])
    return _found([pusher], assumed, width(start), gains)


def _of_push(evaluation: Evaluation) -> BreakEven | None:
    """Several callers keep their proportions, and overcalls count as at the assumed widths."""
    spot, strategy, tree = evaluation.spot, evaluation.strategy, evaluation.strategy.tree
    hero = tree.seats.index(spot.hero)
    seats = list(tree.seats[hero + 1 :])
    nodes = [tree.node_of[1 << hero | 1 << player] for player in range(hero + 1, len(tree.seats))]
    if not seats or spot.way_in != "push":
        return None
    widths = (strategy.ranges[nodes] @ SHARE).tolist()
    assumed, several = sum(widths) / len(seats), len(seats) > 1
    if several and not assumed:
        return None
    payoffs = (strategy.chips if evaluation.unit == CHIPS else strategy.money)[:, :3, hero]
    ev, widest = payoffs[tree.node_of[1 << hero], 0], 0.0
    for seat, node, own in reversed([*zip(seats, nodes, widths, strict=True)]):
        start = strategy.start_of(seat)
        results, widest = _results(spot.hand, start.tobytes()), widest + width(start) / len(seats)
        calls, worth = (results @ np.array([np.ones(3), payoffs[node]]).T).T
        if several:
            at = _WIDTHS * (own / assumed)
            calls, worth = np.interp(at, _WIDTHS, calls, 0), np.interp(at, _WIDTHS, worth, 0)
        ev = (1 - calls) * ev + worth
    gains = ev - evaluation.ev(evaluation.unit)[1]
    if several:
        gains += evaluation.gain - np.interp(assumed, _WIDTHS, gains)
    return _found(seats, assumed, widest, gains)


@lru_cache(maxsize=2048)
def _results(hand: int, start: bytes) -> np.ndarray:
    """[one of _WIDTHS, the hero's result]: the chance of it and of the best hands of `start`."""
    order = tables.ranking()
    weights = np.frombuffer(start, np.float32)[order]
    totals = np.cumsum(weights[:, None] * tables.two_way()[order, :, hand], axis=0, dtype=float)
    widths = np.concatenate([[0], np.cumsum(weights * SHARE[order])])
    columns = [np.interp(_WIDTHS, widths, np.concatenate([[0], total])) for total in totals.T]
    results: np.ndarray = np.array(columns).T / totals[-1].sum()
    return results


def _found(seats: list[int], assumed: float, widest: float, gains: np.ndarray) -> BreakEven:
    right = gains[: max(round(widest * _STEPS), 1)] > 0
    turns = ((np.flatnonzero(right[1:] != right[:-1]) + 1.5) / _STEPS).round(4).tolist()
    edges = [0.0] * bool(right[0]) + turns + [1.0] * bool(right[-1])
    spans = [*zip(edges[::2], edges[1::2], strict=True)]
    return BreakEven(seats, round(assumed, 4), round(widest, 4), spans)
