"""Finding out whether the disk has room for a move."""

import secrets

from sqlalchemy import Executable, delete, insert

from chatbot.db.tables import keys

_NAME = "probe"
_PROBE_BYTES = 256 * 1024
"""The bytes that the probe writes, which is more than a move and its result need."""


def disk_space_probe() -> list[Executable]:
    """Return statements that fail, at the latest on commit, if the disk is full."""
    filler = secrets.token_bytes(
        _PROBE_BYTES
    )  # Random, because PostgreSQL would compress a pattern.
    return [
        insert(keys).values(name=_NAME, value=filler),
        delete(keys).where(keys.c.name == _NAME),
    ]
