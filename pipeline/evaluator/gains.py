"""The solver's model: what each class gains by going all-in at each node, given all the ranges.

It is rough where that is cheap in accuracy. Two-way showdowns use the exact table. Three-way
showdowns are corrections to them, from a low-rank table. A folder's cards change how often the
others go all-in, but not who wins. `branches` does the exact scoring.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from sngleaks.pipeline.evaluator import tables
from sngleaks.pipeline.evaluator.cards import CLASSES, SHARE
from sngleaks.pipeline.evaluator.jit import in_place, inner_loop
from sngleaks.pipeline.evaluator.orders import LOSE, ORDERS, TIE, WIN
from sngleaks.pipeline.evaluator.vectors import ONE, ZERO, add_rows, aligned, clear, dot

RANK = 12
PLANE = ORDERS * RANK
TINY = np.float32(1e-12)
SHARE32 = SHARE.astype(np.float32)

# A range is known to the model by a profile, which is linear in it: its low-rank coordinates,
# its width, and then for each class against it the chance that it is held, beaten and tied.
WIDTH = RANK
HELD, BEATEN, TIED, PROFILE = 16, 192, 368, 544  # padded to whole cache lines


class Model(NamedTuple):
    profiles: np.ndarray  # [class, PROFILE]: of the range that holds just that class
    core: np.ndarray  # [first range's coordinate, second's x order x third's]
    expand: np.ndarray  # [coordinate, class]


@cache
def model() -> Model:
    basis, core = tables.low_rank(RANK)
    two_way = tables.two_way()
    profiles = np.zeros((CLASSES, PROFILE))
    profiles[:, :RANK], profiles[:, WIDTH] = SHARE[:, None] * basis, SHARE
    for start, part in (
        (HELD, two_way.sum(axis=1)),
        (BEATEN, two_way[:, WIN]),
        (TIED, two_way[:, TIE]),
    ):
        profiles[:, start : start + CLASSES] = part
    arrays = profiles, core.reshape(RANK, -1) / tables.DISJOINT, basis.T
    return Model(*map(aligned, arrays))


class Scratch(NamedTuple):
    """Working arrays. Those by player are for the current pusher's callers."""

    pushed: np.ndarray  # [RANK, PLANE]: the core, given the pusher's range
    pusher_stake: np.ndarray  # [RANK, PLANE]: his overcall payoffs, by caller and overcaller
    called: np.ndarray  # [PLANE]: the core, given the pusher's and the caller's ranges
    stake: np.ndarray  # [2, PLANE]: their overcall payoffs, by order and overcaller
    coordinates: np.ndarray  # [RANK]
    weighted: np.ndarray  # [player, class]: a range times each class's share
    results: np.ndarray  # [player, result]: the chance of this push, call and result
    orders: np.ndarray  # [overcaller, order]: the chance of this push, call, overcall and order
    overcalled: np.ndarray  # [player]: what overcalls add for him, times the call's chance
    values: (
        np.ndarray
    )  # [NOBODY_IN or AFTER_PUSH, player, class]: the worth of the rest of the hand


NOBODY_IN, AFTER_PUSH = range(2)


@cache
def scratch_for(players: int) -> Scratch:
    """Shared between solves, which is safe because a kernel holds the interpreter lock."""
    shapes: list[int | tuple[int, ...]] = [
        (RANK, PLANE),
        (RANK, PLANE),
        PLANE,
        (2, PLANE),
        RANK,
        (players, CLASSES),
    ]
    shapes += [(players, 3), (players, ORDERS), players, (2, players, CLASSES)]
    return Scratch(*(aligned(np.zeros(shape)) for shape in shapes))


class State(NamedTuple):
    node_of: np.ndarray
    payoffs: (
        np.ndarray
    )  # [ending, player, order]; three-way ones less the two-way that they replace
    shares: np.ndarray  # [player, class]: the chance that he holds it
    ranges: np.ndarray  # [node, class]: how often he goes in, if he holds it
    profiles: np.ndarray  # [node, PROFILE]; an overcall's stops at HELD
    gains: np.ndarray  # [node, class], times the chance that those all-in hold their ranges
    reach: np.ndarray  # [node]: the chance that the other earlier players fold
    # What changes slowly, and so is kept from one full pass to the next:
    bunching: np.ndarray  # [call]: how much earlier folds raise its chance
    if_folds: np.ndarray  # [push or call, class]: the worth of not going in
    overcalls: np.ndarray  # [push or call, class]: what overcalls add to its gains


@inner_loop
def fill_gains(model: Model, state: State, work: Scratch, full: bool) -> None:
    """Fill state.gains. Those of overcalls, and state.reach, change only in a `full` pass."""
    if full:
        _fill_slow_parts(model, state, work)
    node_of, payoffs, profiles, gains = state.node_of, state.payoffs, state.profiles, state.gains
    players = payoffs.shape[1]
    for pusher in range(players):
        push = node_of[1 << pusher]
        for hand in range(CLASSES):
            gains[push, hand] = payoffs[push, pusher, 0]
        for caller in range(players - 1, pusher, -1):
            call = node_of[1 << pusher | 1 << caller]
            # Orders are from the pusher's side, so the caller wins at LOSE.
            loses = payoffs[call, caller, WIN]
            wins, ties = payoffs[call, caller, LOSE] - loses, payoffs[call, caller, TIE] - loses
            for hand in range(CLASSES):
                gains[call, hand] = state.overcalls[call, hand] + (
                    (loses - state.if_folds[call, hand]) * profiles[push, HELD + hand]
                    + wins * profiles[push, BEATEN + hand]
                    + ties * profiles[push, TIED + hand]
                )
            loses, bunching = payoffs[call, pusher, LOSE], state.bunching[call]
            wins, ties = payoffs[call, pusher, WIN] - loses, payoffs[call, pusher, TIE] - loses
            for hand in range(CLASSES):
                gains[push, hand] += bunching * (
                    (loses - gains[push, hand]) * profiles[call, HELD + hand]
                    + wins * profiles[call, BEATEN + hand]
                    + ties * profiles[call, TIED + hand]
                )
        for hand in range(CLASSES):
            gains[push, hand] += state.overcalls[push, hand] - state.if_folds[push, hand]


@in_place
def _fill_slow_parts(model: Model, state: State, work: Scratch) -> None:
    """From the last player back to the first."""
    node_of, payoffs, profiles = state.node_of, state.payoffs, state.profiles
    players, values = payoffs.shape[1], work.values
    folded = ONE
    for player in range(players):
        push = node_of[1 << player]
        state.reach[push] = folded
        folded *= max(ONE - profiles[push, WIDTH], ZERO)
        clear(values[NOBODY_IN, player])  # payoffs are changes from a walk
    for pusher in range(players - 1, -1, -1):
        _push(model, state, work, pusher)
        push = node_of[1 << pusher]
        for player in range(pusher):
            for hand in range(CLASSES):
                change = values[AFTER_PUSH, player, hand] - values[NOBODY_IN, player, hand]
                values[NOBODY_IN, player, hand] += profiles[push, HELD + hand] * change


@in_place
def _push(model: Model, state: State, work: Scratch, pusher: int) -> None:
    """The slow parts of a push and of every node below it."""
    node_of, payoffs, profiles = state.node_of, state.payoffs, state.profiles
    players, values = payoffs.shape[1], work.values
    push = node_of[1 << pusher]
    three_way = pusher + 2 < players
    _count_calls(state, work, pusher)
    if three_way:
        clear(work.pushed.reshape(-1))
        clear(work.pusher_stake.reshape(-1))
        add_rows(work.pushed.reshape(-1), profiles[push], model.core)
    for player in range(players):
        for hand in range(CLASSES):
            values[AFTER_PUSH, player, hand] = payoffs[push, player, 0]
    for hand in range(CLASSES):
        state.if_folds[push, hand] = values[NOBODY_IN, pusher, hand]
    for caller in range(players - 1, pusher, -1):
        _call(model, state, work, pusher, caller)
    if three_way:
        for at in range(RANK):
            work.coordinates[at] = dot(model.core[at], work.pusher_stake.reshape(-1))
        clear(state.overcalls[push])
        add_rows(state.overcalls[push], work.coordinates, model.expand)


@in_place
def _count_calls(state: State, work: Scratch, pusher: int) -> None:
    """Fill work.results, state.bunching, and each call's reach given that the pusher is first."""
    node_of, profiles, weighted, results = (
        state.node_of,
        state.profiles,
        work.weighted,
        work.results,
    )
    push = node_of[1 << pusher]
    folded = ONE
    for player in range(pusher, len(results)):
        node = node_of[1 << pusher | 1 << player]
        for hand in range(CLASSES):
            weighted[player, hand] = state.ranges[node, hand] * state.shares[player, hand]
        if player == pusher:
            continue
        held = wins = ties = ZERO
        for hand in range(CLASSES):
            held += weighted[pusher, hand] * profiles[node, HELD + hand]
            wins += weighted[pusher, hand] * profiles[node, BEATEN + hand]
            ties += weighted[pusher, hand] * profiles[node, TIED + hand]
        results[player, WIN], results[player, TIE] = wins, ties
        results[player, LOSE] = held - wins - ties
        bunching = ONE
        for earlier in range(pusher + 1, player):
            other = node_of[1 << pusher | 1 << earlier]
            both = ZERO
            for hand in range(CLASSES):
                both += weighted[player, hand] * profiles[other, HELD + hand]
            if profiles[node, WIDTH] > 1e-6 and profiles[other, WIDTH] < 0.99:
                bunching *= (ONE - both / profiles[node, WIDTH]) / (ONE - profiles[other, WIDTH])
        state.bunching[node] = bunching
        state.reach[node] = folded
        folded *= max(ONE - bunching * held / max(profiles[push, WIDTH], TINY), ZERO)


@in_place
def _call(model: Model, state: State, work: Scratch, pusher: int, caller: int) -> None:
    """The slow parts of a call. Also folds the call into everyone's values."""
    payoffs, profiles, values = state.payoffs, state.profiles, work.values
    push, call = state.node_of[1 << pusher], state.node_of[1 << pusher | 1 << caller]
    players, results, bunching = payoffs.shape[1], work.results, state.bunching[call]
    earlier_folds = state.reach[call] * bunching
    state.reach[call] *= state.reach[push]
    for hand in range(CLASSES):
        state.if_folds[call, hand] = values[AFTER_PUSH, caller, hand]
    clear(work.overcalled)
    if caller + 1 < players:
        _overcalls(model, state, work, pusher, caller)
        for at in range(RANK):
            weight, total = earlier_folds * profiles[call, at], ZERO
            for cell in range(PLANE):
                total += work.pushed[at, cell] * work.stake[1, cell]
                work.pusher_stake[at, cell] += weight * work.stake[0, cell]
            work.coordinates[at] = total
        clear(state.overcalls[call])
        add_rows(state.overcalls[call], work.coordinates, model.expand)
    chance = results[caller, WIN] + results[caller, TIE] + results[caller, LOSE]
    per_held = bunching * chance / (profiles[push, WIDTH] * profiles[call, WIDTH])
    for player in range(caller if chance > TINY else 0):
        called = work.overcalled[player]
        for result in range(3):
            called += results[caller, result] * payoffs[call, player, result]
        called /= chance
        for hand in range(CLASSES):
            calls = min(per_held * profiles[call, HELD + hand], ONE)
            values[AFTER_PUSH, player, hand] += calls * (called - values[AFTER_PUSH, player, hand])


@in_place
def _overcalls(model: Model, state: State, work: Scratch, pusher: int, caller: int) -> None:
    """The gains at the overcalls of a call. Also fills work.stake and work.overcalled."""
    node_of, payoffs, profiles = state.node_of, state.payoffs, state.profiles
    called, stake, orders, overcalled = work.called, work.stake, work.orders, work.overcalled
    players, pair = payoffs.shape[1], 1 << pusher | 1 << caller
    chance = max(work.results[caller, 0] + work.results[caller, 1] + work.results[caller, 2], TINY)
    clear(called)
    clear(stake.reshape(-1))
    add_rows(called, profiles[node_of[pair]], work.pushed)
    folded = ONE
    for player in range(caller + 1, players):
        node = node_of[pair | 1 << player]
        state.reach[node] = state.reach[node_of[pair]] * folded
        overcalls = ZERO
        for order in range(ORDERS):
            total = ZERO
            for_pusher = folded * payoffs[node, pusher, order]
            for_caller = folded * payoffs[node, caller, order]
            for at in range(RANK):
                total += called[order * RANK + at] * profiles[node, at]
                stake[0, order * RANK + at] += for_pusher * profiles[node, at]
                stake[1, order * RANK + at] += for_caller * profiles[node, at]
            orders[player, order] = total
            overcalls += total
        folded *= min(max(ONE - overcalls / chance, ZERO), ONE)
    for player in range(players - 1, caller, -1):
        node = node_of[pair | 1 << player]
        if_folds, overcalls = overcalled[player] / chance, ZERO
        clear(work.coordinates)
        for order in range(ORDERS):
            overcalls += orders[player, order]
            better = payoffs[node, player, order] - if_folds
            for at in range(RANK):
                work.coordinates[at] += better * called[order * RANK + at]
        clear(state.gains[node])
        add_rows(state.gains[node], work.coordinates, model.expand)
        folds = min(max(ONE - overcalls / chance, ZERO), ONE)
        for other in range(player):
            total = folds * overcalled[other]
            for order in range(ORDERS):
                total += orders[player, order] * payoffs[node, other, order]
            overcalled[other] = total
