"""Columns for limped pots, knockouts, several tables and the coming blinds."""

import sqlalchemy as sa
from alembic import op

revision = "sngleaks_0002"
down_revision = "sngleaks_0001"


def upgrade() -> None:
    op.add_column("games", sa.Column("progressive", sa.SmallInteger()))
    op.add_column("hand_records", sa.Column("chips_left", sa.BigInteger()))
    for name in "stack_rank", "opponent_rank":
        op.add_column("decision_records", sa.Column(name, sa.Text()))
    for name in "covered", "could_check":
        op.add_column("decision_records", sa.Column(name, sa.SmallInteger()))
    op.add_column("scores", sa.Column("blinds_coming", sa.SmallInteger()))
