"""Fetching Telegram's updates, and handing each to the router."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby

from telegram import Bot, CallbackQuery, Message, Update, error

from chatbot.adapters.telegram import inbound
from chatbot.adapters.telegram.markup import toast_of
from chatbot.delivery.club import Club
from chatbot.identity import Platform
from chatbot.play.showing import chat_moved
from chatbot.ui.screen import Later

_LONG_POLL = 10
_LONGEST_BACKOFF = 30
_SLOW_BATCH = 1

log = logging.getLogger(__name__)


class Poller:
    """Confirms updates only after they are stored.

    The library's `Application` confirms them as it fetches them, so a crash would lose moves.
    Here a crash repeats them instead, and receipts make that harmless.
    """

    def __init__(self, bot: Bot, club: Club) -> None:
        self._bot, self._club = bot, club
        self._answers: set[asyncio.Task[None]] = set()

    async def run(self) -> None:
        offset, patience, backoff = None, 0, 0.0
        kinds = [Update.MESSAGE, Update.CALLBACK_QUERY]
        while True:
            try:
                updates = await self._bot.get_updates(
                    offset, timeout=patience, allowed_updates=kinds
                )
            except (error.NetworkError, error.Conflict, error.RetryAfter) as failure:
                self._club.sweeper.disconnected(Platform.TELEGRAM)
                is_shared = isinstance(failure, error.Conflict)
                why = "another instance is using this token" if is_shared else failure.message
                log.warning("Cannot poll Telegram, and will try again: %s", why)
                # The next poll does not linger, so that the end of the outage is noticed at once.
                patience, backoff = 0, min(backoff * 2 or 0.5, _LONGEST_BACKOFF)
                await asyncio.sleep(backoff)
                continue
            await self._club.sweeper.connected(Platform.TELEGRAM)
            # While a batch is being handled nothing is fetched, so a slow one counts as an outage.
            loop = asyncio.get_running_loop()
            outage = loop.call_later(
                _SLOW_BATCH, self._club.sweeper.disconnected, Platform.TELEGRAM
            )
            await self._handle_all(updates)
            outage.cancel()
            offset = updates[-1].update_id + 1 if updates else None
            patience, backoff = (0 if loop.time() >= outage.when() else _LONG_POLL), 0

    async def _handle_all(self, updates: Iterable[Update]) -> None:
        """Users are served side by side, each in order. None overtakes a group's change of id."""
        for _is_move, run in groupby(updates, key=_moves_a_chat):
            by_user = defaultdict(list)
            for update in run:
                by_user[update.effective_user].append(update)
            await asyncio.gather(*map(self._handle_in_order, by_user.values()))

    async def _handle_in_order(self, updates: list[Update]) -> None:
        for update in updates:
            try:
                if update.callback_query:
                    await self._press(update.callback_query)
                elif update.message:
                    await self._message(update.message)
            except Exception:
                log.exception("Cannot handle Telegram's update %d", update.update_id)

    async def _message(self, message: Message) -> None:
        router = self._club.router
        if move := inbound.move_of(message):
            await chat_moved(self._club.manager, *move)
        elif remark := inbound.remark_of(message, self._bot.bot):
            origin, text, member, is_addressed = remark
            if message.sender_chat:
                reply = await router.anonymous(origin, text)
            else:
                reply = await router.typed(origin, text, member, is_addressed=is_addressed)
            self._club.publisher.reply(origin, reply, str(message.message_id))

    async def _press(self, press: CallbackQuery) -> None:
        toast = None
        if press.message:
            origin = inbound.origin_of_press(press, press.message)
            reply = await self._club.router.press(origin, press.data or "")
            toast = None if isinstance(reply, Later) else toast_of(reply)
            if toast is None:
                self._club.publisher.reply(origin, reply, str(press.message.message_id))
        answer = asyncio.create_task(self._answer(press, toast))
        self._answers.add(answer)
        answer.add_done_callback(self._answers.discard)

    async def _answer(self, press: CallbackQuery, toast: str | None) -> None:
        try:
            await press.answer(toast)
        except error.TelegramError as failure:
            log.warning("Cannot answer a Telegram press: %s", failure)


def _moves_a_chat(update: Update) -> bool:
    return bool(update.message and inbound.move_of(update.message))
