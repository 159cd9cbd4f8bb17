"""The Independent Chip Model (Malmuth-Harville): exact in a small field, by `clocks` in a large."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from math import comb

import numpy as np

from sngleaks.pipeline.evaluator.clocks import clock_times
from sngleaks.pipeline.evaluator.jit import inner

_MOST_EXACT = 20  # players, for a single set of stacks: the work doubles with each
_ONE_TABLE, _MOST_GROUPS = 10, 200  # for all the outcomes of a hand, it is exact within either


@cache
def leading_groups(players: int, paid: int) -> np.ndarray:
    """[group, player], for every group that can finish ahead of a paid place, smallest first.

    It holds the number of the group without that player, or -1 if he is not in it. It is empty
    if there are too many groups.
    """
    if players > _ONE_TABLE and sum(comb(players, size) for size in range(paid)) > _MOST_GROUPS:
        paid = 0
    groups = [group for size in range(paid) for group in combinations(range(players), size)]
    numbers = {group: number for number, group in enumerate(groups)}
    without = np.full((len(groups), players), -1)
    for number, group in enumerate(groups):
        for at, player in enumerate(group):
            without[number, player] = numbers[group[:at] + group[at + 1 :]]
    return without


@inner
def share_exactly(
    after: np.ndarray, groups: np.ndarray, prizes: np.ndarray, money: np.ndarray
) -> None:
    """Fill money[seat, outcome], which is zero, from after[player, outcome]. No chips win 0."""
    players, seats, outcomes = len(after), len(money), money.shape[1]
    # per_chip[group]: the chance that it takes the first places, over the chips of the others.
    per_chip, sums = np.empty((len(groups), outcomes)), np.zeros((3, outcomes))
    total, chance, left = sums[0], sums[1], sums[2]
    for player in range(players):
        for at in range(outcomes):
            total[at] += after[player, at]
    for group in range(len(groups)):
        for at in range(outcomes):
            chance[at] = 0.0 if group else 1.0
            left[at] = total[at]
        place = 0
        for player in range(players):
            earlier = groups[group, player]
            if earlier >= 0:
                place += 1
                for at in range(outcomes):
                    chance[at] += per_chip[earlier, at] * after[player, at]
                    left[at] -= after[player, at]
        for at in range(outcomes):  # split pots leave rounding dust where nobody is left
            per_chip[group, at] = chance[at] / left[at] if left[at] > 1e-12 * total[at] else 0.0
        prize = prizes[place]
        for seat in range(seats):
            if groups[group, seat] < 0:
                for at in range(outcomes):
                    money[seat, at] += prize * per_chip[group, at]
    for seat in range(seats):
        for at in range(outcomes):
            money[seat, at] *= after[seat, at]


def place_chances(stacks: Sequence[float], paid: int) -> np.ndarray:
    """[player, place]: the chance of each of the first `paid` places. No chips take no place.

    >>> place_chances([3000, 2000, 1000], 3)[0].round(2).tolist()
    [0.5, 0.35, 0.15]
    """
    chips = np.array(stacks, float)
    places, alive = np.zeros((len(chips), min(paid, len(chips)))), np.flatnonzero(chips)
    if paid := min(paid, len(alive)):
        method = _by_groups if len(alive) <= _MOST_EXACT else _by_clocks
        places[alive, :paid] = method(chips[alive], paid)
    return places


def icm_equity(stacks: Sequence[float], payouts: Sequence[float]) -> np.ndarray:
    """Each player's expected prize."""
    equity: np.ndarray = place_chances(stacks, len(payouts)) @ np.array(payouts[: len(stacks)])
    return equity


def _by_groups(stacks: np.ndarray, paid: int) -> np.ndarray:
    """Follow the chance of each group, as bits, that can have taken the places so far."""
    places, bits = np.empty((len(stacks), paid)), 1 << np.arange(len(stacks))
    groups: np.ndarray = np.zeros(1, np.int64)
    chance: np.ndarray = np.ones(1)
    for place in range(paid):
        takes = (groups[:, None] & bits == 0) * stacks
        takes *= (chance / takes.sum(axis=1))[:, None]
        places[:, place] = takes.sum(axis=0)
        if place + 1 < paid:
            longer = np.bincount((groups[:, None] | bits).ravel(), takes.ravel())
            groups = np.flatnonzero(longer)
            chance = longer[groups]
    return places


def _by_clocks(stacks: np.ndarray, paid: int) -> np.ndarray:
    """The number of other clocks that have rung is read from its Fourier transform."""
    players = len(stacks)
    size = players | 1  # odd, so that no factor below is zero
    turns = np.exp(-2j * np.pi * np.arange(size // 2 + 1) / size)
    transform = np.zeros((players, len(turns)), complex)
    rung = min(paid + 10, players - 1)  # here there is time to go further, in smaller steps
    points = clock_times(stacks, stacks.max(), stacks.sum(), rung, 2.0)
    for time, weight in points.T:
        silent = np.exp(-stacks * time)[:, None]
        factors = silent + (1 - silent) * turns
        transform += weight * silent * factors.prod(axis=0) / factors
    places: np.ndarray = np.fft.irfft(transform, size)[:, :players] * stacks[:, None]
    places[:, -1] = 1 - places[:, :-1].sum(axis=1)  # the race is not followed to its last clock
    return places[:, :paid].clip(0, 1)
