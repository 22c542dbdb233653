"""The long storm: `python -m tests.faults`."""

import asyncio
import gc
import statistics
import tempfile
import time
from pathlib import Path
from typing import Annotated

import typer

from tests.faults.schedule import Plan, Schedule
from tests.faults.storm import Storm


async def blow(folder, plan, seed, without):
    async with Storm.open(folder, seed, without) as storm:
        try:
            await Schedule(storm, plan).run()
        finally:
            report(storm)
    return storm


def report(storm):
    for (kind, name), count in sorted(storm.counts.items()):
        print(f"{kind:9}{name:44}{count:7,}")
    for name, values in storm.figures.items():
        least, median, most = min(values), statistics.median(values), max(values)
        print(f"{name}: least {least:.1f} s, median {median:.1f} s, most {most:.1f} s")


def main(
    kills: int = 100,
    events: int = 10_000,
    seed: int = 1,
    without: Annotated[str | None, typer.Option(help="A guard to take out of the bot.")] = None,
):
    """Kill the bot, and send it faulty events, at least so often. Any broken check raises."""
    folder, began = Path(tempfile.mkdtemp(prefix="storm-")), time.monotonic()
    print(f"The bot's log is in {folder}", flush=True)
    gc.set_threshold(20_000)
    storm = asyncio.run(blow(folder, Plan(kills, events), seed, without))
    print(
        f"{storm.total('kill')} kills and {storm.total('fault'):,} faulty events broke no check, "
        f"in {(time.monotonic() - began) / 60:.1f} minutes."
    )


app = typer.Typer(pretty_exceptions_enable=False)
app.command()(main)
app()
