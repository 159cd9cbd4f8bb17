"""A table as the cards are dealt, and a player's push-or-fold spot at it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from sngleaks.pipeline.evaluator.betting import ALL_IN, FOLD, Betting, replay

__all__ = ["ALL_IN", "FOLD", "MOST_PLAYERS", "MOST_SEATS", "LookAhead", "Spot", "Table"]

MOST_SEATS = 10
MOST_PLAYERS = 180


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
    big_blind: int = 0  # the level's, even if nobody could post it in full
    ante: int = 0  # each seat's own
    round_cost: int = 0  # of the blinds and antes, to one player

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
        chips, others_left = (tuple(stacks), tuple(posted), dead), tuple(other_stacks)
        table = cls(*chips, prizes, other_stacks=others_left, big_blind=blinds[1], ante=own_ante)
        return replace(table, round_cost=sum(blinds) + (own_ante * len(stacks) or ante))

    @cached_property
    def forced(self) -> tuple[int, ...]:
        """The seats put all-in by a blind or an ante."""
        return tuple(
            seat
            for seat, stack in enumerate(self.stacks)
            if stack == self.posted[seat] + self.dead[seat] and seat not in self.away
        )

    @cached_property
    def prizes_left(self) -> tuple[float, ...]:
        """The payouts that can still be won."""
        return (self.payouts or ())[: len(self.stacks) + len(self.other_stacks)]

    @cached_property
    def whole(self) -> float:
        """All the money still to be won or, without payouts, the chips at the table."""
        amounts = self.prizes_left + self.bounties if self.payouts else self.stacks
        return float(sum(amounts))

    @cached_property
    def share_of_chips(self) -> float:
        """Of all those in the tournament."""
        return sum(self.stacks) / (sum(self.stacks) + sum(self.other_stacks))


@dataclass(frozen=True)
class Spot:
    """The hero holds the class `hand` and acts after `actions`, as `betting.replay` reads them.

    A seat that was put all-in by a blind or an ante has the letter ALL_IN.
    """

    table: Table
    actions: str
    hand: int

    @cached_property
    def betting(self) -> Betting:
        return replay(self.table, self.actions)

    @cached_property
    def settled_table(self) -> Table:
        """With the settled bets posted, so that an all-in among them counts as forced."""
        return replace(self.table, posted=self.betting.posted) if self.betting.order else self.table

    @cached_property
    def line(self) -> str:
        return self.betting.line

    @cached_property
    def hero(self) -> int:
        return self.betting.queue[len(self.line)]

    @cached_property
    def pushers(self) -> tuple[int, ...]:
        """The seats that chose to go all-in, since the betting was settled."""
        moves = zip(self.betting.queue, self.line, strict=False)
        return tuple(seat for seat, did in moves if did == ALL_IN and seat not in self.table.forced)

    @property
    def could_check(self) -> bool:
        return self.hero == self.betting.checker and not self.pushers

    def line_before(self, seat: int) -> str:
        return self.line[: self.betting.queue.index(seat)]

    def effective_stack(self, line: str) -> int:
        """For the seat that acts after `line`: his stack or the largest against him, if less."""
        stacks, queue, at = self.table.stacks, self.betting.queue, len(line)
        went_in = [seat for seat, did in zip(queue, line, strict=False) if did != FOLD]
        against = [*self.settled_table.forced, *went_in, *queue[at + 1 :]]
        return min(stacks[queue[at]], max([stacks[seat] for seat in against], default=0))

    @cached_property
    def way_in(self) -> str:
        """Going all-in is a push if it is a raise and nobody has chosen to go all-in yet."""
        raises = self.effective_stack(self.line) > max(self.betting.posted)
        first = not self.pushers and self.settled_table.forced == self.table.forced
        return "push" if raises and first else "call"
