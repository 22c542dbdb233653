"""The computer and the coach."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "uploads",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("data", sa.JSON(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_uploads_player_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_uploads")),
    )
    op.create_index(op.f("ix_uploads_key"), "uploads", ["key"], unique=False)
    op.create_index(op.f("ix_uploads_player_id"), "uploads", ["player_id"], unique=False)
    op.create_table(
        "judgements",
        sa.Column("match_id", sa.Integer(), nullable=False),
        sa.Column("up_to", sa.Integer(), nullable=False),
        sa.Column("data", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["match_id"], ["matches.id"], name=op.f("fk_judgements_match_id")),
        sa.PrimaryKeyConstraint("match_id", "up_to", name=op.f("pk_judgements")),
    )
    op.create_table(
        "puzzles",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("match_id", sa.Integer(), nullable=True),
        sa.Column("variant", sa.String(), nullable=False),
        sa.Column("data", sa.JSON(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("missed", sa.Boolean(), nullable=False),
        sa.Column("due_at", sa.Double(), nullable=True),
        sa.ForeignKeyConstraint(["match_id"], ["matches.id"], name=op.f("fk_puzzles_match_id")),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_puzzles_player_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_puzzles")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_puzzles_player_id"), "puzzles", ["player_id"], unique=False)
    op.create_table(
        "reviews",
        sa.Column("match_id", sa.Integer(), nullable=False),
        sa.Column("data", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["match_id"], ["matches.id"], name=op.f("fk_reviews_match_id")),
        sa.PrimaryKeyConstraint("match_id", name=op.f("pk_reviews")),
    )
    op.add_column("matches", sa.Column("level", sa.String(), nullable=True))
    op.add_column("matches", sa.Column("engine", sa.String(), nullable=True))
    op.add_column(
        "matches",
        sa.Column("awaits_computer", sa.Boolean(), server_default=sa.false(), nullable=False),
    )
    op.add_column("matches", sa.Column("judged", sa.Integer(), server_default="0", nullable=False))
    op.create_index(
        op.f("ix_matches_awaits_computer"), "matches", ["awaits_computer"], unique=False
    )
    op.create_index(
        op.f("ix_matches_opened_at"),
        "matches",
        ["opened_at"],
        unique=False,
        sqlite_where=sa.text("judged < event_count"),
        postgresql_where=sa.text("judged < event_count"),
    )
    op.add_column("players", sa.Column("level", sa.String(), nullable=True))
    op.create_index(op.f("ix_players_level"), "players", ["level"], unique=True)
    op.add_column("seats", sa.Column("performance", sa.JSON(none_as_null=True), nullable=True))
