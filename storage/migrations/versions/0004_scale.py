"""What a large database needs."""

revision = "sngleaks_0004"
down_revision = "sngleaks_0003"


def upgrade() -> None:
    pass
