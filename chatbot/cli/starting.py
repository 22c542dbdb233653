"""Reading settings and running commands, so that expected errors print a line, not a traceback."""

import asyncio
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NoReturn

import typer

from chatbot.db.errors import DatabaseUnusable
from chatbot.logs import start_logging

if TYPE_CHECKING:
    from chatbot.settings import Settings


def read_settings() -> "Settings":
    from pydantic import ValidationError

    from chatbot.settings import Settings

    try:
        settings = Settings()
    except ValidationError as error:
        problems = (
            f"{str(each['loc'][0]).upper()}: {each['msg'].removeprefix('Value error, ')}."
            for each in error.errors()
        )
        fail(" ".join(problems))
    except (OSError, UnicodeError) as error:
        fail(f"Cannot read .env as UTF-8 text: {error}.")
    start_logging(settings.secrets)
    return settings


def run_or_exit(work: Coroutine[Any, Any, bool]) -> None:
    """Run a command's coroutine, and exit with status 1 if it returns False or cannot start."""
    from chatbot.server.site import CannotListen

    with exit_on(DatabaseUnusable, CannotListen):
        if not asyncio.run(work):
            raise typer.Exit(1)


@contextmanager
def exit_on(*expected: type[Exception]) -> Iterator[None]:
    try:
        yield
    except expected as error:
        fail(str(error))


def fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)
