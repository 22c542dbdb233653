"""Every decision of a review, uploads that count for their sender, and archives of matches."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("reviews", sa.Column("fingerprint", sa.String()))
    op.create_index(op.f("ix_reviews_fingerprint"), "reviews", ["fingerprint"])
    op.add_column("reviews", sa.Column("breakdowns", sa.JSON(none_as_null=True)))
    op.create_table(
        "studies",
        sa.Column("key", sa.String(), primary_key=True),
        sa.Column("part", sa.Integer(), primary_key=True),
        sa.Column("data", sa.LargeBinary(), nullable=False),
    )
    op.create_table(
        "claims",
        sa.Column("upload_id", sa.Integer(), sa.ForeignKey("uploads.id"), primary_key=True),
        sa.Column("names", sa.JSON(), nullable=False),
        sa.Column("is_answered", sa.Boolean(), nullable=False),
        sa.Column("seat", sa.Integer()),
        sa.Column("needs_puzzles", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("fingerprint", sa.String(), nullable=False),
        sa.Column("length", sa.Integer(), nullable=False),
        sa.Column("variant", sa.String(), nullable=False),
        sa.Column("played_at", sa.Double(), nullable=False),
        sa.Column("breakdowns", sa.JSON(), nullable=False),
    )
    op.create_index(op.f("ix_claims_needs_puzzles"), "claims", ["needs_puzzles"])
    op.create_table(
        "archives",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("player_id", sa.Integer(), sa.ForeignKey("players.id"), nullable=False),
        sa.Column("chat_id", sa.Integer(), sa.ForeignKey("chats.id"), nullable=False),
        sa.Column("topic", sa.String()),
        sa.Column("variant", sa.String(), nullable=False),
        sa.Column("stage", sa.String(), nullable=False),
        sa.Column("changed_at", sa.Double(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_archives_player_id"), "archives", ["player_id"])
    op.create_table(
        "archive_files",
        sa.Column("archive_id", sa.Integer(), sa.ForeignKey("archives.id"), primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("outcome", sa.String()),
        sa.Column("refusal", sa.JSON(none_as_null=True)),
        sa.Column("data", sa.LargeBinary()),
    )
