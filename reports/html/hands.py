"""One decision as the page shows it: the table at that moment, the right range and the steps."""

from dataclasses import dataclass
from math import cos, sin, tau
from typing import NamedTuple

import sqlalchemy as sa

from sngleaks.parsers import hand as parsed
from sngleaks.reports.grid import Square, squares
from sngleaks.reports.hand import load_hand, show_scoring, show_stakes
from sngleaks.reports.html.blocks import Block, blocks_of
from sngleaks.reports.html.scatter import Key
from sngleaks.reports.leak_details import right_range
from sngleaks.storage import schema
from sngleaks.storage.bulk import Record
from sngleaks.storage.codecs import unpack_actions, unpack_text
from sngleaks.storage.workings import unpack_workings

_CHOICES = (parsed.FOLD, parsed.CHECK, parsed.CALL, parsed.RAISE)
_BETS = (parsed.CALL, parsed.RAISE)


class DrawnSeat(NamedTuple):
    player: str
    position: str
    stack_bb: float  # as the hand started
    did: str
    state: str  # "hero", "in", "folded" or "waiting"
    x: int  # in percent of the drawing
    y: int


@dataclass(slots=True)
class HandView:
    facts: Record
    decision: Record
    seats: list[DrawnSeat]
    pot_bb: float
    squares: list[Square]
    steps: list[Block]
    text: str


def hand_view(connection: sa.Connection, key: Key) -> HandView:
    """Of a scored decision."""
    site, hand_no, player, number = key
    hand = load_hand(connection, hand_no, site)
    own = [pair for pair in hand.decisions if pair[0].player == player]
    decision, packed = next(pair for pair in own if pair[0].decision_no == number)
    assert packed
    workings = unpack_workings(packed)
    right = right_range(workings, decision.dollar_ev_fold is not None, decision.edge_pct)
    later = sum(each.decision_no > number and each.situation != "postflop" for each, _ in own)
    seats, pot = _table(connection, hand.facts, decision, later)
    copy = next((each for each in hand.copies if each.hero == player), hand.copies[0])
    return HandView(
        *(hand.facts, decision, seats, pot / hand.facts.big_blind),
        squares=list(squares(right.astype(float).tolist(), {decision.hand_class: 1})),
        steps=blocks_of(show_stakes, hand.facts)
        + blocks_of(show_scoring, hand.facts, decision, workings),
        text=unpack_text(copy.text).strip(),
    )


def _table(
    connection: sa.Connection, hand: Record, decision: Record, later_decisions: int
) -> tuple[list[DrawnSeat], int]:
    """The seats, clockwise from the player at the bottom, and the pot that he can win."""
    table = schema.seat_records
    query = table.select().where(table.c.hand_id == hand.id, table.c.turn < hand.players)
    seats = connection.execute(query.order_by(table.c.turn)).all()
    hero = next(seat.turn for seat in seats if seat.player == decision.player)
    actions = [each for each in unpack_actions(hand.actions) if each[0] == parsed.PREFLOP]
    turns = [at for at, each in enumerate(actions) if each[1] == hero and each[2] in _CHOICES]
    # A small first bet may be no decision, so later turns are counted from the end.
    again = decision.situation == "after_own_raise"
    moment = turns[max(len(turns) - 1 - later_decisions, 0) if again else 0]
    bet, paid, last = [0] * len(seats), [0] * len(seats), [""] * len(seats)
    for _, at, kind, chips in actions[:moment]:
        if at < len(seats) and kind not in (parsed.SITS_OUT, parsed.RETURNS):
            paid[at] += chips
            bet[at] += chips * (kind != parsed.ANTE)
            last[at] = kind
    drawn = []
    for at, seat in enumerate(seats):
        angle = tau * (at - hero) / len(seats)
        did, state = _doing(last[at], bet[at] / hand.big_blind, paid[at] == seat.stack)
        drawn.append(
            DrawnSeat(
                *(seat.player, seat.position, seat.stack / hand.big_blind, did),
                "hero" if at == hero else state,
                *(round(50 - 38 * sin(angle)), round(50 + 39 * cos(angle))),
            )
        )
    return drawn, sum(min(chips, seats[hero].stack) for chips in paid)


def _doing(last: str, bet_bb: float, all_in: bool) -> tuple[str, str]:
    if last in (parsed.FOLD, parsed.AUTO_FOLD):
        return "folded", "folded"
    if all_in:
        return "all-in", "in"
    size = f"{round(bet_bb, 1):g}"
    if last in _BETS:
        return f"{'raised to' if last == parsed.RAISE else 'called'} {size}", "in"
    return f"posted {size}" if bet_bb else "", "waiting"
