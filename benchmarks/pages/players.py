"""Two players who play one match after another on their pages, at a human pace."""

import asyncio
import random
import time
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from functools import partial

import aiohttp

from benchmarks.pages.page import DRAFT_AFTER, Json, Page
from benchmarks.pages.seating import DOUBLES, TAKES, players_of
from chatbot.features.webboard.views.steps import COMPLETE
from tests.support.pages import init_data

_BEFORE_CUBE_ACTION, _BETWEEN_STEPS = 0.15, 0.08
"""Shares of a turn's time. What is left goes to the animation and to choosing the play."""
_BEFORE_REMATCH = 2, 6


@dataclass
class Record:
    """What the players saw. Times are monotonic."""

    seated: set[int] = field(default_factory=set)
    """The tables whose pages have opened."""
    plays: list[tuple[float, float]] = field(default_factory=list)
    """When each `finish` was sent, and the seconds until the opponent's socket had its effect."""
    unseen: dict[int, tuple[float, int]] = field(default_factory=dict)
    """For each match, the time and the decision of a `finish` that has yet to arrive."""
    began: dict[int, float] = field(default_factory=dict)
    """When each rematch began."""
    ended: dict[int, float] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)


class Table:
    def __init__(
        self, number: int, session: aiohttp.ClientSession, token: str, record: Record, pace: float
    ) -> None:
        self._number, self._session, self._record, self._pace = number, session, record, pace
        self._launches = [init_data(user, token) for user in players_of(number)]
        self._choose = random.Random(number)
        self._mover: Page | None = None
        self._last_play = 0.0

    async def play(self, after: float, spectators: int) -> None:
        """Open the pages in `after` seconds, and play until cancelled."""
        await asyncio.sleep(after)
        key = str(self._number)
        while True:
            async with AsyncExitStack() as stack:
                hellos = ({"key": key, "initData": launch} for launch in self._launches)
                pages = await asyncio.gather(*(self._open(stack, hello) for hello in hellos))
                for _ in range(spectators):
                    await self._open(stack, {"key": pages[0].state["key"]})
                for page in pages:
                    page.on_state = partial(self._note, page)
                self._record.seated.add(self._number)
                self._last_play = time.monotonic()
                await asyncio.gather(*map(self._play_match, pages))
                key = pages[0].state["rematch"]

    async def _open(self, stack: AsyncExitStack, hello: Json) -> Page:
        return await stack.enter_async_context(Page.open(self._session, hello, self._record.faults))

    def _note(self, page: Page, state: Json) -> None:
        record, match, now = self._record, state["match"], time.monotonic()
        if page is not self._mover and match in record.unseen:
            sent, decision = record.unseen[match]
            if state["decision"] > decision:
                record.plays.append((sent, now - sent))
                del record.unseen[match]
        if state["isOver"]:
            record.ended.setdefault(match, now)
        if state["rematch"]:
            record.began.setdefault(int(state["rematch"].partition("-")[0]), now)

    async def _play_match(self, page: Page) -> None:
        decided = 0

        def is_due() -> bool:
            is_own = page.shown["actor"] == 0 and page.shown["decision"] > decided
            return bool(is_own or page.shown["isOver"])

        while True:
            await page.until(is_due)
            if page.shown["isOver"]:
                break
            decided = page.shown["decision"]
            await (self._use_cube_or_roll if page.shown["draft"] is None else self._move)(page)
        await asyncio.sleep(self._choose.uniform(*_BEFORE_REMATCH))
        await page.press("rematch")
        await page.until(lambda: page.shown["rematch"])

    async def _use_cube_or_roll(self, page: Page) -> None:
        await asyncio.sleep(self._share(_BEFORE_CUBE_ACTION))
        verbs = {control["data"].partition(":")[0] for control in page.shown["controls"]}
        if "take" in verbs:
            verb = "take" if self._choose.random() < TAKES else "drop"
        else:
            verb = "double" if "double" in verbs and self._choose.random() < DOUBLES else "roll"
        await page.press(verb)

    async def _move(self, page: Page) -> None:
        """Move the rearmost checkers, which gives games of about the usual length."""
        moves, node = [], len(page.steps) - 1
        while node != COMPLETE:
            source, _target, die, _hits, node = max(page.steps[node])
            moves.append(f"{source}-{die}")
        gaps = [self._share(_BETWEEN_STEPS) for _ in moves]
        await asyncio.sleep(self._last_play + self._share(1) - sum(gaps) - time.monotonic())
        for count, gap in enumerate(gaps, 1):
            await asyncio.sleep(min(gap, DRAFT_AFTER))
            if gap > DRAFT_AFTER:
                await page.press("draft", " ".join(moves[:count]))
                await asyncio.sleep(gap - DRAFT_AFTER)
        self._mover, self._last_play = page, time.monotonic()
        self._record.unseen[page.shown["match"]] = self._last_play, page.shown["decision"]
        await page.press("finish", " ".join(moves))

    def _share(self, of_a_turn: float) -> float:
        return self._pace * of_a_turn * self._choose.uniform(0.5, 1.5)
