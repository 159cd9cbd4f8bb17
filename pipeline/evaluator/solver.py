"""Find a push/fold equilibrium by moving every class toward its better action.

Each class at each node has its own step, which shrinks when it turns round and grows while it
keeps going (Rprop, Riedmiller and Braun 1993). It follows where its gain is heading and not where
it is, or pushers and callers would chase each other in circles. Most classes soon stop at 0 or 1,
so a range's profile is mended only for the few that still move.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from sngleaks.pipeline.evaluator.cards import CLASSES
from sngleaks.pipeline.evaluator.gains import (
    HELD,
    PROFILE,
    Model,
    Scratch,
    State,
    fill_gains,
    model,
    scratch_for,
)
from sngleaks.pipeline.evaluator.jit import inner_loop, kernel
from sngleaks.pipeline.evaluator.known import Known, add_to_profile, know
from sngleaks.pipeline.evaluator.orders import ORDERS, seen_as
from sngleaks.pipeline.evaluator.tree import Tree
from sngleaks.pipeline.evaluator.vectors import ONE, ZERO, add_scaled, clear

# Exploitability is the most that one player gains by changing all his ranges, in percent of the
# prizes left (or of the chips). The solver aims far below the limit, because a range's error
# moves an opponent's EV at first order and exploitability only at second.
LIMIT_PCT = 0.01
AIM_PCT = 0.00005
FEWEST_STEPS = 20  # rarely reached nodes hardly count in exploitability, but need solving too
# How much a step shrinks when it turns round, the most steps, and the steps from one full pass to
# the next. Overcalls move only after a full pass. Later tries are more patient.
_TRIES = ((0.8, 150, 3), (0.9, 1000, 1), (0.6, 1000, 1), (0.97, 5000, 1))

_GROW, _OPTIMISM = np.float32(1.05), np.float32(1.5)
_SMALLEST_STEP, _LARGEST_STEP = np.float32(1e-4), np.float32(0.2)
# While solving, every node plays aces now and then, so that those behind have a range to answer.
_ACES, _TREMBLE = 0, np.float32(0.002)

_FIRST_TWO = seen_as(0, 1)


class Solution(NamedTuple):
    ranges: np.ndarray  # [node, class]
    gains: np.ndarray  # as in State
    exploitability_pct: float


class Pot(NamedTuple):
    """What limps and small raises add to the game."""

    starts: np.ndarray  # [player, class]: the range that he is known to hold
    check_node: int  # where a player can check instead of folding, or 0
    check_gains: np.ndarray  # [class]: what checking is worth to it above the average, as a share


@cache
def _unopened(players: int) -> Pot:
    return Pot(np.ones((players, CLASSES), np.float32), 0, np.zeros(CLASSES, np.float32))


def solve(
    tree: Tree,
    payoffs: np.ndarray,
    whole: float,
    start: np.ndarray,
    fixed: np.ndarray,
    most_steps: int | None = None,
    pot: Pot | None = None,
) -> Solution:
    """Solve from start[node, class], how often a class goes in, keeping those fixed[node].

    payoffs[ending, order, player] are in the units of `whole`, the prizes left or the chips.
    """
    shares = _shares(payoffs, whole, tree.all_in, tree.node_of)
    work, tried = scratch_for(len(tree.seats)), []
    game = tree.all_in, tree.node_of, shares, start, fixed, *(pot or _unopened(len(tree.seats)))
    for settings in _TRIES if most_steps is None else [(0.7, most_steps, 1)]:
        ranges, gains, gap = _play(model(), work, *game, *settings, AIM_PCT / 100)
        tried.append(Solution(ranges, gains, 100 * gap))
        if 100 * gap <= LIMIT_PCT / 10:
            break
    return min(tried, key=lambda solution: solution.exploitability_pct)


@inner_loop
def _size(players: int) -> int:
    size = 0
    while players:
        players &= players - 1
        size += 1
    return size


@inner_loop
def _last(players: int) -> int:
    last = 0
    while players >> last + 1:
        last += 1
    return last


@kernel
def _shares(
    payoffs: np.ndarray, whole: float, all_in: np.ndarray, node_of: np.ndarray
) -> np.ndarray:
    """State.payoffs: changes from a walk, as shares rounded so that equal prizes are equal."""
    endings, _, players = payoffs.shape
    shares = np.zeros((endings, players, ORDERS), np.float32)
    for ending in range(1, endings):
        size = _size(all_in[ending])
        two_way = node_of[all_in[ending] ^ 1 << _last(all_in[ending])]
        for order in range(ORDERS if size == 3 else 2 * size - 1):
            for player in range(players):
                base = (
                    payoffs[two_way, _FIRST_TWO[order], player]
                    if size == 3
                    else payoffs[0, 0, player]
                )
                change = (payoffs[ending, order, player] - base) / whole
                shares[ending, player, order] = np.rint(change * 1e9) * 1e-9
    return shares


@kernel
def _play(
    model: Model,
    work: Scratch,
    all_in: np.ndarray,
    node_of: np.ndarray,
    shares: np.ndarray,
    start: np.ndarray,
    fixed: np.ndarray,
    starts: np.ndarray,
    check_node: int,
    check_gains: np.ndarray,
    shrink: float,
    most_steps: int,
    period: int,
    aim: float,
) -> tuple[np.ndarray, np.ndarray, float]:
    """Ranges in whole percents of the starting ranges, their gains and their exploitability."""
    nodes, known = len(all_in), know(model, starts)
    by_class, by_node = np.zeros((7, nodes, CLASSES), np.float32), np.zeros((2, nodes), np.float32)
    ranges, gains, profiles = by_class[0], by_class[1], np.zeros((nodes, PROFILE), np.float32)
    state = State(
        node_of,
        shares,
        known.shares,
        ranges,
        profiles,
        gains,
        by_node[0],
        by_node[1],
        by_class[2],
        by_class[3],
    )
    game = _Game(all_in, start, fixed, check_node, check_gains, np.zeros(len(starts)))
    gap = _converge(model, work, known, state, game, by_class[4:], shrink, most_steps, period, aim)
    for node in range(1, nodes):
        player = _last(all_in[node])
        for hand in range(CLASSES):
            ranges[node, hand] *= starts[player, hand]
    return ranges, gains, gap


class _Game(NamedTuple):
    all_in: np.ndarray
    start: np.ndarray
    fixed: np.ndarray
    check_node: int
    check_gains: np.ndarray
    regrets: np.ndarray  # scratch, by player


@inner_loop
def _converge(
    model: Model,
    work: Scratch,
    known: Known,
    state: State,
    game: _Game,
    history: np.ndarray,
    shrink: float,
    most_steps: int,
    period: int,
    aim: float,
) -> float:
    """Return the exploitability. history[0 to 2, node, class] is for _step."""
    all_in, fixed, ranges, gains = game.all_in, game.fixed, state.ranges, state.gains
    last_gains, steps, moves = history[0], history[1], history[2]
    done, gap = False, 0.0
    for step in range(most_steps + 1):
        finishing = done or step == most_steps
        moved_overcalls = (step - 1) % period == 0
        for node in range(1, len(all_in)):
            hands, overcall = ranges[node], _size(all_in[node]) == 3
            anew = finishing or not step
            if anew:
                _reset(hands, game.start[node], finishing, fixed[node])
                clear(state.profiles[node])
            elif fixed[node] or (overcall and not moved_overcalls):
                continue
            else:
                _step(
                    hands,
                    gains[node],
                    last_gains[node],
                    steps[node],
                    moves[node],
                    np.float32(shrink),
                )
            # The model reads only the start of an overcall's profile.
            profile = state.profiles[node, : HELD if overcall else PROFILE]
            add_to_profile(
                model, known, _last(all_in[node]), profile, hands if anew else moves[node]
            )
        full = finishing or step % period == 0
        fill_gains(model, state, work, full)
        add_scaled(gains[game.check_node], -ONE, game.check_gains)
        if finishing or (full and step >= FEWEST_STEPS):
            gap = _exploitability(state, all_in, fixed, game.regrets)
            done = gap <= aim
        if finishing:
            break
    return gap


@inner_loop
def _step(
    hands: np.ndarray,
    gains: np.ndarray,
    last_gains: np.ndarray,
    steps: np.ndarray,
    moves: np.ndarray,
    shrink: np.float32,
) -> None:
    """Move each class by its own signed step, and fill moves[class] with how far it went."""
    aces = hands[_ACES]
    for hand in range(CLASSES):
        often, gain, last = hands[hand], gains[hand], steps[hand]
        expected = gain + _OPTIMISM * (gain - last_gains[hand]) if last != 0 else gain
        direction = ONE if expected > 0 else -ONE
        mixed = (often > 0) & (often < 1)
        size = abs(last) * (shrink if direction * last < 0 else _GROW if mixed else ONE)
        size = min(max(size, _SMALLEST_STEP), _LARGEST_STEP) if last != 0 else _LARGEST_STEP
        moved = min(max(often + direction * size, ZERO), ONE)
        last_gains[hand], steps[hand] = gain, direction * size
        hands[hand], moves[hand] = moved, moved - often
    hands[_ACES] = max(hands[_ACES], _TREMBLE)
    moves[_ACES] = hands[_ACES] - aces


@inner_loop
def _reset(hands: np.ndarray, start: np.ndarray, finishing: bool, fixed: bool) -> None:
    """To the start, trembling; or at the finish to whole percents, without the tremble."""
    for hand in range(CLASSES):
        hands[hand] = np.rint(hands[hand] * 100) / 100 if finishing and not fixed else start[hand]
    if not finishing:
        hands[_ACES] = max(hands[_ACES], _TREMBLE)


@inner_loop
def _exploitability(
    state: State, all_in: np.ndarray, fixed: np.ndarray, regrets: np.ndarray
) -> float:
    """A player acts once in a hand, so his best response is the best at each of his nodes."""
    regrets.fill(0)
    gains, ranges, worst = state.gains, state.ranges, 0.0
    for node in range(1, len(all_in)):
        if not fixed[node]:
            regret, player = ZERO, _last(all_in[node])
            shares = state.shares[player]
            for hand in range(CLASSES):
                gain = gains[node, hand]
                regret += shares[hand] * ((gain if gain > 0 else ZERO) - ranges[node, hand] * gain)
            regrets[player] += state.reach[node] * regret
            worst = max(worst, regrets[player])
    return worst
