"""The tables of the codes that join two communities into one club, and of weekly digests."""

from sqlalchemy import Column, Double, ForeignKey, Integer, String, Table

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

# A row for each community that has turned the digest on, with where it is posted.
digests = Table(
    "digests",
    metadata,
    Column("community_id", ForeignKey("communities.id"), primary_key=True),
    Column("chat_id", ForeignKey("chats.id"), nullable=False),
    Column("topic", String),
)
