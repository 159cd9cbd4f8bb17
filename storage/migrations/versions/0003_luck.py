"""Results and luck."""

revision = "sngleaks_0003"
down_revision = "sngleaks_0002"


def upgrade() -> None:
    pass
