"""Small float32 loops that the compiler vectorises.

numba's own array expressions allocate, and its matrix products need SciPy and a BLAS whose
sums can depend on the number of threads.
"""

import numpy as np

from sngleaks.pipeline.evaluator.jit import inner_loop, strict

ZERO, ONE = np.float32(0), np.float32(1)


@strict
def clear(row: np.ndarray) -> None:
    for at in range(len(row)):
        row[at] = 0


@inner_loop
def dot(left: np.ndarray, right: np.ndarray) -> np.float32:
    total = ZERO
    for at in range(len(left)):
        total += left[at] * right[at]
    return total


@strict
def add_scaled(total: np.ndarray, factor: np.float32, row: np.ndarray) -> None:
    for at in range(len(total)):
        total[at] += factor * np.float32(row[at])


@strict
def add_rows(total: np.ndarray, weights: np.ndarray, rows: np.ndarray) -> None:
    """total += weights @ rows, four rows at a time: their number is a multiple of four."""
    for row in range(0, len(rows), 4):
        a, b, c, d = weights[row], weights[row + 1], weights[row + 2], weights[row + 3]
        for at in range(len(total)):
            half = total[at] + a * rows[row, at] + b * rows[row + 1, at]
            total[at] = half + c * rows[row + 2, at] + d * rows[row + 3, at]


@strict
def add_sparse_rows(total: np.ndarray, weights: np.ndarray, rows: np.ndarray) -> None:
    """total += weights @ rows, for weights that are mostly zero, as a range's are.

    Only the start of each row is read if `total` is shorter. Four rows share one pass over it.
    """
    first = second = third = held = 0
    for row in range(len(weights)):
        if weights[row] == 0:
            continue
        if held < 3:
            first, second, third, held = row, first, second, held + 1
            continue
        a, b, c, d = weights[first], weights[second], weights[third], weights[row]
        one, two, three, four = rows[first], rows[second], rows[third], rows[row]
        for at in range(len(total)):
            half = total[at] + a * np.float32(one[at]) + b * np.float32(two[at])
            total[at] = half + c * np.float32(three[at]) + d * np.float32(four[at])
        held = 0
    for _ in range(held):
        add_scaled(total, weights[first], rows[first])
        first, second = second, third


def aligned(values: np.ndarray) -> np.ndarray:
    """A float32 copy that starts on a cache line, so that no vector load straddles two."""
    space = np.empty(values.size + 16, np.float32)
    skip = -space.ctypes.data % 64 // 4
    copy = space[skip : skip + values.size].reshape(values.shape)
    copy[...] = values
    return copy
