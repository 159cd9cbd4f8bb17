"""Players who consult the solver when it is all-in or fold, and else the charts."""

from sngleaks.pipeline.evaluator.cards import class_of
from sngleaks.pipeline.evaluator.evaluation import evaluate
from sngleaks.pipeline.evaluator.lineup import CHIPS
from sngleaks.pipeline.evaluator.spot import ALL_IN, FOLD, Spot, Table
from sngleaks.pipeline.evaluator.strategy import Strategy, equilibrium
from sngleaks.simulator.charts import SHORT_BB, rule_of_thumb
from sngleaks.simulator.deal import GIVE_UP, PREFLOP, SHOVE, Deal
from sngleaks.simulator.deck import TOP_PCT
from sngleaks.simulator.leaks import EARLY_PUSH_PCT, EARLY_SEATS_BEHIND, LATE_PUSH_PCT


def best_response(deal: Deal, seat: int) -> int:
    """The hero whom the grader can hardly fault."""
    if not (spot := _spot(deal, seat)):
        wanted = rule_of_thumb(deal, seat)
        if not (spot := _spot_after_bets(deal, seat, wanted)):
            return wanted
    return _answer(evaluate(spot, equilibrium(spot)).gains()[spot.hand] > 0)


def calls_by_chips(deal: Deal, seat: int) -> int:
    """The best response, except that he answers an all-in on the bubble as if chips were money."""
    on_bubble = deal.size == len(deal.prizes_cents) + 1
    if on_bubble and deal.pushers and (spot := _spot(deal, seat)):
        all_in, fold = evaluate(spot, equilibrium(spot)).ev(CHIPS)
        return _answer(all_in > fold)
    return best_response(deal, seat)


def leaky(deal: Deal, seat: int) -> int:
    """See PLANTED_LEAKS."""
    if not deal.pushers and _spot(deal, seat):
        first, second = deal.holes[seat]
        seats_behind = deal.size - 1 - seat
        if seats_behind <= 2 and TOP_PCT[first][second] > LATE_PUSH_PCT:
            return GIVE_UP
        if seats_behind >= EARLY_SEATS_BEHIND and TOP_PCT[first][second] < EARLY_PUSH_PCT:
            return SHOVE
    return calls_by_chips(deal, seat)


class SolvedPool:
    """Opponents who play the solved ranges, and call with `calling_factor` times their width.

    One solution holds the ranges of every later seat, so the table shares it for the hand.
    """

    def __init__(self, calling_factor: float = 1.0) -> None:
        self.calling_factor = calling_factor
        self._solved: tuple[Deal, Strategy] | None = None

    def __call__(self, deal: Deal, seat: int) -> int:
        if not (spot := _spot(deal, seat)):
            return rule_of_thumb(deal, seat)
        if _not_worth_a_solve(deal, seat):
            return GIVE_UP
        if not self._solved or self._solved[0] is not deal:
            self._solved = deal, equilibrium(spot)
        strategy = self._solved[1]
        turn = strategy.tree.turns.get(spot.actions)
        if not turn or not turn.node:  # the model has no room for a fourth all-in
            return rule_of_thumb(deal, seat)
        if deal.pushers and self.calling_factor != 1:
            strategy = strategy.scaled(self.calling_factor)
        return _answer(deal.rng.random() < float(strategy.ranges[turn.node, spot.hand]))


def _not_worth_a_solve(deal: Deal, seat: int) -> bool:
    """Junk with four or more seats to get through. Those are the slowest games to solve."""
    first, second = deal.holes[seat]
    return (
        deal.size - seat > 4
        and deal.size > len(deal.prizes_cents) + 2  # nearer the money, a big stack pushes anything
        and deal.effective_stack(seat) > 4 * deal.level.big_blind
        and TOP_PCT[first][second] > (60 if first % 4 == second % 4 else 35)
    )


def _answer(goes_in: bool) -> int:
    return SHOVE if goes_in else GIVE_UP


def _spot(deal: Deal, seat: int) -> Spot | None:
    """The seat's spot, if it is one of push or fold that the model can hold."""
    if deal.street != PREFLOP or deal.small_bets:
        return None
    if not _is_all_in_or_fold(deal, seat):
        return None
    table = _table(deal)
    if len(table.forced) >= 2 and set(range(seat + 1, deal.size)) - set(table.forced):
        return None
    actions = "".join([ALL_IN if stack else FOLD for stack in deal.unfolded[:seat]])
    return Spot(table, actions, class_of(*deal.holes[seat]))


def _spot_after_bets(deal: Deal, seat: int, wanted: int) -> Spot | None:
    """His spot after a limp or a small raise, if he is short, or would put in half his stack."""
    if deal.street != PREFLOP or not deal.small_bets:
        return None
    commits = 2 * (wanted + deal.level.ante) >= deal.effective_stack(seat)
    if not (commits or _is_all_in_or_fold(deal, seat)) or len((table := _table(deal)).forced) >= 2:
        return None
    moves: list[str] = []
    for mover, total in [*deal.turns, (seat, 0)]:
        while len(moves) in table.forced and len(moves) != mover:
            moves.append(ALL_IN)
        moves.append(f"R{total}" if total else FOLD)  # the price or less is read as a call
    return Spot(table, "".join(moves[:-1]), class_of(*deal.holes[seat]))


def _is_all_in_or_fold(deal: Deal, seat: int) -> bool:
    return bool(deal.pushers) or deal.effective_stack(seat) <= SHORT_BB * deal.level.big_blind


def _table(deal: Deal) -> Table:
    _, small_blind, big_blind, ante = deal.level
    prizes = [cents / 100 for cents in deal.prizes_cents]
    return Table.with_blinds(deal.stacks, (small_blind, big_blind), ante, prizes)
