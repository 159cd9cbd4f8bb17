"""Each hero's result and luck in one game. This runs in the workers, and needs no database."""

from collections.abc import Sequence
from itertools import pairwise

from sngleaks.parsers.hand import Summary
from sngleaks.pipeline.luck.all_ins import all_ins_in
from sngleaks.pipeline.luck.bounties import bounties_won, heads_in
from sngleaks.pipeline.luck.finish import ending_of
from sngleaks.pipeline.luck.pot import Pot, pot_of
from sngleaks.pipeline.payouts.money import PERCENT
from sngleaks.storage.codecs import unpack_header, unpack_summary
from sngleaks.storage.luck_work import AllIn, GameWork, Result, Step, Terms, Worked

_PRIZES_HOLD_BOUNTIES = ("ggpoker",)  # in its summaries


def work_out(game: GameWork) -> Worked:
    terms, heroes = game.terms, list(game.runs)
    telling = sorted({step.hand_id for run in game.runs.values() for step in run if step.telling})
    pots = {hand_id: pot_of(game.hands[hand_id]) for hand_id in telling}
    all_ins = [
        row
        for hand_id, pot in pots.items()
        for row in all_ins_in(terms, game.hands[hand_id], pot, heroes)
    ]
    summaries = [unpack_summary(terms.site, "", facts) for facts in game.summaries]
    players = sorted({*heroes, *(summary.hero for summary in summaries if summary.hero)})
    results = [
        _result(game, summaries, pots, player, [row for row in all_ins if row.player == player])
        for player in players
    ]
    return Worked(terms.id, results, all_ins)


def _result(
    game: GameWork,
    summaries: Sequence[Summary],
    pots: dict[int, Pot],
    player: str,
    all_ins: Sequence[AllIn],
) -> Result:
    terms, run = game.terms, game.runs.get(player, [])
    first, last = (game.hands[run[at].hand_id] if run else None for at in (0, -1))
    ending = ending_of(terms, summaries, last, player)
    over = bool(last and (not run[-1].end_stack or sum(s.end_stack > 0 for s in last.seats) == 1))
    cost, reason = _cost(terms, summaries)
    reason = reason or ending.unknown_reason
    bounties: float | None = 0.0
    if terms.knockout and ending.from_summary and terms.site in _PRIZES_HOLD_BOUNTIES:
        bounties = None
    elif terms.knockout and not (ending.source == "stated" and terms.site in _PRIZES_HOLD_BOUNTIES):
        bounties = _bounties(game, run, pots, player) if over else None
        reason = reason or ("bounties_unknown" if bounties is None else None)
    started = min((summary.started_at for summary in summaries if summary.started_at), default=None)
    unseen = sum(row.chip_luck is None for row in all_ins)
    valued = [row.luck for row in all_ins if row.luck is not None]
    return Result(
        game_id=terms.id,
        player=player,
        first_hand_id=first.id if first else None,
        played_at=(first and first.played_at) or (str(started) if started else None),
        cost=cost,
        place=ending.place,
        prize=ending.prize,
        bounties=bounties,
        prize_source=ending.source,
        unknown_reason=reason,
        chips=run[-1].end_stack - run[0].stack if over else None,
        luck=round(sum(valued), 6),
        chip_luck=round(sum(row.chip_luck or 0.0 for row in all_ins), 4),
        hands=len(run),
        all_ins=len(valued),
        all_ins_unseen=unseen,
        all_ins_unpriced=len(all_ins) - len(valued) - unseen,
    )


def _cost(terms: Terms, summaries: Sequence[Summary]) -> tuple[float | None, str | None]:
    """The price of one entry, and why it cannot be set against the winnings, if it cannot."""
    if terms.buy_in is None or terms.currency in (None, PERCENT):
        return None, "cost_unknown"
    cost = round(terms.buy_in + (terms.bounty or 0) + (terms.fee or 0), 6)
    if cost and terms.buy_in_currency not in (None, terms.currency):
        return None, "two_currencies"
    tags = unpack_header(terms.header).tags.union(*(summary.tags for summary in summaries))
    return cost, "rebuys" if "rebuy" in tags else None


def _bounties(game: GameWork, run: list[Step], pots: dict[int, Pot], player: str) -> float | None:
    """None unless every bounty would have shown, or games in which he won none would count more."""
    first = game.hands[run[0].hand_id]
    gaps = any(before.end_stack != after.stack for before, after in pairwise(run))
    if gaps or heads_in(game.terms, first) is None:
        return None
    won = [
        bounties_won(game.terms, game.hands[step.hand_id], pots[step.hand_id], player)
        for step in run
        if step.telling
    ]
    return None if None in won else round(sum(filter(None, won)), 6)
