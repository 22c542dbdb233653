"""The database tables for matches, seats, events, boards, notices, cards and wake-ups."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    String,
    false,
)
from sqlalchemy import Table as Table

from chatbot.db.tables import metadata, partial_index

matches = Table(
    "matches",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("community_id", ForeignKey("communities.id")),
    Column("status", String, nullable=False),
    Column("offer", String, nullable=False),
    Column("code", String, unique=True),
    Column("snapshot", JSON, nullable=False),
    Column("draft", JSON, nullable=False),
    Column("seed", LargeBinary, nullable=False),
    Column("salt", String, nullable=False),
    Column("invited_handle", String),
    Column("rematch_of", ForeignKey("matches.id"), index=True),
    Column("decision", Integer, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("event_count", Integer, nullable=False),
    Column("opened_at", Double, nullable=False),
    Column("allowance", Double),
    Column("deadline", Double),
    Column("warned", Boolean, nullable=False),
    Column("reserves", JSON),
    Column("clock_platform", String),
    Column("clock_since", Double),
    Column("wake_at", Double),
    Column("winner", Integer),
    Column("created_at", Double, nullable=False),
    Column("ended_at", Double),
    Column("level", String),
    Column("engine", String),
    Column("awaits_computer", Boolean, nullable=False, server_default=false()),
    Column("judged", Integer, nullable=False, server_default="0"),
    Column("failed_moves", Integer, nullable=False, server_default="0"),
    Column("adjournment", JSON(none_as_null=True)),
    Column("earlier_seeds", JSON(none_as_null=True)),
    Column("forgiven", JSON(none_as_null=True)),
    Column("away_until", JSON(none_as_null=True)),
    Column("on_page", JSON(none_as_null=True)),
    Column("report", JSON(none_as_null=True)),
    Column("practice", JSON(none_as_null=True)),
    Index(None, "status", "offer"),
    Index(None, "community_id", "ended_at"),
    Index("ix_matches_on_page", "id", **partial_index("on_page IS NOT NULL")),
    Index(None, "awaits_computer"),
    Index(None, "opened_at", **partial_index("judged < event_count")),
    Index(None, "wake_at", **partial_index("wake_at IS NOT NULL")),
)

# `ended_at` is a copy of the match's, so that one index finds a player's open and latest matches.
seats = Table(
    "seats",
    metadata,
    Column("match_id", ForeignKey("matches.id"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("player_id", ForeignKey("players.id"), nullable=False),
    Column("tally", JSON(none_as_null=True)),
    Column("performance", JSON(none_as_null=True)),
    Column("ended_at", Double),
    Index(None, "player_id", "match_id"),
    Index(None, "player_id", "ended_at", "match_id"),
)

events = Table(
    "events",
    metadata,
    Column("match_id", ForeignKey("matches.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("at", Double, nullable=False),
    Column("data", JSON, nullable=False),
)

# `is_over` is set when the match ends, so that one index finds a chat's open matches.
boards = Table(
    "boards",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("match_id", ForeignKey("matches.id"), nullable=False, index=True),
    Column("chat_id", ForeignKey("chats.id"), nullable=False),
    Column("topic", String),
    Column("purpose", String, nullable=False),
    Column("viewpoint", Integer),
    Column("message_id", String),
    Column("wants_thread", Boolean, nullable=False, default=False),
    Column("wanted", Integer, nullable=False),
    Column("needed", Integer, nullable=False),
    Column("lowered", Integer, nullable=False),
    Column("shown", Integer, nullable=False),
    Column("behind_since", Double),
    Column("topic_closed", Boolean, nullable=False, server_default=false()),
    Column("is_over", Boolean, nullable=False, server_default=false()),
    Index(None, "chat_id", "message_id"),
    Index(None, "chat_id", "is_over", "match_id"),
    Index(None, "chat_id", "behind_since", **partial_index("behind_since IS NOT NULL")),
    sqlite_autoincrement=True,
)

# Sent notices are deleted, and their ids must not be reused: Discord's nonces are made from them.
notices = Table(
    "notices",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("match_id", ForeignKey("matches.id")),
    Column("tournament_id", Integer, ForeignKey("tournaments.id")),
    Column("chat_id", ForeignKey("chats.id"), nullable=False, index=True),
    Column("topic", String),
    Column("kind", String, nullable=False),
    Column("decision", Integer, nullable=False),
    Column("expires_at", Double, nullable=False),
    Column("player_id", ForeignKey("players.id")),
    sqlite_autoincrement=True,
)

# The message that shows each card: a notice that is edited in place, such as a sign-up list.
cards = Table(
    "cards",
    metadata,
    Column("kind", String, primary_key=True),
    Column("subject", Integer, primary_key=True),
    Column("chat_id", ForeignKey("chats.id"), primary_key=True),
    Column("message_id", String, nullable=False),
)

# Times at which a feature wants to be called. A match's clock has its own column, `wake_at`.
wakeups = Table(
    "wakeups",
    metadata,
    Column("kind", String, primary_key=True),
    Column("subject", Integer, primary_key=True),
    Column("at", Double, nullable=False, index=True),
)
