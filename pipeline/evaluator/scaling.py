"""Tighter and looser versions of ranges."""

from functools import cache

import numpy as np

from sngleaks.pipeline.evaluator import tables
from sngleaks.pipeline.evaluator.cards import CLASSES, SHARE
from sngleaks.pipeline.evaluator.jit import kernel
from sngleaks.pipeline.evaluator.ranges import Range, width
from sngleaks.pipeline.evaluator.tree import Tree
from sngleaks.pipeline.evaluator.vectors import add_sparse_rows, aligned

# Far too small to outweigh a gain, but it puts equal gains in the usual order.
_TIE_BREAK = np.argsort(tables.ranking()) * 1e-15


@cache
def _held() -> np.ndarray:
    return aligned(tables.two_way().sum(axis=1))


def order_of_ev(tree: Tree, ranges: np.ndarray, gains: np.ndarray) -> np.ndarray:
    """[node, rank]: the classes, with the one that gains most by going all-in first."""
    parents = tree.node_of[tree.all_in & ~(1 << tree.chooser)]
    order: np.ndarray = np.argsort(_losses(parents, ranges, gains, _held()), axis=1)
    return order


@kernel
def _losses(
    parents: np.ndarray, ranges: np.ndarray, gains: np.ndarray, held: np.ndarray
) -> np.ndarray:
    """The solver's gains are times the chance, given the class, of the ranges that are all-in."""
    losses, faced = np.empty(gains.shape), np.zeros(gains.shape, np.float32)
    faced[0].fill(1)
    for node in range(len(gains)):
        parent = parents[node]
        if not faced[parent, 1]:
            add_sparse_rows(faced[parent], ranges[parent], held)
            for hand in range(CLASSES):
                faced[parent, hand] = max(faced[parent, hand] * faced[parents[parent], hand], 1e-9)
        for hand in range(CLASSES):
            losses[node, hand] = _TIE_BREAK[hand] - gains[node, hand] / faced[parent, hand]
    return losses


@kernel
def fill_to_width(order: np.ndarray, room: np.ndarray, widths: np.ndarray) -> np.ndarray:
    """[row, class]: as much of room[row] as makes widths[row], taking classes in order[row]."""
    ranges = np.zeros(room.shape, np.float32)
    for row in range(len(room)):
        wanted = widths[row]
        for at in range(CLASSES):
            hand = order[row, at]
            if wanted < room[row, hand] * SHARE[hand]:
                ranges[row, hand] = np.floor(wanted / SHARE[hand] * 100 + 0.5) / 100
                ranges[row, hand] = min(ranges[row, hand], room[row, hand])
                break
            ranges[row, hand] = room[row, hand]
            wanted -= room[row, hand] * SHARE[hand]
    return ranges


def best_of(room: Range, share: float) -> Range:
    """The best hands in a range, up to this share of all hands."""
    order = tables.ranking().astype(np.int64)[None]
    hands: Range = fill_to_width(order, room[None].copy(), np.array([share]))[0]
    return hands


def resized(start: Range, factor: float) -> Range:
    """A starting range at `factor` times its width: its best hands, or it and the next best."""
    if factor <= 1:
        return best_of(start, factor * width(start)) if factor < 1 else start
    wider: Range = start + best_of(1 - start, (factor - 1) * width(start))
    return wider
