"""Finding out whether the disk has room for a move."""

import secrets

from sqlalchemy import Executable, delete, insert

from chatbot.db.tables import keys

_NAME = "probe"
_ROOM = 256 * 1024
"""The bytes that the probe writes, which is more than a move and its result need."""


def claim_room() -> list[Executable]:
    """Return statements that fail, at the latest on commit, if the disk is full."""
    ballast = secrets.token_bytes(_ROOM)  # Random, because PostgreSQL would compress a pattern.
    return [
        insert(keys).values(name=_NAME, value=ballast),
        delete(keys).where(keys.c.name == _NAME),
    ]
