"""The ways that known hands can finish, from a board that is not yet complete."""

from collections.abc import Sequence

import numpy as np

from sngleaks.pipeline.evaluator.cards import RANKS, SUITS, class_of
from sngleaks.pipeline.evaluator.jit import inner_loop, kernel
from sngleaks.pipeline.evaluator.orders import THREE_WAY_ORDERS, TWO_WAY_ORDERS
from sngleaks.pipeline.evaluator.strength import CARD_BIT, strength
from sngleaks.pipeline.evaluator.tables import three_way, two_way

BOARDS = 4000  # for four or more hands before the flop: a standard error of 0.8 points at most

Order = tuple[int, ...]  # for each hand, how many others beat it

_NUMBERS = {r + s: 4 * RANKS.index(r) + SUITS.index(s) for r in RANKS for s in SUITS}
_THREE_WAY = [[sum(b < a for b in order) for a in order] for order in THREE_WAY_ORDERS]
_BITS: list[int] = CARD_BIT.tolist()


def _numbers(cards: str) -> list[int]:
    return [_NUMBERS[cards[at : at + 2]] for at in range(0, len(cards), 2)]


def _bits(cards: str) -> int:
    return sum([_BITS[card] for card in _numbers(cards)])


def order_on(holes: Sequence[str], board: str) -> Order:
    """
    >>> order_on(["AhAd", "KhKd", "AsAc"], "Ks7c2d9h3s")
    (1, 0, 1)
    """
    return next(iter(order_chances(holes, board, 0)))


def order_chances(holes: Sequence[str], board: str, seed: int) -> dict[Order, float]:
    """Exact from the flop on. Before it, up to three hands go by class, and more are sampled.

    >>> order_chances(["AhAd", "KhKd"], "2c7s9dJc", 0)[1, 0] == 2 / 44
    True
    """
    if not board and len(holes) <= 3:
        counts = _by_class([class_of(*_numbers(cards)) for cards in holes])
    else:
        held = np.array([_bits(cards) for cards in holes])
        tally = _run_out(held, _bits(board), 5 - len(board) // 2, seed).tolist()
        shifts = range(0, 4 * len(holes), 4)
        counts = {tuple([code >> at & 15 for at in shifts]): count for code, count in tally}
    total = sum(counts.values())
    return {order: count / total for order, count in counts.items() if count}


def _by_class(classes: list[int]) -> dict[Order, float]:
    if len(classes) == 2:
        return dict(zip(TWO_WAY_ORDERS, two_way()[classes[1], :, classes[0]].tolist(), strict=True))
    ascending = sorted(range(3), key=classes.__getitem__)
    a, b, c = sorted(classes)
    row = three_way()[c * (c + 1) * (c + 2) // 6 + b * (b + 1) // 2 + a].tolist()
    first, second, third = map(ascending.index, range(3))
    return {
        (order[first], order[second], order[third]): weight
        for order, weight in zip(_THREE_WAY, row, strict=True)
    }


@inner_loop
def _count(held: np.ndarray, board: int, strengths: np.ndarray, tally: np.ndarray) -> None:
    """Add a complete board to `tally`, whose unused rows have no count. `strengths` is scratch."""
    for hand in range(len(held)):
        strengths[hand] = strength(held[hand] | board)
    code = row = 0
    for hand in range(len(held)):
        for other in range(len(held)):
            code += int(strengths[other] > strengths[hand]) << 4 * hand
    while tally[row, 1] and tally[row, 0] != code:
        row += 1
    tally[row, 0] = code
    tally[row, 1] += 1


@kernel
def _run_out(held: np.ndarray, board: int, to_come: int, seed: int) -> np.ndarray:
    """[row, (an Order in four bits a hand, its count)] over every runout, or BOARDS random ones."""
    strengths, deck = np.empty_like(held), np.empty(52, np.int64)
    tally = np.zeros((BOARDS + 1 if to_come else 2, 2), np.int64)
    seen, size, state = board, 0, np.uint64(seed)
    for cards in held:
        seen |= cards
    for card in CARD_BIT:
        deck[size] = card
        size += (seen & card) == 0
    if to_come <= 2:
        for first in range(size if to_come else 1):
            for second in range(first if to_come == 2 else 1):
                dealt = (deck[first] if to_come else 0) | (deck[second] if to_come == 2 else 0)
                _count(held, board | dealt, strengths, tally)
    for _ in range(BOARDS if to_come > 2 else 0):
        dealt = 0
        for at in range(to_come):  # a partial shuffle, by Knuth's MMIX generator
            state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
            pick = at + (int(np.int64(state >> np.uint64(33))) * (size - at) >> 31)
            deck[at], deck[pick] = deck[pick], deck[at]
            dealt |= deck[at]
        _count(held, board | dealt, strengths, tally)
    rows = 0
    while tally[rows, 1]:
        rows += 1
    return tally[:rows]
