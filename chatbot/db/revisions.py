"""The schema's revisions. Each is a file in `migrations/versions`, named for its number."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from chatbot.db.errors import DatabaseUnusable

_PACKAGE = Path(__file__).parent.parent
# The folder is inside the package in a wheel, and beside it in a checkout.
_FOLDER = (_PACKAGE if (_PACKAGE / "migrations").is_dir() else _PACKAGE.parent) / "migrations"


def of(connection: Connection) -> str | None:
    """Return the database's revision, or None if it has no schema yet."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def newest() -> str:
    return max(_known())


def require_known(revision: str, database: str) -> None:
    if revision not in _known():
        raise DatabaseUnusable(
            f"The database {database} is from a newer Sheshbesh, or another program: "
            f"its revision is {revision}."
        )


def upgrade(connection: Connection, database: str, to: str = "head") -> None:
    """Upgrade the schema to `to`. Raises `DatabaseUnusable`, naming it as `database`."""
    # Importing Alembic takes a fifth of the start-up time, and is seldom needed.
    from alembic import command
    from alembic.config import Config

    if revision := of(connection):
        require_known(revision, database)
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    command.upgrade(config, to)


def _known() -> list[str]:
    return [file.name.partition("_")[0] for file in (_FOLDER / "versions").glob("[0-9]*.py")]
