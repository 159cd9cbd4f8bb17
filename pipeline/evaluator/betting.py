"""The betting before a decision, split at its last limp or small raise.

What came up to that point is settled: it leaves chips in the pot and seats with known ranges.
From there on each seat acts once more, and can only go all-in or not.
"""

import re
from typing import TYPE_CHECKING, NamedTuple

from sngleaks.errors import InputError

if TYPE_CHECKING:
    from sngleaks.pipeline.evaluator.spot import Table

FOLD, ALL_IN, LIMP, RAISE = "F", "A", "L", "R"
MOVE = re.compile(r"[FAL]|R\d+")


class Entry(NamedTuple):
    """A settled bet by a seat that is still in the hand."""

    seat: int
    actions: str  # before it
    kind: str  # ALL_IN, or limp, raise, flat, reraise or flat_reraise
    effective_stack: int


class Betting(NamedTuple):
    settled: str  # the actions up to the last small bet
    line: str  # the folds and all-ins since
    order: tuple[int, ...]  # the seat of each settled move
    queue: tuple[int, ...]  # the seats that act after those, in order
    posted: tuple[int, ...]  # by seat, with the settled bets
    entries: tuple[Entry, ...] = ()
    waiting: int = 0  # so many, at the end of the queue, act only if someone goes all-in
    checker: int | None = None  # the big blind, if he can check when nobody does


def replay(table: "Table", actions: str) -> Betting:
    """`actions` has a move a turn. After the first round, only seats that can act have turns.

    A call or a raise of the whole stack is read as ALL_IN.
    """
    if LIMP not in actions and RAISE not in actions:
        return Betting("", actions, (), tuple(range(len(table.stacks))), table.posted)
    hand = _Hand(table)
    betting = None
    for move in MOVE.findall(actions):
        if hand.play(move):
            betting = hand.settle()
    if betting is None:
        return replay(table, "".join(hand.moves))
    return betting._replace(line="".join(hand.moves[len(betting.order) :]))


class _Hand:
    def __init__(self, table: "Table") -> None:
        self.table, self.size = table, len(table.stacks)
        self.most = [stack - dead for stack, dead in zip(table.stacks, table.dead, strict=True)]
        self.posted, self.price = list(table.posted), table.ante + table.big_blind
        self.moves: list[str] = []
        self.order: list[int] = []
        self.entries: list[Entry] = []
        self.folded: set[int] = set()
        self.raises = 0
        self.quiet = False  # a small bet was made, and nobody has raised all-in since

    def _queue(self) -> list[int]:
        turn = self.order[-1] + 1 if self.order else 0
        first_round = range(len(self.order), self.size)
        later = ((turn + step) % self.size for step in range(len(first_round), self.size))
        return [*first_round, *filter(self._can_act, later)]

    def _can_act(self, seat: int) -> bool:
        return seat not in self.folded and self.posted[seat] < self.most[seat]

    def _has_acted_on_price(self, seat: int) -> bool:
        return seat in self.order and self.posted[seat] >= self.price

    def play(self, move: str) -> bool:
        """Return whether the move settles the betting so far."""
        seat, settles = len(self.order), False
        if seat >= self.size:
            queue = self._queue()
            if not queue or self._has_acted_on_price(seat := queue[0]):
                raise InputError(f"the betting is over after {''.join(self.moves)}")
        if seat in self.table.forced:
            move = ALL_IN
        elif move == FOLD:
            self.folded.add(seat)
        else:
            move, settles = self._bet(seat, move)
        self.moves.append(move)
        self.order.append(seat)
        return settles

    def _bet(self, seat: int, move: str) -> tuple[str, bool]:
        wanted = self.table.ante + int(move[1:]) if move[0] == RAISE else self.price
        total = self.most[seat] if move == ALL_IN else min(max(wanted, self.price), self.most[seat])
        raising = total > self.price
        if total == self.most[seat]:
            move = kind = ALL_IN
            self.quiet &= not raising
        elif raising:
            kind, self.quiet = "reraise" if self.raises else "raise", True
        else:
            move, self.quiet = LIMP, True
            kind = ("limp", "flat", "flat_reraise")[min(self.raises, 2)]
        stacks = self.table.stacks
        against = (stacks[at] for at in range(self.size) if at != seat and at not in self.folded)
        depth = min(stacks[seat], max(against, default=0))
        self.entries.append(Entry(seat, "".join(self.moves), kind, depth))
        self.posted[seat], self.price = total, max(total, self.price)
        self.raises += raising
        return move, self.quiet

    def settle(self) -> Betting:
        queue, last = self._queue(), self.size - 1
        checks = len(self.order) <= last and self.posted[last] >= self.price and self._can_act(last)
        return Betting(
            "".join(self.moves),
            "",
            tuple(self.order),
            tuple(queue),
            tuple(self.posted),
            tuple(entry for entry in self.entries if entry.seat not in self.folded),
            sum(map(self._has_acted_on_price, queue)),
            last if checks and last not in self.table.away else None,
        )
