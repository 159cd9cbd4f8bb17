"""The push/fold game tree.

The players of a subgame are numbered in order of action, except that seats which are all-in before
it starts come first: they have no choice, so it does not matter when they "act". At most three
players go all-in. A node is a set of one to three players, as bits: the last of them is choosing,
and the others are all-in. The same number names the ending in which just those players are all-in.
Number 0 is the ending in which nobody is.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from sngleaks.pipeline.evaluator.spot import ALL_IN, FOLD, Spot

MOST_ALL_IN = 3


class Turn(NamedTuple):
    """The seat that acts after `actions`, which start where the betting is settled."""

    actions: str
    node: int | None  # None for a seat forced all-in
    pushers: int  # how many chose to go all-in before him
    seat: int


@dataclass(frozen=True, eq=False)
class Tree:
    size: int  # of the queue
    seats: tuple[int, ...]  # by player
    forced: int  # how many of the players are all-in from the start
    all_in: np.ndarray  # by node: its players as bits
    node_of: np.ndarray  # the reverse
    turns: dict[str, Turn]  # by actions; seats that can only fold have none
    chooser: np.ndarray  # by node: its last player
    pushers: np.ndarray  # by node: as in Turn
    waiting: tuple[int, ...]  # the seats that act only if someone goes all-in

    @cached_property
    def seat_array(self) -> np.ndarray:
        return np.array(self.seats, np.int64)

    @property
    def quiet(self) -> int:
        """The ending in which nobody chooses to go all-in."""
        return int(self.node_of[(1 << min(self.forced, MOST_ALL_IN)) - 1])

    def behind(self, seat: int) -> tuple[int, ...]:
        return self.seats[self.seats.index(seat) + 1 :]

    def opening(self, seat: int) -> int:
        """The seat's node when nobody has chosen to go all-in, or 0 if it has none."""
        if seat not in self.seats or self.forced >= MOST_ALL_IN:
            return 0
        return int(self.node_of[(1 << self.forced) - 1 | 1 << self.seats.index(seat)])


def tree_of(spot: Spot) -> Tree:
    """Only the game from the first seat that did not fold needs solving."""
    table, queue = spot.settled_table, spot.betting.queue
    first = queue.index((*spot.pushers, spot.hero)[0])
    return _tree(queue, first, table.forced, table.away, spot.betting.waiting)


@lru_cache(maxsize=1024)
def _tree(
    queue: tuple[int, ...], first: int, forced: tuple[int, ...], away: frozenset[int], waiting: int
) -> Tree:
    seats = (*forced, *(seat for seat in queue[first:] if seat not in forced and seat not in away))
    all_in, node_of, chooser, size = _nodes(len(seats))
    waiters, nodes = queue[len(queue) - waiting :], node_of.tolist()
    turns = {}
    lines = [("", (1 << len(forced)) - 1, 0)]  # (actions so far, players all-in, pushers)
    for seat in queue:
        longer, own = [], 1 << seats.index(seat) if seat in seats else 0
        for actions, bits, pushers in lines:
            if seat in forced:
                turns[actions] = Turn(actions, None, pushers, seat)
                longer.append((actions + ALL_IN, bits, pushers))
            elif pushers or seat not in waiters:
                longer.append((actions + FOLD, bits, pushers))
                if own and pushers + len(forced) < MOST_ALL_IN:
                    turns[actions] = Turn(actions, nodes[bits | own], pushers, seat)
                    longer.append((actions + ALL_IN, bits | own, pushers + 1))
        lines = longer
    before = np.maximum(size - 1 - len(forced), 0)
    return Tree(len(queue), seats, len(forced), all_in, node_of, turns, chooser, before, waiters)


@lru_cache
def _nodes(players: int) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    sets = np.arange(1 << players)
    all_in = sets[np.bitwise_count(sets) <= MOST_ALL_IN]
    node_of = np.full(len(sets), -1)
    node_of[all_in] = np.arange(len(all_in))
    chooser = np.array([max(bits.bit_length() - 1, 0) for bits in all_in.tolist()])
    return all_in, node_of, chooser, np.bitwise_count(all_in).astype(int)


@lru_cache(maxsize=4096)
def turns_that_matter(tree: Tree, actions: str, shown_only: bool = False) -> tuple[Turn, ...]:
    """The turn of each seat that went all-in, acts now or is behind.

    With `shown_only`, a seat behind has only the turn at which it is the first to answer an all-in.
    """
    lines = [actions[:at] for at, did in enumerate(actions) if did == ALL_IN]
    turns = [tree.turns[line] for line in lines if line in tree.turns]
    start = actions + ALL_IN * shown_only
    behind = [turn for line, turn in tree.turns.items() if line.startswith(start)]
    if shown_only and behind:
        behind = [turn for turn in behind if turn.node and turn.pushers == behind[0].pushers]
    walk = None if tree.waiting else FOLD * (tree.size - 1)
    return tuple(turn for turn in turns + behind if turn.actions != walk)
