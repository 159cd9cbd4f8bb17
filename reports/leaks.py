"""Group a player's mistakes into habits. docs/report.md describes the grouping."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import log
from typing import Any

import sqlalchemy as sa

from sngleaks.reports import habits
from sngleaks.reports.habits import Habit, Place, Scope
from sngleaks.reports.rates import Tally
from sngleaks.reports.selection import Selection, one_name
from sngleaks.reports.totals import MISTAKES
from sngleaks.reports.wording import CHIPS, amount, certainty, counted
from sngleaks.storage.bulk import Record
from sngleaks.storage.views import decisions

TOP_LEAKS = 5
FEW_MISTAKES, FEW_CHANCES = 5, 10

# A habit is cut in two only where one side errs at twice the other's rate, and a G-test puts
# that beyond chance at p < 0.001.
_RATE_RATIO, _G_BEYOND_CHANCE = 2, 10.83
_MOST_CUTS = 3
_MOSTLY = 0.6  # of the loss

__all__ = ["CHIPS", "KEYS", "TOP_LEAKS", "Grid", "Leak", "chances", "find_leaks"]

Cells = Mapping[Place, Tally]


@dataclass(slots=True)
class Grid:
    """Over the 169 classes, row by row: AA, AKs ... with suited hands above the diagonal."""

    right: list[float]  # the share of `tables` at which the class should go all-in
    tables: int  # the latest at which the leak's spot came up
    errors: dict[str, int]  # the player's mistakes, by class
    cover: str | None  # the tables are only those with this value of Place.cover


@dataclass(slots=True)
class Leak:
    player: str
    unit: str | None  # the currency of `loss`, or CHIPS
    situation: str
    direction: str
    could_check: bool
    scope: Scope
    title: str
    sentence: str
    mostly: str  # where most of the loss lies, within the scope
    chances: int  # decisions in the scope at which this mistake could be made
    mistakes: int
    loss: float
    certain: int
    small_sample: bool
    parts: dict[str, dict[str, Tally]]  # by each field of Place, and its value
    # `leak_details.study` fills these.
    hands: list[dict[str, Any]] = field(default_factory=list)  # the costliest first
    weeks: dict[str, Tally] = field(default_factory=dict)  # by the date of the Monday
    grid: Grid | None = None

    @property
    def figures(self) -> str:
        return self.sentence.removeprefix(f"{self.title}. ")

    @property
    def costly_cover(self) -> str | None:
        """The side that holds most of the loss. Little moves a range as much as who covers whom."""
        sides = {side: tally.loss for side, tally in self.parts["cover"].items()}
        side = max(sides, key=sides.__getitem__)
        stands_out = len(sides) > 1 and sides[side] >= _MOSTLY * self.loss
        return side if stands_out and side != habits.UNKNOWN else None

    def holds(self, place: Place) -> bool:
        return all(getattr(place, facet) in values for facet, values in self.scope.items())


def chances(selection: Selection) -> sa.Select[*tuple[Any, ...]]:
    """Every judged decision, as a chance to make the mistake that was open to the player."""
    d = decisions.c
    in_chips, wrong = d.dollar_ev_fold.is_(None), d.verdict.in_(MISTAKES)
    loss = sa.case((~wrong, 0.0), (in_chips, d.chip_loss_bb), else_=d.dollar_loss)
    return sa.select(
        d.player,
        sa.case((in_chips, CHIPS), else_=d.currency).label("unit"),
        *habits.spot_columns(),
        sa.case((wrong, 1), else_=0).label("wrong"),
        loss.label("loss"),
        sa.case((wrong & (d.robustness == "certain"), 1), else_=0).label("certain"),
    ).where(d.best_action.is_not(None), *selection.of_decisions())


KEYS = 11  # the columns of `chances` that say whose chance it was, and where


def find_leaks(
    connection: sa.Connection, selection: Selection, screen_names: Sequence[str] = ()
) -> list[Leak]:
    """By player; then by unit, the most played currency first and chips last; then by loss."""
    rows = chances(selection).subquery().c
    keys, sums = list(rows)[:KEYS], map(sa.func.sum, (rows.wrong, rows.loss, rows.certain))
    query = sa.select(*keys, sa.func.count(), *sums).group_by(*keys)
    groups: dict[tuple[Any, ...], dict[Place, Tally]] = defaultdict(lambda: defaultdict(Tally))
    played: dict[tuple[str, str | None], int] = defaultdict(int)
    found: Iterable[Record] = connection.execute(query)
    for row in found:
        player, (habit, place) = one_name(row[0], screen_names), habits.spot_of(row[2:KEYS])
        groups[player, row[1], habit, habits.first_cut(habit, place)][place].add(Tally(*row[KEYS:]))
        played[player, row[1]] += row[KEYS]
    leaks = [
        _leak(player, unit, habit, scope, part)
        for (player, unit, habit, (facet, _)), cells in groups.items()
        for scope, part in _cut({facet: _values(cells, facet)}, cells, _MOST_CUTS)
    ]
    return sorted(
        leaks,
        key=lambda leak: (
            *(leak.player, leak.unit == CHIPS, -played[leak.player, leak.unit], leak.unit or ""),
            *(-round(leak.loss, 9), leak.title),
        ),
    )


def _by(cells: Cells, facet: str) -> dict[str, Tally]:
    tallies: dict[str, Tally] = defaultdict(Tally)
    for place, tally in cells.items():
        tallies[getattr(place, facet)].add(tally)
    return {value: tallies[value] for value in habits.WORDS[facet] if value in tallies}


def _values(cells: Cells, facet: str) -> tuple[str, ...]:
    return tuple(_by(cells, facet))


def _cut(scope: Scope, cells: Cells, cuts_left: int) -> Iterator[tuple[Scope, Cells]]:
    """The parts that hold a mistake."""
    if not any(tally.mistakes for tally in cells.values()):
        return
    best = max(_ways_to_cut(cells), key=lambda way: way[0], default=None) if cuts_left else None
    if best is None or best[0] < _G_BEYOND_CHANCE:
        yield scope, cells
        return
    _, facet, sides = best
    for side in sides:
        part = {place: tally for place, tally in cells.items() if getattr(place, facet) in side}
        yield from _cut({**scope, facet: side}, part, cuts_left - 1)


def _ways_to_cut(cells: Cells) -> Iterator[tuple[float, str, list[tuple[str, ...]]]]:
    for facet in Place._fields:
        tallies = _by(cells, facet)
        values = tuple(tallies)
        for at in range(len(values)):
            side = values[: at + 1] if facet in habits.IN_ORDER else (values[at],)
            if not (rest := tuple(value for value in values if value not in side)):
                continue
            one, other = (Tally.of(tallies[value] for value in each) for each in (side, rest))
            if max(one.rate, other.rate) >= _RATE_RATIO * min(one.rate, other.rate):
                gain = _fit(one) + _fit(other) - _fit(Tally.of([one, other]))
                yield round(2 * gain, 6), facet, [side, rest]


def _fit(tally: Tally) -> float:
    """The log-likelihood of the tally at its own rate."""
    counts = tally.mistakes, tally.chances - tally.mistakes
    return sum(count * log(count / tally.chances) for count in counts if count)


def _leak(player: str, unit: str | None, habit: Habit, scope: Scope, cells: Cells) -> Leak:
    total, parts = Tally.of(cells.values()), {facet: _by(cells, facet) for facet in Place._fields}
    scope = {facet: tuple(parts[facet]) for facet in scope}
    if len(parts["stage"]) == 1:
        scope["stage"] = tuple(parts["stage"])
    title = habits.title(habit, scope)
    sentence = (
        f"{title}. {total.mistakes:,} of {counted(total.chances, 'chance')}, "
        f"-{amount(total.loss, unit)}, {certainty(total.certain, total.mistakes)}."
    )
    mostly = [
        habits.phrase(facet, value)
        for facet, tallies in parts.items()
        for value, tally in tallies.items()
        if tally.loss >= _MOSTLY * total.loss
        and value != habits.UNKNOWN
        and scope.get(facet) != (value,)
    ]
    lead = "Mostly" if total.mistakes > 1 else "It happened"
    return Leak(
        *(player, unit, *habit, scope, title, sentence),
        mostly=f"{lead} {', '.join(mostly)}." if mostly else "",
        chances=total.chances,
        mistakes=total.mistakes,
        loss=total.loss,
        certain=total.certain,
        small_sample=total.mistakes < FEW_MISTAKES or total.chances < FEW_CHANCES,
        parts=parts,
    )
