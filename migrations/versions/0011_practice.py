"""Practice matches: those with the tutor, and those from a position."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("matches", sa.Column("practice", sa.JSON(none_as_null=True)))
