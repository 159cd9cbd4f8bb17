"""Score stored decisions. This runs in the workers, and needs no files and no database."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sngleaks.errors import InputError
from sngleaks.pipeline.assumptions import EVALUATOR_VERSION, Assumptions
from sngleaks.pipeline.doubts import (
    across_span,
    blinds_coming,
    earlier_folds_may_matter,
    within_error,
)
from sngleaks.pipeline.evaluator.cards import CLASS_INDEX
from sngleaks.pipeline.evaluator.evaluation import EDGE_CLASSES, Evaluation, evaluate
from sngleaks.pipeline.evaluator.lineup import CHIPS, MONEY
from sngleaks.pipeline.evaluator.solver import LIMIT_PCT
from sngleaks.pipeline.evaluator.spot import LookAhead, Spot, Table
from sngleaks.pipeline.explain import caveats, workings_of
from sngleaks.pipeline.opponents import assumed_strategy, plausible_strategies, solved_strategy
from sngleaks.pipeline.robustness import reason_to_doubt
from sngleaks.pipeline.stakes import at_stake, other_fields
from sngleaks.pipeline.verdicts import MISTAKES, Judgement, Money, judge
from sngleaks.storage.scores import Score, Task
from sngleaks.storage.workings import pack_workings

_EARLIER_FOLDS = (
    "The cards of those who folded earlier are taken as unknown. Counting them makes a push with "
    "low cards worse, perhaps by as much as this loss."
)
_TREATED = "A bet of half the effective stack or more is treated as all-in."


def grade_all(tasks: Sequence[Task], assumptions: Assumptions) -> list[tuple[Score, bytes | None]]:
    graded = []
    for task in tasks:
        blank = Score(task.decision_id, EVALUATOR_VERSION, assumptions.digest, assumptions.edge_pct)
        try:
            graded.append(_grade(task, assumptions, blank))
        except InputError as error:  # such as ranges that leave no cards to deal
            graded.append((blank._replace(unscored_reason=str(error)), None))
        except (MemoryError, OSError):  # not this spot's fault, so a rerun must try it again
            raise
        except Exception as error:  # noqa: BLE001  one spot must not stop a million others
            reason = f"scoring failed: {type(error).__name__}: {error}"
            graded.append((blank._replace(unscored_reason=reason), None))
    return graded


def spot_of(task: Task, fgs: int = 0) -> tuple[Spot, str | None]:
    """Also why it can be scored only in chips, if so."""
    stacks, posted, dead, away, others, positions, actions, *shown = json.loads(task.spot)
    stake = at_stake(task, stacks, others, *shown)
    priced = not isinstance(stake, str)
    blinds = task.small_blind, task.big_blind
    ahead = LookAhead(fgs, blinds, task.ante, bool(task.big_blind_ante)) if fgs and priced else None
    payouts, others, bounties, progressive = (
        (None, tuple(others), (), False) if isinstance(stake, str) else stake
    )
    table = Table(
        *(tuple(stacks), tuple(posted), tuple(dead), payouts, frozenset(away), others),
        *(tuple(positions.split()), bounties, progressive, ahead),
        big_blind=task.big_blind,
        ante=0 if task.big_blind_ante else task.ante,
        round_cost=sum(blinds) + task.ante * (1 if task.big_blind_ante else len(stacks)),
    )
    spot = Spot(table, actions, CLASS_INDEX[task.hand_class])
    return spot, stake if isinstance(stake, str) else None


def _in_other_fields(task: Task, spot: Spot) -> Iterator[Spot]:
    if spot.table.payouts:
        stacks, _, _, _, others, _, _, *shown = json.loads(task.spot)
        for stake in other_fields(task, stacks, others, *shown):
            yield replace(spot, table=replace(spot.table, **stake._asdict()))


def _grade(task: Task, assumptions: Assumptions, blank: Score) -> tuple[Score, bytes | None]:
    spot, chips_only_reason = spot_of(task, assumptions.fgs)
    strategy = assumed_strategy(spot, assumptions)
    # No report is built on the rest of an opponent's range, so its edge may be approximate.
    edge_classes, doubt, notes = EDGE_CLASSES if task.is_hero else 0, False, list[str]()
    if span := plausible_strategies(spot, strategy, assumptions):
        evaluations = [evaluate(spot, plausible, rough=True) for plausible in span]
        chosen, doubt, notes = across_span(task.action, evaluations, assumptions.deep_bb)
        strategy = chosen.strategy
    evaluation = evaluate(spot, strategy, edge_classes=edge_classes)
    judgement, money = _judge(task, evaluation, assumptions.edge_pct)
    pool = money.pool if money else None
    if within_error(task.action, evaluation, pool):
        doubt = True
        notes.append("The difference is within the model's error here.")
    hedges = [_EARLIER_FOLDS] * earlier_folds_may_matter(task.action, evaluation, pool)
    hedges += [_TREATED] * task.treated_as_all_in
    coming = blinds_coming(spot) if money else None
    chips, dollars = evaluation.ev(CHIPS), evaluation.ev(MONEY) if money else (None, None)
    score = blank._replace(
        model=f"fgs{assumptions.fgs}" if spot.table.look_ahead else "icm" if money else "chips",
        ranges=assumptions.ranges,
        chips_only_reason=chips_only_reason,
        verdict="unclear",
        chip_ev_all_in=chips[0],
        chip_ev_fold=chips[1],
        dollar_ev_all_in=dollars[0],
        dollar_ev_fold=dollars[1],
        exploitability_pct=strategy.exploitability_pct,
        blinds_coming=int(bool(coming)) if money and not assumptions.fgs else None,
    )
    if not doubt and strategy.exploitability_pct <= LIMIT_PCT:
        way_in = spot.way_in if task.action == "fold" else task.action
        score = score._replace(
            best_action=way_in if judgement.all_in_is_best else "fold",
            verdict=judgement.verdict,
            chip_loss_bb=judgement.chip_loss_bb,
            dollar_loss=judgement.dollar_loss,
            loss_buy_ins=(judgement.dollar_loss or 0) / money.buy_in if money else None,
        )
    if score.verdict in MISTAKES:
        hedges = hedges or _reasons_to_doubt(task, evaluation, assumptions)
        score = score._replace(robustness="range_dependent" if hedges else "certain")
    note = " ".join(caveats(evaluation) + notes + hedges + ([coming] if coming else [])) or None
    return score._replace(note=note), pack_workings(workings_of(evaluation))


def _reasons_to_doubt(task: Task, evaluation: Evaluation, assumptions: Assumptions) -> list[str]:
    reason = reason_to_doubt(
        evaluation.spot,
        task.action != "fold",
        lambda spot: solved_strategy(spot, assumptions),
        _in_other_fields(task, evaluation.spot),
        evaluation.strategy,
    )
    return [reason] if reason else []


def _judge(task: Task, evaluation: Evaluation, edge_pct: float) -> tuple[Judgement, Money | None]:
    table, money = evaluation.spot.table, None
    if table.payouts:
        players = len(table.stacks) + len(table.other_stacks)
        pool = task.prize_pool or sum(table.payouts)
        left = [*table.payouts, *[0.0] * players][:players]
        all_in, fold = evaluation.ev(MONEY)
        one_prize = len(set(left[1:])) == 1 and not table.bounties
        linear = (players == 2 or one_prize) and not table.look_ahead
        buy_in = pool / (task.entrants or players)
        money = Money(all_in - fold, pool, buy_in, sum(left) * edge_pct / 100, linear)
    all_in, fold = evaluation.ev(CHIPS)
    return judge(task.action != "fold", (all_in - fold) / task.big_blind, money), money
