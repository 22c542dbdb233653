"""A whole storm: scenes are played without a break, through rounds of kills, outages and calm."""

import asyncio
import itertools
import random
import time
from functools import partial
from typing import NamedTuple

from chatbot.tasks import cancel
from tests.faults import oracle, weather
from tests.faults.traffic import clubs, events, study
from tests.faults.traffic.habits import play_against_the_clock, play_with_noise
from tests.faults.traffic.scene import Abandoned, Scene
from tests.faults.traffic.table import Clock, Table
from tests.support.forked import ForkedBot
from tests.support.process import eventually

_KILLS_A_ROUND = 50
_OUTAGES_A_ROUND = 3
_ROUNDS_TO_A_RESTORE = 3
_SECONDS_A_KILL = 2.2
"""The faulty events are spread over the time that the kills are expected to take."""
_LONG_CLOCK = Clock(1200)


class Plan(NamedTuple):
    kills: int
    events: int
    clocks: tuple = (Clock(10), Clock(12), Clock(5, reserve=8))
    outage: tuple = (4, 12)
    """The least and the most seconds that an outage lasts."""
    calm: float = 12 + oracle.LONGEST_DELAY + 1
    """The seconds at the end of each round in which only single chats have faults."""
    noisy_tables: int = 8
    timed_tables: int = 8
    features: tuple = (*events.SCENES, *clubs.SCENES, *study.SCENES)
    pause: float = 25
    """The mean seconds between two scenes of one feature."""


class Schedule:
    def __init__(self, storm, plan):
        self._storm, self._plan = storm, plan
        self._choose = random.Random(storm.seed)
        self._began = time.monotonic()
        self._tasks = set()
        self._tables = {}
        """How each table is played, since the last backup or the last round."""

    async def run(self):
        """Raises `AssertionError`, in a group, at the first check that breaks."""
        storm, plan, choose = self._storm, self._plan, self._choose
        outages = weather.long_faults(storm, choose, partial(choose.uniform, *plan.outage))
        choose.shuffle(outages)
        outages, kills = itertools.cycle(outages), itertools.cycle(weather.KILLS)
        await storm.start()
        async with asyncio.TaskGroup() as self._group:
            self._start_traffic(replayed=[])
            for number in itertools.count():
                await self._kill_repeatedly(kills)
                if number % _ROUNDS_TO_A_RESTORE == 0:
                    await self._restore()
                for outage in itertools.islice(outages, _OUTAGES_A_ROUND):
                    await weather.brief_fault(storm, choose)
                    await asyncio.sleep(choose.uniform(0, 2))
                    await outage()
                await weather.brief_fault(storm, choose)
                if storm.total("kill") >= plan.kills:
                    break
                await asyncio.sleep(plan.calm)
                storm.check_records()
                await storm.stop()
                await storm.start()
            await eventually(lambda: storm.total("fault") >= plan.events, None)
            storm.is_over = True
        await storm.finish()

    async def _kill_repeatedly(self, kills):
        storm = self._storm
        last = min(storm.total("kill") + _KILLS_A_ROUND, self._plan.kills)
        storm.is_steady = False
        await storm.kill()
        storm.counts["kill", "at any moment"] += 1
        while storm.total("kill") < last:
            await weather.live_and_die(storm, next(kills), self._choose)
        await storm.start()
        storm.is_steady = True

    async def _restore(self):
        """Back up the running bot, play on, and then go back to the backup."""
        storm = self._storm
        storm.check_records()
        rows, pictures = storm.final_rows, dict(storm.final_pictures)
        self._tables = {each: play for each, play in self._tables.items() if each in storm.scenes}
        confirmed = {table: table.decision for table in self._tables}
        backup = storm.folder / f"backup-{next(storm.numbers)}.db"
        await _run_command(storm, storm.bot.url, "backup", backup)
        await asyncio.sleep(self._choose.uniform(0.5, 2))
        await cancel(*self._tasks)
        await storm.telegram.await_backlog()
        await storm.kill()
        storm.counts["kill", "at any moment"] += 1
        storm.check_records()
        await _run_command(storm, url := storm.new_database(), "restore", backup)
        storm.use_database(url)
        storm.final_rows, storm.final_pictures = rows, pictures
        replayed = [table for table in self._tables if table.rewind(confirmed.get(table))]
        self._start_traffic(replayed)
        await storm.start()
        storm.counts["outage", "restore from a backup"] += 1
        storm.counts["played", "matches that went on after a restore"] += len(replayed)

    def _start_traffic(self, replayed):
        plan = self._plan
        earlier, self._tables = self._tables, {table: self._tables[table] for table in replayed}
        noisy = partial(play_with_noise, pace=self._pace)
        self._start(*(self._play_table(table, earlier[table]) for table in replayed))
        self._start(
            *(self._keep_table(noisy, [_LONG_CLOCK], at) for at in range(plan.noisy_tables))
        )
        self._start(
            *(
                self._keep_table(play_against_the_clock, plan.clocks, at)
                for at in range(plan.timed_tables)
            )
        )
        self._start(*map(self._keep_feature, plan.features))

    def _start(self, *coroutines):
        self._tasks.update(map(self._group.create_task, coroutines))

    async def _keep_table(self, play, clocks, place):
        storm = self._storm
        while not storm.is_over:
            table = Table(storm, storm.chats[place % 2], self._choose.choice(clocks))
            self._tables[table] = play
            await self._play_table(table, play)

    async def _play_table(self, table, play):
        with table:
            await table.begin()
            await play(table)
            await table.check()

    async def _keep_feature(self, play):
        """Play a feature's scene again and again, and to its end at least once."""
        storm, name = self._storm, play.__name__.replace("_", " ")
        while not (storm.is_over and storm.counts["scene", name]):
            with Scene(storm, self._choose.choice(storm.chats)) as scene:
                try:
                    await play(scene)
                    storm.counts["scene", name] += 1
                except Abandoned:
                    storm.counts["scene", "abandoned after a step forward"] += 1
            wake_at = time.monotonic() + self._plan.pause * self._choose.uniform(0.5, 1.5)
            await eventually(lambda at=wake_at: storm.is_over or time.monotonic() > at, None, 0.5)

    async def _pace(self):
        storm, plan = self._storm, self._plan
        rate = plan.events / (plan.kills * _SECONDS_A_KILL)

        def is_due():
            return storm.is_over or storm.total("fault") < rate * (time.monotonic() - self._began)

        await eventually(is_due, None, 0.1)


async def _run_command(storm, url, verb, path):
    (folder := storm.folder / f"{verb}-{next(storm.numbers)}").mkdir()
    command = ForkedBot(folder, url, path, verb=verb)
    await command.start()
    assert await command.exit_status() == 0, command.log
