"""The bot on the large club, and the ways in which a case acts on it."""

import asyncio
import itertools
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.large.made_up import QuickJudges
from chatbot.delivery.club import Club
from chatbot.formats.archives import is_archive
from chatbot.identity import Address, Place, Platform, Upload
from chatbot.match.manager import SessionManager
from chatbot.match.store import wakeups
from chatbot.messages.attachments import attachment
from chatbot.messages.screen import Response, Screen, SlowResponse, Tone
from chatbot.messages.text import plain
from tests.support.club import WORKER, Member, MemoryOutlet, TestClub

ELSEWHERE = Place(Address(Platform.DISCORD, "elsewhere"), "another server")
TELEGRAM_GROUP = Place(Address(Platform.TELEGRAM, "-100"), "-100")
_FACTS = {
    "match": "SELECT max(id) FROM matches",
    "session": "SELECT id FROM matches WHERE id < 100 ORDER BY event_count DESC",
    "event": "SELECT max(id) FROM tournaments",
    "winter": "SELECT id FROM tournaments WHERE name = 'Winter'",
    "invitation": "SELECT code FROM matches WHERE code IS NOT NULL ORDER BY id DESC",
    "link": "SELECT code FROM link_codes",
    "club": "SELECT code FROM club_codes ORDER BY id DESC",
}


class CaseFailed(Exception):
    """A case did not do its work, so its figures would mean nothing."""


class _Outlet(MemoryOutlet):  # type: ignore[misc]
    """Draws each picture, and waits as for a network."""

    async def post(self, chat: str, topic: str | None, screen: Screen, **_options: Any) -> str:
        await self.edit(chat, "", screen)
        return f"new {next(self._ids)}"

    async def edit(self, chat: str, message: str, screen: Screen) -> None:
        await attachment(screen)
        self.screens.append(Screen(screen.text, screen.keyboard))
        await asyncio.sleep(0)

    async def remove(self, chat: str, message: str) -> None:
        await asyncio.sleep(0)


class Stage(TestClub):  # type: ignore[misc]
    """Members are named as in `Ada`, `Ada/private`, `Mod/elsewhere` or `Tia/telegram`."""

    bot: Club

    @classmethod
    @asynccontextmanager
    async def on(cls, path: Path, *, first_event: int) -> AsyncIterator["Stage"]:
        stage = cls(f"sqlite:///{path}")
        stage.outlet, stage.engines = _Outlet(), QuickJudges(WORKER, wants_bgsage=False)
        stage.dice, stage.event_ids = None, itertools.count(first_event)
        async with stage._running:
            yield stage
        stage.sql.engine.dispose()

    @property
    def manager(self) -> SessionManager:
        return self.bot.manager

    def who(self, description: str) -> Member:
        name, _slash, where = description.partition("/")
        member: Member = replace(self.member(name), moderates=name.startswith("Mod"))
        if where.startswith("telegram"):
            member = replace(self.on_telegram(name, name.lower()), moderates=member.moderates)
        places = {"elsewhere": ELSEWHERE, "telegram group": TELEGRAM_GROUP}
        if where == "private":
            member = member.privately
        return replace(member, place=places.get(where, member.place))

    def filled(self, text: str) -> str:
        """Put in the latest `{match}` or `{event}`, and the like."""
        return re.sub(
            r"\{(\w+)\}", lambda found: str(self.sql(_FACTS[found[1]] + " LIMIT 1")[0][0]), text
        )

    def button(self, pattern: str) -> str:
        """Return the data of the latest button that begins with this pattern."""
        for screen in reversed(self.outlet.screens):
            for button in itertools.chain(*screen.keyboard):
                if re.match(pattern, button.data):
                    return str(button.data)
        raise CaseFailed(f"no button fits {pattern}")

    async def answered(self, handling: Awaitable[Response], *, is_refused: bool = False) -> None:
        """Show the replies and all that follows. Raises `CaseFailed` at an unexpected refusal."""
        response, last = await handling, None
        await asyncio.sleep(0)
        if isinstance(response, SlowResponse):
            async for last in response.replies:
                await self.outlet.edit("", "", last.screen)
        elif last := response:
            await self.outlet.edit("", "", last.screen)
        if (last is not None and last.tone is Tone.REFUSAL) != is_refused:
            raise CaseFailed(plain(last.screen.text) if last else "it was not refused")
        await self.bot.drain()
        await self.sweep_while_due()

    async def sweep_while_due(self) -> None:
        """Sweep once a second for as long as some work is left to the next sweep."""
        self.bot.sweeper._next_pruning = float("inf")
        while True:
            async with self.manager.database.read() as tx:
                if not await wakeups.due(tx, self.now + 1):
                    return
            self.now += 1
            await self.sweep()


Work = Coroutine[Any, Any, object]


class Case(NamedTuple):
    name: str
    """Empty for a step that only sets the scene, and is not reported."""
    prepare: Callable[[Stage], Work]
    """Returns the work. What it does before that is not measured."""
    covers: tuple[str, ...] = ()
    """The commands, such as `export`, their forms, such as `export sgf`, and the verbs it uses."""


def says(
    who: str,
    text: str,
    note: str = "",
    *,
    to: str = "",
    file: Callable[[], bytes] | None = None,
    is_refused: bool = False,
) -> Case:
    def prepare(stage: Stage) -> Work:
        data = file() if file else b""

        async def fetch() -> bytes:
            return data

        upload = Upload(len(data), fetch, "sent.zip" if is_archive(data) else "") if file else None
        origin, member = stage.who(who).origin(upload=upload), stage.who(to).person if to else None
        typed = stage.bot.router.typed(origin, stage.filled(text), member)
        return stage.answered(typed, is_refused=is_refused)

    command, *words = text.removeprefix("/").split()
    name = re.sub(r" #?\{\w+\}", "", text) if len(text) < 40 else f"/{command} {words[0]}"
    covers = command, *(f"{command} {word}" for word in words[:1])
    return Case(f"{name}: {note}" if note else name, prepare, covers)


def presses(who: str, pattern: str, name: str) -> Case:
    """Press the latest button whose data begins with the pattern, which begins with its verb."""

    def prepare(stage: Stage) -> Work:
        data = stage.button(stage.filled(pattern))
        return stage.answered(stage.bot.router.press(stage.who(who).origin(), data))

    return Case(name, prepare, (pattern.partition(":")[0],))


def sends(who: str, verb: str, words: str, name: str) -> Case:
    """Press a button of the latest match's present decision, without looking for it."""

    def prepare(stage: Stage) -> Work:
        [(match, decision)] = stage.sql("SELECT id, decision FROM matches ORDER BY id DESC LIMIT 1")
        data = f"{verb}:{match}:{decision}:{words}"
        return stage.answered(stage.bot.router.press(stage.who(who).origin(), data))

    return Case(name, prepare, (verb,))


def unreported(case: Case) -> Case:
    return Case("", case.prepare)


def after_sql(name: str, *statements: str) -> Case:
    """Change the stored club, where `:now` is the time, and measure the sweeps that follow."""

    def prepare(stage: Stage) -> Work:
        for statement in statements:
            stage.sql(stage.filled(statement).replace(":now", str(stage.now)))
        return stage.sweep_while_due()

    return Case(name, prepare)
