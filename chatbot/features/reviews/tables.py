"""The tables of reviews."""

from sqlalchemy import (
    JSON,
    Column,
    Double,
    ForeignKey,
    Integer,
    String,
)
from sqlalchemy import Table as Table

from chatbot.db.tables import metadata

# Those of a match's events up to some number. They are deleted once its review sums them up.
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
