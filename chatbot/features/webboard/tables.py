"""The table of the keys that sign players' links."""

from sqlalchemy import Column, ForeignKey, LargeBinary

from chatbot.db.tables import Table, metadata

# Deleting a player's row ends every link that they were given.
link_keys = Table(
    "link_keys",
    metadata,
    Column("player_id", ForeignKey("players.id"), primary_key=True, autoincrement=False),
    Column("secret", LargeBinary, nullable=False),
)
