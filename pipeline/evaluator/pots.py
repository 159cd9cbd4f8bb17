"""Pay the main and side pots of many showdowns, and find who knocks out whom."""

from typing import NamedTuple

import numpy as np

from sngleaks.pipeline.evaluator.jit import inner, inner_loop

FOLDED = 99  # a place below every hand that is shown down
STACK, POSTED, DEAD, BOUNTY = range(4)


class Settled(NamedTuple):
    """Showdowns that pay everyone alike, as many do, are one outcome."""

    outcome_of: np.ndarray  # by showdown
    outcomes: int  # the arrays have room for more
    after: np.ndarray  # [player, outcome]: chips. Only the seats' are filled in
    heads: np.ndarray  # [seat, outcome]: the whole bounties of those whom he knocked out


@inner
def pay_pots(seats: np.ndarray, places: np.ndarray, checked_down: bool, players: int) -> Settled:
    """From seats[STACK to BOUNTY, player] and places[showdown, seat].

    Whoever has not FOLDED is all-in, unless it is `checked_down`.
    """
    showdowns, size = places.shape
    after, heads = np.empty((players, showdowns)), np.zeros((size, showdowns))
    outcome_of, keys = np.empty(showdowns, np.int64), np.empty(showdowns, np.int64)
    live, work = np.empty(size, np.int64), np.empty((4, size))
    kept, pots, pot_heads, bets = work[0], work[1], work[2], work[3]
    outcomes = first = shown = 0
    last_bits = -1
    for showdown in range(showdowns):
        bits = 0
        for seat in range(size):
            bits |= (places[showdown, seat] != FOLDED) << seat
        if bits != last_bits:
            shown = _make_pots(seats, bits, checked_down, live, work)
            first, last_bits = outcomes, bits
        key, best = 0, FOLDED
        for pot in range(shown):  # does its newcomer beat, tie or lose to those in the pots above?
            place = places[showdown, live[pot]]
            key, best = 3 * key + (place < best) + (place <= best), min(best, place)
        outcome, keys[outcomes] = first, key
        while keys[outcome] != key:
            outcome += 1
        outcome_of[showdown] = outcome
        if outcome < outcomes:
            continue
        outcomes += 1
        for seat in range(size):
            after[seat, outcome] = kept[seat]
        best, winners = FOLDED, 0
        for pot in range(shown):
            place = places[showdown, live[pot]]
            winners = 1 if place < best else winners + (place == best)
            best = min(best, place)
            if not pots[pot]:
                continue
            bounties = pot_heads[pot]
            for at in range(pot + 1):
                seat = live[at]
                last_chips = not kept[seat] and bets[seat] == bets[live[pot]]
                if last_chips and places[showdown, seat] > best:
                    bounties += seats[BOUNTY, seat]
            for at in range(pot + 1):
                if places[showdown, live[at]] == best:
                    after[live[at], outcome] += pots[pot] / winners
                    heads[live[at], outcome] += bounties / winners
    return Settled(outcome_of, outcomes, after, heads)


@inner_loop
def _make_pots(
    seats: np.ndarray, bits: int, checked_down: bool, live: np.ndarray, work: np.ndarray
) -> int:
    """List in `live` the seats in `bits`, largest bet first, and return their number.

    live[:pot + 1] play for pots[pot]. pot_heads[pot] is the bounties of folded seats whose last
    chip is in it. Chips that only folded seats put in go back to them.
    """
    kept, pots, pot_heads, bets = work[0], work[1], work[2], work[3]
    shown = 0
    for seat in range(len(kept)):
        most = seats[STACK, seat] - seats[DEAD, seat]
        bets[seat] = most if bits >> seat & 1 and not checked_down else seats[POSTED, seat]
        kept[seat] = most - bets[seat]
        if bits >> seat & 1:
            at = shown
            while at and bets[live[at - 1]] < bets[seat]:
                live[at] = live[at - 1]
                at -= 1
            live[at] = seat
            shown += 1
    for seat in range(len(kept)):
        kept[seat] += (
            max(bets[seat] - bets[live[0]], 0) if shown else bets[seat] + seats[DEAD, seat]
        )
    for pot in range(shown):
        main = pot == shown - 1
        top, floor = bets[live[pot]], 0.0 if main else bets[live[pot + 1]]
        pots[pot] = pot_heads[pot] = 0.0
        for seat in range(len(kept)):
            pots[pot] += max(min(bets[seat], top) - floor, 0) + main * seats[DEAD, seat]
            if not (kept[seat] or bits >> seat & 1) and floor < bets[seat] <= top:
                pot_heads[pot] += seats[BOUNTY, seat]
    return shown
