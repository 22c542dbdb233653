"""Writing to Discord's channels."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import discord
from aiolimiter import AsyncLimiter

from chatbot.adapters.discord.failures import is_failed_request
from chatbot.adapters.discord.markup import parts_of
from chatbot.delivery.budget import Budget
from chatbot.delivery.outlet import (
    ChatGone,
    ChatMoved,
    FilesRefused,
    MessageGone,
    Outlet,
    RetryLater,
    Transient,
)
from chatbot.messages.screen import Layout, Screen
from chatbot.roles import Shard

_THREAD_ARCHIVED = 50083
_MESSAGE_GONE = {10008, 30046, _THREAD_ARCHIVED}
_NO_PERMISSION = 50013
_CHAT_GONE = {10003, 10013, 50001, 50007, _NO_PERMISSION, 50278, 160005}
_NO_HISTORY = 160002
_THREAD_EXISTS = 160004
_TOKEN_LIFETIME = 14 * 60
"""An interaction's token lasts 15 minutes."""


class DiscordOutlet(Outlet):
    """Writes to Discord. The library observes each route's rate limit, and we limit replies."""

    def __init__(self, client: discord.Client, shard: Shard) -> None:
        self._client, self._shard = client, shard
        # A full bucket and a second's refill together stay under the global 50 a second.
        self._global_limit = AsyncLimiter(
            burst := max(5 // shard.total, 1), burst * shard.total / 44
        )
        self._presses: dict[str, tuple[float, discord.Webhook]] = {}

    def serves(self, community: str | None) -> bool:
        """Whether Discord sends the community's events to this shard. The first shard gets DMs."""
        return self._shard.holds(int(community or 0) >> 22)

    def budget(self, chat: str) -> Budget:
        """Limit replies, so that they cannot delay a board: a channel allows 5 posts in 5 s."""
        return Budget(reply_limit=(2, 5))

    def layout(self, chat: str) -> Layout:
        return Layout(columns=5, rows=5)

    def remember_press(self, message: str, interaction: discord.Interaction) -> None:
        """Remember a press, so that edits can use its webhook, which is outside the global limit.

        The rest of the interaction is not kept: it is large, and its cycles are slow to be freed.
        """
        now = time.monotonic()
        self._presses.pop(message, None)
        self._presses[message] = now + _TOKEN_LIFETIME, interaction.followup
        while self._presses[oldest := next(iter(self._presses))][0] < now:
            del self._presses[oldest]

    async def post(
        self,
        chat: str,
        topic: str | None,
        screen: Screen,
        *,
        key: str | None = None,
        reply_to: str | None = None,
    ) -> str:
        if chat.startswith("@"):
            raise ChatMoved(await self._open_private_chat(chat[1:]))
        channel = self._client.get_partial_messageable(int(chat))
        fields = {**(await parts_of(screen)).for_sending(), "nonce": key}
        if reply_to:
            asked = channel.get_partial_message(int(reply_to))
            fields["reference"] = asked.to_reference(fail_if_not_exists=False)
        async with self._global_limit:
            with _translated_errors(has_file=bool(fields["files"])):
                try:
                    return str((await channel.send(**fields)).id)
                except discord.HTTPException as error:
                    if error.code == _THREAD_ARCHIVED:  # A post reopens any but a locked thread.
                        raise ChatGone(error.text) from error
                    if not (reply_to and error.code == _NO_HISTORY):
                        raise
        # A reply needs Read Message History, so post it as a plain message instead.
        return await self.post(chat, topic, screen, key=key)

    async def edit(self, chat: str, message: str, screen: Screen) -> None:
        with _translated_errors(has_file=bool(screen.picture or screen.gif or screen.file)):
            if not await self._edit_through_press(message, screen):
                parts = await parts_of(screen)
                async with self._global_limit:
                    await self._message(chat, message).edit(**parts.for_editing())

    async def remove(self, chat: str, message: str) -> None:
        self._presses.pop(message, None)
        async with self._global_limit:
            with _translated_errors():
                await self._message(chat, message).delete()

    async def open_thread(self, chat: str, message: str, name: str) -> str | None:
        """Open a thread under the message and return its id, which is the message's, or None."""
        async with self._global_limit:
            with _translated_errors():
                try:
                    await self._client.http.start_thread_with_message(
                        chat, message, name=name, auto_archive_duration=1440
                    )
                except discord.HTTPException as error:
                    if error.status >= 500:
                        raise
                    return message if error.code == _THREAD_EXISTS else None
        return message

    async def _open_private_chat(self, user: str) -> str:
        """Return the id of the private channel with a user. Their presses will come from it."""
        async with self._global_limit:
            with _translated_errors():
                return str((await self._client.http.start_private_message(user))["id"])

    async def _edit_through_press(self, message: str, screen: Screen) -> bool:
        expiry, webhook = self._presses.get(message, (0, None))
        if webhook and time.monotonic() < expiry:
            with suppress(discord.HTTPException):
                await webhook.edit_message(int(message), **(await parts_of(screen)).for_editing())
                return True
        self._presses.pop(message, None)
        return False

    def _message(self, chat: str, message: str) -> discord.PartialMessage:
        return self._client.get_partial_messageable(int(chat)).get_partial_message(int(message))


@contextmanager
def _translated_errors(*, has_file: bool = False) -> Iterator[None]:
    """Translate the library's errors into those of `delivery.outlet`."""
    try:
        yield
    except discord.RateLimited as error:
        raise RetryLater(error.retry_after) from error
    except discord.HTTPException as error:
        if error.code in _MESSAGE_GONE:
            raise MessageGone from error
        if has_file and error.code == _NO_PERMISSION:
            raise FilesRefused(error.text) from error
        if error.code in _CHAT_GONE or error.status == 403:
            raise ChatGone(error.text) from error
        if error.status == 429 or error.status >= 500:
            raise Transient(f"status {error.status}") from error
        raise
    except Exception as error:
        if is_failed_request(error):
            raise Transient(type(error).__name__) from error
        raise
