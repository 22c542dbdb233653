"""The tables of tournaments."""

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

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("chat_id", ForeignKey("chats.id"), nullable=False, index=True),
    Column("topic", String),
    Column("creator_id", ForeignKey("players.id"), nullable=False),
    Column("format", String, nullable=False),
    Column("terms", JSON, nullable=False),
    Column("stage", String, nullable=False),
    Column("created_at", Double, nullable=False),
)

entrants = Table(
    "entrants",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("tournament_id", ForeignKey("tournaments.id"), nullable=False, index=True),
    Column("player_id", ForeignKey("players.id"), nullable=False, index=True),
    Column("seed", Integer),
    Column("has_left", Boolean, nullable=False, default=False),
)

pairings = Table(
    "pairings",
    metadata,
    Column("tournament_id", ForeignKey("tournaments.id"), primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("slot", Integer, primary_key=True),
    Column("first_id", ForeignKey("entrants.id")),
    Column("second_id", ForeignKey("entrants.id")),
    Column("match_id", ForeignKey("matches.id"), unique=True),
    Column("winner_id", ForeignKey("entrants.id")),
    Column("decided", Boolean, nullable=False),
)
