"""Value one ending at a time, without bounties and for a small field."""

from functools import cache
from typing import NamedTuple

import numpy as np

from sngleaks.pipeline.evaluator.jit import inner_loop, kernel
from sngleaks.pipeline.evaluator.orders import ORDERS, THREE_WAY_ORDERS, TWO_WAY_ORDERS
from sngleaks.pipeline.evaluator.spot import Table

FOLDED = 99  # a place below every hand that is shown down

# [players in the showdown, order, player]: his place.
_PLACES = np.zeros((4, ORDERS, 3), np.int64)
_PLACES[2, :3, :2] = TWO_WAY_ORDERS
_PLACES[3] = THREE_WAY_ORDERS
_ORDER_COUNT = np.array([1, 1, 3, ORDERS])


@cache
def leading_groups(players: int, paid: int) -> np.ndarray:
    """[group, (players as bits, size)]: every group that can finish ahead of a paid place."""
    groups = np.arange(1 << players)
    sizes = np.bitwise_count(groups)
    return np.stack([groups, sizes], axis=1)[sizes < paid]


@kernel
def fill_places(
    stacks: np.ndarray, groups: np.ndarray, chance: np.ndarray, places: np.ndarray
) -> None:
    """Fill places[player, place]. An empty stack takes no place. `chance` is scratch, by group."""
    players, paid = places.shape
    places.fill(0.0)
    for at in range(len(groups)):
        chance[groups[at, 0]] = 0.0
    chance[0] = 1.0
    for at in range(len(groups)):
        ahead, place = groups[at, 0], groups[at, 1]
        if chance[ahead] == 0:
            continue
        chips_left = 0.0
        for player in range(players):
            chips_left += stacks[player] * (~ahead >> player & 1)
        if chips_left == 0:
            continue
        per_chip = chance[ahead] / chips_left
        for player in range(players):
            if not ahead >> player & 1:
                places[player, place] += per_chip * stacks[player]
                if place + 1 < paid:
                    chance[ahead | 1 << player] += per_chip * stacks[player]


class Stakes(NamedTuple):
    """A table as arrays. Players who were not dealt in follow the seats, and post nothing."""

    stacks: np.ndarray
    posted: np.ndarray
    dead: np.ndarray
    prizes: np.ndarray  # by place, one for every player
    groups: np.ndarray  # the rest are for fill_places
    chance: np.ndarray
    places: np.ndarray


def stakes_of(table: Table) -> Stakes:
    players = len(table.stacks) + len(table.other_stacks)
    payouts = [prize for prize in (table.payouts or ())[:players] if prize]
    nothing = (0,) * len(table.other_stacks)
    return Stakes(
        np.array(table.stacks + table.other_stacks, float),
        np.array(table.posted + nothing, float),
        np.array(table.dead + nothing, float),
        np.array(payouts + [0] * (players - len(payouts)), float),
        leading_groups(players, len(payouts)),
        np.empty(1 << players),
        np.empty((players, len(payouts))),
    )


@kernel
def settle(stakes: Stakes, place: np.ndarray, bets: np.ndarray, after: np.ndarray) -> None:
    """Pay the main and side pots into after[player]. Whoever has not FOLDED is all-in.

    `bets` is scratch. Chips that only folded players put in go back to them.
    """
    stacks, posted, dead = stakes.stacks, stakes.posted, stakes.dead
    pot = 0.0
    for player in range(len(stacks)):
        bets[player] = posted[player] if place[player] == FOLDED else stacks[player] - dead[player]
        after[player] = stacks[player] - dead[player] - bets[player]
        pot += dead[player]
    while True:
        layer, best, winners = np.inf, FOLDED, 0
        for player in range(len(stacks)):
            if bets[player] > 0:
                layer, best = min(layer, bets[player]), min(best, place[player])
        if layer == np.inf:
            return
        for player in range(len(stacks)):
            if bets[player] > 0:
                pot += layer
                winners += place[player] == best
        for player in range(len(stacks)):
            if bets[player] > 0:
                bets[player] -= layer
                if place[player] == best:
                    after[player] += pot / winners
        pot = 0.0


@kernel
def value_stacks(stakes: Stakes, after: np.ndarray, money: np.ndarray) -> None:
    """ICM into money[player]. Those who bust together rank by starting stack; equal ones share."""
    stacks, prizes, places = stakes.stacks, stakes.prizes, stakes.places
    players, paid = places.shape
    fill_places(after, stakes.groups, stakes.chance, places)
    for player in range(players):
        money[player] = 0.0
        if after[player] > 0:
            for place in range(paid):
                money[player] += places[player, place] * prizes[place]
            continue
        ahead = level = 0
        for other in range(players):
            ahead += after[other] > 0 or stacks[other] > stacks[player]
            level += after[other] == 0 and stacks[other] == stacks[player]
        for place in range(ahead, ahead + level):
            money[player] += prizes[place] / level


@kernel
def tabulate(
    stakes: Stakes, seats: np.ndarray, all_in: np.ndarray, big_blind_seat: int
) -> tuple[np.ndarray, np.ndarray]:
    """chips and money, each [ending, order, one of `seats`].

    all_in[ending] has a bit for each of `seats` that is all-in. With none, the big blind wins.
    """
    players = len(stakes.stacks)
    chips = np.zeros((len(all_in), ORDERS, len(seats)))
    money = np.zeros((len(all_in), ORDERS, len(seats)))
    place = np.empty(players, np.int64)
    bets, after, worth = np.empty(players), np.empty(players), np.zeros(players)
    for ending in range(len(all_in)):
        size = 0
        for at in range(len(seats)):
            size += all_in[ending] >> at & 1
        for order in range(_ORDER_COUNT[size]):
            place.fill(FOLDED)
            place[big_blind_seat] = FOLDED if size else 0
            shown = 0
            for at in range(len(seats)):
                if all_in[ending] >> at & 1:
                    place[seats[at]] = _PLACES[size, order, shown]
                    shown += 1
            settle(stakes, place, bets, after)
            for at in range(len(seats)):
                chips[ending, order, at] = after[seats[at]]
            if not len(stakes.groups):
                continue
            twin = _same_stacks(chips, ending, order)
            if twin == order:
                value_stacks(stakes, after, worth)
            for at in range(len(seats)):
                known = money[ending, twin, at]
                money[ending, order, at] = worth[seats[at]] if twin == order else known
    return chips, money


@inner_loop
def _same_stacks(chips: np.ndarray, ending: int, order: int) -> int:
    """The first order that leaves the same stacks. About half repeat one, and ICM is dear."""
    for earlier in range(order):
        differences = 0
        for at in range(chips.shape[2]):
            differences += chips[ending, earlier, at] != chips[ending, order, at]
        if not differences:
            return earlier
    return order
