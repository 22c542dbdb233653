"""The real bot under load on the Discord stand-in, beside a bot that does nothing. Linux only.

    python -m benchmarks.load [--minutes 20] [--against OLDER_CHECKOUT]

Presses come at random moments, whether or not the bot keeps up, and go round the matches in turn.
Each is a real move or step, and brings one board. A turn that ends by itself brings another,
which takes the place of a press. A press waits only if its match's last is unanswered, a whole
round later. A bot that falls so far behind is given fewer presses.

With `--against`, the older checkout stores the club and sends its buttons. Both bots then play on a
copy of it at the same time, each with half the load, so that a busy host slows them alike.
"""

import asyncio
import copy
import gc
import itertools
import operator
import pickle
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import typer

from benchmarks import crowd
from benchmarks.processes import cpu_seconds, megabytes, stolen_seconds
from tests.support.discord_standin import DiscordStandIn
from tests.support.process import COMMAND, Bot, eventually

_FLOOR = [sys.executable, str(Path(__file__).with_name("floor.py"))]
_SEED = """import asyncio, pickle, sys
from benchmarks import crowd
boards = asyncio.run(crowd.seat(sys.argv[1], int(sys.argv[2]), "live"))
for board in boards:
    board.keyboard = [list(row) for row in board.keyboard]
sys.stdout.buffer.write(pickle.dumps(boards))"""
_NOT_MOVES = "Undo", "Done", "Double", "Resign"
_WARM_UP = 20
_ACTOR = re.compile(r"(Left|Right)\d+(?= to )")


@asynccontextmanager
async def _serving(seeded: Path, command: list[str]) -> AsyncIterator[tuple[Any, Any]]:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(seeded, path := Path(folder) / "club.db")
        async with DiscordStandIn().running() as chat:
            chat.waits = chat.decodes_pictures = False
            bot = Bot(Path(folder), f"sqlite:///{path}", command=command)
            await bot.start(chat, USE_BGSAGE="false")
            try:
                await asyncio.sleep(3)
                yield chat, bot
            finally:
                await bot.stop()


async def _press_for(
    chat: Any, seconds: float, rate: float, turns: Any, choose: random.Random
) -> list[Any]:
    """Returns the presses, once all are answered."""
    chat.interactions = dict(list(chat.interactions.items())[-len(chat.messages) :])
    presses: list[Any] = []
    round_, edits, unpressed = len(chat.messages), _edits(chat), 0
    due = time.monotonic()
    end = due + seconds
    while max(due := due + choose.expovariate(rate), time.monotonic()) < end:
        await asyncio.sleep(due - time.monotonic())
        if len(presses) >= round_:
            await eventually(lambda: presses[-round_].answered)
        board = next(turns)
        due += max(_edits(chat) - edits - len(presses) - unpressed, 0) / rate
        unpressed = max(_edits(chat) - edits - len(presses), unpressed)
        labels = [label for label in board.buttons if label not in _NOT_MOVES]
        label = choose.choice(labels) if labels and "Press Done" not in board.text else "Done"
        is_right = _ACTOR.findall(board.text)[-1:] == ["Right"]
        await chat.press(crowd.players_in(board.chat)[is_right], board, label)
        presses.append(next(reversed(chat.interactions.values())))
    await eventually(lambda: all(press.answered for press in presses))
    return presses


def _edits(chat: Any) -> int:
    return sum(message.edits for message in chat.messages)


class _Stretch:
    """A stretch of time, from now. The stand-in's work is steady, so it shows the host's speed."""

    def __init__(self, bot: int, chat: Any) -> None:
        self._bot, self._chat, self._edits = bot, chat, _edits(chat)
        self._began = self._clocks()
        self._acknowledged: list[float] = []
        self._answered: list[float] = []

    def add(self, presses: list[Any]) -> None:
        self._acknowledged += [press.acknowledged - press.created for press in presses]
        self._answered += [press.answered - press.created for press in presses]

    def report(self, name: str) -> float:
        """Prints a line, and returns the CPU seconds a board."""
        wall, cpu, own, stolen = map(operator.sub, self._clocks(), self._began)
        boards = _edits(self._chat) - self._edits
        print(
            f"{name:24}{boards:7,} boards, {cpu / boards * 1000:5.2f} ms of CPU each, "
            f"{cpu / own:.1f} times the stand-in's; acknowledged {_spread(self._acknowledged)}, "
            f"board {_spread(self._answered)}; {megabytes(self._bot)} MB; "
            f"the host took {stolen / wall:.0%} of a core",
            flush=True,
        )
        return float(cpu / boards)

    def _clocks(self) -> tuple[float, ...]:
        return time.monotonic(), cpu_seconds(self._bot), time.process_time(), stolen_seconds()


async def _measure(
    name: str, seeded: Path, boards: list[Any], command: list[str], minutes: float, rate: float
) -> float:
    """Returns the CPU seconds a board."""
    async with _serving(seeded, command) as (chat, bot):
        chat.messages = [copy.copy(board) for board in boards]
        chat.names = {user.id: user.name for b in boards for user in crowd.players_in(b.chat)}
        gc.freeze()  # A pause of our own would count against the bot.
        turns, choose = itertools.cycle(list(chat.messages)), random.Random(1)
        await _press_for(chat, _WARM_UP, rate, turns, choose)
        whole = _Stretch(bot.pid, chat)
        for number in range(1, 5):
            quarter = _Stretch(bot.pid, chat)
            presses = await _press_for(chat, minutes * 15, rate, turns, choose)
            whole.add(presses)
            if minutes > 1:
                quarter.add(presses)
                quarter.report(f"Quarter {number}")
        assert bot.workers() == chat.faults == []
        return whole.report(name)


def _spread(seconds: list[float]) -> str:
    centiles = statistics.quantiles(seconds, n=100)
    return f"p50 {centiles[49] * 1000:.0f} p99 {centiles[98] * 1000:.0f} ms"


async def _idle(folder: Path, matches: int) -> None:
    await crowd.seat(path := folder / "daily.db", matches // 10, "daily")
    crowd.multiply(path, 99, finished=False)
    async with _serving(path, COMMAND) as (_chat, bot):
        cpu = cpu_seconds(bot.pid)
        await asyncio.sleep(30)
        share = (cpu_seconds(bot.pid) - cpu) / 30
        [(count,)] = bot.sql("SELECT count(*) FROM matches WHERE deadline IS NOT NULL")
        print(f"Idle, {count:,} daily matches: {share:.2%} of a core, {megabytes(bot.pid)} MB")


async def _compare(folder: Path, minutes: float, matches: int, rate: float) -> None:
    boards = await crowd.seat(usual := folder / "usual.db", matches, "live")
    shutil.copy(usual, large := folder / "large.db")
    crowd.multiply(usual, 1, finished=True)
    crowd.multiply(large, 19, finished=True)
    short = min(minutes, 1)
    floor = await _measure("Doing nothing", usual, boards, _FLOOR, short, rate)
    ours = await _measure(f"{2 * matches:,} stored matches", usual, boards, COMMAND, short, rate)
    more = await _measure(f"{20 * matches:,} stored matches", large, boards, COMMAND, short, rate)
    print(f"{ours / floor:.1f} times the floor; {more / ours:.2f} times that in the larger club")
    await _idle(folder, matches)
    if minutes > short:
        await _measure(f"For {minutes:g} minutes", usual, boards, COMMAND, minutes, rate)


def _against(older: Path, folder: Path, minutes: float, matches: int, rate: float) -> None:
    seeded = folder / "older.db"
    seeding = [sys.executable, "-c", _SEED, str(seeded), str(matches // 2)]
    boards = pickle.loads(subprocess.check_output(seeding, cwd=older))
    crowd.multiply(seeded, 1, finished=True)

    async def measure(name: str, checkout: Path) -> float:
        start = f"import sys; sys.path.insert(0, {str(checkout)!r}); import chatbot.__main__"
        command = [sys.executable, "-c", start]
        return await _measure(name, seeded, boards, command, minutes, rate / 2)

    async def both() -> tuple[float, float]:
        here = Path(__file__).parents[1]
        return await asyncio.gather(measure("This checkout", here), measure("The older", older))

    ours, theirs = asyncio.run(both())
    print(f"{ours / theirs:.3f} times the older checkout's CPU a board")


def main(
    minutes: float = 1, matches: int = 1000, rate: float = 60, against: Path | None = None
) -> None:
    with tempfile.TemporaryDirectory() as folder:
        if against:
            _against(against.resolve(), Path(folder), minutes, matches, rate)
        else:
            asyncio.run(_compare(Path(folder), minutes, matches, rate))


if __name__ == "__main__":
    typer.run(main)
