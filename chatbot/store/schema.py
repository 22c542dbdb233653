"""The tables. Times are seconds since 1970, so no database has a time zone to lose."""

from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    UniqueConstraint,
    false,
    text,
)
from sqlalchemy import Table as Table

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)


def _where(condition: str) -> dict[str, Any]:
    return {"sqlite_where": text(condition), "postgresql_where": text(condition)}


# A player who has been forgotten has an empty name. The computer is one player for each level.
players = Table(
    "players",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", String, nullable=False),
    Column("client_language", String),
    Column("settings", JSON),
    Column("level", String, index=True, unique=True),
    Column("delisted", Boolean, nullable=False, server_default=false()),
    sqlite_autoincrement=True,
)

accounts = Table(
    "accounts",
    metadata,
    Column("platform", String, primary_key=True),
    Column("external_id", String, primary_key=True),
    Column("player_id", ForeignKey("players.id"), nullable=False, index=True),
    Column("shown_as", String, nullable=False),
    Column("handle", String),
    Index(None, "platform", "handle"),
)

communities = Table(
    "communities",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("platform", String, nullable=False),
    Column("external_id", String, nullable=False),
    Column("settings", JSON),
    Column("season", Integer, nullable=False, default=1),
    UniqueConstraint("platform", "external_id"),
)

# Nothing is written to a chat while it has a `retry_at`.
chats = Table(
    "chats",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("platform", String, nullable=False),
    Column("external_id", String, nullable=False),
    Column("community_id", ForeignKey("communities.id")),
    Column("owner_id", ForeignKey("players.id"), index=True),
    Column("lost", Boolean, nullable=False, default=False),
    Column("parent", String),
    Column("refusals", Integer, nullable=False, server_default="0"),
    Column("retry_at", Double, index=True),
    Column("text_until", Double),
    UniqueConstraint("platform", "external_id"),
)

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
    Index(None, "status", "offer"),
    Index(None, "awaits_computer"),
    Index(None, "opened_at", **_where("judged < event_count")),
    Index(None, "wake_at", **_where("wake_at IS NOT NULL")),
)

seats = Table(
    "seats",
    metadata,
    Column("match_id", ForeignKey("matches.id"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("player_id", ForeignKey("players.id"), nullable=False),
    Column("tally", JSON(none_as_null=True)),
    Column("performance", JSON(none_as_null=True)),
    Index(None, "player_id", "match_id"),
)

events = Table(
    "events",
    metadata,
    Column("match_id", ForeignKey("matches.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("at", Double, nullable=False),
    Column("data", JSON, nullable=False),
)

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
    Index(None, "chat_id", "message_id"),
    Index(None, "chat_id", "behind_since", **_where("behind_since IS NOT NULL")),
    sqlite_autoincrement=True,
)

# Sent notices are deleted, and their ids must not come back: Discord's nonces are made of them.
notices = Table(
    "notices",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("match_id", ForeignKey("matches.id")),
    Column("tournament_id", ForeignKey("tournaments.id")),
    Column("chat_id", ForeignKey("chats.id"), nullable=False, index=True),
    Column("topic", String),
    Column("kind", String, nullable=False),
    Column("decision", Integer, nullable=False),
    Column("expires_at", Double, nullable=False),
    sqlite_autoincrement=True,
)

receipts = Table(
    "receipts",
    metadata,
    Column("platform", String, primary_key=True),
    Column("event_id", String, primary_key=True),
    Column("at", Double, nullable=False, index=True),
)

# A row for each platform, and one for each of its shards if it has several.
heartbeats = Table(
    "heartbeats",
    metadata,
    Column("platform", String, primary_key=True),
    Column("at", Double, nullable=False),
)

# A pool without a community is the whole installation's.
pools = Table(
    "pools",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("community_id", ForeignKey("communities.id")),
    Column("variant", String, nullable=False),
    Column("season", Integer, nullable=False),
    UniqueConstraint("community_id", "variant", "season"),
    Index(None, "variant", unique=True, **_where("community_id IS NULL")),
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

# An absorbed row came from a rating that gave way to this one when two accounts were linked.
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
)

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

link_codes = Table(
    "link_codes",
    metadata,
    Column("code", String, primary_key=True),
    Column("player_id", ForeignKey("players.id"), nullable=False, index=True),
    Column("expires_at", Double, nullable=False),
    Column("claimant_id", ForeignKey("players.id")),
)

bans = Table(
    "bans",
    metadata,
    Column("community_id", ForeignKey("communities.id"), primary_key=True),
    Column("digest", LargeBinary, primary_key=True),
)

keys = Table(
    "keys",
    metadata,
    Column("name", String, primary_key=True),
    Column("value", LargeBinary, nullable=False),
)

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

puzzles = Table(
    "puzzles",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("player_id", ForeignKey("players.id"), nullable=False, index=True),
    Column("match_id", ForeignKey("matches.id")),
    Column("variant", String, nullable=False),
    Column("data", JSON, nullable=False),
    Column("attempts", Integer, nullable=False, default=0),
    Column("missed", Boolean, nullable=False, default=False),
    Column("due_at", Double),
    sqlite_autoincrement=True,
)
