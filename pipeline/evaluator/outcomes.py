"""How likely each way of ending a hand is before any card is seen, given everyone's ranges."""

from functools import cache
from typing import NamedTuple

import numpy as np

from sngleaks.pipeline.evaluator import tables
from sngleaks.pipeline.evaluator.cards import CLASSES, SHARE
from sngleaks.pipeline.evaluator.jit import inner_loop, kernel
from sngleaks.pipeline.evaluator.orders import LOSE, ORDERS, TIE, WIN
from sngleaks.pipeline.evaluator.ranges import width
from sngleaks.pipeline.evaluator.tree import MOST_ALL_IN, Tree
from sngleaks.pipeline.evaluator.vectors import (
    ONE,
    ZERO,
    add_rows,
    add_sparse_rows,
    aligned,
    clear,
    dot,
)

_RANK = 12
_SHARE = SHARE.astype(np.float32)
_TINY = np.float32(1e-9)


class _Tables(NamedTuple):
    held: np.ndarray  # [their class, my class]: the chance of theirs, given mine
    results: np.ndarray  # [their class, my result x my class]
    project: np.ndarray  # [class, coordinate]
    core: np.ndarray  # [first range's coordinate, second's x order x third's]


@cache
def _tables() -> _Tables:
    basis, core = tables.low_rank(_RANK)
    two_way = tables.two_way()
    arrays = two_way.sum(axis=1), two_way.reshape(CLASSES, -1), SHARE[:, None] * basis
    return _Tables(*map(aligned, (*arrays, core.reshape(_RANK, -1))))


def ending_chances(tree: Tree, ranges: np.ndarray) -> np.ndarray:
    """[ending, order], adding up to 1. `ranges` are by node."""
    return _chances(_tables(), tree.all_in, tree.node_of, ranges, len(tree.seats))


def endings_after(tree: Tree, node: int) -> tuple[np.ndarray, np.ndarray]:
    """Which endings follow going in at the node, and which follow folding there."""
    goes_in = int(tree.all_in[node])
    chooser = 1 << goes_in.bit_length() - 1
    so_far = tree.all_in & 2 * chooser - 1
    return so_far == goes_in, so_far == goes_in - chooser


def chance_of_going_in(tree: Tree, ranges: np.ndarray, chances: np.ndarray, node: int) -> float:
    """The width of the node's range, but for the cards of those who acted before it."""
    goes_in, folds = (float(chances[follows].sum()) for follows in endings_after(tree, node))
    return goes_in / (goes_in + folds) if goes_in + folds else width(ranges[node])


@kernel
def _chances(
    known: _Tables, all_in: np.ndarray, node_of: np.ndarray, ranges: np.ndarray, players: int
) -> np.ndarray:
    """Each ending is a line of choices. Card removal among them is taken pair by pair."""
    nodes = len(all_in)
    # [node, folds or goes in, class]: the class's share of such hands, and how the class's
    # cards change the chance of that choice.
    mix, effect = np.zeros((2, nodes, 2, CLASSES), np.float32)
    often, coordinates = np.zeros((nodes, 2)), np.zeros((nodes, _RANK), np.float32)
    for node in range(1, nodes):
        add_sparse_rows(effect[node, 1], ranges[node], known.held)
        add_sparse_rows(coordinates[node], ranges[node], known.project)
        _split(ranges[node], mix[node], effect[node], often[node])

    chances = np.zeros((nodes, ORDERS))
    line, shown = np.empty((players, 2), np.int64), np.empty(MOST_ALL_IN, np.int64)
    scratch = np.empty(_RANK * ORDERS * _RANK, np.float32)
    called, orders = np.empty(ORDERS * _RANK, np.float32), np.empty(ORDERS, np.float32)
    versus, pusher = np.empty((3, CLASSES), np.float32), 0
    for ending in range(nodes):
        chance, size, before, choices = 1.0, 0, 0, 0
        while choices < players and size < MOST_ALL_IN:
            node, goes_in = node_of[before | 1 << choices], all_in[ending] >> choices & 1
            chance *= often[node, goes_in]
            for earlier in range(choices if chance else 0):
                chance *= dot(mix[line[earlier, 0], line[earlier, 1]], effect[node, goes_in])
            line[choices, 0], line[choices, 1], shown[size] = node, goes_in, node
            before, size, choices = before | goes_in << choices, size + goes_in, choices + 1
        if chance == 0 or size < 2:
            chances[ending, 0] = chance
            continue
        clear(orders)
        if size == 2:
            clear(versus.reshape(-1))
            add_sparse_rows(versus.reshape(-1), ranges[shown[1]], known.results)
            for result in WIN, TIE, LOSE:
                orders[result] = dot(versus[result], mix[shown[0], 1])
        else:
            if pusher != shown[0]:
                pusher = shown[0]
                clear(scratch)
                add_rows(scratch, coordinates[pusher], known.core)
            clear(called)
            add_rows(called, coordinates[shown[1]], scratch.reshape(_RANK, -1))
            for order in range(ORDERS):
                share = dot(called[order * _RANK : (order + 1) * _RANK], coordinates[shown[2]])
                orders[order] = max(share, ZERO)
        total = max(orders.sum(), np.float32(1e-30))
        for order in range(ORDERS):
            chances[ending, order] = chance * orders[order] / total
    chances /= chances.sum()
    return chances


@inner_loop
def _split(hands: np.ndarray, mix: np.ndarray, effect: np.ndarray, often: np.ndarray) -> None:
    """Fill one node's rows, from the chance of the range given each class in effect[1]."""
    for hand in range(CLASSES):
        mix[0, hand], mix[1, hand] = (ONE - hands[hand]) * _SHARE[hand], hands[hand] * _SHARE[hand]
        effect[0, hand] = max(ONE - effect[1, hand], ZERO)
    for choice in range(2):
        total = ZERO
        for hand in range(CLASSES):
            total += mix[choice, hand]
        often[choice] = total
        for hand in range(CLASSES):
            mix[choice, hand] /= max(total, _TINY)
            effect[choice, hand] /= max(total, _TINY)
