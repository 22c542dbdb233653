"""The tables of codes that join communities, weekly digests, ended seasons and imports."""

from sqlalchemy import JSON, Column, Double, ForeignKey, Integer, LargeBinary, String, Table

from chatbot.db.tables import metadata

# The `joining` columns say where the code was first sent, and by whom.
club_codes = Table(
    "club_codes",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("code", String, nullable=False, unique=True),
    Column("chat_id", ForeignKey("chats.id"), nullable=False),
    Column("topic", String),
    Column("expires_at", Double, nullable=False),
    Column("joining_chat_id", ForeignKey("chats.id")),
    Column("joining_topic", String),
    Column("joining_player_id", ForeignKey("players.id")),
    sqlite_autoincrement=True,
)

# A row for each community that has turned the digest on, with where it is posted. `since` and
# `until` are the period of its last digest, and are equal before the first.
digests = Table(
    "digests",
    metadata,
    Column("community_id", ForeignKey("communities.id"), primary_key=True),
    Column("chat_id", ForeignKey("chats.id"), nullable=False),
    Column("topic", String),
    Column("language", String, nullable=False),
    Column("since", Double, nullable=False),
    Column("until", Double, nullable=False),
)

# A row for each season that a moderator has ended, under the community whose ratings it used.
ended_seasons = Table(
    "ended_seasons",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("community_id", ForeignKey("communities.id"), nullable=False, index=True),
    Column("season", Integer, nullable=False),
    Column("language", String, nullable=False),
    Column("since", Double, nullable=False),
    Column("until", Double, nullable=False),
    sqlite_autoincrement=True,
)

# A file that has been previewed, with its sender and a digest of what the preview said.
pending_imports = Table(
    "pending_imports",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("community_id", ForeignKey("communities.id"), nullable=False),
    Column("player_id", ForeignKey("players.id"), nullable=False),
    Column("digest", String, nullable=False),
    Column("expires_at", Double, nullable=False),
    Column("data", LargeBinary, nullable=False),
    sqlite_autoincrement=True,
)


# A confirmed import that has steps left. Steps name players and pools by their places in the lists
# of ids here. New guests are appended to `player_ids`, and belong to `community_id`.
running_imports = Table(
    "running_imports",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("community_id", ForeignKey("communities.id"), nullable=False),
    Column("club_id", ForeignKey("communities.id"), nullable=False),
    Column("player_ids", JSON, nullable=False),
    Column("pool_ids", JSON, nullable=False),
    Column("confirmed_at", Double, nullable=False),
    sqlite_autoincrement=True,
)

# A step is deleted in the transaction that stores its rows.
import_steps = Table(
    "import_steps",
    metadata,
    Column("import_id", ForeignKey("running_imports.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)
