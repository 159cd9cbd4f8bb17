"""Starting ranges in the solver: a limper's choices are among the hands that he limps with."""

from typing import NamedTuple

import numpy as np

from sngleaks.pipeline.evaluator.cards import CLASSES
from sngleaks.pipeline.evaluator.gains import BEATEN, HELD, PROFILE, SHARE32, TIED, WIDTH, Model
from sngleaks.pipeline.evaluator.jit import inner, inner_loop
from sngleaks.pipeline.evaluator.vectors import ONE, add_sparse_rows, clear


class Known(NamedTuple):
    starts: np.ndarray  # [player, class]
    narrowed: np.ndarray  # [player]: whether he holds less than any two cards
    shares: np.ndarray  # as in gains.State
    scales: np.ndarray  # [player, PROFILE]: makes a profile's chances those within the start
    hands: np.ndarray  # scratch, by class
    change: np.ndarray  # scratch, a profile


@inner
def know(model: Model, starts: np.ndarray) -> Known:
    players, whole = len(starts), np.empty(PROFILE, np.float32)
    narrowed, shares = np.zeros(players, np.bool_), np.empty(starts.shape, np.float32)
    scales = np.empty((players, PROFILE), np.float32)
    for player in range(players):
        for hand in range(CLASSES):
            narrowed[player] |= starts[player, hand] < 1
            shares[player, hand] = SHARE32[hand] * starts[player, hand]
        if not narrowed[player]:
            continue
        clear(whole)
        add_sparse_rows(whole, starts[player], model.profiles)
        scales[player].fill(ONE / whole[WIDTH])
        for hand in range(CLASSES):
            shares[player, hand] /= whole[WIDTH]
            for part in HELD, BEATEN, TIED:
                scales[player, part + hand] = ONE / whole[HELD + hand]
    return Known(starts, narrowed, shares, scales, np.empty(CLASSES, np.float32), whole)


@inner_loop
def add_to_profile(
    model: Model, known: Known, player: int, profile: np.ndarray, moves: np.ndarray
) -> None:
    """Add moves[class], changes in how often the player goes in, to the start of a profile."""
    hands, total = moves, profile
    if known.narrowed[player]:
        hands, total = known.hands, known.change[: len(profile)]
        clear(total)
        for hand in range(CLASSES):
            hands[hand] = moves[hand] * known.starts[player, hand]
    add_sparse_rows(total, hands, model.profiles)
    if known.narrowed[player]:
        for at in range(len(profile)):
            profile[at] += total[at] * known.scales[player, at]
