"""The hero's EV when he folds: what the rest of the hand is worth, with his cards dead."""

import numpy as np

from sngleaks.pipeline.evaluator.cards import CLASSES
from sngleaks.pipeline.evaluator.gains import SHARE32
from sngleaks.pipeline.evaluator.jit import in_place, inner_loop
from sngleaks.pipeline.evaluator.lineup import (
    CHIPS,
    MONEY,
    NONE,
    Lineup,
    both_ranges,
    bunching,
    credit,
    first_range,
    forget_folds,
)
from sngleaks.pipeline.evaluator.orders import ORDERS, seen_as
from sngleaks.pipeline.evaluator.vectors import ONE, ZERO, add_scaled, dot

_FIRST_TWO = seen_as(0, 1)
_TOGETHER = np.zeros_like(_FIRST_TWO)


@in_place
def fold(lineup: Lineup, ev: np.ndarray, first: int) -> None:
    """Add to ev[CHIPS or MONEY, class]. `first` is the one player already all-in, or -1."""
    left, pushes = np.ones(CLASSES, np.float32), np.ones(CLASSES, np.float32)
    for pusher in range(lineup.hero + 1, lineup.players) if first < 0 else range(first, first + 1):
        push, start = lineup.node_of[1 << pusher], lineup.held[lineup.start_of[pusher]]
        if lineup.widths[push] == 0:
            continue
        if first < 0:
            factor = bunching(lineup, push, pusher, 1 << pusher)
            for hand in range(CLASSES):
                pushes[hand] = left[hand] * factor * lineup.held[push, hand] / start[hand]
        add_scaled(left, -ONE, pushes)
        _after_push(lineup, ev, pushes, pusher)
        lineup.folded[pusher] = push
    credit(lineup, ev, left, NONE, NONE)


@in_place
def _after_push(lineup: Lineup, ev: np.ndarray, left: np.ndarray, pusher: int) -> None:
    """The pusher is first in with the chance left[class], which is used up."""
    push, last = lineup.node_of[1 << pusher], max(pusher, lineup.hero)
    if last + 1 < lineup.players:
        pushed = first_range(lineup, push, last + 1 < lineup.players)
        orders = np.empty((2, lineup.players, ORDERS), np.float32)
        for caller in range(last + 1, lineup.players):
            pair, start = 1 << pusher | 1 << caller, lineup.start_of[caller]
            call, whole = lineup.node_of[pair], lineup.held[push]
            if lineup.widths[call] == 0:
                continue
            mass, low_rank = both_ranges(lineup, pushed, call, _FIRST_TWO, 3)
            if start:
                whole = both_ranges(lineup, pushed, start, _TOGETHER, 3)[0][0]
            factor = bunching(lineup, call, caller, pair)
            for result in range(3):
                for hand in range(CLASSES):
                    mass[result, hand] *= factor * left[hand] / whole[hand]
            for result in range(3):
                add_scaled(left, -ONE, mass[result])
            for third in range(caller + 1, lineup.players):
                for at, row in enumerate(_rows(lineup, pair, third)):
                    for order in range(ORDERS if row else 0):
                        orders[at, third, order] = dot(low_rank[order], lineup.coordinates[row])
            _showdown(lineup, ev, mass, pusher, caller, orders)
            lineup.folded[caller] = call
        forget_folds(lineup, last)
    credit(lineup, ev, left, push, NONE)


@inner_loop
def _rows(lineup: Lineup, pair: int, third: int) -> tuple[int, int]:
    """The range that a third player overcalls with, and the one that he starts from."""
    return lineup.node_of[pair | 1 << third], lineup.start_of[third]


@in_place
def fold_third(
    lineup: Lineup, ev: np.ndarray, pusher: int, caller: int, chances: np.ndarray
) -> None:
    """As fold, after two players whose ranges finish with chances[order, third class].

    An overcall weighs more here than after one all-in, so it too comes from the full table.
    """
    pair = 1 << pusher | 1 << caller
    mass = np.zeros((3, CLASSES), np.float32)
    orders = np.zeros((2, lineup.players, ORDERS), np.float32)
    for order in range(ORDERS):
        add_scaled(mass[_FIRST_TWO[order]], ONE, chances[order])
        for third in range(lineup.hero + 1, lineup.players):
            for at, row in enumerate(_rows(lineup, pair, third)):
                hands, total = lineup.ranges[row], ZERO
                for hand in range(CLASSES):
                    total += hands[hand] * SHARE32[hand] * chances[order, hand]
                orders[at, third, order] = total
    for hand in range(CLASSES):
        total = mass[0, hand] + mass[1, hand] + mass[2, hand]
        for result in range(3):
            mass[result, hand] /= total
    _showdown(lineup, ev, mass, pusher, caller, orders)


@inner_loop
def _showdown(
    lineup: Lineup, ev: np.ndarray, mass: np.ndarray, pusher: int, caller: int, orders: np.ndarray
) -> None:
    """Two are all-in with mass[the pusher's result, class]; others may overcall.

    orders[one of _rows, third, order] is the chance of all three ranges and that order, whatever
    the hero holds. That makes four hands, so his cards are taken to change only how often the
    third is there.
    """
    pair, last = 1 << pusher | 1 << caller, max(caller, lineup.hero)
    push, call = lineup.node_of[1 << pusher], lineup.node_of[pair]
    two_way = orders[1, pusher]  # a row that no third player uses
    for result in range(3):
        total = ZERO
        for hand in range(CLASSES):
            total += lineup.ranges[push, hand] * SHARE32[hand] * lineup.versus[call, result, hand]
        two_way[result] = total
    for third in range(last + 1, lineup.players):
        node, start = _rows(lineup, pair, third)
        if lineup.widths[node] == 0:
            continue
        factor = bunching(lineup, node, third, pair | 1 << third) / lineup.widths[node]
        if start:
            there = ZERO
            for order in range(ORDERS):
                there += orders[1, third, order]
            factor *= lineup.widths[start] * (two_way[0] + two_way[1] + two_way[2]) / there
        for result in range(3):
            overcalls = chips = money = ZERO
            for order in range(ORDERS):
                if _FIRST_TWO[order] == result:
                    chance = factor * orders[0, third, order] / two_way[result]
                    overcalls += chance
                    chips += chance * lineup.payoffs[CHIPS, node, order]
                    money += chance * lineup.payoffs[MONEY, node, order]
            for hand in range(CLASSES):
                there = mass[result, hand] * lineup.held[node, hand] / lineup.held[start, hand]
                ev[CHIPS, hand] += there * chips
                ev[MONEY, hand] += there * money
                mass[result, hand] -= there * overcalls
        lineup.folded[third] = node
    forget_folds(lineup, last)
    for result in range(3):
        credit(lineup, ev, mass[result], call, result)
