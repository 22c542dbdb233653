"""Pressing the buttons of many matches on the Discord stand-in, and what that costs the bot."""

import asyncio
import copy
import gc
import itertools
import operator
import random
import re
import statistics
import time
from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from benchmarks import crowd
from benchmarks.processes import cpu_seconds, megabytes, stolen_seconds, with_children
from tests.support.discord_standin import DiscordStandIn
from tests.support.process import eventually

_NOT_MOVES = "Undo", "Done", "Double", "Resign"
_ACTOR = re.compile(r"(Left|Right)\d+(?= to )")


class CrowdedStandIn(DiscordStandIn):  # type: ignore[misc]
    """The stand-in with these boards already posted. It finds and counts them without a search."""

    def __init__(self, boards: Iterable[Any]) -> None:
        super().__init__()
        self.waits = self.decodes_pictures = False
        self.boards = {board.id: copy.copy(board) for board in boards}
        self.messages = list(self.boards.values())
        players = (crowd.players_in(board.chat) for board in self.messages)
        self.names = {user.id: user.name for user in itertools.chain(*players)}
        self.edits = 0
        self.interactions: dict[str, Any] = {}
        self._turns: Iterator[Any] = itertools.cycle(self.boards.values())
        self._choose = random.Random(1)

    def find(self, chat: Any, message: Any) -> Any:
        return self.boards.get(int(message)) or super().find(chat, message)

    def _update(self, message: Any, payload: Any, files: Any) -> Any:
        self.edits += message.id in self.boards
        return super()._update(message, payload, files)

    async def stagger(self, rate: float) -> None:
        """Press some matches once or twice, so that each later round has every stage of a turn.

        Otherwise all turns end in the same round, which costs twice as much as the one before.
        """
        boards = list(self.boards.values())
        self._turns = itertools.chain(ahead := boards[::2] + boards[::3], self._turns)
        await self.press_for(len(ahead) / rate, rate)

    async def press_for(self, seconds: float, rate: float) -> list[Any]:
        """Press `rate` times a second, and return the presses once all are answered."""
        round_ = len(self.boards)
        self.interactions = dict(list(self.interactions.items())[-2 * round_ :])
        gc.freeze()  # A pause of our own would count against the bot.
        presses: list[Any] = []
        due = time.monotonic()
        end = due + seconds
        while max(due := due + self._choose.expovariate(rate), time.monotonic()) < end:
            await asyncio.sleep(due - time.monotonic())
            if len(presses) >= round_:
                await eventually(lambda: _is_settled(presses[-round_]))
            presses.append(await self._press(next(self._turns)))
        await eventually(lambda: all(map(_is_settled, presses)))
        return presses

    async def _press(self, board: Any) -> Any:
        labels = [label for label in board.buttons if label not in _NOT_MOVES]
        is_done = not labels or "Press Done" in board.text
        player = crowd.players_in(board.chat)[_ACTOR.findall(board.text)[-1:] == ["Right"]]
        await self.press(player, board, "Done" if is_done else self._choose.choice(labels))
        return next(reversed(self.interactions.values()))


class Stretch:
    """A stretch of time, from now. The stand-in's work is steady, so it shows the host's speed.

    The bot's CPU time and memory include those of its drawing process.
    """

    def __init__(self, bot: int, chat: CrowdedStandIn) -> None:
        self._bot, self._chat, self._edits = bot, chat, chat.edits
        self._began, self._refused = self._clocks(), 0
        self._acknowledged, self.answered = array("d"), array("d")

    def add(self, presses: list[Any]) -> None:
        self._acknowledged.extend(press.acknowledged - press.created for press in presses)
        self.answered.extend(press.answered - press.created for press in presses if press.answered)
        self._refused += sum(bool(press.follow_ups) for press in presses)

    def report(self, name: str) -> float:
        """Print a line, and return the CPU seconds a board."""
        wall, cpu, main, own, stolen = map(operator.sub, self._clocks(), self._began)
        boards = self._chat.edits - self._edits
        print(
            f"{name:24}{len(self.answered) / wall:.0f} presses and {boards / wall:.0f} boards a",
            f"second, {cpu / boards * 1000:5.2f} ms of CPU each, {cpu / own:.1f} times the",
            f"stand-in's; acknowledged {spread(self._acknowledged)},",
            f"board {spread(self.answered)}; {self._refused} refused;",
            f"{self.megabytes():.1f} MB; the bot took {cpu / wall:.0%} of a core, its main process",
            f"{main / wall:.0%}, and the host {stolen / wall:.0%}",
            flush=True,
        )
        return float(cpu / boards)

    def megabytes(self) -> float:
        return sum(map(megabytes, with_children(self._bot)))

    def _clocks(self) -> tuple[float, ...]:
        main, *others = map(cpu_seconds, with_children(self._bot))
        return time.monotonic(), main + sum(others), main, time.process_time(), stolen_seconds()


def _is_settled(press: Any) -> bool:
    """Whether it brought a board or a refusal. A board that is far behind has stale buttons."""
    return bool(press.answered or press.follow_ups)


def spread(seconds: Sequence[float]) -> str:
    centiles = statistics.quantiles(seconds, n=100)
    return f"p50 {centiles[49] * 1000:.0f} p99 {centiles[98] * 1000:.0f} ms"
