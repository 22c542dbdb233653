"""The table of puzzles."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    String,
)
from sqlalchemy import Table as Table

from chatbot.db.tables import metadata

# A puzzle comes from `match_id` or from the file whose key is `upload`, or else was generated.
# `tempting` is the index of a wrong option in `data`, and `loss` is what the player's error lost.
# Rows from revision 0008 have neither, and have a `topic` only if they are about the cube.
puzzles = Table(
    "puzzles",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("player_id", ForeignKey("players.id"), nullable=False, index=True),
    Column("match_id", ForeignKey("matches.id"), index=True),
    Column("variant", String, nullable=False),
    Column("data", JSON, nullable=False),
    Column("attempts", Integer, nullable=False, default=0),
    Column("missed", Boolean, nullable=False, default=False),
    Column("due_at", Double),
    Column("upload", String),
    Column("position", String),
    Column("stage", String),
    Column("topic", String),
    Column("tempting", Integer),
    Column("loss", Double, nullable=False, server_default="0"),
    Column("stability", Double),
    Column("difficulty", Double),
    Column("answered_at", Double),
    Index(None, "player_id", "position"),
    sqlite_autoincrement=True,
)
