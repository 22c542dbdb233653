import socket

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.adapters.players import begin, move_on
from tests.support import telegram_standin
from tests.support.process import free_port

pytestmark = pytest.mark.long


async def get(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
        is_json = response.content_type == "application/json"
        return response.status, await (response.json() if is_json else response.text())


async def test_health_and_metrics_follow_the_bot(telegram, bot):
    await bot.start(telegram, HTTP_PORT=str(port := free_port()))
    await move_on(telegram, bot, await begin(telegram))
    assert await get(port, "/healthz") == (200, {"ok": True, "database": "up", "telegram": "up"})

    _status, text = await get(port, "/metrics")
    samples = {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
    assert samples["sheshbesh_matches_running",] == 1
    assert samples["sheshbesh_events_total", "handled", "telegram"] == 3
    assert samples["sheshbesh_writes_total", "Sent", "telegram"] >= 2
    assert "secret" not in text

    telegram.poll_refusals = [telegram_standin.error(502, "Bad Gateway", is_expected=True)] * 99
    telegram.deliver()
    await bot.logs("Cannot poll Telegram")
    assert await get(port, "/healthz") == (503, {"ok": False, "database": "up", "telegram": "down"})


async def test_a_port_that_is_taken_is_one_line(telegram, bot):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        await bot.start(**telegram.environment, HTTP_PORT=str(taken.getsockname()[1]))
        assert await bot.exit_status() == 1
    [line] = bot.log.splitlines()
    assert "Address already in use. Set another HTTP_PORT" in line
