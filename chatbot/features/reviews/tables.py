"""The tables of reviews."""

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

# A row judges a batch of events, ending at `up_to`. Rows are deleted once the review is saved.
judgements = Table(
    "judgements",
    metadata,
    Column("match_id", ForeignKey("matches.id"), primary_key=True),
    Column("up_to", Integer, primary_key=True),
    Column("data", JSON, nullable=False),
)

# `breakdowns` repeats a small part of `data`, so that a player's progress need not parse the rest.
reviews = Table(
    "reviews",
    metadata,
    Column("match_id", ForeignKey("matches.id"), primary_key=True),
    Column("data", JSON, nullable=False),
    Column("fingerprint", String, index=True),
    Column("breakdowns", JSON(none_as_null=True)),
)

# Every decision of a review. `key` is a match's number, or an upload's key.
studies = Table(
    "studies",
    metadata,
    Column("key", String, primary_key=True),
    Column("part", Integer, primary_key=True),
    Column("data", LargeBinary, nullable=False),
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

# Which of its players the sender of an upload is. An upload from revision 0008 or earlier has none.
claims = Table(
    "claims",
    metadata,
    Column("upload_id", ForeignKey("uploads.id"), primary_key=True),
    Column("names", JSON, nullable=False),
    Column("is_answered", Boolean, nullable=False),
    Column("seat", Integer),
    Column("needs_puzzles", Boolean, nullable=False, server_default=false(), index=True),
    Column("fingerprint", String, nullable=False),
    Column("length", Integer, nullable=False),
    Column("variant", String, nullable=False),
    Column("played_at", Double, nullable=False),
    Column("breakdowns", JSON, nullable=False),
)

# A `.zip` that is being reviewed, or whose report is still to be sent.
archives = Table(
    "archives",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("player_id", ForeignKey("players.id"), nullable=False, index=True),
    Column("chat_id", ForeignKey("chats.id"), nullable=False),
    Column("topic", String),
    Column("variant", String, nullable=False),
    Column("stage", String, nullable=False),
    Column("changed_at", Double, nullable=False),
    sqlite_autoincrement=True,
)

# A file's `data` is deleted when it gets its `outcome`.
archive_files = Table(
    "archive_files",
    metadata,
    Column("archive_id", ForeignKey("archives.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("name", String, nullable=False),
    Column("outcome", String),
    Column("refusal", JSON(none_as_null=True)),
    Column("data", LargeBinary),
)
