"""The real bot on PostgreSQL, with its roles in three processes, at rising rates. Linux only.

    FSYNC=on .ci/with-postgres python -m benchmarks.postgres [--rates 40,80] [--seconds 40]

A tenth of the open matches are pressed, as `benchmarks.load` does, and the clocks of the rest run.
A league, the queue and imports go on beside them.
"""

import asyncio
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

import aiohttp
import typer
from prometheus_client.parser import text_string_to_metric_families

from benchmarks import crowd
from benchmarks.postgres.club_life import ClubLife
from benchmarks.pressing import CrowdedStandIn, Stretch
from benchmarks.processes import cpu_seconds, cpu_seconds_of_all, with_children
from chatbot.db import copying
from chatbot.db.opening import Location
from chatbot.tasks import first_of
from tests.support.databases import Sql, new_postgres
from tests.support.process import Bot, free_port

_ROLES = "discord", "sweeper", "engine"
_WAITS = "sheshbesh_lock_wait_seconds"


class _Processes:
    def __init__(self, folder: Path, url: str) -> None:
        self.bots, self._ports = {}, {role: free_port() for role in _ROLES}
        for role in _ROLES:
            (folder / role).mkdir()
            self.bots[role] = Bot(folder / role, url, "--roles", role)

    async def start(self, chat: Any) -> None:
        for role, bot in self.bots.items():
            settings = {"HTTP_PORT": str(self._ports[role]), "USE_BGSAGE": "false"}
            await bot.start(**chat.environment, **settings)
        await chat.until(lambda: chat.is_listening and chat.definitions, 60)

    async def stop(self) -> None:
        await asyncio.gather(*(bot.stop() for bot in self.bots.values()))
        for role, bot in self.bots.items():
            for line in bot.log.splitlines():
                if "INFO" not in line:
                    print(f"{role}: {line}")

    def cpu(self) -> Counter[str]:
        used = {role: cpu_seconds(bot.pid) for role, bot in self.bots.items()}
        used["drawing"] = sum(map(cpu_seconds, with_children(self.bots["discord"].pid)[1:]))
        others = {"PostgreSQL": cpu_seconds_of_all("postgres"), "stand-in": time.process_time()}
        return Counter(used | others)

    async def lock_waits(self) -> Counter[tuple[str, str]]:
        """Return each mode's `count` and `sum` of waits, and how many fit each bound."""
        found: Any = Counter()
        async with aiohttp.ClientSession() as session:
            for port in self._ports.values():
                text = await (await session.get(f"http://127.0.0.1:{port}/metrics")).text()
                [waits] = (f for f in text_string_to_metric_families(text) if f.name == _WAITS)
                for name, labels, value, *_ in waits.samples:
                    found[labels["mode"], labels.get("le", name.split("_")[-1])] += value
        return Counter(found)


async def _measure(processes: _Processes, chat: Any, rate: float, seconds: float) -> None:
    waits, cpu, began = await processes.lock_waits(), processes.cpu(), time.monotonic()
    stretch = Stretch(processes.bots["discord"].pid, chat)
    stretch.add(await chat.press_for(seconds, rate))
    stretch.report(f"{rate:g} presses a second")
    cpu, wall = processes.cpu() - cpu, time.monotonic() - began
    print("  Cores:", ", ".join(f"{name} {used / wall:.2f}" for name, used in cpu.items()))
    waits = await processes.lock_waits() - waits
    for mode in ("shared", "exclusive"):
        count = waits[mode, "count"]
        print(
            f"  The lock, {mode}: {count / wall:.0f} a second wait",
            f"{waits[mode, 'sum'] / count * 1000:.1f} ms on average;",
            f"{1 - waits[mode, '0.05'] / count:.1%} wait over 50 ms,",
            f"and {1 - waits[mode, '0.25'] / count:.1%} over 250",
            flush=True,
        )


async def _run(folder: Path, matches: int, rates: list[float], seconds: float) -> None:
    boards = await crowd.seat(seeded := folder / "seeded.db", matches // 10, "30m")
    crowd.multiply(seeded, 9, finished=False)
    async with AsyncExitStack() as stack:
        sql = Sql(url := stack.enter_context(new_postgres()))
        copying.copy(Location.of_file(seeded), Location.of(url))
        sql("DELETE FROM keys")  # A copy is marked, and would get new dice and boards.
        sql("ANALYZE")
        chat = await stack.enter_async_context(CrowdedStandIn(boards).running())
        chat.hurry()
        processes, life = _Processes(folder, url), ClubLife(chat)
        stack.push_async_callback(processes.stop)
        await processes.start(chat)
        await life.open_league()
        await chat.stagger(rates[0])

        async def measure_all() -> None:
            for rate in rates:
                await _measure(processes, chat, rate, seconds)

        await first_of(measure_all(), life.go_on())
        [(running,)] = sql("SELECT count(*) FROM matches WHERE status = 'running'")
        [(decided,)] = sql("SELECT count(*) FROM pairings WHERE decided")
        print(f"{running:,} running matches; {dict(life.done)}; {decided} fixtures decided")
        assert decided >= life.done["league results"]
        for bot in processes.bots.values():
            assert "Traceback" not in bot.log, bot.log
        assert chat.faults == []


def main(matches: int = 10_000, rates: str = "40,60,80,100", seconds: float = 40) -> None:
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(_run(Path(folder), matches, list(map(float, rates.split(","))), seconds))


if __name__ == "__main__":
    typer.run(main)
