"""The table of a ladder's challenges. Each belongs to the pairing of the same round."""

from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, Table

from chatbot.db.tables import metadata

ladder_challenges = Table(
    "ladder_challenges",
    metadata,
    Column("tournament_id", ForeignKey("tournaments.id"), primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("due_at", Double, nullable=False),
    Column("is_answered", Boolean, nullable=False),
    Column("is_settled", Boolean, nullable=False),
    Column("winner_id", ForeignKey("entrants.id"), index=True),
    Column("climbed_from", Integer),
)
