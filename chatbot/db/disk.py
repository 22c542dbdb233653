"""Finding out whether the disk has room for a move."""

import secrets

from sqlalchemy import Executable, delete, insert

from chatbot.db.tables import keys

_NAME = "probe"
_ROOM = 256 * 1024
"""Bytes. More than a move and its result write."""


def claim_room() -> list[Executable]:
    """Statements that fail, at the latest when they are committed, if the disk is full."""
    ballast = secrets.token_bytes(_ROOM)  # Random, because PostgreSQL would compress a pattern.
    return [
        insert(keys).values(name=_NAME, value=ballast),
        delete(keys).where(keys.c.name == _NAME),
    ]
