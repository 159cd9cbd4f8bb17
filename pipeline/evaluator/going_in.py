"""The hero's EV when he goes all-in, for every class that he could hold.

Each chance is given his class. Card removal among any three hands is exact; with more, each
fold's or starting range's effect on a caller's frequency and equity is taken pair by pair.
"""

import numpy as np

from sngleaks.pipeline.evaluator.cards import CLASSES
from sngleaks.pipeline.evaluator.jit import in_place, inner, inner_loop
from sngleaks.pipeline.evaluator.lineup import (
    CHIPS,
    MONEY,
    NONE,
    Lineup,
    both_ranges,
    bunching,
    credit,
    first_range,
    forget_folds,
)
from sngleaks.pipeline.evaluator.orders import ORDERS, WIN, result_for, seen_as
from sngleaks.pipeline.evaluator.three_way import First
from sngleaks.pipeline.evaluator.vectors import ONE, ZERO, add_scaled

# In the three-way tables the hero is the third hand.
_EACH = np.arange(ORDERS)
_AGAINST_FIRST = seen_as(2, 0)
_RESULT = result_for(2)
_HERO_FIRST, _HERO_SECOND = seen_as(2, 0, 1), seen_as(0, 2, 1)

_TINY = np.float32(1e-20)
CHANCE = 2  # steps[..., CHIPS] and steps[..., MONEY] are sums weighted by it


@in_place
def go_all_in(lineup: Lineup, ev: np.ndarray, steps: np.ndarray, pusher: int) -> None:
    """Add to ev[CHIPS or MONEY, class], and to steps[player, result, CHIPS, MONEY or CHANCE].

    `pusher` is the one player who is already all-in, or -1. A step is filed under the first
    player behind the hero to call, or under the hero if none does.
    """
    hero, first_in = lineup.hero, pusher < 0
    several = lineup.players - hero > (2 if first_in else 1)
    left = np.ones(CLASSES, np.float32)  # the chance that the hero has met no opponent yet
    for opponent in range(hero + 1, lineup.players) if first_in else range(pusher, pusher + 1):
        node = lineup.node_of[1 << opponent | first_in << hero]
        if lineup.widths[node] == 0:
            continue
        ranged = first_range(lineup, node, several)
        mass = _given_others(lineup, node, ranged, opponent)
        if not first_in:
            _divide(mass, mass)
        elif lineup.start_of[opponent]:
            start = lineup.start_of[opponent]
            _divide(
                mass, _given_others(lineup, start, first_range(lineup, start, several), opponent)
            )
        for result in range(3):
            for hand in range(CLASSES):
                mass[result, hand] *= left[hand]
        for result in range(3):
            add_scaled(left, -ONE, mass[result])
        _showdown(lineup, ev, steps, mass, opponent, ranged)
        lineup.folded[opponent] = node
    forget_folds(lineup, hero)
    if first_in:
        _end(lineup, ev, steps[hero, WIN], left, lineup.node_of[1 << hero], NONE)


@inner_loop
def _divide(mass: np.ndarray, whole: np.ndarray) -> None:
    """Make mass[result, class] a share of all the results of `whole`."""
    for hand in range(CLASSES):
        own = mass[0, hand] + mass[1, hand] + mass[2, hand]
        total = max(whole[0, hand] + whole[1, hand] + whole[2, hand], own, _TINY)
        for result in range(3):
            mass[result, hand] /= total


@in_place
def go_all_in_third(
    lineup: Lineup, ev: np.ndarray, steps: np.ndarray, pair: int, chances: np.ndarray
) -> None:
    """As go_all_in, after a `pair` of players whose ranges finish with chances[order, class]."""
    total, given = np.zeros(CLASSES, np.float32), np.empty(CLASSES, np.float32)
    for order in range(ORDERS):
        add_scaled(total, ONE, chances[order])
    ending = lineup.node_of[pair | 1 << lineup.hero]
    for order in range(ORDERS):
        for hand in range(CLASSES):
            given[hand] = chances[order, hand] / total[hand]
        _end(lineup, ev, steps[lineup.hero, _RESULT[order]], given, ending, order)


@inner_loop
def _end(
    lineup: Lineup, ev: np.ndarray, step: np.ndarray, chance: np.ndarray, ending: int, order: int
) -> None:
    credit(lineup, ev, chance, ending, order)
    step[CHANCE] += chance[lineup.hand]
    step[CHIPS] += chance[lineup.hand] * lineup.payoffs[CHIPS, ending, order]
    step[MONEY] += chance[lineup.hand] * lineup.payoffs[MONEY, ending, order]


@inner
def _given_others(lineup: Lineup, row: int, ranged: First, opponent: int) -> np.ndarray:
    """Lineup.versus for the opponent's range, given what is known of the others' cards."""
    versus, held = lineup.versus[row], lineup.held
    mass: np.ndarray = versus.copy()
    for other in range(lineup.hero + 1, lineup.players):
        start, fold = lineup.start_of[other], lineup.folded[other]
        if other == opponent or not (start or fold):
            continue
        known = _starts(lineup, ranged, versus, start)
        folds = both_ranges(lineup, ranged, fold, _AGAINST_FIRST, 3)[0] if fold else known
        for result in range(3):
            for hand in range(CLASSES):
                both = known[result, hand] - folds[result, hand] if fold else known[result, hand]
                alone = held[start, hand] - held[fold, hand] if fold else held[start, hand]
                factor = max(both / max(versus[result, hand] * alone, _TINY), ZERO)
                mass[result, hand] *= min(factor, np.float32(2)) if alone > 1e-5 else ONE
    return mass


@inner
def _starts(lineup: Lineup, ranged: First, versus: np.ndarray, start: int) -> np.ndarray:
    """`versus`, times the chance that one more player holds this starting range."""
    if not start:
        return versus
    both = both_ranges(lineup, ranged, start, _AGAINST_FIRST, 3)[0]
    for result in range(3):
        for hand in range(CLASSES):  # in low rank, a rare result's chance can fall below zero
            apart = versus[result, hand] * lineup.held[start, hand]
            both[result, hand] = max(both[result, hand], np.float32(0.02) * apart, _TINY)
    return both


@in_place
def _showdown(
    lineup: Lineup,
    ev: np.ndarray,
    steps: np.ndarray,
    mass: np.ndarray,
    opponent: int,
    ranged: First,
) -> None:
    """The hero and one opponent are all-in, with mass[his result, class]; others may overcall."""
    hero, pair = lineup.hero, 1 << lineup.hero | 1 << opponent
    behind = opponent > hero
    versus = lineup.versus[lineup.node_of[pair if behind else 1 << opponent]]
    for third in range(max(hero, opponent) + 1, lineup.players):
        node = lineup.node_of[pair | 1 << third]
        if lineup.widths[node] == 0:
            continue
        chances = both_ranges(lineup, ranged, node, _EACH, ORDERS)[0]
        whole = _starts(lineup, ranged, versus, lineup.start_of[third])
        factor = bunching(lineup, node, third, pair | 1 << third)
        for order in range(ORDERS):
            result = _AGAINST_FIRST[order]
            for hand in range(CLASSES):
                chances[order, hand] *= factor * mass[result, hand] / whole[result, hand]
        for order in range(ORDERS):
            add_scaled(mass[_AGAINST_FIRST[order]], -ONE, chances[order])
            step = steps[opponent if behind else third, _RESULT[order]]
            seated = _HERO_FIRST[order] if behind else _HERO_SECOND[order]
            _end(lineup, ev, step, chances[order], node, seated)
        lineup.folded[third] = node
    forget_folds(lineup, max(hero, opponent))
    for result in range(3):
        step = steps[opponent if behind else hero, result]
        _end(lineup, ev, step, mass[result], lineup.node_of[pair], result if behind else 2 - result)
