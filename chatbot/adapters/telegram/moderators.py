"""Asking Telegram whether a member is a moderator."""

import asyncio

from telegram import Bot, ChatMember
from telegram.error import TelegramError

from chatbot.people.authority import ModeratorRequired
from chatbot.refusal import Refusal

_PATIENCE = 3


class Moderators:
    """Checks who is a moderator. Concurrent checks of a member share a request; none is cached."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._asking: dict[tuple[int, int], asyncio.Task[bool | None]] = {}

    async def include(self, chat: int, user: int) -> bool:
        """Whether the user owns or administers the chat. Raises `Refusal` if the request fails."""
        if (chat, user) not in self._asking:
            self._asking[chat, user] = asyncio.create_task(self._ask(chat, user))
        answer = await asyncio.shield(self._asking[chat, user])
        if answer is None:
            raise Refusal(ModeratorRequired.UNCHECKED)
        return answer

    async def _ask(self, chat: int, user: int) -> bool | None:
        try:
            member = await self._bot.get_chat_member(
                chat, user, read_timeout=_PATIENCE, connect_timeout=_PATIENCE
            )
        except TelegramError:
            return None
        finally:
            del self._asking[chat, user]
        return member.status in (ChatMember.OWNER, ChatMember.ADMINISTRATOR)
