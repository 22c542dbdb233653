"""The periodic task for warnings, timeouts, expired offers, retries and deleting old rows."""

import asyncio
import logging
from dataclasses import replace

from chatbot.db import receipts
from chatbot.db.errors import DatabaseUnavailable
from chatbot.identity import MatchId
from chatbot.match import challenges, pages, refused_writes
from chatbot.match.manager import Change, SessionManager
from chatbot.match.progress import advance, idle_expiry, referee_of
from chatbot.match.store import alarms, closed_offers, matches, notices, wakeups
from chatbot.match.store.records import Status, StoredMatch
from chatbot.match.timing import adjourning, clocks
from chatbot.metrics import FAILED_WAKEUPS
from chatbot.rules.clock import MINUTE
from chatbot.rules.events import Cause

_PRUNING_INTERVAL = 10 * MINUTE
_RETRY_WAKEUP_AFTER = 30

log = logging.getLogger(__name__)


class Sweeper:
    def __init__(self, manager: SessionManager) -> None:
        self._manager = manager
        self._next_pruning = self._last_sweep = self._last_redraw = 0.0

    async def sweep(self) -> None:
        """Do all that is due. Raises `DatabaseUnavailable` if not even a failure can be stored."""
        await clocks.pause_after_failures(self._manager)
        await refused_writes.retry_due_chats(self._manager)
        await pages.return_to_chats_if_unserved(self._manager)
        now = self._manager.now()
        async with self._manager.database.read() as tx:
            due, due_wakeups = await alarms.due(tx, now), await wakeups.due(tx, now)
        for kind, subject in due_wakeups:
            await self._run_wakeup(kind, subject)
        for match in due:
            try:
                await self._wake(match)
            except Exception as error:
                log.exception("Match %d cannot be woken, and is set aside", match)
                failure = clocks.failure_of_timeout(error, now)
                self._manager.failures.setdefault(match, failure)
                async with self._manager.change() as change:
                    await alarms.postpone(change.tx, match, change.now + failure.least_time)
                await clocks.pause_after_failures(self._manager)
        if abs(now - self._last_redraw) >= pages.REDRAW_INTERVAL:
            self._last_redraw = now
            await pages.redraw_some_boards(self._manager)
        self._next_pruning -= max(self._last_sweep - now, 0)  # The host's clock may have gone back.
        self._last_sweep = now
        if now >= self._next_pruning:
            has_more = await _prune(self._manager)
            self._next_pruning = now if has_more else now + _PRUNING_INTERVAL

    async def _run_wakeup(self, kind: str, subject: int) -> None:
        manager, name = self._manager, kind.removeprefix(wakeups.EARLY)
        wakeup = next((f.wakeups[name] for f in manager.features if name in f.wakeups), None)
        try:
            if wakeup and wakeup.prepare:
                await wakeup.prepare(manager, subject)
            async with manager.change(shared=wakeup is None or wakeup.keeps_to_match) as change:
                if wakeup:
                    await wakeup.run(change, subject)
                await wakeups.remove_if_due(change.tx, kind, subject, change.now)
        except Exception:
            log.exception("The wake-up %s of %d failed, and will be tried again", kind, subject)
            FAILED_WAKEUPS.labels(name).inc()
            async with manager.change() as change:
                await wakeups.schedule(change.tx, kind, subject, change.now + _RETRY_WAKEUP_AFTER)

    async def _wake(self, match: MatchId) -> None:
        async with self._manager.change() as change:
            stored = await change.lock(match)
            timer = stored.timer
            if stored.wake_at is None or stored.wake_at > change.now:
                return  # Somebody acted since the sweep began.
            if stored.status is Status.OFFERED:
                await challenges.wake_offer(change, stored)
            elif timer is None:
                await _expire_idle(change, stored)
            elif stored.adjournment and stored.is_adjourned:
                await adjourning.end(change, stored, stored.adjournment)
            elif timer.deadline is None:  # Only older releases store a paused clock with a wake_at.
                shown = await change.save_and_show(replace(stored, wake_at=None))
                await adjourning.start_or_adjourn_if_unreachable(change, shown)
            elif not timer.warned:
                await clocks.warn(change, stored, timer)
            elif await clocks.is_overdue(change, stored):
                await clocks.redraw_or_time_out(change, stored)


async def _prune(manager: SessionManager) -> bool:
    """Delete expired rows, in a transaction for each feature. Returns whether more are left."""
    has_more = False
    for prune in (_prune_own, *(f.on_prune for f in manager.features if f.on_prune)):
        try:
            async with manager.change(durable=False) as change:
                has_more |= await prune(change)
        except DatabaseUnavailable:
            raise
        except Exception:
            log.exception("Pruning failed in %s, and will be tried again", prune.__module__)
            FAILED_WAKEUPS.labels("pruning").inc()
        await asyncio.sleep(0)
    return has_more


async def _prune_own(change: Change) -> bool:
    return (
        await notices.prune(change.tx, change.now)
        or await receipts.prune(change.tx, change.now)
        or await closed_offers.prune(change.tx, change.now)
    )


async def _expire_idle(change: Change, stored: StoredMatch) -> None:
    """End an idle match against the computer.

    A match that was stored without an outage watch gets one instead, and another week.
    """
    if stored.watch:
        await advance(change, stored, referee_of(change, stored).end(None, Cause.IDLE))
    else:
        watch, wake_at = await idle_expiry(change, stored)
        await matches.save_clock(change.tx, replace(stored, watch=watch, wake_at=wake_at))
