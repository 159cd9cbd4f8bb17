"""Find the all-in decisions in a hand."""

from collections.abc import Container

from sngleaks.parsers.hand import (
    ANTE,
    AUTO_FOLD,
    BIG_BLIND,
    CALL,
    FOLD,
    PREFLOP,
    RAISE,
    RETURNS,
    SITS_OUT,
    SMALL_BLIND,
    Hand,
)
from sngleaks.storage.codecs import to_json
from sngleaks.storage.rows import Decision

FINDER_VERSION = (
    1  # raise it when this file finds anything else; stored hands are gone through again
)

_POSTS, _FOLDS, _BETS = {ANTE, SMALL_BLIND, BIG_BLIND}, {FOLD, AUTO_FOLD}, {CALL, RAISE}
_RANKS = "23456789TJQKA"

POSTFLOP = "postflop all-ins are not judged"
NOT_ALL_IN = "a limp, small raise or cheap call is not judged"
AFTER_OWN_BET = "the player had already limped or raised"
AFTER_SMALL_BET = "a limp or small raise came first"
MANY_FORCED = "several players were all-in from blinds or antes"


def hand_class(cards: str) -> str:
    """
    >>> hand_class("9dAd")
    'A9s'
    """
    high, low = cards[0], cards[2]
    if _RANKS.index(high) < _RANKS.index(low):
        high, low = low, high
    return high + low + ("" if high == low else "s" if cards[1] == cards[3] else "o")


def find_decisions(
    hand: Hand, short_stack_bb: float, heroes: Container[str | None]
) -> list[Decision]:
    """The decisions of every player whose cards are known."""
    return (
        _Finder(hand, short_stack_bb, heroes).run() if _may_hold_one(hand, short_stack_bb) else []
    )


def _may_hold_one(hand: Hand, short_stack_bb: float) -> bool:
    """A quick test that passes over deep hands in which nobody comes near going all-in."""
    shortest = min([seat.stack for seat in hand.seats[: hand.players]])
    if shortest <= short_stack_bb * hand.big_blind:
        return True
    # An uncalled bet is in the actions but not in the pot.
    return 2 * sum([action[3] for action in hand.actions]) >= shortest


class _Finder:
    """Walks through a hand's actions, keeping what the next player to act can see."""

    def __init__(self, hand: Hand, short_stack_bb: float, heroes: Container[str | None]) -> None:
        self.hand, self.short_stack_bb, self.heroes = hand, short_stack_bb, heroes
        seats = hand.seats[: hand.players]
        self.stacks = [seat.stack for seat in seats]
        self.away = {at for at, seat in enumerate(seats) if seat.sitting_out}
        self.unfolded = self.stacks.copy()  # a folded seat's is 0
        self.posted = [0] * hand.players
        self.dead = [0] * hand.players
        self.bet = [0] * hand.players  # beyond what was posted
        self.all_in: set[int] = set()  # by choice, or by a bet that is treated as one
        self.treated = False  # one of those bets left chips behind that could still be won
        self.small_bet: str | None = None  # the situation that a limp or small raise has made
        self.found: list[Decision] = []

    def run(self) -> list[Decision]:
        seats, street_now = self.hand.seats, PREFLOP
        for street, seat, kind, chips in self.hand.actions:
            if kind == ANTE and self.hand.big_blind_ante:
                self.dead[seat] += chips
            elif kind in _POSTS:
                self.posted[seat] += chips
            elif kind in _FOLDS:
                if kind == FOLD and street == PREFLOP and seats[seat].cards:
                    self._fold(seat)
                self.unfolded[seat] = 0
            elif kind in _BETS:
                self.away.discard(seat)
                if street != street_now:
                    street_now, self.all_in = street, set()
                (self._bet if street == PREFLOP else self._postflop_bet)(seat, kind, chips)
                self.bet[seat] += chips
            elif kind == SITS_OUT:
                self.away.add(seat)
            elif kind == RETURNS:
                self.away.discard(seat)
        return self.found

    def _effective_stack(self, seat: int) -> int:
        own, largest = self.stacks[seat], max(self.unfolded)
        return own if own < largest else sorted(self.unfolded)[-2]

    def _at_risk(self, seat: int) -> int:
        """The effective stack against those who may still call."""
        if not self.away:
            return self._effective_stack(seat)
        others = [s for at, s in enumerate(self.unfolded) if at != seat and at not in self.away]
        return min(self.stacks[seat], max(others, default=0)) or self._effective_stack(seat)

    def _is_short(self, seat: int) -> bool:
        return self._effective_stack(seat) <= self.short_stack_bb * self.hand.big_blind

    def _total(self, seat: int, chips: int) -> int:
        return self.posted[seat] + self.dead[seat] + self.bet[seat] + chips

    def _can_bet_no_more(self, seat: int, chips: int) -> bool:
        """He is all-in, or has covered everyone who may still call."""
        total = self._total(seat, chips)
        if not self.hand.big_blind_ante or total == self.stacks[seat]:
            return total >= self._at_risk(seat)
        callers = (at for at, stack in enumerate(self.unfolded) if stack and at not in self.away)
        return all(
            self.stacks[at] - self.dead[at] <= total - self.dead[seat]
            for at in callers
            if at != seat
        )

    def _fold(self, seat: int) -> None:
        if self.all_in - {seat} or self._is_short(seat):
            self._record(seat, "fold", False)

    def _bet(self, seat: int, kind: str, chips: int) -> None:
        known = self.hand.seats[seat].cards
        if 2 * self._total(seat, chips) >= self._at_risk(seat):
            treated = not self._can_bet_no_more(seat, chips)
            if known:
                self._record(seat, "push" if kind == RAISE and not self.all_in else "call", treated)
            self.all_in.add(seat)
            self.treated |= treated
            return
        if known and (self.all_in or self._is_short(seat)):
            self._record(seat, "other", False, NOT_ALL_IN)
        if kind == RAISE or not self.small_bet:
            self.small_bet = "over_raise" if kind == RAISE else "over_limp"

    def _postflop_bet(self, seat: int, kind: str, chips: int) -> None:
        if self._can_bet_no_more(seat, chips):
            if self.hand.seats[seat].cards:
                action = "push" if kind == RAISE and not self.all_in else "call"
                self._record(seat, action, False, POSTFLOP)
            self.all_in.add(seat)

    def _record(self, seat: int, action: str, treated: bool, unscored: str | None = None) -> None:
        if unscored == POSTFLOP:
            situation = "postflop"
        elif self.bet[seat]:
            situation, unscored = "after_own_raise", unscored or AFTER_OWN_BET
        else:
            situation = "facing_all_in" if self.all_in else self.small_bet or "first_in"
            unscored = unscored or (AFTER_SMALL_BET if self.small_bet else self._beyond_model(seat))
        player = self.hand.seats[seat]
        opponent = max(self.all_in - {seat}, key=self.stacks.__getitem__, default=None)
        against = self._effective_stack(seat) if opponent is None else self.stacks[opponent]
        assert player.position and player.cards
        self.found.append(
            Decision(
                player.player,
                1 + sum(earlier.player == player.player for earlier in self.found),
                int(player.player in self.heroes),
                player.position,
                player.cards,
                hand_class(player.cards),
                round(self._effective_stack(seat) / self.hand.big_blind, 2),
                situation,
                action,
                int(unscored != POSTFLOP and (treated or self.treated)),
                None if unscored else self._spot(seat),
                unscored,
                self._rank(seat),
                None if opponent is None else self._rank(opponent),
                int(self.stacks[seat] <= against),
                0,
            )
        )

    def _rank(self, seat: int) -> str:
        own, least, most = self.stacks[seat], min(self.stacks), max(self.stacks)
        return (
            "middle" if least == most or least < own < most else "short" if own < most else "leader"
        )

    def _forced(self) -> set[int]:
        return {
            at
            for at, stack in enumerate(self.unfolded)
            if stack == self.posted[at] + self.dead[at] and stack and at not in self.away
        }

    def _beyond_model(self, seat: int) -> str | None:
        """With two forced all-ins, the model has no room for anyone to call the player's push."""
        forced = self._forced()
        behind = set(range(seat + 1, len(self.stacks))) - forced - self.away
        return MANY_FORCED if len(forced) >= 2 and behind else None

    def _spot(self, seat: int) -> str:
        """What `grading.spot_of` reads."""
        going_in = self.all_in | self._forced()
        actions = "".join(["A" if at in going_in else "F" for at in range(seat)])
        # A seat that folded out of turn, or with no chips left, is as good as sitting out.
        gone = {
            at
            for at, stack in enumerate(self.stacks)
            if not self.unfolded[at] and (at > seat or stack == self._total(at, 0))
        }
        away = sorted((self.away | gone) - going_in - {seat})
        seats, players = self.hand.seats, self.hand.players
        others = [other.stack for other in seats[players:] if other.stack]
        positions = " ".join([str(each.position) for each in seats[:players]])
        return to_json([self.stacks, self.posted, self.dead, away, others, positions, actions])
