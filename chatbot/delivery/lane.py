"""Sending one chat's writes, one at a time and within the chat's budget."""

import asyncio
import logging
import time
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from chatbot.db.errors import DatabaseUnavailable
from chatbot.delivery.agenda import Agenda
from chatbot.delivery.budget import WINDOW, Rank
from chatbot.delivery.job import Job, Send
from chatbot.delivery.outlet import (
    ChatGone,
    ChatMoved,
    FilesRefused,
    Outlet,
    RetryLater,
    TopicClosed,
    Transient,
)
from chatbot.identity import Address
from chatbot.match import delivered, refused_writes
from chatbot.match.manager import SessionManager
from chatbot.match.timing.clocks import SLOW_WRITE
from chatbot.metrics import WRITES

_LONGEST_BACKOFF = 30
_FIRST_POSTPONEMENT, _LONGEST_POSTPONEMENT = 30, 3600
_RECHECK_INTERVAL = 2

log = logging.getLogger(__name__)


class _Postponement(NamedTuple):
    until: float
    seconds: float
    request: int


class _Stall(NamedTuple):
    """When a write began that has failed or is still in progress."""

    since: float
    """When it began, in the time that match clocks use."""
    counts_from: float
    """The monotonic time from which it counts as failed or too slow."""


class Lane:
    def __init__(self, manager: SessionManager, outlet: Outlet, chat: Address) -> None:
        self.agenda = Agenda(manager, outlet, chat)
        self.idle = asyncio.Event()
        self._manager, self._chat = manager, chat
        self._budget = outlet.budget(chat.id)
        self._woken = asyncio.Event()
        self._postponed: dict[Hashable, _Postponement] = {}
        self._has_skipped_jobs = False
        self._backoff = 0.0
        self._stall: _Stall | None = None

    @property
    def delay(self) -> float:
        """The seconds until the chat may be written to."""
        return self._budget.delay(time.monotonic())

    def wake(self) -> None:
        self.idle.clear()
        self._woken.set()

    async def pause_if_stalled(self) -> None:
        """Pause the clocks of players whose boards are out of date, if writes fail or hang."""
        if self._stall and self._stall.counts_from <= time.monotonic():
            await refused_writes.pause_clocks_awaiting_boards(
                self._manager, self._chat, self._stall.since
            )

    async def run(self) -> None:
        """Send pending writes, and return once the chat has been idle for a whole budget window."""
        while True:
            # Wait first and read second, so that what is sent is the newest state.
            while delay := self.delay:  # noqa: ASYNC110
                await asyncio.sleep(delay)
            self._woken.clear()
            if await self._write_next() or self._woken.is_set():
                continue
            self.idle.set()
            with suppress(TimeoutError):
                async with asyncio.timeout(_RECHECK_INTERVAL if self._has_skipped_jobs else WINDOW):
                    await self._woken.wait()
            if not (self._woken.is_set() or self._has_skipped_jobs):
                return

    async def _write_next(self) -> bool:
        """Try the most urgent write that is allowed now, and return whether more may be pending.

        A job that fails through our own fault is postponed, so that it does not block the others.
        """
        now, chosen = time.monotonic(), None
        self._has_skipped_jobs = False
        try:
            async with self._manager.database.read() as tx:
                for job in (jobs := await self.agenda.jobs(tx)):
                    if self._must_wait(job, now):
                        self._has_skipped_jobs = True
                        continue
                    chosen = job
                    self._stall = self._stall or _Stall(self._manager.now(), now + SLOW_WRITE)
                    send = await job.prepare(tx)
                    break
                else:
                    self._stall = None
                    if not self._has_skipped_jobs:
                        self._postponed.clear()
                    return False
            has_others = any(jobs)
            if await self._attempt(send, job):
                self._backoff, self._stall = 0, None
                self._postponed.pop(job.subject, None)
                return has_others or self.agenda.has_replies_or_removals
        except Exception as failure:
            subject = chosen.subject if chosen else "anything"
            log.exception("Cannot deliver %s to %s chat %s", subject, *self._chat)
            if chosen is None or isinstance(failure, DatabaseUnavailable):
                self._back_off()
            else:
                self._postpone(chosen)
        await self._record_failure()
        return True

    async def _attempt(self, send: Send, job: Job) -> bool:
        """Send the job and handle any delivery failure. Return whether it was sent."""
        try:
            with self._counted_in_metrics():
                await send()
            return True
        except RetryLater as wait:
            self._budget.hold(time.monotonic() + wait.seconds)
        except Transient as failure:
            log.warning("Will try %s again in %s chat %s: %s", job.subject, *self._chat, failure)
            self._back_off()
        except FilesRefused as failure:
            log.warning("Will send %s as text in %s chat %s: %s", job.subject, *self._chat, failure)
        except TopicClosed as failure:
            log.warning("Will hold %s in %s chat %s: %s", job.subject, *self._chat, failure)
            self._postpone(job)
        except ChatGone as failure:
            log.warning("Cannot write %s in %s chat %s: %s", job.subject, *self._chat, failure)
            await refused_writes.chat_refused(self._manager, self._chat)
        except ChatMoved as move:
            self.agenda.clear()
            await delivered.chat_moved(
                self._manager, self._chat, self._chat._replace(id=move.new_id)
            )
        finally:
            self._budget.spend(time.monotonic(), job.rank)
        return False

    async def _record_failure(self) -> None:
        since = self._stall.since if self._stall else self._manager.now()
        self._stall = _Stall(since, time.monotonic())
        try:
            await self.pause_if_stalled()
        except Exception:
            log.exception("Cannot pause the clocks in %s chat %s", *self._chat)

    def _must_wait(self, job: Job, now: float) -> bool:
        is_shed = job.rank is Rank.SPARE and bool(self._manager.overload)
        return is_shed or self._is_postponed(job, now) or not self._budget.allows(job.rank, now)

    def _is_postponed(self, job: Job, now: float) -> bool:
        postponed = self._postponed.get(job.subject)
        return postponed is not None and postponed.request == job.request and now < postponed.until

    def _postpone(self, job: Job) -> None:
        """Postpone the job, for twice as long after each failure, up to a limit."""
        last = self._postponed.get(job.subject)
        seconds = min(2 * last.seconds, _LONGEST_POSTPONEMENT) if last else _FIRST_POSTPONEMENT
        self._postponed[job.subject] = _Postponement(
            time.monotonic() + seconds, seconds, job.request
        )

    @contextmanager
    def _counted_in_metrics(self) -> Iterator[None]:
        try:
            yield
        except Exception as failure:
            WRITES.labels(self._chat.platform, type(failure).__name__).inc()
            raise
        WRITES.labels(self._chat.platform, "Sent").inc()

    def _back_off(self) -> None:
        self._backoff = min(self._backoff * 2 or 0.5, _LONGEST_BACKOFF)
        self._budget.hold(time.monotonic() + self._backoff)
