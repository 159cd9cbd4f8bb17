"""A leak's hands, its rate by week and its grid, for many leaks in one pass over the decisions."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

import numpy as np
import sqlalchemy as sa

from sngleaks.errors import InputError
from sngleaks.reports import habits
from sngleaks.reports.leaks import CHIPS, KEYS, Grid, Leak, chances
from sngleaks.reports.rates import Tally
from sngleaks.reports.selection import Selection, one_name
from sngleaks.reports.wording import counted
from sngleaks.storage import schema
from sngleaks.storage.bulk import Record
from sngleaks.storage.views import decisions
from sngleaks.storage.workings import Workings, unpack_workings

GRID_TABLES = 200
_HAND_FACTS = (
    "site hand_no player decision_no played_at position hand_class effective_bb stage situation "
    "action best_action verdict chip_loss_bb dollar_loss loss_buy_ins currency payout_source "
    "cards robustness could_check blinds_coming edge_pct"
)
HAND_FACTS = _HAND_FACTS.split()

Ranked = list[tuple[tuple[Any, ...], Record]]


@dataclass(slots=True)
class _Gathered:
    worst: Ranked = field(default_factory=list)
    latest: Ranked = field(default_factory=list)
    errors: Counter[str] = field(default_factory=Counter)
    weeks: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))

    def add(self, row: Record, in_grid: bool, is_chance: bool, most_hands: int) -> None:
        """The grid takes every table in the spot: those of the chances alone lean one way."""
        played_at, key = row.played_at, (row.site, row.hand_no, row.player, row.decision_no)
        if in_grid:
            _keep(self.latest, (played_at or datetime.min, *key), row, GRID_TABLES)
        if not is_chance:
            return
        if row.wrong:
            _keep(self.worst, (row.loss, *key), row, most_hands)
            self.errors[row.hand_class] += 1
        if played_at:
            monday = played_at.date() - timedelta(days=played_at.weekday())
            self.weeks[monday.isoformat()].add(Tally(1, row.wrong, row.loss, row.certain))


def _keep(heap: Ranked, rank: tuple[Any, ...], row: Record, most: int) -> None:
    (heapq.heappush if len(heap) < most else heapq.heappushpop)(heap, (rank, row))


def study(
    connection: sa.Connection,
    selection: Selection,
    leaks: Sequence[Leak],
    screen_names: Sequence[str] = (),
    most_hands: int = 50,
) -> None:
    """Fill in the hands, weeks and grid of leaks that `find_leaks` gave for this selection."""
    if not leaks:
        return
    kinds = {(leak.situation, leak.scope.get("stage", ())) for leak in leaks}
    query = chances(selection).where(sa.or_(*(_near(*kind) for kind in kinds)))
    query = query.add_columns(
        *(decisions.c[name] for name in HAND_FACTS if name not in query.selected_columns)
    )
    gathered = [_Gathered() for _ in leaks]
    homes: dict[tuple[Any, ...], list[tuple[_Gathered, bool, bool]]] = {}
    rows: Iterable[Record] = connection.execute(query.execution_options(yield_per=2000))
    for row in rows:
        if (key := row[:KEYS]) not in homes:
            habit, place = habits.spot_of(key[2:])
            whose = one_name(key[0], screen_names), key[1], habit.situation, habit.could_check
            homes[key] = [
                (each, leak.costly_cover in (None, place.cover), leak.direction == habit.direction)
                for leak, each in zip(leaks, gathered, strict=True)
                if (leak.player, leak.unit, leak.situation, leak.could_check) == whose
                and leak.holds(place)
            ]
        for home, in_grid, is_chance in homes[key]:
            home.add(row, in_grid, is_chance, most_hands)
    for leak, each in zip(leaks, gathered, strict=True):
        leak.hands = [_facts(row) for _, row in sorted(each.worst, reverse=True)]
        leak.weeks = dict(sorted(each.weeks.items()))
        latest = [_facts(row) for _, row in each.latest]
        ranges = [
            right_range(workings, leak.unit != CHIPS, hand["edge_pct"])
            for hand, workings in zip(latest, workings_of(connection, latest), strict=True)
        ]
        right = np.mean(ranges, axis=0).round(3).tolist()
        leak.grid = Grid(right, len(ranges), dict(sorted(each.errors.items())), leak.costly_cover)


def numbered_leak(
    connection: sa.Connection,
    selection: Selection,
    screen_names: Sequence[str],
    leaks_by_player: Mapping[str, Sequence[Leak]],
    number: int,
) -> Leak:
    """The leak that the report lists under this number, studied."""
    if len(leaks_by_player) > 1:
        raise InputError("the report covers several players; say whose leak with --player")
    leaks = next(iter(leaks_by_player.values()), ())
    if number > len(leaks):
        raise InputError(f"there is no leak {number}; the report has {counted(len(leaks), 'leak')}")
    study(connection, selection, [leaks[number - 1]], screen_names, most_hands=20)
    return leaks[number - 1]


def _near(situation: str, stages: Sequence[str]) -> sa.ColumnElement[bool]:
    """A coarse filter, which spares reading most of the decisions that are not a leak's."""
    d = decisions.c
    near = d.situation == situation
    return near & d.stage.in_(stages) if stages and habits.UNKNOWN not in stages else near


def _facts(row: Record) -> dict[str, Any]:
    return {name: getattr(row, name) for name in HAND_FACTS}


def right_range(workings: Workings, in_money: bool, edge_pct: float) -> np.ndarray:
    """For each of the 169 classes, whether going all-in is best at this one table."""
    gains: np.ndarray = workings.gains[int(in_money)]
    return gains > (edge_pct if in_money else 0)


def workings_of(connection: sa.Connection, made: Sequence[Mapping[str, Any]]) -> list[Workings]:
    """Of scored decisions, each named by its site, hand_no, player and decision_no."""
    hands, records = schema.hand_records.c, schema.decision_records.c
    key = hands.site, hands.hand_no, records.player, records.decision_no
    query = (
        sa.select(*key, schema.score_workings.c.packed)
        .select_from(schema.hand_records.join(schema.decision_records).join(schema.score_workings))
        .where(hands.hand_no.in_({decision["hand_no"] for decision in made}))
    )
    packed = {tuple(row[:-1]): row.packed for row in connection.execute(query)}
    return [
        unpack_workings(packed[tuple(decision[column.name] for column in key)]) for decision in made
    ]
