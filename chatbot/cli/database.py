"""The commands that look after the database: `migrate`, `backup` and `restore`."""

from pathlib import Path
from typing import Annotated

import typer

from chatbot.cli.starting import exit_on, read_settings
from chatbot.db.errors import DatabaseUnusable


def migrate() -> None:
    """Create or upgrade the database."""
    from chatbot.db import opening

    with exit_on(DatabaseUnusable):
        opening.migrate(location := opening.Location.of(read_settings().database_url))
    typer.echo(f"The database {location.name} is up to date.")


def backup(path: Annotated[Path, typer.Argument(help="A new file.")]) -> None:
    """Back up the database, SQLite or PostgreSQL, to one SQLite file. The bot can be running."""
    from chatbot.db.copying import back_up
    from chatbot.db.opening import Location

    with exit_on(DatabaseUnusable):
        back_up(location := Location.of(read_settings().database_url), path)
    typer.echo(f"The database {location.name} is backed up in {path}.")


def restore(path: Annotated[Path, typer.Argument(help="A backup, or a club's own file.")]) -> None:
    """Copy a whole SQLite database into the empty database at DATABASE_URL.

    This is also how a club moves to PostgreSQL. At the next start, running matches get new dice.
    """
    from chatbot.db.copying import copy
    from chatbot.db.opening import Location

    with exit_on(DatabaseUnusable):
        location = Location.of(read_settings().database_url)
        rows = copy(Location.of_file(path), location)
    typer.echo(f"Copied {rows:,} rows from {path} into the database {location.name}.")
