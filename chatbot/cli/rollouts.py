"""The command that rolls positions out."""

import os
from contextlib import aclosing
from typing import TYPE_CHECKING, Annotated

import typer

from chatbot.analysis import rollouts
from chatbot.analysis.levels import Level
from chatbot.analysis.options import PLAYS_IN_DEPTH
from chatbot.analysis.reports import Report, rollout_report
from chatbot.analysis.rollouts import DEFAULT_GAMES, MAX_GAMES, MIN_GAMES, Rollout
from chatbot.cli.coaching import IDS_HELP, UseBgsage, open_engines, read_given
from chatbot.cli.inputs import InputFile, positions
from chatbot.cli.reporting import VariantOption, lines_of_input, printable, report_each
from chatbot.rules.match import Match

if TYPE_CHECKING:
    from chatbot.engine.engines import Engines

_MAX_WORKERS = 256


def rollout(
    ids: Annotated[list[str] | None, typer.Argument(help=IDS_HELP)] = None,
    games: Annotated[
        int, typer.Option(min=MIN_GAMES, max=MAX_GAMES, help="The most for each play.")
    ] = DEFAULT_GAMES,
    seed: Annotated[int, typer.Option(min=0, help="The same seed gives the same dice.")] = 0,
    early_stop: Annotated[bool, typer.Option(help="Stop once the answer is clear.")] = True,
    workers: Annotated[
        int | None, typer.Option(min=1, max=_MAX_WORKERS, help="One for each core if left out.")
    ] = None,
    variant: VariantOption = "backgammon",
    bgsage: UseBgsage = True,
) -> None:
    """Play a position, or each of its close plays, to the end many times."""
    from rich.console import Console
    from rich.progress import Progress

    from chatbot.engine.pool import Priority
    from chatbot.engine.rolling import roll_out

    async def run(engines: "Engines", match: Match) -> Rollout:
        analysis = await engines.analyse(
            match, Level.MASTER, Priority.QUESTION, at_least=PLAYS_IN_DEPTH
        )
        lines, cores = rollouts.lines_of(analysis, PLAYS_IN_DEPTH), workers or os.cpu_count() or 1
        steps = roll_out(match, lines, games, seed=seed, workers=cores, stops_early=early_stop)
        console = Console(stderr=True)
        with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task("Rolling out", total=1)
            async with aclosing(steps):
                async for found in steps:
                    bar.update(task, completed=found.progress)
        return found

    with open_engines(bgsage) as (runner, engines):

        def work(given: str | InputFile) -> Report:
            return rollout_report(runner.run(run(engines, read_given(given, variant))))

        report_each(positions(ids) if ids else lines_of_input(ids), work, format_rollout)


def format_rollout(report: Report) -> str:
    rows = [(play["notation"], play) for play in report.get("plays", [])]
    lines = [printable(report["file"])] if "file" in report else []
    lines.append(f"{report['xgid']}  (seed {report['seed']})")
    if cube := report.get("cube"):
        rows = [("No double", cube["no_double"]), ("Double, take", cube["double_take"])]
        lines.append("  " + cube["action"].replace("_", " ").capitalize())
    for name, line in rows or [("This position", report)]:
        chances = {
            key: f"{share:.2%} ± {line['chances_se'][key]:.2%}"
            for key, share in line["chances"].items()
        }
        lines += [
            f"  {name:30}{line['equity']:+.4f} ± {line['equity_se']:.4f}  {line['games']:,} games",
            "    wins {win}, gammons won {win_gammon}, lost {lose_gammon}".format(**chances),
        ]
    if not report["clear"]:
        lines.append("  Too close to call. More --games may decide it.")
    return "\n".join(lines)
