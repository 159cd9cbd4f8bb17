"""The ways that known hands can finish, from a board that is not yet complete."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from sngleaks.pipeline.evaluator.cards import RANKS, SUITS, class_of
from sngleaks.pipeline.evaluator.jit import inner_loop, kernel
from sngleaks.pipeline.evaluator.orders import TWO_WAY_ORDERS
from sngleaks.pipeline.evaluator.strength import CARD_BIT, strength
from sngleaks.pipeline.evaluator.tables import two_way

BOARDS = 4000  # for three or more hands before the flop: a standard error of 0.8 points at most

Order = tuple[int, ...]  # for each hand, how many others beat it

_NUMBERS = {r + s: 4 * RANKS.index(r) + SUITS.index(s) for r in RANKS for s in SUITS}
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
    """Exact from the flop on. Before it, two hands are taken by class, and more are sampled.

    >>> order_chances(["AhAd", "KhKd"], "2c7s9dJc", 0)[1, 0] == 2 / 44
    True
    """
    if not board and len(holes) == 2:
        first, second = (class_of(*_numbers(cards)) for cards in holes)
        weights = two_way()[second, :, first].tolist()
        return {order: w / sum(weights) for order, w in zip(TWO_WAY_ORDERS, weights, strict=True)}
    held = np.array([_bits(cards) for cards in holes])
    codes = _run_out(held, _bits(board), 5 - len(board) // 2, seed).tolist()
    return {
        tuple([code >> 4 * at & 15 for at in range(len(holes))]): count / len(codes)
        for code, count in Counter(codes).items()
    }


@inner_loop
def _code(held: np.ndarray, board: int, strengths: np.ndarray) -> int:
    """An Order, in four bits a hand. `strengths` is scratch."""
    for hand in range(len(held)):
        strengths[hand] = strength(held[hand] | board)
    code = 0
    for hand in range(len(held)):
        for other in range(len(held)):
            code += int(strengths[other] > strengths[hand]) << 4 * hand
    return code


@kernel
def _run_out(held: np.ndarray, board: int, to_come: int, seed: int) -> np.ndarray:
    """codes[runout]: every runout of up to two cards, or BOARDS random ones of more."""
    strengths, deck, codes = np.empty_like(held), np.empty(52, np.int64), np.empty(BOARDS, np.int64)
    seen, size, count = board, 0, 0
    for cards in held:
        seen |= cards
    for card in CARD_BIT:
        deck[size] = card
        size += (seen & card) == 0
    if to_come <= 2:
        for turn in range(size if to_come else 1):
            for river in range(turn if to_come == 2 else 1):
                dealt = (deck[turn] if to_come else 0) | (deck[river] if to_come == 2 else 0)
                codes[count] = _code(held, board | dealt, strengths)
                count += 1
        return codes[:count]
    state = np.uint64(seed)
    for runout in range(BOARDS):
        dealt = 0
        for at in range(to_come):  # a partial shuffle, by Knuth's MMIX generator
            state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
            pick = at + (int(np.int64(state >> np.uint64(33))) * (size - at) >> 31)
            deck[at], deck[pick] = deck[pick], deck[at]
            dealt |= deck[at]
        codes[runout] = _code(held, board | dealt, strengths)
    return codes
