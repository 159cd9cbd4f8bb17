"""What an all-in left each player, against what he could expect when the betting closed."""

from collections.abc import Iterator, Sequence
from zlib import crc32

import numpy as np

from sngleaks.parsers.hand import RIVER
from sngleaks.pipeline.evaluator.payoffs import FOLDED, value_showdowns
from sngleaks.pipeline.evaluator.runouts import order_chances, order_on
from sngleaks.pipeline.evaluator.spot import Table
from sngleaks.pipeline.luck.pot import Pot, stake_in
from sngleaks.storage.luck_rows import AllIn, Played, Terms

UNSEEN = "a player's cards are not shown"
OTHER_WINNER = "the pot did not go to the cards shown"
_BOARD_LETTERS = (0, 6, 8)  # by street


def all_ins_in(terms: Terms, hand: Played, pot: Pot, heroes: Sequence[str]) -> Iterator[AllIn]:
    """A row for each hero still in, if the betting was over with cards to come."""
    seats = hand.seats[: hand.players]
    own = [(seat, seats[seat].player) for seat in pot.live if seats[seat].player in heroes]
    with_chips = [s for s in pot.live if pot.posted[s] + pot.dead[s] < seats[s].stack]
    if not own or len(pot.live) < 2 or len(with_chips) > 1 or pot.closed_on == RIVER:
        return
    rows = {
        seat: AllIn(terms.id, hand.id, player, pot.closed_on, len(pot.live), None)
        for seat, player in own
    }
    holes = [seats[seat].cards or "" for seat in pot.live]
    if not all(holes):
        yield from (row._replace(unknown_reason=UNSEEN) for row in rows.values())
        return

    # The seed must not depend on the cards to come, nor on the order of import.
    seed = crc32(f"{holes} {pot.posted}".encode())
    chances = order_chances(holes, hand.board[: _BOARD_LETTERS[pot.closed_on]], seed)
    actual = order_on(holes, hand.board)
    orders = [actual, *(order for order in chances if order != actual)]
    weights = np.array([chances.get(order, 0.0) for order in orders])
    places = np.full((len(orders), len(seats)), FOLDED)
    places[:, pot.live] = orders

    stake = stake_in(terms, hand)
    bets = tuple([seat.stack for seat in seats]), tuple(pot.posted), tuple(pot.dead)
    table = Table(*bets, None) if isinstance(stake, str) else Table(*bets, **stake._asdict())
    chips, money = value_showdowns(table, places, checked_down=True)
    odd_chips = max(len(seats), hand.big_blind / 2)
    ends = zip(chips[0].tolist(), seats, strict=True)
    if any(abs(end - seat.end_stack) > odd_chips for end, seat in ends):
        yield from (row._replace(unknown_reason=OTHER_WINNER) for row in rows.values())
        return

    chip_luck, luck = chips[0] - weights @ chips, money[0] - weights @ money
    for seat, row in rows.items():
        at = pot.live.index(seat)
        equity = sum(chance / order.count(0) for order, chance in chances.items() if not order[at])
        row = row._replace(equity=round(equity, 6), chip_luck=round(float(chip_luck[seat]), 4))
        if isinstance(stake, str):
            yield row._replace(unknown_reason=stake)
        else:
            yield row._replace(
                worth=round(float(money[0, seat]), 6), luck=round(float(luck[seat]), 6)
            )
