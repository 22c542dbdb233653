"""Writing to Telegram's chats."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from datetime import timedelta
from functools import partial
from typing import Any

from aiolimiter import AsyncLimiter
from telegram import Bot, InputMediaPhoto, LinkPreviewOptions, Message, ReplyParameters, error
from telegram.constants import ParseMode

from chatbot.adapters.telegram.clock import TelegramClock
from chatbot.adapters.telegram.markup import PageButtons, html_of, keyboard_of
from chatbot.delivery.budget import WINDOW, Budget
from chatbot.delivery.outlet import (
    CannotEdit,
    ChatGone,
    ChatMoved,
    FilesRefused,
    MessageGone,
    Outlet,
    RetryLater,
    TopicClosed,
    Transient,
)
from chatbot.match.page_links import PageLinks
from chatbot.messages.attachments import attachment
from chatbot.messages.screen import Layout, Screen

# Telegram tells its errors apart only by their descriptions.
_MESSAGE_GONE = ("message to edit", "message to delete", "message can't be", "message_id_invalid")
_CANNOT_DELETE = ("message can't be deleted",)
_HAS_NO_TEXT = ("no text in the message",)
# The Bot API server passes on bare codes, such as CHAT_SEND_PHOTOS_FORBIDDEN, as 400, not 403.
_NO_PERMISSION = ("not enough rights", "no rights", "chat_send_")
_CHAT_GONE = (
    *_NO_PERMISSION,
    "chat not found",
    "chat_write_forbidden",
    "chat_restricted",
    "chat_admin_required",
    "channel_private",
    "peer_id_invalid",
)
_TOPIC_GONE = ("thread not found", "topic_closed", "topic_deleted")
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)


class TelegramOutlet(Outlet):
    def __init__(
        self,
        bot: Bot,
        group_writes: int,
        chat_writes: int,
        clock: TelegramClock | None = None,
        page_links: PageLinks | None = None,
    ) -> None:
        """`group_writes` limits the writes a minute in a group, and `chat_writes` in any chat."""
        self._bot, self.start_link = bot, f"{bot.link}?start="
        self._group_writes, self._chat_writes = group_writes, chat_writes
        self._page_buttons = PageButtons(page_links, bot.bot) if page_links else None
        self._clock = clock or TelegramClock()
        # A full bucket and a second's refill together stay under the overall 30 a second.
        self._global_limit = AsyncLimiter(3, 3 / 26)

    def budget(self, chat: str) -> Budget:
        return Budget(WINDOW / self._chat_writes, self._group_writes if _is_group(chat) else None)

    def layout(self, chat: str) -> Layout:
        is_group = _is_group(chat)
        return Layout(5, 20 if is_group else 8, is_group)

    async def post(
        self,
        chat: str,
        topic: str | None,
        screen: Screen,
        *,
        key: str | None = None,
        reply_to: str | None = None,
    ) -> str:
        fields: dict[str, Any] = {
            "chat_id": int(chat),
            "message_thread_id": topic and int(topic),
            "parse_mode": ParseMode.HTML,
            "reply_markup": keyboard_of(screen, self._page_buttons, is_group=_is_group(chat)),
        }
        if reply_to:
            answered = ReplyParameters(int(reply_to), allow_sending_without_reply=True)
            fields["reply_parameters"] = answered
        file, text = await attachment(screen), html_of(screen)
        send: Callable[..., Awaitable[Message]]
        if file is None:
            send = partial(self._bot.send_message, text=text, link_preview_options=_NO_PREVIEW)
        elif screen.picture:
            send = partial(self._bot.send_photo, photo=file.data)
        elif screen.gif:
            send = partial(self._bot.send_animation, animation=file.data)
        else:
            send = partial(self._bot.send_document, document=file.data)
        fields |= {"filename": file.name, "caption": text} if file else {}
        async with self._writing(has_file=file is not None):
            try:
                sent = await send(**fields)
                self._clock.observe(sent.date)
                return str(sent.message_id)
            except error.BadRequest as refusal:
                if not (topic and _has_phrase(refusal, _TOPIC_GONE)):
                    raise
        # The topic is closed or deleted, so the match continues in the General topic.
        return await self.post(chat, None, screen)

    async def edit(self, chat: str, message: str, screen: Screen) -> None:
        fields: dict[str, Any] = {
            "chat_id": int(chat),
            "message_id": int(message),
            "reply_markup": keyboard_of(screen, self._page_buttons, is_group=_is_group(chat)),
        }
        file, text = await attachment(screen), html_of(screen)
        async with self._writing(has_file=file is not None):
            try:
                if file:
                    photo = InputMediaPhoto(file.data, text, ParseMode.HTML, filename=file.name)
                    edited = await self._bot.edit_message_media(photo, **fields)
                else:
                    edited = await self._bot.edit_message_text(
                        text, parse_mode=ParseMode.HTML, link_preview_options=_NO_PREVIEW, **fields
                    )
                if isinstance(edited, Message) and edited.edit_date:
                    self._clock.observe(edited.edit_date)
            except error.BadRequest as refusal:
                if _has_phrase(refusal, _HAS_NO_TEXT + _TOPIC_GONE):
                    raise CannotEdit from refusal
                if "not modified" not in refusal.message:
                    raise

    async def remove(self, chat: str, message: str) -> None:
        async with self._writing():
            try:
                await self._bot.delete_message(int(chat), int(message))
            except error.BadRequest as refusal:
                if _has_phrase(refusal, _CANNOT_DELETE):
                    raise CannotEdit from refusal
                raise

    @asynccontextmanager
    async def _writing(self, *, has_file: bool = False) -> AsyncIterator[None]:
        """Wait for the overall rate limit, and translate errors into `delivery.outlet`'s."""
        await self._global_limit.acquire()
        try:
            yield
        except error.RetryAfter as refusal:
            raise RetryLater(_seconds_to_wait(refusal)) from refusal
        except error.ChatMigrated as refusal:
            raise ChatMoved(str(refusal.new_chat_id)) from refusal
        except error.Forbidden as refusal:
            raise ChatGone(refusal.message) from refusal
        except error.BadRequest as refusal:  # A subclass of NetworkError, so it comes first.
            if _has_phrase(refusal, _MESSAGE_GONE):
                raise MessageGone from refusal
            if _has_phrase(refusal, _TOPIC_GONE):
                raise TopicClosed(refusal.message) from refusal
            if has_file and _has_phrase(refusal, _NO_PERMISSION):
                raise FilesRefused(refusal.message) from refusal
            if _has_phrase(refusal, _CHAT_GONE):
                raise ChatGone(refusal.message) from refusal
            raise
        except error.NetworkError as failure:
            raise Transient(failure.message) from failure


def _has_phrase(refusal: error.BadRequest, phrases: tuple[str, ...]) -> bool:
    return any(phrase in refusal.message.lower() for phrase in phrases)


def _seconds_to_wait(refusal: error.RetryAfter) -> float:
    wait = refusal.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


def _is_group(chat: str) -> bool:
    return chat.startswith("-")
