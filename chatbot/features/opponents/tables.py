"""The table of the invitations that inline queries have prepared, and nobody has joined."""

from sqlalchemy import JSON, Column, Double, ForeignKey, LargeBinary, String

from chatbot.db.tables import Table, metadata

# A row is deleted in the transaction that starts its match, so its seed is never used twice.
inline_invitations = Table(
    "inline_invitations",
    metadata,
    Column("code", String, primary_key=True),
    Column("player_id", ForeignKey("players.id"), nullable=False, index=True),
    Column("platform", String, nullable=False),
    Column("terms", JSON, nullable=False),
    Column("seed", LargeBinary, nullable=False),
    Column("expires_at", Double, nullable=False, index=True),
)
