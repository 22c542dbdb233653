"""The tables of the daily puzzle."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    String,
    Table,
    UniqueConstraint,
)

from chatbot.db.tables import metadata, partial_index

# A row for each community that has it turned on. `prepared` is the puzzle to be posted next.
daily_schedules = Table(
    "daily_schedules",
    metadata,
    Column("community_id", ForeignKey("communities.id"), primary_key=True),
    Column("chat_id", ForeignKey("chats.id"), nullable=False),
    Column("topic", String),
    Column("language", String, nullable=False),
    Column("variant", String, nullable=False),
    Column("minute", Integer, nullable=False),
    Column("prepared", JSON(none_as_null=True)),
)

# A community's puzzles are numbered from 1, without gaps. An old one keeps no `data`.
daily_puzzles = Table(
    "daily_puzzles",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("community_id", ForeignKey("communities.id"), nullable=False),
    Column("number", Integer, nullable=False),
    Column("posted_at", Double, nullable=False),
    Column("ends_at", Double, nullable=False),
    Column("is_open", Boolean, nullable=False),
    Column("data", JSON(none_as_null=True)),
    UniqueConstraint("community_id", "number"),
    Index(None, "ends_at", **partial_index("data IS NOT NULL")),
    sqlite_autoincrement=True,
)

# `place` is the choice's index among the buttons. Of an old puzzle, only right answers are kept.
daily_answers = Table(
    "daily_answers",
    metadata,
    Column("puzzle_id", ForeignKey("daily_puzzles.id"), primary_key=True),
    Column("player_id", ForeignKey("players.id"), primary_key=True, index=True),
    Column("place", Integer, nullable=False),
    Column("is_right", Boolean, nullable=False),
    Column("at", Double, nullable=False),
)
