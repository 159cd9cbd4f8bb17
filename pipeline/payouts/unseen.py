"""The players at other tables: their stacks, and how far off their number may be."""

from functools import cache
from math import exp
from statistics import NormalDist

_SPREAD = 0.6  # the standard deviation of a stack's logarithm
_DOUBT = 0.2  # of the players at other tables


def unseen_stacks(players: int, chips: int) -> tuple[int, ...]:
    """Share out chips as stacks usually lie, largest first. Everyone has at least one.

    >>> unseen_stacks(3, 9000)
    (4801, 2694, 1505)
    """
    spare = chips - players
    smaller = [1 + int(spare * share) for share in _shares(players)[1:]]
    return (chips - sum(smaller), *smaller)


@cache
def _shares(players: int) -> list[float]:
    """Evenly spaced quantiles of a log-normal distribution."""
    normal = NormalDist(0, _SPREAD)
    sizes = [exp(-normal.inv_cdf((at + 0.5) / players)) for at in range(players)]
    whole = sum(sizes)
    return [size / whole for size in sizes]


def plausible_counts(players: int, seated: int, entrants: int) -> list[int]:
    """The fewest and the most players that may be left, given the estimate."""
    doubt = max(1, round(_DOUBT * (players - seated)))
    counts = max(players - doubt, seated + 1), min(players + doubt, entrants)
    return [count for count in counts if count != players]
