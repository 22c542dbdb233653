"""The table of puzzles."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    String,
)
from sqlalchemy import Table as Table

from chatbot.db.tables import metadata

puzzles = Table(
    "puzzles",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("player_id", ForeignKey("players.id"), nullable=False, index=True),
    Column("match_id", ForeignKey("matches.id")),
    Column("variant", String, nullable=False),
    Column("data", JSON, nullable=False),
    Column("attempts", Integer, nullable=False, default=0),
    Column("missed", Boolean, nullable=False, default=False),
    Column("due_at", Double),
    sqlite_autoincrement=True,
)
