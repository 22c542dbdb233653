"""Fetching Telegram's updates, and handing each to the router."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import groupby

from telegram import Bot, CallbackQuery, Message, Update, error

from chatbot.adapters.telegram import inbound
from chatbot.adapters.telegram.clock import TelegramClock
from chatbot.adapters.telegram.inline import InlineQueries
from chatbot.adapters.telegram.markup import toast_of
from chatbot.adapters.telegram.moderators import Moderators
from chatbot.delivery.club import Club
from chatbot.identity import Origin, Platform
from chatbot.match.delivered import chat_moved
from chatbot.match.refused_writes import chat_refused
from chatbot.messages.screen import SlowResponse
from chatbot.tasks import BackgroundTasks, first_of

_UPDATE_KINDS = Update.MESSAGE, Update.CALLBACK_QUERY, Update.INLINE_QUERY, Update.MY_CHAT_MEMBER
_LONG_POLL = 10
_LONGEST_BACKOFF = 30
_SLOW_BATCH = 1
_POLL_GRACE = 2
_MODERATOR_WAIT = 0.25
"""The total seconds that a batch of updates waits for moderator checks."""

log = logging.getLogger(__name__)


class Poller:
    """Polls for updates, and confirms them only after their effects are stored.

    The library's `Application` confirms them as it fetches them, so a crash would lose moves. Here
    a crash repeats them instead, and receipts make that harmless. The exceptions are inline
    queries, and a command whose moderator check is slow: they continue in the background, so that
    they delay nobody's move.
    """

    def __init__(self, bot: Bot, club: Club, clock: TelegramClock) -> None:
        self._bot, self._club, self._clock = bot, club, clock
        self._moderators = Moderators(bot)
        self._answers, self._handling = BackgroundTasks(), BackgroundTasks()
        self._queries = InlineQueries(club.router, self._handling)
        self._offset: int | None = None
        self._poll_timeout = 0
        """Zero after an outage, so that the next poll returns at once and shows that it is over."""

    async def run(self) -> None:
        """Serve until the club is closing."""
        try:
            while updates := await first_of(self._next_updates(), self._closing()):
                with self._disconnected_after(_SLOW_BATCH):  # No updates are fetched meanwhile.
                    await self._handle_all(updates)
                await self._answers.finish(_SLOW_BATCH)
                self._offset = updates[-1].update_id + 1
            await self._handling.finish(_SLOW_BATCH)
        finally:
            await self._handling.cancel_all()
        with suppress(error.TelegramError):
            await self._bot.get_updates(self._offset, limit=1, read_timeout=1, connect_timeout=1)

    async def _closing(self) -> Sequence[Update]:
        await self._club.closing.wait()
        return ()

    async def _next_updates(self) -> Sequence[Update]:
        backoff = 0.0
        while True:
            try:
                with self._disconnected_after(self._poll_timeout + _POLL_GRACE):
                    updates = await self._bot.get_updates(
                        self._offset, timeout=self._poll_timeout, allowed_updates=_UPDATE_KINDS
                    )
            except (error.NetworkError, error.Conflict, error.RetryAfter) as failure:
                self._mark_disconnected()
                is_shared = isinstance(failure, error.Conflict)
                why = "another instance is using this token" if is_shared else failure.message
                log.warning("Cannot poll Telegram, and will try again: %s", why)
                await asyncio.sleep(backoff := min(backoff * 2 or 0.5, _LONGEST_BACKOFF))
                continue
            # Ids may start again from anywhere, so an offset is used only until it is confirmed.
            self._offset, self._poll_timeout, backoff = None, _LONG_POLL, 0
            await self._club.heartbeat.connected(Platform.TELEGRAM)
            await self._clock.save(self._club.manager)
            if updates:
                return updates

    @contextmanager
    def _disconnected_after(self, seconds: float) -> Iterator[None]:
        """Report Telegram as disconnected if the block takes longer than `seconds`."""
        alarm = asyncio.get_running_loop().call_later(seconds, self._mark_disconnected)
        try:
            yield
        finally:
            alarm.cancel()

    def _mark_disconnected(self) -> None:
        self._club.heartbeat.disconnected(Platform.TELEGRAM)
        self._poll_timeout = 0

    async def _handle_all(self, updates: Iterable[Update]) -> None:
        """Handle different users' updates concurrently, and each user's in order.

        A group's change of id is handled after all earlier updates, and before all later ones.
        """
        deadline = asyncio.get_running_loop().time() + _MODERATOR_WAIT
        for _migrates, run in groupby(updates, key=_is_migration):
            by_user = defaultdict(list)
            for update in run:
                by_user[update.effective_user].append(update)
            await asyncio.gather(
                *(self._handle_in_order(each, deadline) for each in by_user.values())
            )

    async def _handle_in_order(self, updates: list[Update], deadline: float) -> None:
        loop = asyncio.get_running_loop()
        for update in updates:
            is_asking: asyncio.Future[None] = loop.create_future()
            handling = asyncio.create_task(self._handle(update, is_asking))
            self._handling.track(handling)
            await asyncio.wait([handling, is_asking], return_when=asyncio.FIRST_COMPLETED)
            if not handling.done():
                await asyncio.wait([handling], timeout=max(deadline - loop.time(), 0))

    async def _handle(self, update: Update, is_asking: asyncio.Future[None]) -> None:
        """Handle one update. `is_asking` is resolved if it has to wait for a moderator check."""

        def with_moderator_check(origin: Origin) -> Origin:
            async def is_moderator() -> bool:
                chat, user = int(origin.place.chat.id), int(origin.sender.account.id)
                if is_asking.done():
                    return await self._moderators.is_moderator(chat, user)
                is_asking.set_result(None)
                return await self._moderators.is_moderator_in_turn(chat, user)

            return replace(origin, is_moderator=is_moderator)

        try:
            if update.callback_query:
                await self._handle_press(update.callback_query, with_moderator_check)
            elif update.message:
                await self._handle_message(update.message, with_moderator_check)
            elif update.inline_query:
                self._queries.add(update.inline_query)
            elif update.my_chat_member and (chat := inbound.blocked_chat_of(update.my_chat_member)):
                await chat_refused(self._club.manager, chat)
        except Exception:
            log.exception("Cannot handle Telegram's update %d", update.update_id)

    async def _handle_message(
        self, message: Message, with_moderator_check: Callable[[Origin], Origin]
    ) -> None:
        router = self._club.router
        if migration := inbound.migration_of(message):
            await chat_moved(self._club.manager, *migration)
        elif incoming := inbound.read_message(message, self._bot.bot, self._clock):
            origin, text, member, is_addressed = incoming
            if message.sender_chat:
                reply = await router.anonymous(origin, text)
            else:
                reply = await router.typed(
                    with_moderator_check(origin), text, member, is_addressed=is_addressed
                )
            self._club.publisher.reply(origin, reply, str(message.message_id))

    async def _handle_press(
        self, press: CallbackQuery, with_moderator_check: Callable[[Origin], Origin]
    ) -> None:
        toast = None
        if press.message:
            origin = inbound.origin_of_press(press, press.message)
            reply = await self._club.router.press(with_moderator_check(origin), press.data or "")
            toast = None if isinstance(reply, SlowResponse) else toast_of(reply)
            if toast is None:
                self._club.publisher.reply(origin, reply, str(press.message.message_id))
        self._answers.start(self._answer(press, toast))

    async def _answer(self, press: CallbackQuery, toast: str | None) -> None:
        try:
            await press.answer(toast)
        except error.TelegramError as failure:
            log.warning("Cannot answer a Telegram press: %s", failure)


def _is_migration(update: Update) -> bool:
    return bool(update.message and inbound.migration_of(update.message))
