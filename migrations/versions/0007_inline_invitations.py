"""The invitations that inline queries have prepared."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "inline_invitations",
        sa.Column("code", sa.String(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("platform", sa.String(), nullable=False),
        sa.Column("terms", sa.JSON(), nullable=False),
        sa.Column("seed", sa.LargeBinary(), nullable=False),
        sa.Column("expires_at", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_inline_invitations_player_id")
        ),
        sa.PrimaryKeyConstraint("code", name=op.f("pk_inline_invitations")),
    )
    for column in ("player_id", "expires_at"):
        op.create_index(op.f(f"ix_inline_invitations_{column}"), "inline_invitations", [column])
