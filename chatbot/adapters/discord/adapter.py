"""Connecting to Discord."""

from dataclasses import dataclass, field

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from chatbot.adapters.discord import slash
from chatbot.adapters.discord.client import Client
from chatbot.delivery.club import Club, TokenRefused
from chatbot.identity import Platform
from chatbot.roles import WHOLE, Shard
from chatbot.tasks import first_of

_AUTHENTICATION_FAILED = 4004


@dataclass(frozen=True)
class DiscordAdapter:
    token: str = field(repr=False)
    api_url: str | None = None
    gateway_url: str | None = None
    shard: Shard = WHOLE
    platform = Platform.DISCORD

    async def run(self, club: Club) -> None:
        # The library takes these addresses from its classes, not from a client.
        if self.api_url:
            Route.BASE = self.api_url
        if self.gateway_url:
            DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(self.gateway_url)
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        try:
            await self._serve(club)
        except (discord.LoginFailure, discord.ConnectionClosed) as error:
            if isinstance(error, discord.ConnectionClosed) and error.code != _AUTHENTICATION_FAILED:
                raise
            raise TokenRefused(
                "Discord refused DISCORD_TOKEN. Copy it again from the developer portal's Bot page."
            ) from None

    async def _serve(self, club: Club) -> None:
        async with Client(club, self.shard) as client:
            await client.login(self.token)
            if self.shard.number == 0:
                application = client.application_id or 0
                await client.http.bulk_upsert_global_commands(application, slash.definitions())
            await first_of(client.connect(), client.serve())
