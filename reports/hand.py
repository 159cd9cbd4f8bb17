"""A stored hand, with each of its decisions explained."""

import sqlalchemy as sa

from sngleaks.errors import InputError
from sngleaks.reports.steps import Comparison, show_steps
from sngleaks.reports.terminal import Page
from sngleaks.reports.wording import SOURCES, VERDICTS, spaced
from sngleaks.storage import schema
from sngleaks.storage.bulk import Record
from sngleaks.storage.codecs import unpack_text
from sngleaks.storage.views import decisions
from sngleaks.storage.workings import unpack_workings

_DID = {
    "push": "pushed",
    "call": "called",
    "fold": "folded",
    "other": "limped, called or raised small",
}


def show_hand(page: Page, connection: sa.Connection, hand_no: str, site: str | None) -> None:
    hand = _find(connection, hand_no, site)
    copies = schema.hand_copies.c
    query = sa.select(copies.file, copies.line, copies.text).where(copies.hand_id == hand.id)
    for file, line, text in connection.execute(query.order_by(copies.hero)):
        page.verbatim(f"{file}:{line}", "dim")
        page.verbatim(unpack_text(text) + "\n")
    page.line(f"Payouts: {SOURCES[hand.payout_source or 'unknown']}. {hand.payout_note or ''}")
    if hand.field == "assumed":
        page.line("Everyone left is ASSUMED to be at this table.", "yellow")
    d, records = decisions.c, schema.decision_records.c
    query = sa.select(records.player, records.decision_no, schema.score_workings.c.packed)
    workings = {
        (player, number): packed
        for player, number, packed in connection.execute(
            query.join(schema.score_workings).where(records.hand_id == hand.id)
        )
    }
    query = sa.select(decisions).where(d.site == hand.site, d.hand_no == hand_no)
    made = connection.execute(query.order_by(d.is_hero.desc(), d.player, d.decision_no)).all()
    if not made:
        page.line("Nobody whose cards are known made an all-in decision in this hand.")
    for decision in made:
        page.line()
        show_decision(page, hand, decision, workings.get((decision.player, decision.decision_no)))


def _find(connection: sa.Connection, hand_no: str, site: str | None) -> Record:
    hands, games = schema.hand_records.c, schema.games.c
    query = sa.select(
        hands.id,
        hands.site,
        hands.big_blind,
        hands.field,
        games.payout_source,
        games.payout_note,
        games.entrants,
    )
    query = query.join(schema.games).where(hands.hand_no == hand_no)
    found = connection.execute(query.where(hands.site == site) if site else query).all()
    if len(found) > 1:
        sites = " and ".join(hand.site for hand in found)
        raise InputError(f"{sites} both have a hand {hand_no}; choose one with --site")
    if found:
        return found[0]
    rejections = schema.rejections.c
    if reason := connection.scalar(
        sa.select(rejections.reason).where(rejections.hand_no == hand_no)
    ):
        raise InputError(f"hand {hand_no} was rejected: {reason}")
    raise InputError(f"no hand {hand_no} is stored" + (f" for {site}" if site else ""))


def show_decision(page: Page, hand: Record, decision: Record, packed: bytes | None) -> None:
    who = decision.player + ("" if decision.is_hero else " (opponent)")
    page.heading(f"{who}, {decision.position}, {_DID[decision.action]} with {decision.cards}")
    stage = f"{spaced(decision.stage).capitalize()}; " if decision.stage else ""
    page.line(
        f"{stage}{spaced(decision.situation)}; {decision.effective_bb:g} big blinds effective."
    )
    if packed is None:
        page.line(f"Not scored: {decision.unscored_reason}.")
        return
    in_money = decision.dollar_ev_fold is not None
    comparison = Comparison(
        chips=(decision.chip_ev_all_in, decision.chip_ev_fold),
        money=(decision.dollar_ev_all_in, decision.dollar_ev_fold) if in_money else None,
        big_blind=hand.big_blind,
        currency=decision.currency,
        pool=decision.prize_pool,
        entrants=hand.entrants,
        exploitability_pct=decision.exploitability_pct,
    )
    show_steps(page, unpack_workings(packed), comparison)
    if decision.chips_only_reason:
        page.line(f"Scored in chips only ({decision.chips_only_reason}).", "yellow")
    if decision.note:
        page.line(decision.note, "yellow")
    best = f" Best action: {decision.best_action}." if decision.best_action else ""
    edge = f", edge {decision.edge_pct:g}%" if decision.edge_pct else ""
    page.line(f"Verdict: {decision.verdict} ({VERDICTS[decision.verdict]}).{best}", "bold")
    page.line(f"Assumed: {decision.ranges} ranges{edge}.", "dim")
