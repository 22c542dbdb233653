"""Refusing chats, adjourned and restored matches, limits on ratings, and confirmed links."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("chats", sa.Column("parent", sa.String()))
    op.add_column("chats", sa.Column("refusals", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("chats", sa.Column("retry_at", sa.Double()))
    op.add_column("chats", sa.Column("text_until", sa.Double()))
    op.create_index(op.f("ix_chats_retry_at"), "chats", ["retry_at"], unique=False)
    op.add_column(
        "matches", sa.Column("failed_moves", sa.Integer(), nullable=False, server_default="0")
    )
    op.add_column("matches", sa.Column("adjournment", sa.JSON(none_as_null=True)))
    op.add_column("matches", sa.Column("earlier_seeds", sa.JSON(none_as_null=True)))
    for table, flag in (
        ("boards", "topic_closed"),
        ("ledger", "against_newcomer"),
        ("players", "delisted"),
    ):
        op.add_column(
            table, sa.Column(flag, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    with op.batch_alter_table("link_codes") as link_codes:
        link_codes.add_column(sa.Column("claimant_id", sa.Integer()))
        link_codes.create_foreign_key(
            op.f("fk_link_codes_claimant_id"), "players", ["claimant_id"], ["id"]
        )
