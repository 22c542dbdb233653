"""The tables of reviews."""

from sqlalchemy import (
    JSON,
    Column,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    String,
)
from sqlalchemy import Table as Table

from chatbot.db.tables import metadata

# A row judges a batch of events, ending at `up_to`. Rows are deleted once the review is saved.
judgements = Table(
    "judgements",
    metadata,
    Column("match_id", ForeignKey("matches.id"), primary_key=True),
    Column("up_to", Integer, primary_key=True),
    Column("data", JSON, nullable=False),
)

reviews = Table(
    "reviews",
    metadata,
    Column("match_id", ForeignKey("matches.id"), primary_key=True),
    Column("data", JSON, nullable=False),
)

# Every decision of a review. `key` is a match's number, or an upload's key.
studies = Table(
    "studies",
    metadata,
    Column("key", String, primary_key=True),
    Column("part", Integer, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

# The reviews of files. The files themselves are not kept.
uploads = Table(
    "uploads",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("player_id", ForeignKey("players.id"), nullable=False, index=True),
    Column("key", String, nullable=False, index=True),
    Column("data", JSON, nullable=False),
    Column("at", Double, nullable=False),
)
