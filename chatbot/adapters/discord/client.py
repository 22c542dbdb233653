"""The discord.py client: each event goes to the router, and its reply comes back."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

import aiohttp
import discord

from chatbot.adapters.discord import inbound, slash
from chatbot.adapters.discord.markup import parts_of
from chatbot.adapters.discord.outlet import DiscordOutlet
from chatbot.delivery.club import Club
from chatbot.identity import Platform
from chatbot.ui.commands import COMMANDS, POSTING_VERBS, Gives
from chatbot.ui.screen import Later, Reply, Response, Tone

T = TypeVar("T")

log = logging.getLogger(__name__)


class Client(discord.Client):
    def __init__(self, club: Club) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, guild_messages=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.outlet = DiscordOutlet(self)
        self._club = club
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def on_connect(self) -> None:
        await self._club.sweeper.connected(Platform.DISCORD)

    on_resumed = on_connect

    async def on_disconnect(self) -> None:
        self._club.sweeper.disconnected(Platform.DISCORD)

    async def on_message(self, message: discord.Message) -> None:
        if self.user and (remark := inbound.remark_of(message, self.user.id)):
            async with self._turn_of(message.author):
                reply = await self._club.router.typed(*remark)
            self._club.publisher.reply(remark.origin, reply, str(message.id))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """One raw handler, because the library's views drop presses that they do not expect."""
        data = cast(Mapping[str, Any], interaction.data)
        if interaction.type is discord.InteractionType.component:
            await self._press(interaction, data["custom_id"])
        elif interaction.type is discord.InteractionType.application_command:
            await self._command(interaction, data)
        elif interaction.type is discord.InteractionType.autocomplete:
            focused = next(option for option in data["options"] if option.get("focused"))
            choices = slash.suggestions(data["name"], focused["name"], str(focused["value"]))
            await _best_effort(interaction.response.autocomplete(choices))

    async def _command(self, interaction: discord.Interaction, data: Mapping[str, Any]) -> None:
        command, router = COMMANDS.get(data["name"]), self._club.router
        origin = inbound.origin_of(interaction)
        gives = command.gives if command else Gives.PRIVATE
        is_posting = gives is Gives.BOARD or data["name"] in POSTING_VERBS
        missing = inbound.missing_permissions(interaction) if is_posting else []

        async def handle() -> Response:
            if missing:
                return await router.forbidden(origin, missing)
            return await router.command(origin, data["name"], *inbound.options_of(data))

        acknowledge = interaction.response.defer(ephemeral=gives is not Gives.PUBLIC, thinking=True)
        response = await self._in_order(interaction, acknowledge, handle)
        async for reply in self._each(interaction, response):
            if gives is Gives.PUBLIC and reply and reply.tone is Tone.REFUSAL:
                # A public "thinking…" cannot be made private, so it gives way to one that is.
                await _replace(interaction, None)
                await _whisper(interaction, reply)
            else:
                await _replace(interaction, reply)

    async def _press(self, interaction: discord.Interaction, data: str) -> None:
        message = interaction.message
        is_menu = message is not None and message.flags.ephemeral

        async def handle() -> Response:
            if message and not is_menu and interaction.response.is_done():
                self.outlet.note_press(str(message.id), interaction)
            origin, is_posting = inbound.origin_of(interaction), data.split(":")[0] in POSTING_VERBS
            if is_posting and (missing := inbound.missing_permissions(interaction)):
                return await self._club.router.forbidden(origin, missing)
            return await self._club.router.press(origin, data)

        whispered = None
        response = await self._in_order(interaction, interaction.response.defer(), handle)
        async for reply in self._each(interaction, response):
            if is_menu or (reply and reply.tone is Tone.PAGE):
                await _replace(interaction, reply)
            elif reply and whispered:
                await _best_effort(whispered.edit(**(await parts_of(reply.screen)).for_editing()))
            elif reply and reply.tone is not Tone.TOAST:
                whispered = await _whisper(interaction, reply)

    async def _in_order(
        self,
        interaction: discord.Interaction,
        acknowledge: Awaitable[object],
        handle: Callable[[], Awaitable[Response]],
    ) -> Response:
        """Acknowledge at once, and handle a user's events in the order of their arrival."""
        acknowledged = asyncio.create_task(_best_effort(acknowledge))
        async with self._turn_of(interaction.user):
            await acknowledged
            return await handle()

    async def _each(
        self, interaction: discord.Interaction, response: Response
    ) -> AsyncIterator[Reply | None]:
        """None if there is no reply at all. One that outlasts the interaction goes to the chat."""
        if not isinstance(response, Later):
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

    def _turn_of(self, user: discord.abc.Snowflake) -> asyncio.Lock:
        return self._turns.setdefault(user.id, asyncio.Lock())


async def _replace(interaction: discord.Interaction, reply: Reply | None) -> None:
    """Put the reply in place of "thinking…" or a private menu, or clear that away."""
    if reply is None or reply.tone is Tone.TOAST:
        await _best_effort(interaction.delete_original_response())
    else:
        fields = (await parts_of(reply.screen)).for_editing()
        await _best_effort(interaction.edit_original_response(**fields))


async def _whisper(interaction: discord.Interaction, reply: Reply) -> discord.WebhookMessage | None:
    fields = (await parts_of(reply.screen)).for_sending()
    return await _best_effort(interaction.followup.send(ephemeral=True, wait=True, **fields))


async def _best_effort(answer: Awaitable[T]) -> T | None:
    """An answer that comes too late does not undo the move."""
    try:
        return await answer
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        log.warning("Cannot answer a Discord interaction: %s", error)
        return None
