"""Compare going all-in with folding, in chips and in money, over the same opposing ranges."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from sngleaks.errors import InputError
from sngleaks.pipeline.evaluator import tables
from sngleaks.pipeline.evaluator.betting import MOVE
from sngleaks.pipeline.evaluator.branches import score_branches
from sngleaks.pipeline.evaluator.cards import CLASSES
from sngleaks.pipeline.evaluator.lineup import CHIPS, MONEY
from sngleaks.pipeline.evaluator.orders import LOSE, TIE, WIN
from sngleaks.pipeline.evaluator.ranges import Range
from sngleaks.pipeline.evaluator.showdowns import DEALS, SKETCH_DEALS, Effort, showdown
from sngleaks.pipeline.evaluator.spot import Spot
from sngleaks.pipeline.evaluator.strategy import Given, all_in_ranges, checking_seats
from sngleaks.pipeline.evaluator.three_way import every_third, sketch_third, three_way_tables
from sngleaks.pipeline.evaluator.tree import MOST_ALL_IN, turns_that_matter
from sngleaks.pipeline.evaluator.variations import Strategy

# The edge of a range: at most so many classes, whose gains are within this share of the prizes.
EDGE_CLASSES, EDGE_SHARE = 24, 0.008

_NOISE = 1e-9  # equal prizes differ by so much, from rounding
_CLEAR_ERRORS = 6  # a gain of so many standard errors needs no more deals
_CANNOT_BE_DEALT = "the opponents' ranges cannot be dealt beside the hero's cards"
_EVERY_CLASS = list(range(CLASSES))
_NO_THIRD = np.empty((0, 0), np.float32)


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
        return float(self.all_in[unit, self.spot.hand]), float(self.fold[unit, self.spot.hand])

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
        effort = Effort([spot.hand], spot.hand, DEALS // 50, sketch_deals, whole_range or behind)
    evaluation = _evaluate(spot, strategy, given or {}, effort)
    if every_class or rough or abs(evaluation.gain) >= _CLEAR_ERRORS * evaluation.standard_error:
        return evaluation
    return _evaluate(spot, strategy, given or {}, effort._replace(deals=DEALS // 5))


def with_callers(evaluation: Evaluation, strategy: Strategy) -> Evaluation:
    """A rough evaluation, under a strategy that differs only once the hero has gone all-in."""
    spot = evaluation.spot
    if strategy.tree.forced + len(spot.pushers) >= MOST_ALL_IN - 1:
        return evaluate(spot, strategy, rough=True)
    ev, steps, holds = _by_tables(spot, strategy, Effort([spot.hand]), False)
    return Evaluation(spot, strategy, ev[0], evaluation.fold, steps, holds, {})


def with_exact_edge(evaluation: Evaluation) -> Evaluation:
    """Score from the full tables also the classes on the edge of the hero's range."""
    spot, tree = evaluation.spot, evaluation.strategy.tree
    all_in = tree.forced + len(spot.pushers)
    behind = len(tree.seats) - 1 - tree.seats.index(spot.hero)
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
        evaluation = _by_dealing(spot, strategy, given, effort)
    else:
        ev, steps, holds = _by_tables(spot, strategy, effort, not spot.could_check)
        evaluation = Evaluation(spot, strategy, ev[0], ev[1], steps, holds, given)
    if all_in == MOST_ALL_IN - 1 and _known_behind(spot, strategy):
        # A limper's cards are a fourth hand's, and move the hero's equity by several points.
        dealt = _by_dealing(spot, strategy, given, effort._replace(sketch_deals=0))
        evaluation.all_in[:, spot.hand] = dealt.all_in[:, spot.hand]
        evaluation = replace(dealt, all_in=evaluation.all_in, fold=evaluation.fold)
    return _with_check(evaluation, effort) if spot.could_check else evaluation


def _known_behind(spot: Spot, strategy: Strategy) -> dict[int, Range]:
    behind = strategy.tree.seats[strategy.tree.seats.index(spot.hero) + 1 :]
    return {seat: strategy.starts[seat] for seat in behind if seat in strategy.starts}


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
            raise InputError(_CANNOT_BE_DEALT)
        ev[np.isnan(ev)] = 0
    seats, size = list(tree.seats), len(spot.table.stacks)
    steps, holds = np.zeros((size, 3, 3)), np.zeros(size)
    steps[seats], holds[seats] = player_steps, player_holds
    return ev, steps, holds


def _by_dealing(spot: Spot, strategy: Strategy, given: Given, effort: Effort) -> Evaluation:
    """Everyone behind the hero folds, unless he has nothing more to put in."""
    table, hero, size = spot.settled_table, spot.hero, len(spot.table.stacks)
    ranges, dead = all_in_ranges(spot, strategy, given, spot.pushers), _known_behind(spot, strategy)
    everyone = showdown(size, ranges | dead, hero, effort)
    price = max(table.stacks[seat] - table.dead[seat] for seat in (*ranges, hero))
    dealt = everyone.without(*(seat for seat in dead if table.posted[seat] < price))
    if not (chances := dealt.chances[:, spot.hand]).any():
        raise InputError(_CANNOT_BE_DEALT)
    folded = dealt.without(hero)
    all_in, fold = (each.values_ahead(table, spot.hand)[..., hero] for each in (dealt, folded))
    own, best = dealt.places[:, hero], folded.places.min(axis=1)
    steps = np.zeros((size, 3, 3))
    for result, rows in (WIN, own < best), (TIE, own == best), (LOSE, own > best):
        if chance := chances[rows].sum():
            steps[hero, result] = *(all_in[:, rows] @ chances[rows] / chance), chance
    evs = all_in @ dealt.chances, fold @ dealt.chances
    evaluation = Evaluation(spot, strategy, *evs, steps, np.zeros(size), given, effort.deals)
    error = _standard_error((all_in - fold)[evaluation.unit], chances, effort.deals)
    if dead:
        called, uncalled = (each.values(table, False) for each in (everyone, dealt))
        change = (called - uncalled)[evaluation.unit, :, hero] @ chances
        evaluation = replace(evaluation, if_called=float(change))
    return replace(evaluation, standard_error=error)


def _with_check(evaluation: Evaluation, effort: Effort) -> Evaluation:
    """The hero's share of the pot, if it is checked down, takes the place of folding."""
    spot, strategy, table = evaluation.spot, evaluation.strategy, evaluation.spot.settled_table
    others = checking_seats(table, strategy.tree, spot.hero)[:-1]
    ranges = {seat: strategy.start_of(seat) for seat in others}
    checked = showdown(len(table.stacks), ranges, spot.hero, effort)
    if not (chances := checked.chances[:, spot.hand]).any():
        raise InputError(_CANNOT_BE_DEALT)
    values = checked.values(table, True)[..., spot.hero]
    if strategy.ahead is not None:
        values[MONEY] += strategy.ahead[
            strategy.tree.quiet, 0, strategy.tree.seats.index(spot.hero)
        ]
    evaluation = replace(evaluation, fold=values @ checked.chances)
    if len(others) < MOST_ALL_IN:
        return evaluation
    error = _standard_error(values[evaluation.unit], chances, effort.deals)
    return replace(evaluation, deals=effort.deals, standard_error=evaluation.standard_error + error)


def _standard_error(values: np.ndarray, chances: np.ndarray, deals: int) -> float:
    return float(np.sqrt((values - values @ chances) ** 2 @ chances / deals))
