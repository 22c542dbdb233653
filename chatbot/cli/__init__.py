"""The command line: `sheshbesh …`, or `python -m chatbot …`."""

import gc

import typer

from chatbot.cli import (
    coaching,
    database,
    doctor,
    files,
    positions,
    ratings,
    reviewing,
    rollouts,
    serving,
)

# Typer's own tracebacks can show local variables, and those can be tokens.
app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.callback(invoke_without_command=True)(serving.default)
for command in (
    serving.run,
    serving.demo,
    serving.console,
    doctor.doctor,
    database.migrate,
    database.backup,
    database.restore,
    ratings.void,
    ratings.delist,
    positions.plays,
    positions.render,
    files.check,
    files.verify,
    coaching.analyse,
    rollouts.rollout,
    reviewing.review,
):
    app.command()(command)


def main() -> None:
    gc.set_threshold(20_000)  # At the default of 700, needless collections take 10% of a start.
    app(prog_name="sheshbesh")
