"""The commands that use an engine, which runs in a worker process as it does for the bot."""

import asyncio
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console
from rich.progress import track

from chatbot.analysis.levels import Level
from chatbot.analysis.options import PLAYS_IN_DEPTH
from chatbot.analysis.reports import Report, analysis_report, review_report
from chatbot.analysis.review import build_review
from chatbot.cli.files import read_limited
from chatbot.cli.positions import Ids
from chatbot.cli.reporting import VariantOption, lines_of_input, printable, report_each
from chatbot.formats.positions import read_position

if TYPE_CHECKING:
    from chatbot.engine.engines import Engines

_MAX_LISTED = 10

UseBgsage = Annotated[
    bool, typer.Option("--bgsage/--no-bgsage", envvar="USE_BGSAGE", help="Use it where it runs.")
]


def analyse(
    ids: Ids = None,
    level: Annotated[Level, typer.Option(case_sensitive=False)] = Level.MASTER,
    variant: VariantOption = "backgammon",
    bgsage: UseBgsage = True,
) -> None:
    """Rank a position's plays, the level's choice first. Before the roll, judge the cube."""
    from chatbot.engine.pool import Priority

    with _engines(bgsage) as (runner, engines):

        def work(line: str) -> Report:
            match = read_position(line, variant)
            asking = engines.analyse(match, level, Priority.QUESTION, at_least=PLAYS_IN_DEPTH)
            return analysis_report(runner.run(asking))

        report_each(lines_of_input(ids), work, _format_analysis)


def review(
    files: Annotated[list[str], typer.Argument(help=".mat, .txt, .sgf or .xg files")],
    variant: VariantOption = "backgammon",
    bgsage: UseBgsage = True,
) -> None:
    """Grade both players of a match, and list their worst errors."""
    from chatbot.engine.pool import Priority

    with _engines(bgsage) as (runner, engines):

        def work(file: str) -> Report:
            read = runner.run(engines.read(read_limited(Path(file)), variant))
            bar = Console(stderr=True)
            decisions = track(
                read.decisions,
                "Reviewing",
                console=bar,
                transient=True,
                disable=not bar.is_terminal,
            )
            judged = [runner.run(engines.judge(each, Priority.REVIEW)) for each in decisions]
            return review_report(read, build_review(read.rules, judged, read.winner, read.lead))

        report_each(files, work, _format_review, input_key="file")


@contextmanager
def _engines(wants_bgsage: bool) -> Iterator[tuple[asyncio.Runner, "Engines"]]:
    from chatbot.engine.engines import Engines
    from chatbot.engine.pool import Pool

    with asyncio.Runner() as runner, closing(Pool(1)) as pool:
        yield runner, Engines(pool, wants_bgsage=wants_bgsage)


def _format_analysis(report: Report) -> str:
    lines = [f"{report['xgid']}  ({report['engine']})"]
    if race := report.get("bear_off"):
        lines.append(
            "  Bear-off table: pips {} against {}, wins {:.1%}".format(*race["pips"], race["win"])
        )
    if cube := report.get("cube"):
        action = cube["action"].replace("_", " ").capitalize()
        lines.append(f"  {action}: {cube['equity']:+.3f}, winning {cube['chances']['win']:.1%}")
        if cube["available"]:
            names = {"no_double": "No double", "double_take": "Double, take"}
            names["double_drop"] = "Double, drop"
            lines += [f"    {name:14}{cube[key]:+.3f}" for key, name in names.items()]
        return "\n".join(lines)
    for place, play in enumerate(report["plays"][:_MAX_LISTED], start=1):
        equity, wins = play["equity"], play["chances"]["win"]
        lines.append(f"{place:4}. {play['notation']:30}{equity:+.3f}  wins {wins:.1%}")
    return "\n".join(lines if report["plays"] else [*lines, "  No legal play"])


def _format_review(report: Report) -> str:
    lines = [f"{report['file']}  ({report['engine']})"]
    for seat, player in enumerate(report["players"]):
        grade = f"PR {player['pr']:.1f}, {player['grade']}" if player["grade"] else "no decision"
        lines.append(
            f"{player['name'] or f'Player {seat + 1}'}: {grade}; luck {player['luck']:+.2f}"
        )
        lines += [
            "  {loss:.3f}  game {game}, turn {turn}: {roll}{played}; best {best}".format_map(
                error | {"roll": f"{error['roll']} " if error["roll"] else ""}
            )
            for error in [each for each in report["errors"] if each["player"] == seat][:_MAX_LISTED]
        ]
    if report["skipped"]:
        lines.append(f"Left out as illegal or impossible: {report['skipped']}")
    return "\n".join(map(printable, lines))
