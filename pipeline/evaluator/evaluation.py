"""Compare going all-in with folding, in chips and in money, over the same opposing ranges."""

from dataclasses import replace

import numpy as np

from sngleaks.errors import InputError
from sngleaks.pipeline.evaluator import tables
from sngleaks.pipeline.evaluator.branches import score_branches
from sngleaks.pipeline.evaluator.cards import CLASSES
from sngleaks.pipeline.evaluator.lineup import CHIPS
from sngleaks.pipeline.evaluator.off_tree import (
    CANNOT_BE_DEALT,
    by_dealing,
    by_playing_out,
    with_check,
    with_own_all_in,
)
from sngleaks.pipeline.evaluator.result import Evaluation
from sngleaks.pipeline.evaluator.showdowns import DEALS, SKETCH_DEALS, Effort
from sngleaks.pipeline.evaluator.spot import Spot
from sngleaks.pipeline.evaluator.strategy import Given
from sngleaks.pipeline.evaluator.three_way import every_third, sketch_third, three_way_tables
from sngleaks.pipeline.evaluator.tree import MOST_ALL_IN
from sngleaks.pipeline.evaluator.variations import Strategy

__all__ = ["Evaluation", "evaluate", "with_callers", "with_exact_edge"]

# The edge of a range: at most so many classes, whose gains are within this share of the prizes.
EDGE_CLASSES, EDGE_SHARE = 24, 0.008

_CLEAR_ERRORS = 5  # a gain of so many standard errors needs no more deals
_CROWDED = 0.05  # the chance of a showdown beyond the tables that is worth dealing for
_EVERY_CLASS = list(range(CLASSES))
_NO_THIRD = np.empty((0, 0), np.float32)


def evaluate(
    spot: Spot,
    strategy: Strategy,
    every_class: bool = False,
    given: Given | None = None,
    rough: bool = False,
    whole_range: bool = True,
) -> Evaluation:
    """Score the hero's class, or `every_class`, from the full tables. The rest are approximate.

    They are rougher without `whole_range`, and a `rough` evaluation is for the hero's class alone.
    If cards have to be dealt, only `every_class` takes all DEALS; others take more if it is close.
    `given` holds ranges for a fourth or later all-in.
    """
    if every_class:
        effort = Effort(_EVERY_CLASS, spot.hand, DEALS, SKETCH_DEALS, True)
    elif rough:
        effort = Effort([spot.hand], spot.hand, DEALS // 200, 0)
    else:
        sketch_deals = SKETCH_DEALS if whole_range else SKETCH_DEALS // 4
        behind = strategy.tree.seats[-1] != spot.hero  # his fold rests on their whole ranges
        effort = Effort([spot.hand], spot.hand, DEALS // 100, sketch_deals, whole_range or behind)
    evaluation = _evaluate(spot, strategy, given or {}, effort)
    if every_class or rough or abs(evaluation.gain) >= _CLEAR_ERRORS * evaluation.standard_error:
        return evaluation
    return _evaluate(spot, strategy, given or {}, effort._replace(deals=DEALS // 10))


def with_callers(evaluation: Evaluation, strategy: Strategy) -> Evaluation:
    """A rough evaluation, under a strategy that differs only once the hero has gone all-in."""
    spot = evaluation.spot
    if strategy.tree.forced + len(spot.pushers) >= MOST_ALL_IN - 1:
        return evaluate(spot, strategy, rough=True)
    ev, steps, holds = _by_tables(spot, strategy, Effort([spot.hand]), False)
    return Evaluation(spot, strategy, ev[0], evaluation.fold, steps, holds, {})


def with_exact_edge(evaluation: Evaluation) -> Evaluation:
    """Score from the full tables also the classes on the edge of the hero's range."""
    spot = evaluation.spot
    all_in, behind = evaluation.all_in_already, len(evaluation.behind)
    if all_in >= 2 or all_in + behind < 2:  # all classes are exact anyway, or are dealt
        return evaluation
    distance = abs(evaluation.gains())
    near = EDGE_SHARE * spot.table.whole * (spot.table.share_of_chips if spot.table.payouts else 1)
    edge = [hand for hand in np.argsort(distance)[:EDGE_CLASSES].tolist() if distance[hand] < near]
    if not edge:
        return evaluation
    # The EV of folding hardly depends on the class, so it is not done again.
    effort = Effort(sorted({*edge, spot.hand}))
    return replace(evaluation, all_in=_by_tables(spot, evaluation.strategy, effort, False)[0][0])


def _evaluate(spot: Spot, strategy: Strategy, given: Given, effort: Effort) -> Evaluation:
    all_in = strategy.tree.forced + len(spot.pushers)
    if all_in >= MOST_ALL_IN:
        evaluation = by_dealing(spot, strategy, given, effort)
    else:
        ev, steps, holds = _by_tables(spot, strategy, effort, not spot.could_check)
        evaluation = Evaluation(spot, strategy, ev[0], ev[1], steps, holds, given)
    if all_in == MOST_ALL_IN - 1 and not strategy.starts.keys().isdisjoint(evaluation.behind):
        # A limper's cards are a fourth hand's, and move the hero's equity by several points.
        dealt = by_dealing(spot, strategy, given, effort._replace(sketch_deals=0))
        evaluation = with_own_all_in(evaluation, dealt)
    elif (
        effort.deals == DEALS
        and evaluation.crowded_chance() > _CROWDED
        and not spot.table.look_ahead
    ):
        evaluation = by_playing_out(evaluation, effort._replace(sketch_deals=0))
    return with_check(evaluation, effort) if spot.could_check else evaluation


def _by_tables(
    spot: Spot, strategy: Strategy, effort: Effort, with_fold: bool
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """ev[all-in or fold, CHIPS or MONEY, class], and steps and holds as in Evaluation."""
    tree, third_chances, exact = strategy.tree, _NO_THIRD, list(effort.exact)
    first, second = [*range(tree.forced), *map(tree.seats.index, spot.pushers), -1, -1][:2]
    if second >= 0:
        one, two = strategy.ranges[tree.node_of[[1 << first, 1 << first | 1 << second]]]
        third_chances = (
            every_third(one, two) if effort.whole_range else sketch_third(one, two, exact)
        )
    hero = tree.seats.index(spot.hero)
    unread = second >= 0 or len(tree.seats) - hero + (first >= 0) < 3
    ev, player_steps, player_holds = score_branches(
        three_way_tables([] if unread else exact),
        tables.two_way().reshape(CLASSES, -1),
        tree.all_in,
        tree.node_of,
        *strategy.rows,
        strategy.chips,
        strategy.money,
        hero,
        spot.hand,
        first,
        second,
        third_chances,
        with_fold,
    )
    if second >= 0:  # a class that cannot be dealt beside the ranges (a fifth ace) has no EV
        if np.isnan(ev[0, CHIPS, spot.hand]):
            raise InputError(CANNOT_BE_DEALT)
        ev[np.isnan(ev)] = 0
    seats, size = tree.seat_array, len(spot.table.stacks)
    steps, holds = np.zeros((size, 3, 3)), np.zeros(size)
    steps[seats], holds[seats] = player_steps, player_holds
    return ev, steps, holds
