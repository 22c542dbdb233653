"""Connecting to Discord."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from chatbot.adapters.discord import slash
from chatbot.adapters.discord.client import Client
from chatbot.adapters.discord.outlet import DiscordOutlet
from chatbot.checks import Check, Health
from chatbot.delivery.club import Club, TokenRefused
from chatbot.delivery.trial import PermissionNames, try_chat
from chatbot.identity import Platform
from chatbot.roles import UNSHARDED, Shard
from chatbot.tasks import first_of

_AUTHENTICATION_FAILED = 4004
_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)
_PERMISSION_NAMES = PermissionNames("Send Messages", "Attach Files", "Attach Files", "Attach Files")
_CANNOT_SEE_CHANNEL = (
    "The bot cannot see that channel. Invite it, and allow it: View Channel. "
    "In a private thread, mention it."
)
_ENTRY_POINT = 4

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class DiscordAdapter:
    token: str = field(repr=False)
    api_url: str | None = None
    gateway_url: str | None = None
    shard: Shard = UNSHARDED
    platform = Platform.DISCORD

    async def run(self, club: Club) -> None:
        with self._using_library():
            async with Client(club, self.shard) as client:
                await client.login(self.token)
                if self.shard.number == 0:
                    await _register_commands(client, club)
                # The library still resumes a dropped session. If that fails it must give up, or it
                # would dial the session's own host for ever, even one that Discord has retired.
                await first_of(client.connect(reconnect=False), client.serve())

    async def check_setup(self) -> list[Check]:
        """Check the token and the application's settings. Raises `TokenRefused`.

        No gateway connection is opened, so a running bot is not disturbed.
        """
        with self._using_library():
            async with discord.Client(intents=discord.Intents(guilds=True)) as client:
                await client.login(self.token)
                name, application = client.user, await client.application_info()
        link = discord.utils.oauth_url(application.id, permissions=_PERMISSIONS)
        checks = [
            Check(Health.OK, f"The token is that of {name}."),
            Check(Health.NOTE, f"Invite it to a server with this link:\n{link}"),
        ]
        if application.interactions_endpoint_url:
            why = "Clear the application's Interactions Endpoint URL: commands are sent there."
            checks.append(Check(Health.FAULT, why))
        if application.bot_require_code_grant:
            why = "Turn off Requires OAuth2 Code Grant on the Bot page, or the link will fail."
            checks.append(Check(Health.FAULT, why))
        return checks

    async def check_chat(self, chat: str) -> list[Check]:
        """Test each kind of write in the channel, and report the permissions that are missing.

        Discord's errors do not name a permission, so the channel's permissions are read as well.
        """
        with self._using_library():
            async with discord.Client(intents=discord.Intents(guilds=True)) as client:
                await client.login(self.token)
                try:
                    missing = await _missing_permissions(client, int(chat))
                except discord.NotFound:
                    return [Check(Health.FAULT, f"Discord has no channel or thread {chat}.")]
                except discord.Forbidden:
                    return [Check(Health.FAULT, _CANNOT_SEE_CHANNEL)]
                checks = await try_chat(DiscordOutlet(client, UNSHARDED), chat, _PERMISSION_NAMES)
        return [*checks, *(Check(Health.FAULT, f"Allow the bot: {name}.") for name in missing)]

    @contextmanager
    def _using_library(self) -> Iterator[None]:
        """Configure discord.py, and turn a rejected token during the block into `TokenRefused`."""
        # The library takes these addresses from its classes, not from a client.
        if self.api_url:
            Route.BASE = self.api_url
        if self.gateway_url:
            DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(self.gateway_url)
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        try:
            yield
        except (discord.LoginFailure, discord.ConnectionClosed) as error:
            if isinstance(error, discord.ConnectionClosed) and error.code != _AUTHENTICATION_FAILED:
                raise
            raise TokenRefused(
                "Discord refused DISCORD_TOKEN. Copy it again from the developer portal's Bot page."
            ) from None


async def _register_commands(client: discord.Client, club: Club) -> None:
    """Register the slash commands, keeping any Entry Point command.

    Enabling Activities creates that command, and Discord refuses a list that lacks it.
    """
    application = client.application_id or 0
    try:
        existing = await client.http.get_global_commands(application)
        kept: list[Any] = [
            command for command in existing if int(command.get("type", 1)) == _ENTRY_POINT
        ]
        await client.http.bulk_upsert_global_commands(
            application, [*slash.definitions(club.router.commands.values()), *kept]
        )
    except discord.HTTPException as refusal:
        log.warning("Discord's commands stay as they are until the next start: %s", refusal)


async def _missing_permissions(client: discord.Client, chat: int) -> list[str]:
    """Return the invite link's permissions that the bot lacks here, as Discord names them."""
    channel = await client.fetch_channel(chat)
    if isinstance(channel, discord.abc.PrivateChannel):
        return []
    guild = await client.fetch_guild(channel.guild.id)
    is_thread = isinstance(channel, discord.Thread)
    source = channel.parent_id if isinstance(channel, discord.Thread) else chat
    own = await guild.fetch_member(client.user.id if client.user else 0)
    has = (await guild.fetch_channel(source)).permissions_for(own)
    if (
        is_thread and not has.send_messages
    ):  # The library then clears these, though threads keep them.
        has.update(attach_files=True, embed_links=True)
    wanted = [name for name, is_asked in _PERMISSIONS if is_asked and not getattr(has, name)]
    names = (name.replace("read_messages", "view_channel").replace("_", " ") for name in wanted)
    titles = [name.title().replace(" In ", " in ") for name in names]
    return [title for title in titles if not (is_thread and title == "Send Messages")]
