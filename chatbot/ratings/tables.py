"""The tables of ratings."""

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    String,
    UniqueConstraint,
    false,
)
from sqlalchemy import Table as Table

from chatbot.db.tables import metadata, partial_index

# A pool without a community is the whole installation's.
pools = Table(
    "pools",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("community_id", ForeignKey("communities.id")),
    Column("variant", String, nullable=False),
    Column("season", Integer, nullable=False),
    UniqueConstraint("community_id", "variant", "season"),
    Index(None, "variant", unique=True, **partial_index("community_id IS NULL")),
)

ratings = Table(
    "ratings",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("pool_id", ForeignKey("pools.id"), nullable=False),
    Column("player_id", ForeignKey("players.id"), nullable=False),
    Column("points", Double, nullable=False),
    Column("experience", Integer, nullable=False, default=0),
    Column("wins", Integer, nullable=False, default=0),
    Column("losses", Integer, nullable=False, default=0),
    Column("listed", Boolean, nullable=False, default=False),
    UniqueConstraint("player_id", "pool_id"),
    Index(None, "pool_id", "listed", "points"),
)

# An absorbed row came from a rating that was merged into this one when two accounts were linked.
ledger = Table(
    "ledger",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("rating_id", ForeignKey("ratings.id"), nullable=False, index=True),
    Column("match_id", ForeignKey("matches.id")),
    Column("seat", Integer),
    Column("kind", String, nullable=False),
    Column("absorbed", Boolean, nullable=False, default=False),
    Column("change", Double, nullable=False),
    Column("points_after", Double, nullable=False),
    Column("at", Double, nullable=False),
    Column("against_newcomer", Boolean, nullable=False, server_default=false()),
    UniqueConstraint("match_id", "rating_id", "seat", "kind"),
    Index("ix_ledger_gains", "rating_id", "absorbed", "match_id", "against_newcomer", "change"),
)
