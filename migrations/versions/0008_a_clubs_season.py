"""Clubs of several communities, guests, results from over the board, and events of every kind."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    _add_clubs()
    _add_events()
    op.add_column("matches", sa.Column("report", sa.JSON(none_as_null=True)))
    _index("matches", "community_id", "ended_at")
    op.create_table(
        "cards",
        sa.Column("kind", sa.String(), primary_key=True),
        sa.Column("subject", sa.Integer(), primary_key=True),
        _reference("chat_id", "chats", primary_key=True),
        sa.Column("message_id", sa.String(), nullable=False),
    )


def _add_clubs() -> None:
    op.create_table(
        "club_members",
        _reference("community_id", "communities", primary_key=True),
        _reference("club_id", "communities", nullable=False),
        _reference("chat_id", "chats", nullable=False),
        sa.Column("topic", sa.String()),
        sa.Column("joined_in", sa.Integer(), nullable=False),
        sa.Column("joined_at", sa.Double(), nullable=False),
    )
    _index("club_members", "club_id")
    op.create_table(
        "guests",
        _reference("player_id", "players", primary_key=True),
        _reference("community_id", "communities", nullable=False),
    )
    _index("guests", "community_id")
    op.create_table(
        "club_codes",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("code", sa.String(), nullable=False, unique=True),
        _reference("chat_id", "chats", nullable=False),
        sa.Column("topic", sa.String()),
        sa.Column("expires_at", sa.Double(), nullable=False),
        _reference("joining_chat_id", "chats"),
        sa.Column("joining_topic", sa.String()),
        _reference("joining_player_id", "players"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "digests",
        _reference("community_id", "communities", primary_key=True),
        _reference("chat_id", "chats", nullable=False),
        sa.Column("topic", sa.String()),
        sa.Column("language", sa.String(), nullable=False),
        sa.Column("since", sa.Double(), nullable=False),
        sa.Column("until", sa.Double(), nullable=False),
    )
    op.create_table(
        "ended_seasons",
        sa.Column("id", sa.Integer(), primary_key=True),
        _reference("community_id", "communities", nullable=False),
        sa.Column("season", sa.Integer(), nullable=False),
        sa.Column("language", sa.String(), nullable=False),
        sa.Column("since", sa.Double(), nullable=False),
        sa.Column("until", sa.Double(), nullable=False),
        sqlite_autoincrement=True,
    )
    _index("ended_seasons", "community_id")
    op.create_table(
        "pending_imports",
        sa.Column("id", sa.Integer(), primary_key=True),
        _reference("community_id", "communities", nullable=False),
        _reference("player_id", "players", nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("expires_at", sa.Double(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sqlite_autoincrement=True,
    )


def _add_events() -> None:
    op.add_column("tournaments", sa.Column("name", sa.String()))
    op.add_column("tournaments", sa.Column("plan", sa.JSON(none_as_null=True)))
    op.add_column("tournaments", sa.Column("schedule", sa.JSON(none_as_null=True)))
    op.add_column("tournaments", sa.Column("paused_at", sa.Double()))
    op.add_column("pairings", sa.Column("how", sa.String()))
    # SQLite can add a foreign key only with its column, unless the table is copied.
    op.execute(
        "ALTER TABLE entrants ADD COLUMN chat_id INTEGER "
        "CONSTRAINT fk_entrants_chat_id REFERENCES chats (id)"
    )
    op.add_column("entrants", sa.Column("topic", sa.String()))
    op.add_column("entrants", sa.Column("division", sa.Integer()))
    op.add_column(
        "entrants",
        sa.Column("is_checked_in", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    op.add_column("entrants", sa.Column("active_at", sa.Double()))
    op.create_table(
        "event_log",
        sa.Column("id", sa.Integer(), primary_key=True),
        _reference("tournament_id", "tournaments", nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("act", sa.String(), nullable=False),
        _reference("actor_id", "players"),
        _reference("player_id", "players"),
        _reference("other_id", "players"),
        sa.Column("number", sa.Integer()),
    )
    _index("event_log", "tournament_id")
    op.create_table(
        "ladder_challenges",
        _reference("tournament_id", "tournaments", primary_key=True),
        sa.Column("round", sa.Integer(), primary_key=True),
        sa.Column("due_at", sa.Double(), nullable=False),
        sa.Column("is_answered", sa.Boolean(), nullable=False),
        sa.Column("is_settled", sa.Boolean(), nullable=False),
        _reference("winner_id", "entrants"),
        sa.Column("climbed_from", sa.Integer()),
    )


def _reference(name: str, table: str, **options: Any) -> sa.Column[int]:
    return sa.Column(name, sa.Integer(), sa.ForeignKey(f"{table}.id"), **options)


def _index(table: str, *columns: str) -> None:
    op.create_index(op.f(f"ix_{table}_{'_'.join(columns)}"), table, list(columns))
