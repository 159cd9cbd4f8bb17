"""What each way of ending a hand leaves each player, in chips and in money."""

from typing import NamedTuple

import numpy as np

from sngleaks.pipeline.evaluator.icm import fill_places, icm_equity, leading_groups
from sngleaks.pipeline.evaluator.jit import inner_loop, kernel
from sngleaks.pipeline.evaluator.orders import ORDERS, THREE_WAY_ORDERS, TWO_WAY_ORDERS
from sngleaks.pipeline.evaluator.spot import Table

FOLDED = 99  # a place below every hand that is shown down

# [players in the showdown, order, player]: his place.
_PLACES = np.zeros((4, ORDERS, 3), np.int64)
_PLACES[2, :3, :2] = TWO_WAY_ORDERS
_PLACES[3] = THREE_WAY_ORDERS
_ORDER_COUNT = np.array([1, 1, 3, ORDERS])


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


def value_endings(
    table: Table, seats: np.ndarray, all_in: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """chips and money, each [ending, order, one of `seats`].

    all_in[ending] has a bit for each of `seats` that is all-in. With none, the largest bet wins.
    """
    present = [seat for seat in range(len(table.stacks)) if seat not in table.away]
    unopposed = len(table.stacks) - 1
    if max(table.posted[:-2], default=0) > table.posted[-1] or table.posted[-2] > table.posted[-1]:
        unopposed = max(reversed(present), key=table.posted.__getitem__)
    return tabulate(stakes_of(table), np.asarray(seats), all_in, unopposed)


def value_showdowns(
    table: Table, places: np.ndarray, checked_down: bool
) -> tuple[np.ndarray, np.ndarray]:
    """chips and money, each [row, seat]. places[row, seat] is a showdown place, or FOLDED.

    Those who show down are all-in, unless it is `checked_down`: then nobody bets any more.
    """
    stakes, seats = stakes_of(table), len(table.stacks)
    players = len(stakes.stacks)
    bets = stakes._replace(stacks=stakes.posted + stakes.dead) if checked_down else stakes
    chips, money = np.zeros((2, len(places), players))
    for row, shown in enumerate(places):
        settle(bets, np.array([*shown, *[FOLDED] * (players - seats)]), money[row], chips[row])
        chips[row] += stakes.stacks - bets.stacks
        if len(stakes.groups):
            value_stacks(stakes, chips[row], money[row])
    return chips[:, :seats], money[:, :seats]


def worth_before(table: Table) -> np.ndarray:
    """money[seat] as the hand starts."""
    if not table.payouts:
        return np.zeros(len(table.stacks))
    return icm_equity(table.stacks + table.other_stacks, table.payouts)[: len(table.stacks)]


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
