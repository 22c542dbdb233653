"""Asking Telegram whether a member is a moderator."""

import asyncio

from telegram import Bot, ChatMember
from telegram.error import TelegramError

from chatbot.people.authority import ModeratorRequired
from chatbot.refusal import Refusal

_TIMEOUT = 3


class Moderators:
    """Checks who is a moderator. Concurrent checks of a member share a request; none is cached."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._requests: dict[tuple[int, int], asyncio.Task[bool | None]] = {}

    async def is_moderator(self, chat: int, user: int) -> bool:
        """Whether the user owns or administers the chat. Raises `Refusal` if the request fails."""
        if (chat, user) not in self._requests:
            self._requests[chat, user] = asyncio.create_task(self._ask(chat, user))
        answer = await asyncio.shield(self._requests[chat, user])
        if answer is None:
            raise Refusal(ModeratorRequired.UNCHECKED)
        return answer

    async def _ask(self, chat: int, user: int) -> bool | None:
        try:
            member = await self._bot.get_chat_member(
                chat, user, read_timeout=_TIMEOUT, connect_timeout=_TIMEOUT
            )
        except TelegramError:
            return None
        finally:
            del self._requests[chat, user]
        return member.status in (ChatMember.OWNER, ChatMember.ADMINISTRATOR)
