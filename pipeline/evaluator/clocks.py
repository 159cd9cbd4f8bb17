"""ICM for a large field, as a race of exponential clocks.

Each player's clock rings at a rate equal to his stack, and the first to ring wins: that is the
Malmuth-Harville model. A player's worth is the integral, over the time at which his clock rings,
of the prize that the number already rung leaves him. Loops run across outcomes, in float32.
"""

import numpy as np

from sngleaks.pipeline.evaluator.jit import inner, inner_loop, kernel
from sngleaks.pipeline.evaluator.vectors import ONE, ZERO

_LANES = 64  # a block of outcomes is a multiple of this, so that no loop has a scalar remainder
_BLOCK = 192  # and small enough to stay in the first-level cache
_DENSITY = 0.7  # of the points in time: enough for 0.03% of anyone's worth
_TINY = np.float32(1e-15)  # keeps products away from denormal numbers, which are slow


@kernel
def clock_times(
    smallest: np.ndarray, largest: float, total: float, rung: int, density: float
) -> np.ndarray:
    """[(time, weight), point]: a quadrature that lasts until `rung` clocks have surely rung.

    No player has fewer chips than smallest[player], or more than `largest`. The points are
    Gauss-Legendre's in log(1 + time / unit), since stacks of every size must be resolved.
    """
    players, end = len(smallest), rung / total
    needed = (players - rung + 1) / players  # so many still silent, and the race is not over
    while True:
        end *= 1.25
        silent = 1e-300
        for stack in smallest:
            silent += np.exp(-stack * end) / players
        rarity = needed * np.log(needed / silent)  # Hoeffding's bound
        if needed < 1:
            rarity += (1 - needed) * np.log((1 - needed) / (1 - silent))
        if silent < needed and players * rarity > np.log(100 * total * end / rung):
            break
    unit = min(2 / largest, 0.5 * rung / total)
    span = np.log1p(end / unit)
    # The time at which the n-th clock rings varies by at least 1 / sqrt(n) of itself.
    count = int(span * density * np.sqrt(rung + 4)) + 4
    points = np.empty((2, count))
    for at in range(count):
        node, weight = _legendre_point(at, count)
        grown = unit * np.exp(span * (1 - node) / 2)
        points[0, at], points[1, at] = grown - unit, grown * span * weight / 2
    return points


@inner_loop
def _legendre_point(at: int, count: int) -> tuple[float, float]:
    """Tricomi's estimate of the node, improved by Newton's method."""
    node = (1 - (count - 1) / (8 * count**3)) * np.cos(np.pi * (at + 0.75) / (count + 0.5))
    slope = 1.0
    for _ in range(2):
        lower, value = 1.0, node
        for degree in range(2, count + 1):
            lower, value = value, ((2 * degree - 1) * node * value - (degree - 1) * lower) / degree
        slope = count * (lower - node * value) / (1 - node * node)
        node -= value / slope
    return node, 2 / ((1 - node * node) * slope * slope)


@inner_loop
def _stay_silent(chance: np.ndarray, rates: np.ndarray, time: np.float32) -> None:
    """chance = exp(-rates * time), to 1e-5. numba's own exp does not vectorise."""
    for at in range(len(chance)):
        power = rates[at] * time
        x = min(power, np.float32(18)) * np.float32(1 / 16)
        grown = x + x * x * (np.float32(1 / 2) + x * (np.float32(1 / 6) + x * np.float32(1 / 22)))
        for _ in range(4):  # square 1 + grown, without losing a small one's digits
            grown *= grown + np.float32(2)
        chance[at] = ONE / (ONE + grown) if power < 18 else ZERO


@inner_loop
def _mix(mixed: np.ndarray, silent: np.ndarray, if_silent: np.ndarray, if_rung: np.ndarray) -> None:
    for at in range(len(mixed)):
        mixed[at] = silent[at] * if_silent[at] + ((ONE - silent[at]) * if_rung[at] + _TINY)


@inner
def _prizes_in_time(
    still: np.ndarray, prizes: np.ndarray, paid: int, times: np.ndarray
) -> np.ndarray:
    """[others who rang, point]: the prize to expect, over how many of the `still` stacks rang."""
    width = -(-len(times) // 16) * 16
    expected, clock = np.zeros((2, paid + 1, width), np.float32), np.zeros((2, width), np.float32)
    for point in range(len(times)):
        clock[0, point] = times[point]
        for place in range(paid):
            expected[0, place, point] = prizes[place]
    for player in range(len(still)):
        _stay_silent(clock[1], clock[0], np.float32(still[player]))
        old, new = expected[player & 1], expected[~player & 1]
        for place in range(paid):
            _mix(new[place], clock[1], old[place], old[place + 1])
    result: np.ndarray = expected[len(still) & 1]
    return result


@inner
def race(
    after: np.ndarray, movers: np.ndarray, still: np.ndarray, prizes: np.ndarray, money: np.ndarray
) -> None:
    """Fill money[seat, outcome] for the seats in `movers`, from after[seat, outcome].

    `still` holds the stacks of everyone else, which no outcome changes. An empty stack gets 0.
    """
    seats, outcomes, players = len(movers), money.shape[1], len(movers) + len(still)
    smallest, alive = np.full(players, np.inf), np.full(outcomes, players)
    largest = total = 0.0
    for player in range(players):
        for outcome in range(outcomes if player < seats else 1):
            stack = after[movers[player], outcome] if player < seats else still[player - seats]
            largest, total = max(largest, stack), total + stack * (outcome == 0)
            smallest[player] = min(smallest[player], stack if stack else 1e18)
            alive[outcome] -= stack == 0
    # The last prize is certain. Taking it out ends the race before the last clock rings.
    floor, extra, paid, fewest = prizes[players - 1], np.empty(players), 1, players
    for place in range(players):
        extra[place] = prizes[place] - floor
        paid = place + 1 if extra[place] else paid
    for outcome in range(outcomes):
        fewest = min(fewest, alive[outcome])
    rung = min(paid + players - fewest, players - 1)
    points = clock_times(smallest, largest, total, rung, _DENSITY)
    expected = _prizes_in_time(still, extra, paid, points[0])

    width = min(_BLOCK, -(-outcomes // _LANES) * _LANES if outcomes > 16 else 16)
    lanes = np.zeros((3, seats, width), np.float32)
    tables = np.zeros((seats + 3, seats + 1, width), np.float32)
    rates, sums, last_prize = lanes[0], lanes[1], tables[seats + 2, 0]
    for start in range(0, outcomes, width):
        count = min(width, outcomes - start)
        for at in range(count):
            last_prize[at] = extra[alive[start + at] - 1]
        for seat in range(seats):
            for at in range(count):
                rates[seat, at], sums[seat, at] = after[movers[seat], start + at], 0
        for point in range(points.shape[1]):
            for rung in range(min(seats, paid)):
                for at in range(width):
                    tables[seats - 1, rung, at] = expected[rung, point]
            _add_moment(lanes, tables, paid, points[0, point], points[1, point])
        for seat in range(seats):
            for at in range(count):
                if rates[seat, at]:
                    sure = prizes[alive[start + at] - 1]
                    money[movers[seat], start + at] = sure + rates[seat, at] * sums[seat, at]


@inner_loop
def _add_moment(
    lanes: np.ndarray, tables: np.ndarray, paid: int, time: float, weight: float
) -> None:
    """Add to each seat's sum what he wins, per chip, by ringing at this time.

    tables[seat, rung] is the prize that he expects if so many of the seats before him have rung.
    The two tables after the seats' take turns to hold the chance of that.
    """
    rates, sums, silent = lanes[0], lanes[1], lanes[2]
    seats, width = rates.shape
    last_prize, won = tables[seats + 2, 0], tables[seats + 2, 1]
    for seat in range(seats - 1, -1, -1):
        _stay_silent(silent[seat], rates[seat], np.float32(time))
        for rung in range(min(seat, paid)):
            _mix(tables[seat - 1, rung], silent[seat], tables[seat, rung], tables[seat, rung + 1])
    for at in range(width):
        tables[seats, 0, at] = ONE
    for seat in range(seats):
        old, new, quiet = tables[seats + (seat & 1)], tables[seats + (~seat & 1)], silent[seat]
        for at in range(width):
            won[at] = old[0, at] * tables[seat, 0, at] - last_prize[at]
            new[0, at] = quiet[at] * old[0, at] + _TINY
        top = min(seat, paid - 1)
        for rung in range(1, top + 1):
            for at in range(width):
                won[at] += old[rung, at] * tables[seat, rung, at]
                new[rung, at] = quiet[at] * old[rung, at] + (
                    (ONE - quiet[at]) * old[rung - 1, at] + _TINY
                )
        for at in range(width):
            new[top + 1, at] = (ONE - quiet[at]) * old[top, at] + _TINY
            sums[seat, at] += np.float32(weight) * quiet[at] * won[at]
