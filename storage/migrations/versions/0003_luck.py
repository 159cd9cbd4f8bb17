"""Results and luck. The next scoring run fills them from the stored hands."""

import sqlalchemy as sa
from alembic import op

revision = "sngleaks_0003"
down_revision = "sngleaks_0002"


def _key(name: str, table: str) -> sa.Column[int]:
    target = sa.ForeignKey(f"{table}.id")
    return sa.Column(name, sa.Integer, target, primary_key=True, autoincrement=False)


def upgrade() -> None:
    op.create_table(
        "luck_games", _key("game_id", "games"), sa.Column("version", sa.Integer, nullable=False)
    )
    amounts = "cost", "prize", "bounties", "luck", "chip_luck"
    counts = "hands", "all_ins", "all_ins_unseen", "all_ins_unpriced"
    op.create_table(
        "result_records",
        _key("game_id", "games"),
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("first_hand_id", sa.Integer, index=True),
        sa.Column("played_at", sa.DateTime),
        *(sa.Column(name, sa.Double) for name in amounts),
        sa.Column("place", sa.Integer),
        sa.Column("chips", sa.BigInteger),
        *(sa.Column(name, sa.Text) for name in ("prize_source", "unknown_reason")),
        *(sa.Column(name, sa.Integer, nullable=False) for name in counts),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "all_in_records",
        _key("game_id", "games"),
        _key("hand_id", "hand_records"),
        sa.Column("player", sa.Text, primary_key=True),
        *(sa.Column(name, sa.SmallInteger, nullable=False) for name in ("street", "players")),
        *(sa.Column(name, sa.Double) for name in ("equity", "chip_luck", "worth", "luck")),
        sa.Column("unknown_reason", sa.Text),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "drill_cards",
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("spot", sa.Text, primary_key=True),
        sa.Column("hand_class", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("streak", "due")),
    )
