"""Showdowns of four or more hands, by dealing cards, always with the same seed."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sngleaks.pipeline.evaluator.cards import CLASSES, HOLE_CARDS, HOLE_CLASS
from sngleaks.pipeline.evaluator.jit import inner_loop, kernel
from sngleaks.pipeline.evaluator.pots import FOLDED
from sngleaks.pipeline.evaluator.ranges import Range
from sngleaks.pipeline.evaluator.strength import CARD_BIT, strength

_HOLE_BITS = CARD_BIT[HOLE_CARDS].sum(axis=1)
_ONE_OF_CLASS = _HOLE_BITS[np.unique(HOLE_CLASS, return_index=True)[1]]
_CLASS_BITS, _PLACE_BITS = 8, 5
_OUT = (1 << _PLACE_BITS) - 1  # the place of a player who folds


class Choices(NamedTuple):
    """Of the players, in order, who have yet to go in or fold. Each of the rest is in."""

    node_of: np.ndarray  # as in Tree
    bit_of: np.ndarray  # [player]: his in the tree, or 0 if he has no choice
    all_in: int  # the bits of those who are in so far
    often: np.ndarray  # [node, class]: how often he goes in, if he holds it


def deal(
    ranges: Sequence[Range], sketch_deals: int, hand: int, deals: int, choices: Choices | None
) -> tuple[np.ndarray, np.ndarray]:
    """places[row, player] and counts[row, the last player's class]. The others hold `ranges`.

    The class `hand` gets `deals` of its own. The rest share `sketch_deals`, less those that clash.
    """
    piles = [_pile(hands) for hands in ranges]
    nothing = np.zeros(len(ranges), np.int64)
    choices = choices or Choices(nothing, nothing, 0, np.zeros((0, CLASSES), np.float32))
    dealer = np.concatenate(piles), np.cumsum([0, *map(len, piles)]), choices
    classes = np.arange(CLASSES)
    own = _deal(*dealer, classes[hand : hand + 1], deals)
    sketch = _deal(*dealer, np.delete(classes, hand) if deals else classes, sketch_deals)
    codes, times = np.unique(np.concatenate([own, sketch]), return_counts=True)
    endings, row_of = np.unique(codes >> _CLASS_BITS, return_inverse=True)
    counts = np.zeros((len(endings), CLASSES))
    counts[row_of, codes % (1 << _CLASS_BITS)] = times
    shifts = _PLACE_BITS * np.arange(len(ranges), -1, -1)
    places = endings[:, None] >> shifts & _OUT
    return np.where(places == _OUT, FOLDED, places), counts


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
    """Deal holes[player], by number, beside the cards `used`. Return the board, or 0 on a clash."""
    for player in range(len(holes)):
        size = starts[player + 1] - starts[player]
        holes[player] = piles[starts[player] + _below(seed, size)]
        if used & _HOLE_BITS[holes[player]]:
            return 0
        used |= _HOLE_BITS[holes[player]]
    board = cards = 0
    while cards < 5:
        card = CARD_BIT[_below(seed, 52)]
        if not (used | board) & card:
            board |= card
            cards += 1
    return board


@kernel
def _deal(
    piles: np.ndarray, starts: np.ndarray, choices: Choices, classes: np.ndarray, deals: int
) -> np.ndarray:
    """For each deal, and each of `classes` that fits beside it: the places, then the class.

    Those dealt from ranges take odd places, so that the last player can stand between them.
    """
    players, seed = len(starts) - 1, np.full(1, 2026, np.uint64)
    holes, values = np.zeros(players, np.int64), np.zeros(players, np.int64)
    codes, filled, dealt = np.empty(deals * len(classes), np.int64), 0, 0
    dead = _ONE_OF_CLASS[classes[0]] if len(classes) == 1 else 0
    for _ in range(deals * 500):
        used = board = _draw(seed, piles, starts, dead, holes)
        if not board:
            continue
        places, all_in = 0, choices.all_in
        for player in range(players):
            cards, bit = _HOLE_BITS[holes[player]], choices.bit_of[player]
            used |= cards
            node = choices.node_of[all_in | bit] if bit else 0
            often = choices.often[node, HOLE_CLASS[holes[player]]] if node > 0 else 0.0
            if bit and not (often and _below(seed, 10_000) < 10_000 * often):
                values[player] = -1
            else:
                values[player], all_in = strength(cards | board), all_in | bit
        for value in values:
            places = places << _PLACE_BITS | (_OUT if value < 0 else _place(values, int(value)))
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
