"""The tables at which a player went wrong, and the hands that can fairly be asked at each."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import sqlalchemy as sa

from sngleaks.reports.drill.table import Seat, seats_at
from sngleaks.reports.leak_details import study, workings_of
from sngleaks.reports.leaks import Leak
from sngleaks.reports.notation import CLASS_NAMES
from sngleaks.reports.selection import Selection
from sngleaks.reports.totals import MISTAKES
from sngleaks.storage import schema
from sngleaks.storage.bulk import Record
from sngleaks.storage.views import decisions
from sngleaks.storage.workings import Workings

MOST_LEAKS, TABLES_PER_LEAK, CLASSES_PER_SIDE = 8, 12, 8
# How far a stored gain may be out, in percent of the prizes, where a third player can go in.
ERROR_FIRST_IN_PCT, ERROR_OTHERWISE_PCT = 0.15, 0.4
KNOCKOUT_ERROR_FACTOR = 4  # with bounties, three-way pots are common and weigh more
_CHIPS, _MONEY = range(2)


class Limits(NamedTuple):
    """Below these a verdict is `close`, or right in chips; above `deep_bb` ranges are a span."""

    close_buy_ins: float
    close_pool_share: float
    chip_slack_bb: float
    deep_bb: float


@dataclass(frozen=True, eq=False)
class Spot:
    key: str
    decision: Record  # a row of `decisions`, with some of its hand's and game's columns
    seats: list[Seat]
    workings: Workings
    chip_gains_bb: np.ndarray  # [class]: all-in less fold
    money_gains: np.ndarray | None
    answers: dict[str, bool]  # whether to go in, for each class whose answer is beyond doubt
    near_edge: tuple[list[str], list[str]]  # of those: the best folds, and the worst all-ins


class Topic(NamedTuple):
    title: str
    spots: list[Spot]


def topics_of(
    connection: sa.Connection,
    selection: Selection,
    leaks: Sequence[Leak],
    screen_names: Sequence[str],
    limits: Limits,
) -> list[Topic]:
    """One for each of a player's costliest leaks."""
    leaks = leaks[:MOST_LEAKS]
    study(connection, selection, leaks, screen_names, TABLES_PER_LEAK)
    topics = []
    for leak in leaks:
        keys = [_key(h["site"], h["hand_no"], h["player"], h["decision_no"]) for h in leak.hands]
        topics.append(Topic(leak.title, spots_at(connection, selection, keys, limits)))
    return [topic for topic in topics if topic.spots]


def _key(site: str, hand_no: str, player: str, decision_no: int) -> str:
    return json.dumps([site, hand_no, player, decision_no])


def spots_at(
    connection: sa.Connection, selection: Selection, keys: Collection[str], limits: Limits
) -> list[Spot]:
    """Those of the decisions that are still mistakes."""
    d, hands, games = decisions.c, schema.hand_records.c, schema.games.c
    query = (
        sa.select(decisions, hands.id.label("hand_id"), hands.actions, games.entrants)
        .add_columns(hands.small_blind, hands.big_blind, hands.ante, hands.big_blind_ante)
        .add_columns(games.payouts, games.knockout, games.bounty, games.progressive)
        .join(schema.hand_records, (hands.hand_no == d.hand_no) & (hands.site == d.site))
        .join(schema.games, games.id == hands.game_id)
        .where(d.verdict.in_(MISTAKES), *selection.of_decisions())
    )
    spots = []
    for key in keys:
        site, hand_no, player, number = json.loads(key)
        found = d.site == site, d.hand_no == hand_no, d.player == player, d.decision_no == number
        if decision := connection.execute(query.where(*found)).first():
            (workings,) = workings_of(connection, [decision._asdict()])
            spots.append(_spot(key, decision, seats_at(connection, decision), workings, limits))
    return spots


def _spot(
    key: str, decision: Record, seats: list[Seat], workings: Workings, limits: Limits
) -> Spot:
    held = CLASS_NAMES.index(decision.hand_class)
    chips = workings.gains[_CHIPS] * sum(workings.stacks) / 100 / decision.big_blind
    if decision.dollar_ev_fold is None:
        money, unit, gain, close = None, _CHIPS, chips[held], limits.chip_slack_bb
    else:
        unit, gain = _MONEY, decision.dollar_ev_all_in - decision.dollar_ev_fold
        money = workings.gains[_MONEY] * gain / workings.gains[_MONEY, held]
        pool = decision.prize_pool or sum(json.loads(decision.payouts))
        buy_in = pool / (decision.entrants or len(seats))
        close = max(limits.close_buy_ins * buy_in, limits.close_pool_share * pool)
    gains = workings.gains[unit]
    # Gains are stored to three digits, hence the hundredth.
    margin = 1.01 * close * gains[held] / gain + _error_pct(decision, seats, limits)
    edge = decision.edge_pct if unit == _MONEY else 0
    nearest_first = np.argsort(abs(gains), kind="stable").tolist()
    folds = [CLASS_NAMES[at] for at in nearest_first if gains[at] < -margin]
    all_ins = [CLASS_NAMES[at] for at in nearest_first if gains[at] > edge + margin]
    answers = dict.fromkeys(folds, False) | dict.fromkeys(all_ins, True)
    answers[decision.hand_class] = decision.best_action != "fold"
    near_edge = folds[:CLASSES_PER_SIDE], all_ins[:CLASSES_PER_SIDE]
    return Spot(key, decision, seats, workings, chips, money, answers, near_edge)


def _error_pct(decision: Record, seats: Sequence[Seat], limits: Limits) -> float:
    """Of the classes that he did not hold. Infinite where only his own was checked for doubt."""
    rivals = [seat for seat in seats if not seat.is_hero and not seat.folded]
    all_in = sum(2 * seat.put_in >= seat.stack or seat.has_bet for seat in rivals)
    sampled = " deals." in (decision.note or "")
    if sampled or decision.effective_bb > limits.deep_bb or (all_in >= 2 and len(rivals) > 2):
        return np.inf
    if len(rivals) == 1:
        return 0.0
    error = ERROR_OTHERWISE_PCT if all_in else ERROR_FIRST_IN_PCT
    return error * (KNOCKOUT_ERROR_FACTOR if decision.knockout else 1)
