"""The commands that serve: `run`, `demo` and `console`.

They import the bot only when they run, so that `--help` and the other commands start quickly.
"""

import logging
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from chatbot.cli.starting import fail, read_settings, run_or_exit
from chatbot.hosts import disk_warning
from chatbot.roles import UNSHARDED, Job, read_roles

if TYPE_CHECKING:
    from chatbot.settings import Settings

_NO_TOKEN = "No token is set: put DISCORD_TOKEN or TELEGRAM_TOKEN in .env (see .env.example)."
_UNLIMITED: dict[str, object] = {"user_actions_per_minute": sys.maxsize}
"""Local play needs no flood limit, and piped input would exceed any."""
_DEMO_PORT = 8000
_DEMO_DATABASE = "sqlite:///sheshbesh-demo.db"
_ROLES_HELP = (
    "On PostgreSQL, do only some of the work: any of discord, telegram, sweeper, engine and web, "
    "with commas between. discord:0/2 is the first of two shards, and likewise engine:0/2."
)

log = logging.getLogger(__name__)


def default(context: typer.Context) -> None:
    """A backgammon club inside Discord and Telegram.

    With no command: `run` if a token is set, and otherwise `demo`.
    """
    if context.invoked_subcommand:
        return
    if read_settings().has_platform:
        run()
    else:
        typer.echo(f"{_NO_TOKEN}\nUntil then, here is the demo.\n")
        demo()


def run(roles: Annotated[str | None, typer.Option(help=_ROLES_HELP)] = None) -> None:
    """Upgrade the database, then serve each platform that has a token."""
    from chatbot.app import platform_adapters, serve
    from chatbot.db.opening import Location

    settings = read_settings()
    try:
        taken = dict.fromkeys(Job, UNSHARDED) if roles is None else read_roles(roles)
    except ValueError as error:
        fail(str(error))

    async def work() -> bool:
        location = Location.of(settings.database_url)
        if roles is not None and location.is_sqlite:
            fail("--roles needs PostgreSQL in DATABASE_URL. On SQLite, one process does it all.")
        if roles is None and not settings.has_platform:
            fail(_NO_TOKEN)
        adapters = list(platform_adapters(settings, taken))
        for job in (Job.DISCORD, Job.TELEGRAM) if roles else ():
            if job in taken and not getattr(settings, f"{job}_token"):
                fail(f"The role {job} needs {job.upper()}_TOKEN.")
        if Job.WEB in taken:
            _check_web_role(settings, is_named=roles is not None)
        if location.is_sqlite and (warning := disk_warning(location.name)):
            log.warning(warning)
        return await serve(settings, adapters, taken)

    run_or_exit(work())


def demo() -> None:
    """Play in a browser, with no token. The demo has its own database, sheshbesh-demo.db."""
    from chatbot.adapters.web.adapter import WebAdapter
    from chatbot.addresses import local_url
    from chatbot.app import serve

    def print_address(address: str) -> None:
        typer.echo(f"Open {address} to play. Ctrl-C stops the demo.")

    settings = read_settings()
    port = settings.http_port or _DEMO_PORT
    loopback_url = None if settings.is_public else settings.public_url
    board_url = loopback_url or local_url(settings.http_host, port)
    own = settings.model_copy(
        update=_UNLIMITED | {"database_url": _DEMO_DATABASE, "http_port": port}
    )
    run_or_exit(serve(own, [WebAdapter()], None, print_address, board_url=board_url))


def console() -> None:
    """Play in the terminal. Input can be piped."""
    from chatbot.adapters.console.adapter import ConsoleAdapter
    from chatbot.app import serve

    settings = read_settings().model_copy(
        update=_UNLIMITED | {"http_port": None, "public_url": None}
    )
    run_or_exit(serve(settings, [ConsoleAdapter()]))


def _check_web_role(settings: "Settings", *, is_named: bool) -> None:
    """Exit if the web board cannot be served. It is optional unless `--roles` names it."""
    if is_named and not settings.public_url:
        fail("The role web needs PUBLIC_URL.")
    if settings.public_url and not settings.http_port:
        fail("PUBLIC_URL needs HTTP_PORT: set it to the port that the address leads to.")
    if is_named and not settings.telegram_token:
        log.warning("Without TELEGRAM_TOKEN, the role web cannot check Mini App sign-ins.")
