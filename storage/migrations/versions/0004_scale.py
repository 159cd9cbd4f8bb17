"""What games teach each other, so that new ones can be concluded without reading the rest."""

import sqlalchemy as sa
from alembic import op

revision = "sngleaks_0004"
down_revision = "sngleaks_0003"


def upgrade() -> None:
    game = sa.ForeignKey("games.id")
    op.create_table(
        "game_notes",
        sa.Column("game_id", sa.Integer(), game, primary_key=True, autoincrement=False),
        sa.Column("settled", sa.SmallInteger(), nullable=False),
        *(
            sa.Column(name, sa.Text(), nullable=False)
            for name in ("peers", "shows", "heard", "answer")
        ),
        *(sa.Column(name, sa.Text()) for name in ("example", "question")),
    )
