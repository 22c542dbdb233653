"""The tables of the codes that link two accounts, and of vacations."""

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    String,
)
from sqlalchemy import Table as Table

from chatbot.db.tables import metadata

link_codes = Table(
    "link_codes",
    metadata,
    Column("code", String, primary_key=True),
    Column("player_id", ForeignKey("players.id"), nullable=False, index=True),
    Column("expires_at", Double, nullable=False),
    Column("claimant_id", ForeignKey("players.id")),
)

# The chat and topic are where the vacation was asked for.
vacations = Table(
    "vacations",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("player_id", ForeignKey("players.id"), nullable=False, index=True),
    Column("chat_id", ForeignKey("chats.id"), nullable=False),
    Column("topic", String),
    Column("started_at", Double, nullable=False),
    Column("days", Integer, nullable=False),
    Column("is_over", Boolean, nullable=False),
)
