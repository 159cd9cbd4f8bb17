"""The views that users query. Columns may be added, but never removed or renamed."""

import sqlalchemy as sa

from sngleaks.storage.schema import Time

VIEWS = {
    "hands": """
        SELECT h.site, h.hand_no, g.tournament_no, h.played_at, h.players, h.small_blind,
            h.big_blind, h.ante, h.pot, h.hero, h.board
        FROM hand_records h JOIN games g ON g.id = h.game_id""",
    "seats": """
        SELECT h.site, h.hand_no, s.player, s.seat_no, s.position, s.stack, s.end_stack, s.cards
        FROM seat_records s JOIN hand_records h ON h.id = s.hand_id""",
    "tournaments": """
        SELECT site, tournament_no, buy_in, bounty, fee, currency, entrants, prize_pool, payouts,
            COALESCE(payout_source, 'unknown') AS payout_source, pool_estimated, knockout,
            max_seats, kind, payout_note, buy_in_currency, progressive
        FROM games""",
    "sessions": """
        SELECT s.id AS session_id, s.player, s.started_at, s.ended_at, s.tournaments, s.hands,
            (SELECT COUNT(*) FROM decision_records d
             WHERE d.session_id = s.id AND d.player = s.player) AS decisions
        FROM session_records s""",
    "rejected_hands": "SELECT file, line, hand_no, reason FROM rejections",
    "decisions": """
        SELECT h.site, h.hand_no, d.player, d.decision_no, g.tournament_no, d.session_id,
            h.played_at, d.is_hero, d.position, d.cards, d.hand_class, h.players_left,
            d.effective_bb, h.stage, d.situation, d.action, s.best_action,
            s.chip_ev_all_in, s.chip_ev_fold, s.dollar_ev_all_in, s.dollar_ev_fold, g.currency,
            g.prize_pool, s.chip_loss_bb, s.dollar_loss, s.verdict, s.robustness, s.model, s.ranges,
            NULLIF(h.field, 'partial') AS field,
            CASE WHEN s.verdict IS NULL
                THEN COALESCE(d.unscored_reason, s.unscored_reason, 'not scored yet')
            END AS unscored_reason,
            s.loss_buy_ins, 100 * s.dollar_loss / g.prize_pool AS loss_pool_pct,
            COALESCE(g.payout_source, 'unknown') AS payout_source, s.chips_only_reason,
            d.treated_as_all_in, s.note, s.edge_pct, s.exploitability_pct, s.evaluator_version,
            g.anonymous, d.stack_rank, d.opponent_rank, d.covered, d.could_check, s.blinds_coming
        FROM decision_records d
        JOIN hand_records h ON h.id = d.hand_id
        JOIN games g ON g.id = h.game_id
        LEFT JOIN scores s ON s.decision_id = d.id""",
}

_DECISION_TEXT = (
    "site hand_no player tournament_no position cards hand_class stage situation action "
    "best_action currency verdict robustness model ranges field unscored_reason payout_source "
    "chips_only_reason note stack_rank opponent_rank"
)
_DECISION_NUMBERS = (
    "decision_no session_id is_hero players_left effective_bb chip_ev_all_in chip_ev_fold "
    "dollar_ev_all_in dollar_ev_fold prize_pool chip_loss_bb dollar_loss loss_buy_ins "
    "loss_pool_pct treated_as_all_in edge_pct exploitability_pct evaluator_version anonymous "
    "covered could_check blinds_coming"
)
# Reports query the very view that users do, so that their totals are what SQL gives.
decisions = sa.table(
    "decisions",
    sa.column("played_at", Time),
    *(sa.column(name, sa.Text) for name in _DECISION_TEXT.split()),
    *(sa.column(name) for name in _DECISION_NUMBERS.split()),
)


def drop_views(connection: sa.Connection) -> None:
    for name in VIEWS:
        connection.exec_driver_sql(f"DROP VIEW IF EXISTS {name}")


def create_views(connection: sa.Connection) -> None:
    for name, query in VIEWS.items():
        connection.exec_driver_sql(f"CREATE VIEW {name} AS {query}")
