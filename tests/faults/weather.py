"""The faults that reach the whole bot. Each returns once it is over."""

import asyncio
import os
import signal
import time
from contextlib import suppress
from math import inf

from tests.faults import databases
from tests.faults.oracle import Kind
from tests.faults.traffic.scene import Scene
from tests.support.process import eventually

KILLS = (
    "before move",
    "after move",
    "after a send",
    "before result",
    "after result",
    "at any moment",
    "before change",
    "after change",
    "while starting",
)
_LONGEST_SHORT_LIFE = 1.2
_CLOCK_OFFSETS = (-200, -45, -8, 0, 6, 12, 60, 200)
"""They span under ten minutes, since a longer break rightly turns a live clock into a daily one."""


async def live_and_die(storm, how, choose):
    """Start the process, and kill it in one of `KILLS`, or else at any moment."""
    moment, _space, kind = how.partition(" ")
    if how == "while starting":
        await storm.launch()
        await asyncio.sleep(choose.uniform(0, 0.5))
    elif how == "at any moment":
        await storm.start()
        await asyncio.sleep(choose.uniform(0, _LONGEST_SHORT_LIFE))
    else:
        count = choose.randint(1, 6) if kind == "move" else 1
        await storm.start(None if how == "after a send" else (moment, kind, count))
        chat = choose.choice(storm.chats)
        if how == "after a send":
            chat.after_write = lambda request: storm.bot.kill()
        try:
            await eventually(lambda: not storm.bot.is_running, _LONGEST_SHORT_LIFE, 0.02)
        except TimeoutError:
            how = "at any moment"
        chat.after_write = lambda request: None
    await storm.kill()
    storm.counts["kill", how] += 1


async def downtime(storm, seconds):
    await storm.kill()
    storm.counts["kill", "at any moment"] += 1
    await asyncio.sleep(seconds)
    await storm.start()
    storm.counts["outage", "long downtime"] += 1


async def stall(storm, seconds):
    """Suspend the process. Its connections stay open, and what is sent to it waits."""
    os.kill(storm.bot.pid, signal.SIGSTOP)
    fault = storm.begin_fault(Kind.DOWN)
    try:
        await asyncio.sleep(seconds)
    finally:
        fault.end(time.monotonic())
        os.kill(storm.bot.pid, signal.SIGCONT)
    storm.counts["outage", "process stalled"] += 1


async def database_outage(storm, breakage, seconds, *, is_killed=False):
    """It lasts until a member has been told of it: what stops nobody, the bot need not notice."""
    with Scene(storm, storm.discord) as scene:
        lookouts = [scene.member("Lookout", chat).privately for chat in storm.chats]
        storm.has_told_of_database = False
        fault = storm.begin_fault(Kind.DATABASE)
        async with breakage(storm.bot):
            fault.began = time.monotonic()
            for lookout in lookouts:
                await lookout.sends("settings", options="flip on")
            await asyncio.sleep(seconds)
            with suppress(TimeoutError):
                await eventually(lambda: storm.has_told_of_database)
            if is_killed:
                await storm.kill()
                storm.counts["kill", "at any moment"] += 1
            fault.ended = time.monotonic()
        if is_killed:
            await storm.start()
        await asyncio.gather(*map(_await_service, lookouts))
    fault.end(now := time.monotonic())
    # A lane that could not read waits up to as long again before it retries.
    storm.begin_fault(Kind.DELAY).end(max(now, 2 * fault.ended - fault.began))
    storm.counts["outage", f"database {breakage.__name__}"] += 1


async def _await_service(lookout):
    lookout.chat.forget_chats(lambda room: room == lookout.room)
    async with asyncio.timeout(120):
        while not lookout.newest("Settings for"):
            await lookout.sends("settings", options="flip on")
            with suppress(TimeoutError):
                await eventually(lambda: lookout.newest("Settings for"), 1)


async def write_outage(storm, chat, seconds):
    fault, chat.is_refusing_all = storm.begin_fault(Kind.WRITES, chat.name), True
    await asyncio.sleep(seconds)
    chat.is_refusing_all = False
    fault.end(time.monotonic())
    storm.counts["outage", f"all writes to {chat.name} refused"] += 1


async def page_outage(storm, seconds):
    controls = storm.bot.controls
    controls.must_stop_pages = True
    await eventually(lambda: controls.has_stopped_pages, 120)
    fault = storm.begin_fault(Kind.PAGES)
    await asyncio.sleep(seconds)
    controls.must_stop_pages = False
    fault.end(time.monotonic())
    storm.counts["outage", "pages not served"] += 1


async def step_clock(storm, offset):
    """It waits for Telegram's backlog, in which a late move would then look like a new one."""
    storm.stepped_at = inf
    await storm.telegram.await_backlog()
    way = "forward" if offset > storm.bot.controls.clock_offset else "back"
    storm.bot.controls.clock_offset, storm.stepped_at = offset, time.monotonic()
    storm.bot.add_to_log(f"The storm sets the clock to {offset:+} s")
    storm.note(Kind.STEP_BACK if way == "back" else Kind.STEP_FORWARD, storm.stepped_at)
    storm.counts["outage", f"clock set {way}"] += 1


async def drop_gateway(storm):
    storm.note(Kind.GATEWAY, time.monotonic(), storm.discord.name)
    await storm.discord.drop()
    storm.counts["outage", "gateway dropped"] += 1


def long_faults(storm, choose, seconds):
    """Return a function for each kind of outage. `seconds()` gives each one's length."""

    def database(breakage):
        return lambda: database_outage(storm, breakage, seconds(), is_killed=choose.random() < 0.25)

    return [
        *map(database, databases.FAULTS),
        *(lambda chat=chat: write_outage(storm, chat, seconds()) for chat in storm.chats),
        lambda: page_outage(storm, seconds() * 1.5),
        lambda: downtime(storm, seconds()),
        lambda: stall(storm, seconds()),
    ]


async def brief_fault(storm, choose):
    """Set the host's clock, or drop Discord's gateway."""
    if choose.random() < 0.25:
        await drop_gateway(storm)
    else:
        others = set(_CLOCK_OFFSETS) - {storm.bot.controls.clock_offset}
        await step_clock(storm, choose.choice(sorted(others)))
