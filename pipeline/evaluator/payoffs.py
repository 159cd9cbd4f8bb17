"""What each way of ending a hand leaves each player, in chips and in money.

Money is the prize to expect, the bounties paid in this hand, and a share by chips of the rest.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sngleaks.pipeline.evaluator.clocks import race
from sngleaks.pipeline.evaluator.icm import leading_groups, share_exactly
from sngleaks.pipeline.evaluator.jit import inner, inner_loop, kernel
from sngleaks.pipeline.evaluator.orders import ORDERS, THREE_WAY_ORDERS, TWO_WAY_ORDERS
from sngleaks.pipeline.evaluator.pots import BOUNTY, FOLDED, STACK, Settled, pay_pots
from sngleaks.pipeline.evaluator.spot import Table

__all__ = ["FOLDED", "value_endings", "value_showdowns", "worth_before"]

_PRIZE = BOUNTY + 1
_ORDERS_OF = [()], [(0,)], TWO_WAY_ORDERS, THREE_WAY_ORDERS  # by how many are all-in


class Showdowns(NamedTuple):
    places: np.ndarray  # [showdown, seat]
    seats: np.ndarray  # those whose chips and money are wanted
    rows: np.ndarray  # by showdown: the row of the answer that it goes to
    length: int  # of the answer


def value_endings(
    table: Table, seats: np.ndarray, all_in: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """chips and money, each [ending, order, one of `seats`].

    all_in[ending] has a bit for each of `seats` that is all-in. With none, the largest bet wins.
    """
    posted = table.posted
    unopposed = len(posted) - 1
    if max(posted) > posted[-1]:
        present = [seat for seat in range(unopposed, -1, -1) if seat not in table.away]
        unopposed = max(present, key=posted.__getitem__, default=unopposed)
    endings = np.asarray(all_in, np.int64).tobytes()
    showdowns = _endings(len(posted), tuple(np.asarray(seats).tolist()), endings, unopposed)
    chips, money = _valued(table, showdowns, False)
    shape = len(all_in), ORDERS, len(seats)
    return chips.reshape(shape), money.reshape(shape)


def value_showdowns(
    table: Table, places: np.ndarray, checked_down: bool
) -> tuple[np.ndarray, np.ndarray]:
    """chips and money, each [row, seat]. places[row, seat] is a showdown place, or FOLDED.

    Those who show down are all-in, unless it is `checked_down`: then nobody bets any more.
    It is fastest when rows with the same players in them are together.
    """
    rows, seats = np.arange(len(places)), np.arange(len(table.stacks))
    places = np.ascontiguousarray(places, np.int8).reshape(len(rows), len(seats))
    return _valued(table, Showdowns(places, seats, rows, len(rows)), bool(checked_down))


def worth_before(table: Table) -> np.ndarray:
    """money[seat] as the hand starts."""
    money: np.ndarray = value_showdowns(table, np.full((1, len(table.stacks)), FOLDED), False)[1][0]
    return money


@lru_cache(maxsize=1024)
def _endings(size: int, seats: tuple[int, ...], all_in: bytes, unopposed: int) -> Showdowns:
    shown, rows = _orders(len(seats), all_in)
    places = np.full((len(rows), size), FOLDED, np.int8)
    places[:, seats] = shown
    places[(shown == FOLDED).all(axis=1), unopposed] = 0
    return Showdowns(places, np.array(seats, np.int64), rows, len(all_in) // 8 * ORDERS)


@lru_cache(maxsize=256)
def _orders(players: int, all_in: bytes) -> tuple[np.ndarray, np.ndarray]:
    """places[showdown, player] for each order of each ending, and the showdowns' rows."""
    places, rows = [], []
    for ending, bits in enumerate(np.frombuffer(all_in, np.int64).tolist()):
        shown = [player for player in range(players) if bits >> player & 1]
        for at, order in enumerate(_ORDERS_OF[len(shown)]):
            place_of = dict(zip(shown, order, strict=True))
            places.append([place_of.get(player, FOLDED) for player in range(players)])
            rows.append(ending * ORDERS + at)
    return np.array(places, np.int8), np.array(rows, np.int64)


def _valued(
    table: Table, showdowns: Showdowns, checked_down: bool
) -> tuple[np.ndarray, np.ndarray]:
    size, prizes = len(table.stacks), table.prizes_left
    players = np.zeros((_PRIZE + 1, size + len(table.other_stacks)))
    players[:BOUNTY, :size] = table.stacks, table.posted, table.dead
    if table.other_stacks:
        players[STACK, size:] = table.other_stacks
    if table.bounties and table.payouts is not None:
        players[BOUNTY] = table.bounties
    while prizes and not prizes[-1]:
        prizes = prizes[:-1]
    players[_PRIZE, : len(prizes)] = prizes
    groups = leading_groups(players.shape[1], len(prizes))
    cash = 0.5 if table.progressive else 1.0
    return _value(players, groups, len(prizes), cash, checked_down, *showdowns)


@kernel
def _value(
    players: np.ndarray,
    groups: np.ndarray,
    paid: int,
    cash: float,
    checked_down: bool,
    places: np.ndarray,
    seats: np.ndarray,
    rows: np.ndarray,
    length: int,
) -> tuple[np.ndarray, np.ndarray]:
    """players[STACK to BOUNTY, player] and [_PRIZE, place]. `cash` of a bounty is paid at once."""
    size, field = places.shape[1], players.shape[1]
    settled = pay_pots(players, places, checked_down, field if len(groups) else size)
    after, worth = settled.after, np.zeros((size, settled.outcomes))
    if len(groups):
        for player in range(size, field):
            after[player].fill(players[STACK, player])
        share_exactly(after, groups, players[_PRIZE], worth)
    elif paid and settled.outcomes:
        movers, still = _split_field(settled, players[STACK], seats)
        race(after, movers, still, players[_PRIZE], worth)
    _pay_the_busted(players, after, worth)
    _add_bounties(players, settled, cash, worth)
    chips, money = np.zeros((length, len(seats))), np.zeros((length, len(seats)))
    for showdown in range(len(rows)):
        row, outcome = rows[showdown], settled.outcome_of[showdown]
        for at in range(len(seats)):
            chips[row, at], money[row, at] = after[seats[at], outcome], worth[seats[at], outcome]
    return chips, money


@inner
def _split_field(
    settled: Settled, stacks: np.ndarray, wanted: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The seats to value in every outcome, and the stacks of the rest, which never change."""
    after, size = settled.after, len(settled.after)
    movers, still, moving = np.empty(size, np.int64), np.empty(len(stacks)), 0
    for player in range(len(stacks)):
        stack, moves = stacks[player], False
        if player < size:
            stack = after[player, 0]
            for seat in wanted:
                moves |= seat == player
            for outcome in range(0 if moves else settled.outcomes):
                moves |= after[player, outcome] != stack or stack == 0
        if moves:
            movers[moving] = player
            moving += 1
        else:
            still[player - moving] = stack
    return movers[:moving], still[: len(stacks) - moving]


@inner_loop
def _pay_the_busted(players: np.ndarray, after: np.ndarray, worth: np.ndarray) -> None:
    """Those who bust together rank by starting stack, and equal ones share."""
    size, outcomes, field = len(worth), worth.shape[1], players.shape[1]
    for seat in range(size):
        stack = players[STACK, seat]
        for outcome in range(outcomes):
            if after[seat, outcome] > 0:
                continue
            ahead, level = field - size, 0
            for other in range(size):
                busted = after[other, outcome] == 0
                ahead += not busted or players[STACK, other] > stack
                level += busted and players[STACK, other] == stack
            for place in range(ahead, ahead + level):
                worth[seat, outcome] += players[_PRIZE, place] / level


@inner_loop
def _add_bounties(players: np.ndarray, settled: Settled, cash: float, worth: np.ndarray) -> None:
    """What is not paid now, be it on another head or added to the winner's, is still to be won."""
    chips = bounties = 0.0
    for player in range(players.shape[1]):
        chips, bounties = chips + players[STACK, player], bounties + players[BOUNTY, player]
    for outcome in range(settled.outcomes if bounties else 0):
        left = bounties
        for seat in range(len(worth)):
            left -= cash * settled.heads[seat, outcome]
        for seat in range(len(worth)):
            won = cash * settled.heads[seat, outcome]
            worth[seat, outcome] += won + left * settled.after[seat, outcome] / chips
