"""The command that analyses positions. Its engine runs in a worker process, as the bot's does."""

import asyncio
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Annotated, Any

import typer

from chatbot.analysis.levels import AnyLevel, Level, level_named
from chatbot.analysis.options import PLAYS_IN_DEPTH
from chatbot.analysis.reports import Report, analysis_report
from chatbot.cli.inputs import InputFile, positions
from chatbot.cli.reporting import VariantOption, lines_of_input, printable, report_each
from chatbot.formats.matchfiles.record import BadFile, UnreadableFile
from chatbot.formats.matchfiles.xgp import position_in
from chatbot.formats.positions import read_position
from chatbot.formats.xgid_lists import split_off_variant
from chatbot.refusal import Refusal
from chatbot.rules.match import Match
from chatbot.rules.variants import Variant

if TYPE_CHECKING:
    from chatbot.engine.engines import Engines

_MAX_LISTED = 10
_LEVELS = "|".join([*Level, "pr2..pr40"])
IDS_HELP = (
    "Texts with an XGID or a GNUbg ID, .xgp files, or text files of IDs. Without any, lines of "
    "standard input."
)

UseBgsage = Annotated[
    bool, typer.Option("--bgsage/--no-bgsage", envvar="USE_BGSAGE", help="Use it where it runs.")
]


def _level(name: str) -> AnyLevel:
    try:
        return level_named(name)
    except Refusal as refusal:
        raise typer.BadParameter(str(refusal)) from None


def analyse(
    ids: Annotated[list[str] | None, typer.Argument(help=IDS_HELP)] = None,
    level: Annotated[Any, typer.Option(parser=_level, metavar=_LEVELS)] = Level.MASTER,
    variant: VariantOption = "backgammon",
    bgsage: UseBgsage = True,
) -> None:
    """Rank a position's plays, the level's choice first. Before the roll, judge the cube."""
    with open_engines(bgsage) as (runner, engines):

        def work(given: str | InputFile) -> Report:
            return analyse_position(runner, engines, read_given(given, variant), level)

        report_each(positions(ids) if ids else lines_of_input(ids), work, format_analysis)


def read_given(given: str | InputFile, variant: Variant) -> Match:
    if isinstance(given, str):
        return read_position(*split_off_variant(given, variant))
    if match := position_in(given.read(), variant):
        return match
    raise UnreadableFile(BadFile.NO_POSITION)


def analyse_position(
    runner: asyncio.Runner, engines: "Engines", match: Match, level: AnyLevel = Level.MASTER
) -> Report:
    from chatbot.engine.pool import Priority

    asking = engines.analyse(match, level, Priority.QUESTION, at_least=PLAYS_IN_DEPTH)
    return analysis_report(runner.run(asking))


@contextmanager
def open_engines(wants_bgsage: bool) -> Iterator[tuple[asyncio.Runner, "Engines"]]:
    from chatbot.engine.engines import Engines
    from chatbot.engine.pool import Pool

    with asyncio.Runner() as runner, closing(Pool(1)) as pool:
        yield runner, Engines(pool, wants_bgsage=wants_bgsage)


def format_analysis(report: Report) -> str:
    lines = [printable(report["file"])] if "file" in report else []
    lines.append(f"{report['xgid']}  ({report['engine']})")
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
