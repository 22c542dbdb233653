"""The table of the codes that link two accounts."""

from sqlalchemy import (
    Column,
    Double,
    ForeignKey,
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
