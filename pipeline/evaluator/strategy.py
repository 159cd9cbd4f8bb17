"""Solve a spot's game: who starts from what, what each ending pays, and the ranges that follow."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

import numpy as np

from sngleaks.errors import InputError
from sngleaks.pipeline.evaluator.cards import CLASSES, SHARE
from sngleaks.pipeline.evaluator.first_guess import starting_point
from sngleaks.pipeline.evaluator.lineup import CHIPS, MONEY
from sngleaks.pipeline.evaluator.look_ahead import added_to_endings
from sngleaks.pipeline.evaluator.payoffs import value_endings
from sngleaks.pipeline.evaluator.ranges import Range, parse_range, width
from sngleaks.pipeline.evaluator.showdowns import Effort, showdown
from sngleaks.pipeline.evaluator.solver import Pot, solve
from sngleaks.pipeline.evaluator.spot import ALL_IN, Spot, Table
from sngleaks.pipeline.evaluator.starting import starting_range
from sngleaks.pipeline.evaluator.tree import Tree, tree_of
from sngleaks.pipeline.evaluator.variations import Strategy

__all__ = ["Given", "Strategy", "all_in_ranges", "checking_seats", "equilibrium"]

# For a seat that went all-in where the equilibrium never does, not even with aces.
SURPRISE_RANGE = "QQ+,AK"
_NEVER = 0.002

Given = Mapping[str, str]  # a range for the seat that acts after each key


def equilibrium(spot: Spot, given: Given | None = None) -> Strategy:
    """The push/fold Nash equilibrium, in money if there are payouts and else in chips.

    The ranges that are not `given` are solved, or are the usual starting ranges.
    """
    return _equilibrium(spot, given or {}, spot.pushers)


def _equilibrium(spot: Spot, given: Given, went_in: tuple[int, ...]) -> Strategy:
    tree, settled = tree_of(spot), spot.betting.settled
    fixed = {
        turn.node: text
        for actions, text in given.items()
        if actions.startswith(settled)
        and (turn := tree.turns.get(actions[len(settled) :]))
        and turn.node
    }
    starts, surprises = _starts(spot, given)
    held = tuple((seat, start.tobytes()) for seat, start in starts.items())
    own = tree.turns.get(spot.line) if spot.table.look_ahead else None
    game = spot.settled_table, tree, held, spot.betting.checker, (own and own.node) or 0
    strategy = _solve(*game, tuple(sorted(fixed.items())))
    for seat in went_in:
        turn = tree.turns.get(spot.line_before(seat))
        if not turn or not turn.node:
            break
        hands, start = strategy.ranges[turn.node], strategy.start_of(seat)
        if turn.node in fixed and not hands.any():
            raise _empty(seat, seat in starts)
        if turn.node not in fixed and width(hands) < _NEVER * width(start):
            fits = np.minimum(parse_range(SURPRISE_RANGE), start).any()
            fixed[turn.node] = SURPRISE_RANGE if fits else "any"
            surprises += (seat,) * bool(fits)
            strategy = _solve(*game, tuple(sorted(fixed.items())))
    return replace(strategy, surprises=surprises) if surprises else strategy


def all_in_ranges(
    spot: Spot, strategy: Strategy, given: Given, went_in: tuple[int, ...]
) -> dict[int, Range]:
    """By seat, for those forced all-in and those who `went_in`.

    A fourth or later has no node, and is taken to have the range of the one before him.
    """
    tree, hands = strategy.tree, parse_range(SURPRISE_RANGE)
    ranges = {seat: strategy.start_of(seat) for seat in tree.seats[: tree.forced]}
    for seat in went_in:
        line = spot.line_before(seat)
        if (turn := tree.turns.get(line)) and turn.node:
            hands = strategy.ranges[turn.node]
        elif text := given.get(spot.betting.settled + line):
            hands = parse_range(text)
        else:  # wide enough that several seats can hold it at once: three cannot all have aces
            hands = np.maximum(hands, parse_range("TT+,AK"))
        if not hands.any():
            raise _empty(seat, False)
        ranges[seat] = hands
    return ranges


def checking_seats(table: Table, tree: Tree, checker: int | None) -> list[int]:
    """Those who see the river if nobody chooses to go all-in. The big blind is last."""
    waiting = [seat for seat in tree.waiting if seat not in table.away]
    return [*table.forced, *waiting, *([] if checker is None else [checker])]


def _empty(seat: int, has_start: bool) -> InputError:
    why = "needs a hand from his starting range" if has_start else "cannot be empty"
    return InputError(f"seat {seat + 1} went all-in, so his range {why}")


def _starts(spot: Spot, given: Given) -> tuple[dict[int, Range], tuple[int, ...]]:
    """What each seat's settled bets say of his cards, and the seats that were a surprise."""
    starts: dict[int, Range] = {}
    surprises: tuple[int, ...] = ()
    for entry in spot.betting.entries:
        if entry.kind == ALL_IN:  # his range is from the game as it stood then
            then = Spot(spot.table, entry.actions, spot.hand)
            went_in = (*then.pushers, entry.seat)
            strategy = _equilibrium(then, given, went_in)
            starts[entry.seat] = all_in_ranges(then, strategy, given, went_in)[entry.seat]
            surprises += (entry.seat,) * (entry.seat in strategy.surprises)
            continue
        hands = parse_range(given.get(entry.actions) or starting_range(spot.table, entry))
        if not hands.any():
            raise InputError(f"seat {entry.seat + 1} put chips in, so his range cannot be empty")
        both = np.minimum(hands, starts.get(entry.seat, hands))
        starts[entry.seat] = both if both.any() else hands
    return starts, surprises


@lru_cache(maxsize=64)  # the players in one hand share a solution
def _solve(
    table: Table,
    tree: Tree,
    held: tuple[tuple[int, bytes], ...],
    checker: int | None,
    hero_node: int,  # only for looking ahead, which looks hardest at his choices
    given: tuple[tuple[int, str], ...],
) -> Strategy:
    chips, money = value_endings(table, tree.seat_array, tree.all_in)
    start, fixed = starting_point(table, tree)
    starts = {seat: np.frombuffer(hands, np.float32) for seat, hands in held}
    for node, text in given:
        if not fixed[node]:
            within = starts.get(tree.seats[tree.chooser[node]], 1)
            start[node] = np.minimum(parse_range(text) / np.maximum(within, 1e-9), 1)
            fixed[node] = True
    pot, checked = _pot(table, tree, starts, checker, chips, money) if starts else (None, None)
    payoffs, ahead = chips if table.payouts is None else money, None
    solution = solve(tree, payoffs, table.whole, start, fixed, pot=pot)
    if table.look_ahead and table.payouts:
        chances = solution.ranges
        if pot:
            chances = chances / np.maximum(pot.starts @ SHARE, 1e-9)[tree.chooser, None]
        ahead = added_to_endings(table, tree, chances.astype(np.float32), hero_node, checked)
        money += ahead
        solution = solve(tree, money, table.whole, start, fixed, pot=pot)
    ranges, gains, gap = solution
    return Strategy(tree, chips, money, ranges, fixed, gains, gap, starts, ahead=ahead)


def _pot(
    table: Table,
    tree: Tree,
    starts: Mapping[int, Range],
    checker: int | None,
    chips: np.ndarray,
    money: np.ndarray,
) -> tuple[Pot, np.ndarray | None]:
    """Also the average stacks after checking down, whose worth becomes the quiet ending's."""
    anything, players = parse_range("any"), list(tree.seats)
    by_player = np.array([starts.get(seat, anything) for seat in players])
    check_node, check_gains, stacks = 0, np.zeros(CLASSES), None
    if seats := checking_seats(table, tree, checker):
        ranges = {seat: starts.get(seat, anything) for seat in seats}
        weights = ranges.pop(seats[-1]) * SHARE
        checked = showdown(len(table.stacks), ranges, seats[-1], Effort())
        values, chances = checked.values(table, True), checked.chances @ weights
        if not chances.any():
            raise InputError("the starting ranges cannot all be dealt from one deck")
        average = (chances / chances.sum()) @ values
        chips[tree.quiet], money[tree.quiet] = average[CHIPS, players], average[MONEY, players]
        stacks = average[CHIPS]
        if checker is not None:
            unit = CHIPS if table.payouts is None else MONEY
            check_node = tree.opening(checker)
            check_gains = (values[unit, :, checker] - average[unit, checker]) @ checked.chances
    return Pot(by_player, check_node, (check_gains / table.whole).astype(np.float32)), stacks
