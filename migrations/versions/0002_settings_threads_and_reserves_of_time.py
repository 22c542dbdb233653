"""Settings, threads and reserves of time."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column(
        "boards", sa.Column("wants_thread", sa.Boolean(), server_default=sa.false(), nullable=False)
    )
    op.add_column("communities", sa.Column("settings", sa.JSON()))
    op.add_column("matches", sa.Column("reserves", sa.JSON()))
    op.add_column("players", sa.Column("client_language", sa.String()))
    op.add_column("players", sa.Column("settings", sa.JSON()))
