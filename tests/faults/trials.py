"""Showing that the oracle notices a missing guard: `python -m tests.faults.trials`.

Each trial is one match or ready check in which a player suffers one fault and idles. It is played
with the bot as it is, where the oracle must accept it, and without a guard, where it objects.
"""

import asyncio
import tempfile
import time
from pathlib import Path
from typing import Annotated

import typer

from chatbot.rules.game import Phase
from chatbot.rules.seats import Seat
from tests.faults import databases, weather
from tests.faults.oracle import Kind, Objection
from tests.faults.storm import Storm
from tests.faults.traffic import events, mishaps
from tests.faults.traffic.scene import Scene
from tests.faults.traffic.table import Choice, Clock, Table

_OUTAGE = 8
_SECONDS_BETWEEN_STARTS = 2
_TRIES = 3
"""On a busy machine, another guard can happen to give back the time that the missing one would."""


async def _move(table):
    is_play = table.state.game.phase is Phase.PLAY
    await table.seating.decide(table.any_choice() if is_play else Choice("roll"), is_one_press=True)
    await table.seating.await_position()


async def _move_to_pages(table):
    """After two more decisions, the chat's board is out of date."""
    for seat in Seat:
        await table.seating.open_page(seat)
        await table.seating.await_position()
        await _move(table)
    for _ in range(2):
        await _move(table)


async def _downtime(table):
    await weather.downtime(table.storm, _OUTAGE)


async def _stall(table):
    await weather.stall(table.storm, _OUTAGE)


async def _ready_check(scene):
    await weather.downtime(scene.storm, _OUTAGE)


async def _refused_writes(table):
    outage = table.seating.start(mishaps.refuse_writes(table, _OUTAGE - 1))
    await table.seating.begin_draft(table.any_choice())
    await outage


async def _database(table):
    await weather.database_outage(table.storm, databases.full, _OUTAGE - 1)


async def _slow_board(table):
    await table.stored("SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM boards WHERE shown < wanted)")
    await mishaps.delay_next_write(table)
    await _move(table)


async def _pages(table):
    await _move_to_pages(table)
    await weather.page_outage(table.storm, _OUTAGE + 2)


async def _leaving_a_dead_page(table):
    """The player goes to the chat while the pages are down, and presses on its old board."""
    await _move_to_pages(table)
    outage = table.seating.start(weather.page_outage(table.storm, _OUTAGE + 2))
    await asyncio.sleep(_OUTAGE - 2)
    table.seating.close_page(table.seating.pages[table.seat])
    await table.seating.press(table.seat, f"roll:{table.match}:0:")
    await outage


async def _timeouts(table):
    pass


async def _small_step(table):
    await weather.step_clock(table.storm, _OUTAGE)


async def _deleted_board(table):
    await mishaps.delete_board(table)


async def _removal(table):
    await mishaps.remove_bot(table, _OUTAGE)


async def _reserve(table):
    """The player moves as soon as the database is back, and idles at their next turn."""
    seat = table.seat
    fault = table.storm.begin_fault(Kind.DATABASE)
    async with databases.full(table.storm.bot):
        await asyncio.sleep(_OUTAGE + 2)
    fault.end(time.monotonic())
    await _move(table)
    while table.seat is not seat:
        await _move(table)


TRIALS = {
    "downtime": _downtime,
    "refused-writes": _refused_writes,
    "database": _database,
    "slow-board": _slow_board,
    "pages": _pages,
    "timeouts": _timeouts,
    "small-step": _small_step,
    "deleted-board": _deleted_board,
    "removal": _removal,
    "leaving-a-dead-page": _leaving_a_dead_page,
    "stall": _stall,
    "ready-check": _ready_check,
    "reserve": _reserve,
}
"""Each has the name of the entry of `SABOTAGE` that it exposes."""


async def _lose_on_time(storm, name):
    clock = Clock(5, reserve=8) if name == "reserve" else Clock(12)
    with Table(storm, storm.telegram, clock) as table:
        await table.begin()
        async with table.seating.running():
            await table.seating.await_position()
            while not (all(table.standing.has_acted) and table.state.game.roll):
                await _move(table)
            await TRIALS[name](table)
            await table.idle()
        await table.check()


async def _miss_ready_check(storm, name):
    with Scene(storm, storm.telegram) as scene:
        await events.missed_ready_check(scene, TRIALS[name])


async def objection_to(name, folder, *, is_sabotaged):
    """Play a trial, and return what the oracle objects, or None."""
    objection = None
    async with Storm.open(folder, without=name if is_sabotaged else None) as storm:
        await storm.start()
        try:
            await (_miss_ready_check if name == "ready-check" else _lose_on_time)(storm, name)
        except* Objection as objections:
            objection = objections.exceptions[0]
    return objection


async def _judge_all(names, folder):
    """Print each trial's verdicts, and return whether all are as they should be."""

    async def judge(place, name):
        await asyncio.sleep(place * _SECONDS_BETWEEN_STARTS)

        def play(*, is_sabotaged):
            own = Path(tempfile.mkdtemp(dir=folder))
            return objection_to(name, own, is_sabotaged=is_sabotaged)

        verdicts = [await play(is_sabotaged=False), None]
        for _ in range(_TRIES):
            verdicts[1] = verdicts[1] or await play(is_sabotaged=True)
        intact, sabotaged = (each or "no objection" for each in verdicts)
        print(f"{name}\n  as it is: {intact}\n  without the guard: {sabotaged}", flush=True)
        return verdicts[0] is None and verdicts[1] is not None

    return all(await asyncio.gather(*(judge(*each) for each in enumerate(names))))


def main(names: Annotated[list[str] | None, typer.Argument(help=", ".join(TRIALS))] = None):
    """Exit with status 1 unless the oracle accepts each trial, and objects without its guard."""
    if unknown := set(names or ()) - set(TRIALS):
        raise typer.BadParameter(f"there is no trial {min(unknown)}")
    with tempfile.TemporaryDirectory(prefix="trials-") as folder:
        raise typer.Exit(not asyncio.run(_judge_all(names or TRIALS, Path(folder))))


if __name__ == "__main__":
    app = typer.Typer(pretty_exceptions_enable=False)
    app.command()(main)
    app()
