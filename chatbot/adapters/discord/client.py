"""The discord.py client: each event goes to the router, and its reply comes back."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

import discord

from chatbot.adapters.discord import inbound, slash
from chatbot.adapters.discord.failures import is_failed_request
from chatbot.adapters.discord.markup import parts_of
from chatbot.adapters.discord.outlet import DiscordOutlet
from chatbot.delivery.club import Club
from chatbot.identity import Platform
from chatbot.messages.screen import Reply, Response, SlowResponse, Tone
from chatbot.roles import Shard
from chatbot.routing.feature import Gives
from chatbot.tasks import BackgroundTasks

T = TypeVar("T")

_HANDOVER_TIMEOUT = 2.5
"""Seconds for which a standby process holds an event. Discord allows 3 s for an answer."""
_ALREADY_ACKNOWLEDGED = 40060

log = logging.getLogger(__name__)


class Client(discord.Client):
    def __init__(self, club: Club, shard: Shard) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, guild_messages=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_id=shard.number,
            shard_count=shard.total,
        )
        self._outlet = DiscordOutlet(self, shard)
        self._club, self._shard = club, shard
        self._user_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._is_serving, self._is_connected = asyncio.Event(), False
        self._handling = BackgroundTasks()

    async def serve(self) -> None:
        """Wait until no other process serves this shard, then handle events until shutdown.

        The gateway is connected while waiting, so a press during a handover is not missed.
        """
        club, platform = self._club, Platform.DISCORD
        async with (
            club.holding_role(self._shard.name(platform)),
            club.serving(platform, self._outlet),
        ):
            log.info("Serving Discord as %s", self.user)
            self._is_serving.set()
            try:
                await self._report_connected()
                await club.closing.wait()
            finally:
                self._is_serving.clear()
            await self._handling.finish(0.5)
        await self._handling.finish()

    async def close(self) -> None:
        """Finish the events in progress, then close. discord.py calls this if its gateway fails."""
        await asyncio.sleep(0)  # The newest event's task may not have started yet.
        await self._handling.finish(_HANDOVER_TIMEOUT)
        await super().close()

    async def on_connect(self) -> None:
        self._is_connected = True
        await self._report_connected()

    on_resumed = on_connect

    async def on_disconnect(self) -> None:
        self._is_connected = False
        self._club.heartbeat.disconnected(Platform.DISCORD)

    async def on_message(self, message: discord.Message) -> None:
        incoming = self.user and inbound.read_message(message, self.user.id)
        if incoming and await self._accept_event():
            async with self._lock_for(message.author):
                await self._report_connected()
                router, is_empty = self._club.router, not (incoming.text or incoming.origin.upload)
                reply = await (
                    router.empty_reply(incoming.origin) if is_empty else router.typed(*incoming)
                )
            self._club.publisher.reply(incoming.origin, reply, str(message.id))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Handle a button press, a slash command or an autocomplete request.

        All come to this one handler, because the library's views drop presses that they do not
        expect.
        """
        if not await self._accept_event():
            return
        data = cast(Mapping[str, Any], interaction.data)
        if interaction.type is discord.InteractionType.component:
            await self._handle_press(interaction, data["custom_id"])
        elif interaction.type is discord.InteractionType.application_command:
            await self._handle_command(interaction, data)
        elif interaction.type is discord.InteractionType.autocomplete:
            focused = next(option for option in data["options"] if option.get("focused"))
            command = self._club.router.commands.get(data["name"])
            choices = slash.suggestions(command, focused["name"], str(focused["value"]))
            await _best_effort(interaction.response.autocomplete(choices))

    async def _accept_event(self) -> bool:
        """Return whether this process is to handle the event, waiting briefly for a handover.

        If it is, the current task is tracked, so that shutdown waits for it.
        """
        self._is_connected = True  # Missed events are replayed before `on_resumed` is called.
        if not self._is_serving.is_set():
            with suppress(TimeoutError):
                async with asyncio.timeout(_HANDOVER_TIMEOUT):
                    await self._is_serving.wait()
        if self._is_serving.is_set():
            self._handling.track(asyncio.current_task())
        return self._is_serving.is_set()

    async def _report_connected(self) -> None:
        """Tell the heartbeat that Discord is connected, if it is and this process serves it."""
        if self._is_serving.is_set() and self._is_connected:
            await self._club.heartbeat.connected(Platform.DISCORD, self._shard)

    async def _handle_command(
        self, interaction: discord.Interaction, data: Mapping[str, Any]
    ) -> None:
        router, origin = self._club.router, inbound.origin_of(interaction)
        command = router.commands.get(data["name"])
        gives = command.gives if command else Gives.PRIVATE
        is_posting = gives is Gives.BOARD or router.posts(data["name"])

        async def handle() -> Response:
            if is_posting and (refusal := await self._refusal_to_post(interaction)):
                return refusal
            return await router.command(origin, data["name"], *inbound.options_of(data))

        acknowledge = interaction.response.defer(ephemeral=gives is not Gives.PUBLIC, thinking=True)
        async for reply in self._replies(interaction, acknowledge, handle):
            if gives is Gives.PUBLIC and reply and reply.tone is Tone.REFUSAL:
                # A public "thinking…" cannot be made private, so a private reply replaces it.
                await _replace_response(interaction, None)
                await _send_ephemeral(interaction, reply)
            else:
                await _replace_response(interaction, reply)

    async def _handle_press(self, interaction: discord.Interaction, data: str) -> None:
        message = interaction.message
        is_menu = message is not None and message.flags.ephemeral

        async def handle() -> Response:
            if message and not is_menu and interaction.response.is_done():
                self._outlet.remember_press(str(message.id), interaction)
            is_posting = self._club.router.posts(data.split(":")[0])
            if is_posting and (refusal := await self._refusal_to_post(interaction)):
                return refusal
            return await self._club.router.press(inbound.origin_of(interaction), data)

        ephemeral = None
        async for reply in self._replies(interaction, interaction.response.defer(), handle):
            if is_menu or (reply and reply.tone is Tone.PAGE):
                await _replace_response(interaction, reply)
            elif reply and ephemeral:
                await _best_effort(ephemeral.edit(**(await parts_of(reply.screen)).for_editing()))
            elif reply and reply.tone is not Tone.TOAST:
                ephemeral = await _send_ephemeral(interaction, reply)

    async def _refusal_to_post(self, interaction: discord.Interaction) -> Response:
        """Return a refusal if the bot cannot post a board where the interaction came from."""
        router, origin = self._club.router, inbound.origin_of(interaction)
        if await inbound.is_outside_private_thread(interaction):
            return await router.outside_thread(origin)
        missing = inbound.missing_permissions(interaction)
        return await router.forbidden(origin, missing) if missing else None

    async def _replies(
        self,
        interaction: discord.Interaction,
        acknowledge: Awaitable[object],
        handle: Callable[[], Awaitable[Response]],
    ) -> AsyncIterator[Reply | None]:
        """Acknowledge the interaction at once, handle it, and yield its replies.

        A user's events are handled in order of arrival. Yields None if there is no reply, and
        nothing if another process acknowledged first. A reply that is ready only after the
        interaction has expired goes to the chat.
        """
        acknowledging = asyncio.create_task(_try_acknowledge(acknowledge))
        async with self._lock_for(interaction.user):
            is_first = await acknowledging
            await self._report_connected()
            response = await handle()  # Whoever acknowledged first may have died before committing.
        if not is_first:
            return
        if not isinstance(response, SlowResponse):
            yield response
            return
        reply = None
        async for reply in response.replies:
            if not interaction.is_expired():
                yield reply
            elif reply.tone is not Tone.PROGRESS:
                self._club.publisher.reply(inbound.origin_of(interaction), reply)
        if reply is None:
            yield None

    def _lock_for(self, user: discord.abc.Snowflake) -> asyncio.Lock:
        return self._user_locks.setdefault(user.id, asyncio.Lock())


async def _replace_response(interaction: discord.Interaction, reply: Reply | None) -> None:
    """Replace "thinking…" or a private menu with the reply. Delete it for None or a toast."""
    if reply is None or reply.tone is Tone.TOAST:
        await _best_effort(interaction.delete_original_response())
    else:
        fields = (await parts_of(reply.screen)).for_editing()
        await _best_effort(interaction.edit_original_response(**fields))


async def _send_ephemeral(
    interaction: discord.Interaction, reply: Reply
) -> discord.WebhookMessage | None:
    fields = (await parts_of(reply.screen)).for_sending()
    return await _best_effort(interaction.followup.send(ephemeral=True, wait=True, **fields))


async def _try_acknowledge(acknowledge: Awaitable[object]) -> bool:
    """Acknowledge an interaction. Return False only if it had already been acknowledged."""

    async def attempt() -> bool:
        try:
            await acknowledge
        except discord.HTTPException as error:
            if error.code != _ALREADY_ACKNOWLEDGED:
                raise
            return False
        return True

    return await _best_effort(attempt()) is not False


async def _best_effort(answer: Awaitable[T]) -> T | None:
    """Await an answer to an interaction. If the request fails, log that and return None.

    An answer that comes too late must not undo the move.
    """
    try:
        return await answer
    except Exception as error:
        if not is_failed_request(error):
            raise
        log.warning("Cannot answer a Discord interaction: %s", error)
        return None
