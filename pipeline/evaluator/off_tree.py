"""The branches that the tree and its tables cannot score: four hands or more, and a check."""

from dataclasses import replace

import numpy as np

from sngleaks.errors import InputError
from sngleaks.pipeline.evaluator.dealing import Choices
from sngleaks.pipeline.evaluator.going_in import CHANCE
from sngleaks.pipeline.evaluator.lineup import MONEY
from sngleaks.pipeline.evaluator.orders import LOSE, TIE, WIN
from sngleaks.pipeline.evaluator.payoffs import FOLDED
from sngleaks.pipeline.evaluator.result import Evaluation
from sngleaks.pipeline.evaluator.showdowns import Effort, Showdown, showdown
from sngleaks.pipeline.evaluator.spot import Spot
from sngleaks.pipeline.evaluator.strategy import Given, all_in_ranges, checking_seats
from sngleaks.pipeline.evaluator.tree import MOST_ALL_IN
from sngleaks.pipeline.evaluator.variations import Strategy

CANNOT_BE_DEALT = "the opponents' ranges cannot be dealt beside the hero's cards"


def by_dealing(spot: Spot, strategy: Strategy, given: Given, effort: Effort) -> Evaluation:
    """With no room in the tree, everyone behind folds unless he has nothing more to put in."""
    table, hero = spot.settled_table, spot.hero
    ranges = all_in_ranges(spot, strategy, given, spot.pushers)
    known = [seat for seat in strategy.tree.behind(hero) if seat in strategy.starts]
    starts = {seat: strategy.starts[seat] for seat in known}
    everyone = showdown(len(table.stacks), ranges | starts, hero, effort)

    def against(*all_in: int) -> Showdown:
        price = max(table.stacks[seat] - table.dead[seat] for seat in all_in)
        return everyone.without(*(seat for seat in known if table.posted[seat] < price))

    dealt, folded = against(*ranges, hero), against(*ranges).without(hero)
    evaluation = _valued(
        spot, strategy, given, effort, dealt, folded.values_ahead(table, spot.hand)
    )
    if not known:
        return evaluation
    change = everyone.values(table, False) - dealt.values(table, False)
    if_called = change[evaluation.unit, :, hero] @ dealt.chances[:, spot.hand]
    return replace(evaluation, if_called=float(if_called))


def by_playing_out(evaluation: Evaluation, effort: Effort) -> Evaluation:
    """The hero's all-in, with cards dealt to every seat that is in and each choosing in turn."""
    spot, strategy, tree = evaluation.spot, evaluation.strategy, evaluation.strategy.tree
    ranges = all_in_ranges(spot, strategy, evaluation.given, spot.pushers)
    bits = {seat: 1 << player for player, seat in enumerate(tree.seats)}
    choices = Choices(
        tree.node_of,
        np.array([0] * len(ranges) + [bits[seat] for seat in evaluation.behind]),
        sum(bits[seat] for seat in (*ranges, spot.hero)),
        strategy.ranges / np.maximum(strategy.room, np.float32(1e-9)),
    )
    ranges |= {seat: strategy.start_of(seat) for seat in evaluation.behind}
    dealt = showdown(len(spot.table.stacks), ranges, spot.hero, effort, choices)
    played = _valued(spot, strategy, evaluation.given, effort, dealt, None)
    return with_own_all_in(evaluation, replace(played, holds=evaluation.holds))


def with_own_all_in(by_tables: Evaluation, dealt: Evaluation) -> Evaluation:
    """The tables' values, but for the all-in of the hero's own class."""
    all_in, hand = by_tables.all_in.copy(), dealt.spot.hand
    all_in[:, hand] = dealt.all_in[:, hand]
    return replace(dealt, all_in=all_in, fold=by_tables.fold)


def _valued(
    spot: Spot,
    strategy: Strategy,
    given: Given,
    effort: Effort,
    dealt: Showdown,
    folded: np.ndarray | None,
) -> Evaluation:
    """`folded` is Showdown.values for the same deals if the hero folds, where that is known."""
    hero, size = spot.hero, len(spot.table.stacks)
    if not (chances := dealt.chances[:, spot.hand]).any():
        raise InputError(CANNOT_BE_DEALT)
    all_in = dealt.values_ahead(spot.settled_table, spot.hand)[..., hero]
    fold = np.zeros_like(all_in) if folded is None else folded[..., hero]
    own, best = dealt.places[:, hero], dealt.without(hero).places.min(axis=1)
    result = np.select([own < best, own == best], [WIN, TIE], LOSE)
    first_caller = np.full(len(own), hero)
    for seat in reversed(strategy.tree.behind(hero)):
        first_caller[dealt.places[:, seat] != FOLDED] = seat
    steps = np.zeros((size, 3, 3))
    np.add.at(steps, (first_caller, result), np.column_stack([*(all_in * chances), chances]))
    steps[..., :CHANCE] /= np.maximum(steps[..., CHANCE:], 1e-30)
    evs = all_in @ dealt.chances, fold @ dealt.chances
    evaluation = Evaluation(spot, strategy, *evs, steps, np.zeros(size), given, effort.deals)
    error = _standard_error((all_in - fold)[evaluation.unit], chances, effort.deals)
    return replace(evaluation, standard_error=error)


def with_check(evaluation: Evaluation, effort: Effort) -> Evaluation:
    """The hero's share of the pot, if it is checked down, takes the place of folding."""
    spot, strategy, table = evaluation.spot, evaluation.strategy, evaluation.spot.settled_table
    others = checking_seats(table, strategy.tree, spot.hero)[:-1]
    ranges = {seat: strategy.start_of(seat) for seat in others}
    checked = showdown(len(table.stacks), ranges, spot.hero, effort)
    if not (chances := checked.chances[:, spot.hand]).any():
        raise InputError(CANNOT_BE_DEALT)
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
