"""Ranges for the solver to start from. A good guess saves a fifth of its time."""

import numpy as np

from sngleaks.pipeline.evaluator import tables
from sngleaks.pipeline.evaluator.cards import CLASSES, SHARE
from sngleaks.pipeline.evaluator.jit import kernel
from sngleaks.pipeline.evaluator.spot import Table
from sngleaks.pipeline.evaluator.tree import Tree

_BEST_FIRST = tables.ranking()
_TOP_SHARE = SHARE[_BEST_FIRST].cumsum()

# A least-squares fit to the log of solved widths, for a push, a call and an overcall. The terms:
# 1, log of the stack at risk in pots, log of the seats behind the pusher, ICM, last to act.
_FIT = np.array(
    [
        [0.43, -0.57, -0.72, 0.0, 0.0],
        [0.30, -0.88, -0.77, -0.66, 0.42],
        [-0.14, -0.80, -0.99, -1.32, 0.29],
    ]
)


@kernel
def _first_guess(all_in: np.ndarray, stacks: np.ndarray, pot: float, icm: bool) -> np.ndarray:
    """[node, class]: the best hands, in about the right number. `stacks` are by player."""
    players = len(stacks)
    ranges = np.zeros((len(all_in), CLASSES), np.float32)
    for node in range(1, len(all_in)):
        pusher, chooser, size, largest_behind = players, 0, 0, 0.0
        for player in range(players):
            if all_in[node] >> player & 1:
                pusher, chooser, size = min(pusher, player), player, size + 1
            elif size:
                largest_behind = max(largest_behind, stacks[player])
        at_risk = min(stacks[chooser], largest_behind if size == 1 else stacks[pusher])
        fit = _FIT[size - 1]
        log_width = fit[0] + fit[1] * np.log(max(at_risk / pot, 0.5))
        log_width += fit[2] * np.log(max(players - 1.0 - pusher, 1.0))
        width = np.exp(log_width + fit[3] * icm + fit[4] * (chooser == players - 1))
        for at in range(CLASSES):
            if _TOP_SHARE[at] > width:
                break
            ranges[node, _BEST_FIRST[at]] = 1
    return ranges


def starting_point(table: Table, tree: Tree) -> tuple[np.ndarray, np.ndarray]:
    """start[node, class], and fixed[node] where there is no choice to make."""
    pot = float(sum(table.posted) + sum(table.dead))
    icm = len(table.prizes_left) > 1 and len(table.stacks) + len(table.other_stacks) > 2
    stacks = np.array([table.stacks[seat] for seat in tree.seats], float)
    start = _first_guess(tree.all_in, stacks, pot, icm and table.share_of_chips > 0.3)
    fixed = np.zeros(len(start), bool)
    for node in _nodes_without_risk(table, tree):
        start[node], fixed[node] = 1, True
    for seat in tree.waiting:
        if node := tree.opening(seat):
            start[node], fixed[node] = 0, True
    return start, fixed


def _nodes_without_risk(table: Table, tree: Tree) -> list[int]:
    """Forced all-ins, and the last player's nodes at which his own bet covers every other."""
    nodes = [int(tree.node_of[(2 << player) - 1]) for player in range(min(tree.forced, 3))]
    last = tree.seats[-1]
    if table.posted[last] == max(table.posted):
        covered = acts = 1 << len(tree.seats) - 1
        for player, seat in enumerate(tree.seats):
            covered |= (table.stacks[seat] - table.dead[seat] <= table.posted[last]) << player
        if covered == acts:  # as nearly always, only the walk
            return [*nodes, int(tree.node_of[acts])]
        free = (tree.all_in & acts != 0) & (tree.all_in & ~covered == 0)
        nodes += np.flatnonzero(free).tolist()
    return nodes
