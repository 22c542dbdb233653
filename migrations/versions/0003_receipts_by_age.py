"""An index by which old receipts are found."""

from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_index(op.f("ix_receipts_at"), "receipts", ["at"], unique=False)
