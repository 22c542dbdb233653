"""The tables of events: tournaments, and the leagues and ladders that build on them."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    String,
    false,
)
from sqlalchemy import Table as Table

from chatbot.db.tables import metadata

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("chat_id", ForeignKey("chats.id"), nullable=False, index=True),
    Column("topic", String),
    Column("creator_id", ForeignKey("players.id"), nullable=False, index=True),
    Column("format", String, nullable=False),
    Column("terms", JSON, nullable=False),
    Column("stage", String, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("name", String),
    Column("plan", JSON(none_as_null=True)),
    Column("schedule", JSON(none_as_null=True)),
    Column("paused_at", Double),
    Column("pairings_version", LargeBinary),
)

# An entrant without a chat plays in the event's.
entrants = Table(
    "entrants",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("tournament_id", ForeignKey("tournaments.id"), nullable=False, index=True),
    Column("player_id", ForeignKey("players.id"), nullable=False, index=True),
    Column("seed", Integer),
    Column("has_left", Boolean, nullable=False, default=False),
    Column("chat_id", ForeignKey("chats.id")),
    Column("topic", String),
    Column("division", Integer),
    Column("is_checked_in", Boolean, nullable=False, server_default=false()),
    Column("active_at", Double),
)

pairings = Table(
    "pairings",
    metadata,
    Column("tournament_id", ForeignKey("tournaments.id"), primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("slot", Integer, primary_key=True),
    Column("first_id", ForeignKey("entrants.id"), index=True),
    Column("second_id", ForeignKey("entrants.id"), index=True),
    Column("match_id", ForeignKey("matches.id"), unique=True),
    Column("winner_id", ForeignKey("entrants.id"), index=True),
    Column("decided", Boolean, nullable=False),
    Column("how", String),
)

# What an event's directors have done, and what else its members should be able to look up.
event_log = Table(
    "event_log",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("tournament_id", ForeignKey("tournaments.id"), nullable=False, index=True),
    Column("at", Double, nullable=False),
    Column("act", String, nullable=False),
    Column("actor_id", ForeignKey("players.id"), index=True),
    Column("player_id", ForeignKey("players.id"), index=True),
    Column("other_id", ForeignKey("players.id"), index=True),
    Column("number", Integer),
)
