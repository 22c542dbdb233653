"""Indexes for long careers and large events, and the tables of work that is done in steps."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

_INDEXES = (
    ("seats", "player_id", "ended_at", "match_id"),
    ("boards", "chat_id", "is_over", "match_id"),
    ("guests", "check_at"),
    ("puzzles", "match_id"),
    ("tournaments", "creator_id"),
    ("pairings", "first_id"),
    ("pairings", "second_id"),
    ("pairings", "winner_id"),
    ("ladder_challenges", "winner_id"),
    ("event_log", "actor_id"),
    ("event_log", "player_id"),
    ("event_log", "other_id"),
)


def upgrade() -> None:
    op.add_column("seats", sa.Column("ended_at", sa.Double()))
    op.add_column(
        "boards", sa.Column("is_over", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("guests", sa.Column("check_at", sa.Double()))
    op.add_column("tournaments", sa.Column("pairings_version", sa.LargeBinary()))
    is_over = "status NOT IN ('offered', 'running')"
    op.execute(
        "UPDATE seats SET ended_at = (SELECT coalesce(ended_at, created_at) FROM matches"
        f" WHERE id = seats.match_id AND {is_over})"
    )
    ended = f"SELECT id FROM matches WHERE {is_over}"
    op.execute(f"UPDATE boards SET is_over = true WHERE match_id IN ({ended})")
    for table, *columns in _INDEXES:
        op.create_index("_".join(["ix", table, *columns]), table, columns)
    gains = ["rating_id", "absorbed", "match_id", "against_newcomer", "change"]
    op.create_index("ix_ledger_gains", "ledger", gains)

    op.create_table(
        "mergers",
        sa.Column(
            "absorbed_id",
            sa.Integer(),
            sa.ForeignKey("players.id"),
            primary_key=True,
            autoincrement=False,
        ),
        sa.Column("kept_id", sa.Integer(), sa.ForeignKey("players.id"), nullable=False),
    )
    op.create_table(
        "running_imports",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("community_id", sa.Integer(), sa.ForeignKey("communities.id"), nullable=False),
        sa.Column("club_id", sa.Integer(), sa.ForeignKey("communities.id"), nullable=False),
        sa.Column("player_ids", sa.JSON(), nullable=False),
        sa.Column("pool_ids", sa.JSON(), nullable=False),
        sa.Column("confirmed_at", sa.Double(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "import_steps",
        sa.Column("import_id", sa.Integer(), sa.ForeignKey("running_imports.id"), primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True),
        sa.Column("data", sa.LargeBinary(), nullable=False),
    )
