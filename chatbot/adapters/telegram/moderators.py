"""Asking Telegram whether a member is a moderator."""

import asyncio
from functools import partial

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
        self._last_commands: dict[tuple[int, int], asyncio.Task[object]] = {}

    async def is_moderator_in_turn(self, chat: int, user: int) -> bool:
        """Do what `is_moderator` does, and also wait for the member's previous command to end.

        Only commands that called this method are waited for. It keeps them in order, although the
        poller does not wait for them.
        """
        earlier = self._last_commands.get((chat, user))
        if command := asyncio.current_task():
            self._last_commands[chat, user] = command
            command.add_done_callback(partial(self._forget, (chat, user)))
        try:
            return await self.is_moderator(chat, user)
        finally:
            if earlier:
                await asyncio.wait([earlier])

    def _forget(self, member: tuple[int, int], command: asyncio.Task[object]) -> None:
        if self._last_commands.get(member) is command:
            del self._last_commands[member]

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
