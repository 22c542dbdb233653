"""Connecting to Discord."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from chatbot.adapters.discord import slash
from chatbot.adapters.discord.client import Client
from chatbot.checks import Check, Health
from chatbot.delivery.club import Club, TokenRefused
from chatbot.identity import Platform
from chatbot.roles import WHOLE, Shard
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


@dataclass(frozen=True)
class DiscordAdapter:
    token: str = field(repr=False)
    api_url: str | None = None
    gateway_url: str | None = None
    shard: Shard = WHOLE
    platform = Platform.DISCORD

    async def run(self, club: Club) -> None:
        with self._talking():
            async with Client(club, self.shard) as client:
                await client.login(self.token)
                if self.shard.number == 0:
                    application = client.application_id or 0
                    await client.http.bulk_upsert_global_commands(application, slash.definitions())
                # The library still resumes a dropped session. If that fails it must give up, or it
                # would dial the session's own host for ever, even one that Discord has retired.
                await first_of(client.connect(reconnect=False), client.serve())

    async def examine(self) -> list[Check]:
        """It opens no gateway, so a running bot is not disturbed. Raises `TokenRefused`."""
        with self._talking():
            async with discord.Client(intents=discord.Intents(guilds=True)) as client:
                await client.login(self.token)
                name, application = client.user, await client.application_info()
        link = discord.utils.oauth_url(application.id, permissions=_PERMISSIONS)
        checks = [
            Check(Health.WELL, f"The token is that of {name}."),
            Check(Health.NOTE, f"Invite it to a server with this link:\n{link}"),
        ]
        if application.interactions_endpoint_url:
            why = "Clear the application's Interactions Endpoint URL: commands are sent there."
            checks.append(Check(Health.FAULT, why))
        if application.bot_require_code_grant:
            why = "Turn off Requires OAuth2 Code Grant on the Bot page, or the link will fail."
            checks.append(Check(Health.FAULT, why))
        return checks

    @contextmanager
    def _talking(self) -> Iterator[None]:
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
