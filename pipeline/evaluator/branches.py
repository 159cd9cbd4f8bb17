"""Score both of the hero's choices, all-in and fold, in one compiled call."""

import numpy as np

from sngleaks.pipeline.evaluator.cards import CLASSES
from sngleaks.pipeline.evaluator.folding import fold, fold_third
from sngleaks.pipeline.evaluator.going_in import CHANCE, go_all_in, go_all_in_third
from sngleaks.pipeline.evaluator.jit import inner, inner_loop, kernel
from sngleaks.pipeline.evaluator.lineup import CHIPS, MONEY, line_up
from sngleaks.pipeline.evaluator.orders import ORDERS
from sngleaks.pipeline.evaluator.three_way import ThreeWay


@kernel
def score_branches(
    three: ThreeWay,
    two_way: np.ndarray,
    all_in: np.ndarray,
    node_of: np.ndarray,
    start_of: np.ndarray,
    ranges: np.ndarray,
    chips: np.ndarray,
    money: np.ndarray,
    hero: int,
    hand: int,
    first: int,
    second: int,
    third_chances: np.ndarray,
    with_fold: bool,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """ev[all-in or fold, CHIPS or MONEY, class], and steps and holds by player as in Evaluation.

    `first` and `second` are the players already all-in, or -1. With both, `third_chances` is
    three_way.every_third of their ranges. The EVs of folding mean nothing unless `with_fold`.
    `start_of` and `ranges` are as in Lineup.
    """
    players = chips.shape[2]
    before = (1 << first if first >= 0 else 0) | (1 << second if second >= 0 else 0)
    matters = np.ones(len(ranges), np.bool_)
    for node in range(1, len(all_in)):
        matters[node] = all_in[node] & (1 << hero) - 1 == before or all_in[node] | before == before
        matters[node] &= with_fold or all_in[node] >> hero & 1 == 1 or all_in[node] == before
    payoffs = _changes(chips, money, hero)
    lineup = line_up(three, two_way, node_of, start_of, ranges, matters, payoffs, hero, hand)
    changes, steps = np.zeros((2, 2, CLASSES), np.float32), np.zeros((players, 3, 3))
    holds = np.zeros(players)
    if second >= 0:
        go_all_in_third(lineup, changes[0], steps, before, third_chances)
        fold_third(lineup, changes[1], first, second, third_chances)
    else:
        go_all_in(lineup, changes[0], steps, first)
        if with_fold:
            fold(lineup, changes[1], first)
        for player in range(hero + 1, players):
            node = node_of[before | 1 << hero | 1 << player]
            holds[player] = lineup.held[node, hand] / lineup.held[start_of[player], hand]
    ev = np.empty((2, 2, CLASSES))
    for action in range(2):
        for other in range(CLASSES):
            ev[action, CHIPS, other] = chips[0, 0, hero] + changes[action, CHIPS, other]
            ev[action, MONEY, other] = money[0, 0, hero] + changes[action, MONEY, other]
    for player in range(players):
        for result in range(3):
            _average(steps[player, result], chips[0, 0, hero], money[0, 0, hero])
    return ev, steps, holds


@inner
def _changes(chips: np.ndarray, money: np.ndarray, hero: int) -> np.ndarray:
    """Lineup.payoffs. Sums are in float32, so they run over changes from a walk and not totals."""
    payoffs = np.empty((2, len(chips), ORDERS), np.float32)
    for ending in range(len(chips)):
        for order in range(ORDERS):
            payoffs[CHIPS, ending, order] = chips[ending, order, hero] - chips[0, 0, hero]
            payoffs[MONEY, ending, order] = money[ending, order, hero] - money[0, 0, hero]
    return payoffs


@inner_loop
def _average(step: np.ndarray, chips: float, money: float) -> None:
    if step[CHANCE] > 1e-7:
        step[CHIPS] = chips + step[CHIPS] / step[CHANCE]
        step[MONEY] = money + step[MONEY] / step[CHANCE]
    else:
        step[CHIPS] = step[MONEY] = step[CHANCE] = 0
