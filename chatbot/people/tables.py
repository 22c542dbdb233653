"""The tables of players, chats and communities."""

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
    UniqueConstraint,
    false,
)
from sqlalchemy import Table as Table

from chatbot.db.tables import metadata

# A player who has used /forget has an empty name. The computer is one player for each level.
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

bans = Table(
    "bans",
    metadata,
    Column("community_id", ForeignKey("communities.id"), primary_key=True),
    Column("digest", LargeBinary, primary_key=True),
)

# A row for each community that shares a club. `club_id` is the one whose ratings they all use.
club_members = Table(
    "club_members",
    metadata,
    Column("community_id", ForeignKey("communities.id"), primary_key=True),
    Column("club_id", ForeignKey("communities.id"), nullable=False, index=True),
    Column("chat_id", ForeignKey("chats.id"), nullable=False),
    Column("topic", String),
    Column("joined_in", Integer, nullable=False),
    Column("joined_at", Double, nullable=False),
)

# A guest is a player without an account, whom a community has named in a result or an import.
# At `check_at` a guest is deleted if no row refers to them. Pruning sets it where it is null.
guests = Table(
    "guests",
    metadata,
    Column("player_id", ForeignKey("players.id"), primary_key=True),
    Column("community_id", ForeignKey("communities.id"), nullable=False, index=True),
    Column("check_at", Double, index=True),
)

# The players who have been merged into another, and whose past matches are still being moved.
mergers = Table(
    "mergers",
    metadata,
    Column("absorbed_id", ForeignKey("players.id"), primary_key=True, autoincrement=False),
    Column("kept_id", ForeignKey("players.id"), nullable=False),
)
