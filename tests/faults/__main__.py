"""The long storm: `python -m tests.faults`."""

import asyncio
import tempfile
import time
from pathlib import Path

import typer

from tests.faults.storm import Storm
from tests.support.databases import new_database
from tests.support.discord_standin import DiscordStandIn
from tests.support.telegram_standin import TelegramStandIn


async def blow(folder, kills, events, seed):
    async with DiscordStandIn().running() as discord, TelegramStandIn().running() as telegram:
        with new_database(folder) as url:
            storm = Storm(folder, url, discord, telegram, seed)
            try:
                await storm.blow(kills, events)
            finally:
                for (kind, name), count in sorted(storm.counts.items()):
                    print(f"{kind:9}{name:26}{count:7,}")
    return storm


def main(kills: int = 200, events: int = 10_000, seed: int = 1):
    """Kill the bot, and send it faulty events, at least so often. Any broken check raises."""
    folder, began = Path(tempfile.mkdtemp(prefix="storm-")), time.monotonic()
    print(f"The bot's log is in {folder}")
    storm = asyncio.run(blow(folder, kills, events, seed))
    print(
        f"{storm.total('kill')} kills and {storm.total('fault'):,} faulty events broke no check, "
        f"in {(time.monotonic() - began) / 60:.0f} minutes."
    )


app = typer.Typer(pretty_exceptions_enable=False)
app.command()(main)
app()
