"""What the Discord adapter uses of discord.py and aiohttp beyond their documented interfaces."""

import inspect

import aiohttp
import discord
import pytest
from discord.gateway import DiscordWebSocket
from discord.http import HTTPClient, Route

from chatbot.adapters.discord.failures import is_failed_request

HTTP_CALLS = {
    "get_global_commands": (["application"], {}),
    "bulk_upsert_global_commands": (["application", []], {}),
    "get_channel": (["channel"], {}),
    "get_from_cdn": (["url"], {}),
    "start_private_message": (["user"], {}),
    "start_thread_with_message": (["channel", "message"], {"name": "", "auto_archive_duration": 1}),
}


@pytest.mark.parametrize("name", HTTP_CALLS)
def test_the_http_client_still_takes_our_calls(name):
    arguments, options = HTTP_CALLS[name]
    inspect.signature(getattr(HTTPClient, name)).bind("self", *arguments, **options)


def test_the_addresses_and_warnings_are_still_class_attributes(monkeypatch):
    monkeypatch.setattr(Route, "BASE", "http://127.0.0.1")
    assert Route("GET", "/gateway").url == "http://127.0.0.1/gateway"
    assert "DEFAULT_GATEWAY" in inspect.getsource(DiscordWebSocket.from_client)
    assert {"warn_nacl", "warn_dave"} <= set(vars(discord.VoiceClient))


async def test_a_request_on_a_closed_session_is_still_recognised():
    await (session := aiohttp.ClientSession()).close()
    with pytest.raises(RuntimeError) as failure:
        await session.get("http://127.0.0.1")
    assert is_failed_request(failure.value)
