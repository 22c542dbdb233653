"""The commands that open the database: `run`, `console` and `migrate`.

They import the bot only when they run, so that `--help` and the other commands start quickly.
"""

import asyncio
import sys
from collections.abc import Coroutine
from typing import TYPE_CHECKING, Any, NoReturn

import typer

from chatbot.logs import start_logging

if TYPE_CHECKING:
    from chatbot.settings import Settings

_NO_TOKEN = "No token is set: put DISCORD_TOKEN or TELEGRAM_TOKEN in .env (see .env.example)."


def default(context: typer.Context) -> None:
    """A backgammon club inside Discord and Telegram.

    With no command: `run` if a token is set, and otherwise `console`.
    """
    if context.invoked_subcommand:
        return
    if _settings().tokens:
        run()
    else:
        typer.echo(f"{_NO_TOKEN} Until then, you can play here.\n")
        console()


def run() -> None:
    """Upgrade the database, then serve each platform that has a token."""
    from chatbot.app import platform_adapters, serve

    settings = _settings()
    if not settings.tokens:
        _fail(_NO_TOKEN)
    _complete(serve(settings, platform_adapters(settings)))


def console() -> None:
    """Play in the terminal. Input can be piped."""
    from chatbot.adapters.console.adapter import ConsoleAdapter
    from chatbot.app import serve

    # A pipe is faster than any flood, and bothers nobody.
    settings = _settings().model_copy(update={"user_actions_per_minute": sys.maxsize})
    _complete(serve(settings, [ConsoleAdapter()]))


def migrate() -> None:
    """Create or upgrade the database."""
    from chatbot.store.database import Database

    async def upgrade() -> bool:
        async with Database.open(_settings().database_url) as database:
            typer.echo(f"The database {database.name} is up to date.")
        return True

    _complete(upgrade())


def _settings() -> "Settings":
    from pydantic import ValidationError

    from chatbot.settings import Settings

    try:
        settings = Settings()
    except ValidationError as error:
        _fail(" ".join(f"{str(each['loc'][0]).upper()}: {each['msg']}." for each in error.errors()))
    except (OSError, UnicodeError) as error:
        _fail(f"Cannot read .env as UTF-8 text: {error}.")
    start_logging(settings.tokens)
    return settings


def _complete(work: Coroutine[Any, Any, bool]) -> None:
    from chatbot.store.database import DatabaseUnusable

    try:
        if not asyncio.run(work):
            raise typer.Exit(1)
    except DatabaseUnusable as error:
        _fail(str(error))


def _fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)
