"""Play the next hands at equilibrium before applying ICM: future game simulation.

Everything here is what looking ahead *adds* to ICM. That changes slowly with the stacks and adds
up to nothing, so an unlikely line of play can borrow it from a similar one without making or losing
money. See docs/look-ahead.md.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sngleaks.errors import InputError
from sngleaks.pipeline.evaluator.cards import SHARE
from sngleaks.pipeline.evaluator.first_guess import starting_point
from sngleaks.pipeline.evaluator.icm import place_chances
from sngleaks.pipeline.evaluator.next_hand import next_hand
from sngleaks.pipeline.evaluator.outcomes import ending_chances, endings_after
from sngleaks.pipeline.evaluator.payoffs import value_endings, worth_before
from sngleaks.pipeline.evaluator.solver import solve
from sngleaks.pipeline.evaluator.spot import MOST_SEATS, Spot, Table
from sngleaks.pipeline.evaluator.stand_ins import choose_stand_ins, guess_the_rest
from sngleaks.pipeline.evaluator.tree import MOST_ALL_IN, Tree, tree_of

# Ranges solved for plain ICM say which endings are likely. They are blurred by this much, since
# looking ahead may favour a play that ICM never makes.
_BLUR = np.float32(0.02)
_SKETCH_STEPS, _STEPS = 12, 40
# However unlikely a hand is, endings that have this share of it are followed. Stopping early would
# spare some players the blinds in some lines only, which was seen to do more harm than ICM does.
_MAIN_LINE = 0.3
_LEAST_CHANCE = {2: 1e-4, 3: 1e-4, 4: 2e-4, 5: 1e-3, 6: 3e-3, 7: 5e-3, 8: 8e-3}  # by seats


class Effort(NamedTuple):
    least_chance: float  # a less likely line of play borrows the future of a similar one
    steps: int | None  # of each solve; None is as many as it takes


EXHAUSTIVE = Effort(0.0, None)


def usual_effort(table: Table) -> Effort:
    """Coarser at a larger table, whose solves are dearer, unless there is only one hand to play."""
    least = _LEAST_CHANCE[min(len(table.stacks), max(_LEAST_CHANCE))]
    one_hand = table.look_ahead and table.look_ahead.hands == 1
    return Effort(min(least, 1e-3) if one_hand else least, _STEPS)


def equity_ahead(table: Table, effort: Effort | None = None) -> np.ndarray:
    """money[seat], when table.look_ahead.hands are played and this table's hand is the first."""
    equity: np.ndarray = worth_before(table) + _added_from_start(table, effort, 0)[0]
    return equity


def equity_and_places_ahead(table: Table) -> tuple[np.ndarray, np.ndarray]:
    """As equity_ahead, and each seat's chance of each paid place, as [seat, place]."""
    paid, seats = len(table.prizes_left), len(table.stacks)
    added = _added_from_start(table, None, paid)
    places = place_chances(table.stacks + table.other_stacks, paid)[:seats]
    places += np.diff(added[1:], axis=0, prepend=0).T
    return worth_before(table) + added[0], places.clip(0, 1)


def added_after(
    table: Table, after: np.ndarray, chances: np.ndarray, effort: Effort | None = None
) -> np.ndarray:
    """[row, seat]: what the hands ahead add to ICM, once this hand has left after[row, seat].

    chances[row] is about how likely the row is, in the choice to which it matters most. It only
    decides how far to look. A row of zeros is passed over.
    """
    if not table.payouts or not table.look_ahead or not table.look_ahead.hands:
        return np.zeros(after.shape)
    added: np.ndarray = _Search(effort or usual_effort(table), 0).after(table, after, chances)[0]
    return added


def added_to_endings(
    table: Table,
    tree: Tree,
    ranges: np.ndarray,
    node: int,
    checked_down: np.ndarray | None = None,
    effort: Effort | None = None,
) -> np.ndarray:
    """[ending, order, player]: what the hands ahead add to the money of value_endings.

    ranges[node, class] are those of plain ICM. The hero chooses at `node`, and each of his choices
    gets as close a look as the whole hand does, however rarely the equilibrium makes it.
    checked_down[seat] are the average stacks if nobody goes all-in, where that is not a walk.
    """
    chances = _rough_chances(tree, ranges)
    weights = chances.copy()
    for follows in endings_after(tree, node) if node else ():
        if total := chances[follows].sum():
            weights[follows] = chances[follows] / total
    after = _value_by_seat(table, tree)[0]
    if checked_down is not None:
        after[tree.quiet, after[tree.quiet].any(axis=1)] = checked_down
    added = added_after(table, after.reshape(-1, after.shape[2]), weights.ravel(), effort)
    return added.reshape(after.shape).take(tree.seats, axis=2)


def _added_from_start(table: Table, effort: Effort | None, places: int) -> np.ndarray:
    if not table.payouts or not table.look_ahead or not table.look_ahead.hands:
        return np.zeros((1 + places, len(table.stacks)))
    if not 2 <= len(table.stacks) <= MOST_SEATS:
        raise InputError(f"looking ahead needs a table of 2 to {MOST_SEATS} players")
    rest = table.look_ahead._replace(hands=table.look_ahead.hands - 1)
    return _Search(effort or usual_effort(table), places).play(replace(table, look_ahead=rest), 1)


class _Search(NamedTuple):
    """Results are by ladder: the real prizes, then a prize of 1 for each of the top 1, 2, ..."""

    effort: Effort
    places: int

    def after(self, table: Table, stacks: np.ndarray, chances: np.ndarray) -> np.ndarray:
        """[ladder, row, seat]: what the hands that follow this one add."""
        assert table.look_ahead
        least = min(self.effort.least_chance, _MAIN_LINE * chances.sum())
        stand_in, pooled = choose_stand_ins(stacks, chances, least, table.look_ahead.blinds[1])
        added = np.zeros((1 + self.places, len(stacks) + 1, stacks.shape[1]))  # NONE's row is last
        for row in np.flatnonzero(stand_in == np.arange(len(stacks))).tolist():
            if following := next_hand(table, stacks[row].tolist()):
                added[:, row, following.seats] = self.play(following.table, pooled[row])
        added = added[:, stand_in]
        guess_the_rest(added, stacks, chances, stand_in)
        return added

    def play(self, table: Table, chance: float) -> np.ndarray:
        """[ladder, seat]: what this hand and those that follow it add."""
        assert table.look_ahead
        tree = tree_of(Spot(table, "", 0))
        if tree.forced > MOST_ALL_IN or not tree.seats:
            return np.zeros((1 + self.places, len(table.stacks)))
        ladders = [table]
        for top in range(1, self.places + 1):
            ladders.append(replace(table, payouts=(1.0,) * top, bounties=()))
        values = [_value_by_seat(ladder, tree) for ladder in ladders]
        chips, money = values[0][0], np.array([worth for _, worth in values])
        ranges, fixed = starting_point(table, tree)

        def solved(start: np.ndarray, steps: int | None) -> np.ndarray:
            payoffs = money[0].take(tree.seats, axis=2)
            return solve(tree, payoffs, table.whole, start, fixed, steps).ranges

        if table.look_ahead.hands:
            ranges = solved(ranges, _SKETCH_STEPS)
            chances = chance * _rough_chances(tree, ranges).ravel()
            money += self.after(table, chips.reshape(len(chances), -1), chances).reshape(
                money.shape
            )
        chances = ending_chances(tree, solved(ranges, self.effort.steps))
        expected = np.einsum("leos,eo->ls", money, chances)
        added: np.ndarray = expected - [worth_before(ladder) for ladder in ladders]
        return added


def _rough_chances(tree: Tree, ranges: np.ndarray) -> np.ndarray:
    blurred = ranges + _BLUR * (1 - 2 * ranges)
    # A limper's range is given as a share of those that he limps with, and so can pass 1.
    narrowed = ranges.max(axis=1) > 1
    blurred[narrowed] = (blurred[narrowed] @ SHARE).clip(_BLUR, 1 - _BLUR)[:, None]
    blurred[tree.node_of[(2 << np.arange(min(tree.forced, MOST_ALL_IN))) - 1]] = 1
    return ending_chances(tree, blurred)


def _value_by_seat(table: Table, tree: Tree) -> tuple[np.ndarray, np.ndarray]:
    """value_endings for the whole table, as [ending, order, seat]."""
    seats = [*tree.seats, *(seat for seat in range(len(table.stacks)) if seat not in tree.seats)]
    chips, money = value_endings(table, np.array(seats), tree.all_in)
    if seats == sorted(seats):
        return chips, money
    return chips.take(np.argsort(seats), axis=2), money.take(np.argsort(seats), axis=2)
