"""Showdowns of four or more hands, by dealing cards, always with the same seed."""

from collections.abc import Sequence

import numpy as np

from sngleaks.pipeline.evaluator.cards import CLASSES, HOLE_CARDS, HOLE_CLASS
from sngleaks.pipeline.evaluator.jit import inner_loop, kernel
from sngleaks.pipeline.evaluator.ranges import Range
from sngleaks.pipeline.evaluator.strength import CARD_BIT, strength

_HOLE_BITS = CARD_BIT[HOLE_CARDS].sum(axis=1)
_ONE_OF_CLASS = _HOLE_BITS[np.unique(HOLE_CLASS, return_index=True)[1]]
_CLASS_BITS, _PLACE_BITS = 8, 5


def deal(
    ranges: Sequence[Range], sketch_deals: int, hand: int, deals: int
) -> tuple[np.ndarray, np.ndarray]:
    """places[row, player] and counts[row, the last player's class]. The others hold `ranges`.

    The class `hand` gets `deals` of its own. The rest share `sketch_deals`, less those that clash.
    """
    piles = [_pile(hands) for hands in ranges]
    dealer = np.concatenate(piles), np.cumsum([0, *map(len, piles)])
    classes = np.arange(CLASSES)
    own = _deal(*dealer, classes[hand : hand + 1], deals)
    sketch = _deal(*dealer, np.delete(classes, hand) if deals else classes, sketch_deals)
    codes, times = np.unique(np.concatenate([own, sketch]), return_counts=True)
    endings, row_of = np.unique(codes >> _CLASS_BITS, return_inverse=True)
    counts = np.zeros((len(endings), CLASSES))
    counts[row_of, codes % (1 << _CLASS_BITS)] = times
    shifts = _PLACE_BITS * np.arange(len(ranges), -1, -1)
    return (endings[:, None] >> shifts) % (1 << _PLACE_BITS), counts


def _pile(hands: Range) -> np.ndarray:
    """A range as a list of hole cards, each repeated in proportion to its weight."""
    copies = np.rint(hands / hands.max() * 100).astype(int)
    holes = np.arange(len(_HOLE_BITS), dtype=np.uint16)  # small enough to stay in the cache
    return np.repeat(holes, (copies // np.gcd.reduce(copies))[HOLE_CLASS])


@inner_loop
def _below(seed: np.ndarray, count: int) -> int:
    """A random number from 0 to count - 1, by Knuth's MMIX generator."""
    seed[0] = seed[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return int(np.int64(seed[0] >> np.uint64(33))) * count >> 31


@inner_loop
def _draw(
    seed: np.ndarray, piles: np.ndarray, starts: np.ndarray, used: int, holes: np.ndarray
) -> int:
    """Deal holes[player] beside the cards `used`, and return the board, or 0 on a clash."""
    for player in range(len(holes)):
        size = starts[player + 1] - starts[player]
        holes[player] = _HOLE_BITS[piles[starts[player] + _below(seed, size)]]
        if used & holes[player]:
            return 0
        used |= holes[player]
    board = cards = 0
    while cards < 5:
        card = CARD_BIT[_below(seed, 52)]
        if not (used | board) & card:
            board |= card
            cards += 1
    return board


@kernel
def _deal(piles: np.ndarray, starts: np.ndarray, classes: np.ndarray, deals: int) -> np.ndarray:
    """For each deal, and each of `classes` that fits beside it: the places, then the class.

    Those dealt from ranges take odd places, so that the last player can stand between them.
    """
    players, seed = len(starts) - 1, np.full(1, 2026, np.uint64)
    holes, values = np.zeros(players, np.int64), np.zeros(players, np.int64)
    codes, filled, dealt = np.empty(deals * len(classes), np.int64), 0, 0
    dead = _ONE_OF_CLASS[classes[0]] if len(classes) == 1 else 0
    for _ in range(deals * 50):
        used = board = _draw(seed, piles, starts, dead, holes)
        if not board:
            continue
        places = 0
        for player in range(players):
            values[player] = strength(holes[player] | board)
            used |= holes[player]
        for player in range(players):
            places = places << _PLACE_BITS | _place(values, values[player])
        for hand in classes:
            if not used & _ONE_OF_CLASS[hand]:
                place = _place(values, strength(_ONE_OF_CLASS[hand] | board))
                codes[filled] = (places << _PLACE_BITS | place) << _CLASS_BITS | hand
                filled += 1
        dealt += 1
        if dealt == deals:
            break
    return codes[:filled]


@inner_loop
def _place(values: np.ndarray, own: int) -> int:
    better = tied = 0
    for value in values:
        better += value > own
        tied |= value == own
    return 2 * better + tied
