"""Detecting hosting services whose disks do not survive a restart."""

import os
from pathlib import Path

_EPHEMERAL = {"DYNO": "Heroku", "K_SERVICE": "Cloud Run"}
_EPHEMERAL_WITHOUT_A_VOLUME = {
    "RENDER": "Render",
    "RAILWAY_ENVIRONMENT_ID": "Railway",
    "FLY_APP_NAME": "Fly.io",
}


def disk_warning(database: str) -> str | None:
    """Return a warning for the operator, if a restart will wipe the SQLite file at this path."""
    for variable, host in (_EPHEMERAL | _EPHEMERAL_WITHOUT_A_VOLUME).items():
        if variable in os.environ and (variable in _EPHEMERAL or not _is_on_a_volume(database)):
            return (
                f"{host} wipes its disk at every restart, and the whole club with it: {database} "
                "is a file there. Set DATABASE_URL to PostgreSQL, or to a disk that lasts."
            )
    return None


def _is_on_a_volume(database: str) -> bool:
    return any(folder.is_mount() for folder in Path(database).resolve().parents[:-1])
