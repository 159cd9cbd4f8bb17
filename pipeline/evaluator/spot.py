"""A table as the cards are dealt, and a player's push-or-fold spot at it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

MOST_SEATS = 10
MOST_PLAYERS = 20  # exact ICM takes 2 ** players steps when every place is paid

FOLD, ALL_IN = "F", "A"


class LookAhead(NamedTuple):
    """So many more hands are played at equilibrium, at these blinds, before ICM is applied."""

    hands: int
    blinds: tuple[int, int]
    ante: int = 0
    big_blind_ante: bool = False


@dataclass(frozen=True)
class Table:
    """Seats are in order of preflop action, so the big blind is the last."""

    stacks: tuple[int, ...]  # before antes and blinds
    posted: tuple[int, ...]  # each seat's own ante and blind
    dead: tuple[int, ...]  # a big-blind ante: it goes to the main pot and matches no bet
    payouts: tuple[float, ...] | None  # None: chips only
    away: frozenset[int] = frozenset()  # seats that are sitting out, and never call
    other_stacks: tuple[int, ...] = ()  # still in the tournament, but not dealt in
    positions: tuple[str, ...] = ()  # only for display, where they are not the usual ones
    bounties: tuple[float, ...] = ()  # on each seat, then on each of `other_stacks`
    progressive: bool = False  # half of a bounty is paid, and half is added to the winner's own
    look_ahead: LookAhead | None = None

    @classmethod
    def with_blinds(
        cls,
        stacks: Sequence[int],
        blinds: tuple[int, int],
        ante: int = 0,
        payouts: Sequence[float] | None = None,
        big_blind_ante: bool = False,
        other_stacks: Sequence[int] = (),
    ) -> "Table":
        """Post the antes and blinds. A short big blind pays his blind before the table's ante."""
        others = [0] * (len(stacks) - 2)
        own_ante = 0 if big_blind_ante else ante
        posted = [min(s, own_ante + b) for s, b in zip(stacks, [*others, *blinds], strict=True)]
        dead = (*others, 0, min(ante - own_ante, stacks[-1] - posted[-1]))
        prizes = None if payouts is None else tuple(map(float, payouts))
        return cls(tuple(stacks), tuple(posted), dead, prizes, frozenset(), tuple(other_stacks))

    @cached_property
    def forced(self) -> tuple[int, ...]:
        """The seats put all-in by a blind or an ante."""
        return tuple(
            seat
            for seat, stack in enumerate(self.stacks)
            if stack == self.posted[seat] + self.dead[seat] and seat not in self.away
        )

    @property
    def prizes_left(self) -> tuple[float, ...]:
        """The payouts that can still be won."""
        return (self.payouts or ())[: len(self.stacks) + len(self.other_stacks)]

    def effective_stack(self, actions: str) -> int:
        """For the seat that acts after `actions`: his stack or the largest against him, if less."""
        seat = len(actions)
        against = [
            stack
            for other, stack in enumerate(self.stacks)
            if other > seat or (other < seat and actions[other] != FOLD)
        ]
        return min(self.stacks[seat], max(against, default=0))


@dataclass(frozen=True)
class Spot:
    """The hero holds the class `hand` and acts after `actions`, a letter a seat.

    A seat that was put all-in by a blind or an ante has the letter ALL_IN.
    """

    table: Table
    actions: str
    hand: int

    @property
    def hero(self) -> int:
        return len(self.actions)

    @cached_property
    def pushers(self) -> tuple[int, ...]:
        """The seats that chose to go all-in before the hero."""
        forced = self.table.forced
        return tuple(
            seat for seat, did in enumerate(self.actions) if did == ALL_IN and seat not in forced
        )

    @property
    def way_in(self) -> str:
        """Going all-in is a push if it is a raise and nobody has chosen to go all-in yet."""
        raises = self.table.effective_stack(self.actions) > max(self.table.posted)
        return "push" if raises and not self.pushers else "call"
