"""The background task that reviews archives: one match of each in turn, at the lowest priority."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from functools import partial

from chatbot.db.errors import DatabaseUnavailable
from chatbot.engine.engines import Engines
from chatbot.engine.pool import Busy, Priority
from chatbot.features.reviews.store import archives, careers
from chatbot.features.reviews.store.archives import Archive, Outcome, Stage
from chatbot.features.reviews.store.claims import Identity
from chatbot.features.reviews.uploads import archiving, claiming, copies, judging
from chatbot.features.reviews.uploads.judging import JudgedUpload
from chatbot.formats.archives import Packed
from chatbot.match.manager import SessionManager
from chatbot.refusal import N_, Reason, Refusal
from chatbot.roles import Shard
from chatbot.routing.services import EngineTask
from chatbot.tasks import cancel

_RETRY_AFTER = 30
_PAUSE = 1

log = logging.getLogger(__name__)


class NotReviewed(Reason):
    FAULT = N_("Something went wrong on my side with that file. Please send it again.")


class ArchiveReviewer(EngineTask):
    def __init__(self, manager: SessionManager, engines: Engines) -> None:
        super().__init__(manager, engines)
        self._shard: Shard | None = None
        self._task: asyncio.Task[None] | None = None
        self._is_woken = False
        self._retry_at: dict[str, float] = {}

    def wake(self) -> None:
        """Look for work if this process has the `engine` role. Another process sees the commit."""
        self._is_woken = True
        if self._shard and not self._task:
            self._task = asyncio.create_task(self._work(self._shard))

    async def catch_up(self, shard: Shard) -> None:
        self._shard = shard
        self.wake()

    async def drain(self) -> None:
        while self._task:
            await asyncio.wait([self._task])

    async def stop(self) -> None:
        task, self._task, self._shard = self._task, None, None
        if task:
            await cancel(task)

    async def _work(self, shard: Shard) -> None:
        while self._is_woken or self._retry_at:
            if not self._is_woken:
                await asyncio.sleep(_PAUSE)
            self._is_woken, now = False, time.monotonic()
            self._retry_at = {work: at for work, at in self._retry_at.items() if at > now}
            await self._attempt("puzzles", lambda: claiming.make_puzzles(self._manager, shard))
            await self._attempt("archives", partial(self._advance_all, shard))
        self._task = None

    async def _advance_all(self, shard: Shard) -> None:
        async with self._manager.database.read() as tx:
            running = await archives.running(tx, shard)
        for archive in running:
            if await self._attempt(f"archive {archive.id}", partial(self._advance, archive)):
                self._is_woken = True

    async def _attempt(self, name: str, work: Callable[[], Awaitable[None]]) -> bool:
        """Do the work unless it has just failed, and return whether it was done."""
        if name in self._retry_at:
            return False
        try:
            await work()
        except Exception:
            log.exception("Cannot go on with %s, and will try again", name)
            self._retry_at[name] = time.monotonic() + _RETRY_AFTER
            return False
        return True

    async def _advance(self, archive: Archive) -> None:
        """Review the archive's next file, or end it if none is left."""
        async with self._manager.database.read() as tx:
            waiting = await archives.next_file(tx, archive.id)
        result = waiting and await self._try_review(archive, waiting[1])
        async with self._manager.change() as change:
            # Meanwhile it may have been stopped, and its sender linked or forgotten.
            current = await archives.get(change.tx, archive.id)
            if not (current and current.stage is Stage.RUNNING):
                return
            if waiting is None:
                await archiving.end(change, current)
                return
            if isinstance(result, Refusal):
                await archives.set_outcome(
                    change.tx, current.id, waiting[0], Outcome.REFUSED, result
                )
            elif result is None:
                await archives.set_outcome(change.tx, current.id, waiting[0], Outcome.REPEAT)
            elif await archives.set_outcome(change.tx, current.id, waiting[0], Outcome.REVIEWED):
                await judging.keep(change, current.player, *result)
            if change.now >= current.changed_at + archiving.SHOW_EVERY:
                await archiving.show_progress(change, current)

    async def _try_review(
        self, archive: Archive, file: Packed
    ) -> tuple[JudgedUpload, Identity] | Refusal | None:
        """Return a refusal for any failure that is this file's, so that it holds up no other."""
        try:
            return await self._review(archive, file.unpack())
        except Refusal as refusal:
            if refusal.reason is Busy.QUEUE:
                raise
            return refusal
        except DatabaseUnavailable:
            raise
        except Exception:
            log.exception("Cannot review a file of archive %d", archive.id)
            return Refusal(NotReviewed.FAULT)

    async def _review(self, archive: Archive, data: bytes) -> tuple[JudgedUpload, Identity] | None:
        """Judge one file, or return None if the sender already has that match."""
        manager, player = self._manager, archive.player
        read = await self._engines.read(data, archive.variant, Priority.BACKGROUND)
        await copies.require_not_running(manager, player, read)
        identity = judging.identity_of(read, manager.now())
        async with manager.database.long_read() as tx:
            if await careers.has_copy(tx, player, identity):
                return None
        key = judging.key_of(data, archive.variant)
        steps = judging.judge(manager, self._engines, key, read, Priority.BACKGROUND)
        (judged,) = [step async for step in steps if isinstance(step, JudgedUpload)]
        return judged, identity
