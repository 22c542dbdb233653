"""The command that checks a set-up."""

from typing import Annotated

import typer

from chatbot.checks import Health
from chatbot.cli.starting import read_settings, run_or_exit
from chatbot.logs import redacted

_COLOURS = {Health.OK: "green", Health.NOTE: "yellow", Health.FAULT: "red"}
_CHAT_HELP = "Also post, edit and delete a board in this Discord channel or Telegram chat."


def doctor(chat: Annotated[str | None, typer.Option(metavar="ID", help=_CHAT_HELP)] = None) -> None:
    """Check the tokens, database, engine, font and web board, and print the invite links."""
    from chatbot.doctor.parts import check_setup

    settings = read_settings()

    async def work() -> bool:
        faults = 0
        async for part, checks in check_setup(settings, chat):
            typer.secho(part, bold=True)
            for health, text in checks:
                faults += health is Health.FAULT
                lines = redacted(text, settings.secrets).replace("\n", "\n" + " " * 9)
                typer.echo(f"  {typer.style(f'{health.value:6}', _COLOURS[health])} {lines}")
        if not settings.has_platform:
            typer.echo("\nPut either token, or both, in .env. `sheshbesh demo` needs none.")
        else:
            typer.echo("\nMend each FAULT first." if faults else "\nReady for `sheshbesh run`.")
        return not faults

    run_or_exit(work())
