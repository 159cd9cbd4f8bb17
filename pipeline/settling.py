"""Bring what is concluded from the stored hands up to date with them and with the settings."""

import json
from datetime import timedelta

import sqlalchemy as sa

from sngleaks.pipeline.config import Config
from sngleaks.pipeline.decisions import FINDER_VERSION, find_decisions
from sngleaks.pipeline.payouts.rules import parse_rules
from sngleaks.pipeline.prizes import settle_prizes
from sngleaks.pipeline.progress import Progress
from sngleaks.storage import bulk, schema
from sngleaks.storage.games import is_unsettled, mark_unsettled
from sngleaks.storage.rows import Decision
from sngleaks.storage.scores import delete_decisions
from sngleaks.storage.sessions import store_sessions
from sngleaks.storage.stored_hands import stored_hands

PAYOUTS_VERSION = 2  # raise it when the same evidence would give other payouts or fields


def _changed(connection: sa.Connection, name: str, value: object) -> bool:
    """Store a setting, and tell whether it was another before."""
    text = json.dumps(value, sort_keys=True)
    if changed := bulk.read_setting(connection, name) != text:
        bulk.write_setting(connection, name, text)
    return changed


def settle_decisions(engine: sa.Engine, config: Config) -> None:
    """Find the decisions in the stored hands again, if what counts as one has changed."""
    with engine.begin() as connection:
        if not _changed(connection, "finder", [FINDER_VERSION, float(config.short_stack_bb)]):
            return
        delete_decisions(connection, sa.true())
        rows = (
            (hand_id, *decision)
            for hand_id, hand, heroes in stored_hands(connection)
            for decision in find_decisions(hand, config.short_stack_bb, heroes)
        )
        columns = "id", "hand_id", *Decision._fields
        for batch in bulk.batches((at, *row) for at, row in enumerate(rows, 1)):
            bulk.insert(connection, schema.decision_records, columns, batch)
        mark_unsettled(connection)


def settle_games(engine: sa.Engine, config: Config, progress: Progress) -> None:
    """Payouts and sessions. Payout blocks are facts, so they outlast the config that gave them."""
    with engine.begin() as connection:
        blocks = config.payout_blocks
        if blocks is None and (
            blocks := json.loads(bulk.read_setting(connection, "payouts") or "[]")
        ):
            progress.say("Using the [[payouts]] of the last config file that was given.")
        changes = [
            _changed(connection, "payouts", blocks),
            _changed(connection, "settler", [PAYOUTS_VERSION, float(config.session_gap_minutes)]),
        ]
        if any(changes) or is_unsettled(connection):
            settle_prizes(connection, parse_rules(blocks))
            store_sessions(connection, timedelta(minutes=config.session_gap_minutes))
            mark_unsettled(connection, False)
