"""One chat's writer: a single call in flight, paced by the chat's own budget."""

import asyncio
import logging
import time
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress

from chatbot.delivery.agenda import Agenda, Send
from chatbot.delivery.budget import WINDOW
from chatbot.delivery.outlet import ChatGone, ChatMoved, Outlet, RetryLater, Transient
from chatbot.identity import Address
from chatbot.metrics import WRITES
from chatbot.play import showing
from chatbot.play.manager import SessionManager
from chatbot.store.errors import DatabaseUnavailable

_LONGEST_BACKOFF = 30
_SET_ASIDE = 30
_RECONSIDER = 2

log = logging.getLogger(__name__)


class Lane:
    def __init__(self, manager: SessionManager, outlet: Outlet, chat: Address) -> None:
        self.agenda = Agenda(manager, outlet, chat)
        self.idle = asyncio.Event()
        self._manager, self._chat = manager, chat
        self._budget = outlet.budget(chat.id)
        self._woken = asyncio.Event()
        self._set_aside: dict[Hashable, float] = {}
        self._has_put_off = False
        self._backoff = 0.0

    @property
    def delay(self) -> float:
        """How long until the chat may be written to."""
        return self._budget.delay(time.monotonic())

    def wake(self) -> None:
        self.idle.clear()
        self._woken.set()

    async def run(self) -> None:
        """Write until the chat has been quiet for so long that its budget is as good as new."""
        while True:
            # Wait first and read second, so that what is sent is the newest state.
            while delay := self.delay:  # noqa: ASYNC110
                await asyncio.sleep(delay)
            self._woken.clear()
            if await self._write_next() or self._woken.is_set():
                continue
            self.idle.set()
            with suppress(TimeoutError):
                async with asyncio.timeout(_RECONSIDER if self._has_put_off else WINDOW):
                    await self._woken.wait()
            if not (self._woken.is_set() or self._has_put_off):
                return

    async def _write_next(self) -> bool:
        """Whether more may be owed. A job that fails on our side does not block others."""
        now, subject = time.monotonic(), None
        self._set_aside = {key: until for key, until in self._set_aside.items() if until > now}
        self._has_put_off = False
        try:
            async with self._manager.database.read() as tx:
                for job in (jobs := await self.agenda.jobs(tx)):
                    must_wait = job.is_optional and not self._budget.has_spare(now)
                    if must_wait or job.subject in self._set_aside:
                        self._has_put_off = True
                        continue
                    subject = job.subject
                    send = await job.prepare(tx)
                    break
                else:
                    return False
            has_others = any(jobs)
            return not await self._attempt(send, subject) or has_others or self.agenda.has_errands
        except Exception as failure:
            log.exception("Cannot deliver %s to %s chat %s", subject or "anything", *self._chat)
            if subject is None or isinstance(failure, DatabaseUnavailable):
                self._back_off()
            else:
                self._set_aside[subject] = time.monotonic() + _SET_ASIDE
        return True

    async def _attempt(self, send: Send, subject: Hashable) -> bool:
        """Whether it was sent."""
        try:
            with self._counted():
                await send()
            self._backoff = 0
            return True
        except RetryLater as wait:
            self._budget.hold(time.monotonic() + wait.seconds)
        except Transient as failure:
            log.warning("Will try %s again in %s chat %s: %s", subject, *self._chat, failure)
            self._back_off()
        except ChatGone as failure:
            log.warning("Cannot write %s in %s chat %s: %s", subject, *self._chat, failure)
            await showing.chat_lost(self._manager, self._chat)
        except ChatMoved as move:
            self.agenda.forget()
            await showing.chat_moved(self._manager, self._chat, self._chat._replace(id=move.new_id))
        finally:
            self._budget.spend(time.monotonic())
        return False

    @contextmanager
    def _counted(self) -> Iterator[None]:
        try:
            yield
        except Exception as failure:
            WRITES.labels(self._chat.platform, type(failure).__name__).inc()
            raise
        WRITES.labels(self._chat.platform, "Sent").inc()

    def _back_off(self) -> None:
        self._backoff = min(self._backoff * 2 or 0.5, _LONGEST_BACKOFF)
        self._budget.hold(time.monotonic() + self._backoff)
