import asyncio
import re
from pathlib import Path

import aiohttp
import pytest

from chatbot.cli import serving
from tests.adapters.players import begin
from tests.server.proxies import bare_proxy
from tests.support.databases import needs_postgres
from tests.support.demo import Demo
from tests.support.process import COMMAND, Bot, free_port

PUBLIC = "https://club.example"
"""The bot only writes it in links. Nothing connects to it."""
BEARER = {"Authorization": "Bearer hunter2"}


async def status_of(url, method="GET", **request):
    async with aiohttp.request(method, url, allow_redirects=False, **request) as response:
        return response.status


async def operators_routes(address, **request):
    """The statuses of /metrics and /api/analyse. An admitted request with no position gets 400."""
    return (
        await status_of(f"{address}/metrics", **request),
        await status_of(f"{address}/api/analyse", "POST", **request),
    )


async def health(port):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/healthz") as response:
        return await response.json()


async def test_a_public_address_closes_the_operators_routes_even_behind_a_bare_proxy(discord, bot):
    await bot.start(discord, PUBLIC_URL=PUBLIC, HTTP_PORT=str(port := free_port()))
    async with bare_proxy(port, prefix="/club") as proxy:
        assert await operators_routes(proxy) == (403, 403)
        assert await operators_routes(f"http://127.0.0.1:{port}") == (403, 403)
        async with aiohttp.request("GET", f"{proxy}/") as page:
            assert (page.status, str(page.url)) == (200, f"{proxy}/table/")
    assert f"The web board is at {PUBLIC}/table/\n" in bot.log


async def test_with_a_public_address_the_token_opens_them(discord, bot):
    port = free_port()
    await bot.start(discord, PUBLIC_URL=PUBLIC, HTTP_PORT=str(port), API_TOKEN="hunter2")
    async with bare_proxy(port) as proxy:
        assert await operators_routes(proxy) == (401, 401)
        assert await operators_routes(proxy, headers=BEARER) == (200, 400)
    assert await health(port) == {"ok": True, "database": "up", "discord": "up", "web": "up"}
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/metrics", headers=BEARER) as got:
        assert 'sheshbesh_up{part="web"} 1.0' in await got.text()


async def test_with_a_loopback_address_a_forwarded_request_is_not_local(discord, bot):
    address = f"http://127.0.0.1:{(port := free_port())}"
    await bot.start(discord, PUBLIC_URL=address, HTTP_PORT=str(port))
    assert await operators_routes(address) == (200, 400)
    for name in ("Forwarded", "X-Forwarded-For", "x-forwarded-proto", "X-Real-IP", "Host"):
        assert await operators_routes(address, headers={name: "club.example"}) == (403, 403), name


async def test_with_a_loopback_address_the_token_admits_a_forwarded_request(discord, bot):
    address = f"http://127.0.0.1:{(port := free_port())}"
    await bot.start(discord, PUBLIC_URL=address, HTTP_PORT=str(port), API_TOKEN="hunter2")
    forwarded = {"X-Forwarded-For": "127.0.0.1"}
    assert await operators_routes(address) == (200, 401)
    assert await operators_routes(address, headers=forwarded) == (401, 401)
    assert await operators_routes(address, headers=forwarded | BEARER) == (200, 400)


async def test_without_an_address_metrics_are_open_and_there_is_no_board(discord, bot):
    await bot.start(discord, HTTP_PORT=str(port := free_port()))
    address = f"http://127.0.0.1:{port}"
    assert await operators_routes(address, headers={"X-Real-IP": "127.0.0.1"}) == (200, 403)
    assert [await status_of(address + path) for path in ("/", "/table/")] == [404, 404]


async def test_with_a_public_address_the_demo_needs_the_key_that_it_printed(tmp_path):
    async with Demo(tmp_path).running(PUBLIC_URL=PUBLIC) as demo, bare_proxy(demo.port) as proxy:
        [printed] = re.findall(rf"Open ({demo.address}/\?key=\S+) to play", demo.log)
        for path in ("/", "/?key=", "/?key=ş", "/page.js", "/chat", "/chat/files/1"):
            assert await status_of(proxy + path) == 403, path
        assert await status_of(f"{proxy}/chat/files", "POST") == 403
        assert await status_of(proxy, cookies={f"sheshbesh-demo-{demo.port}": "wrong"}) == 403
        assert await operators_routes(proxy) == (403, 403)
        assert await status_of(f"{proxy}/table/") == 200

        jar = aiohttp.CookieJar(unsafe=True)
        async with aiohttp.ClientSession(cookie_jar=jar, raise_for_status=True) as browser:
            async with browser.get(printed) as page:
                [cookie] = page.cookies.values()
            assert (cookie["httponly"], cookie["samesite"]) == (True, "Strict")
            async with browser.ws_connect(f"{demo.address}/chat") as chat:
                assert "words" in await chat.receive_json()


@pytest.mark.parametrize(
    ("settings", "board"),
    [
        ({"PUBLIC_URL": PUBLIC}, "http://127.0.0.1:8123"),
        ({"PUBLIC_URL": "https://localhost:8443/"}, "https://localhost:8443"),
        ({"HTTP_HOST": "::1"}, "http://[::1]:8123"),
    ],
)
def test_the_demos_board_links_are_on_loopback(monkeypatch, tmp_path, settings, board):
    async def serve(*_arguments, board_url):
        given.append(board_url)
        return True

    given = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("chatbot.app.serve", serve)
    monkeypatch.setattr("chatbot.cli.starting.start_logging", lambda secrets: None)
    for name, value in (
        {"HTTP_PORT": "8123", "PUBLIC_URL": "", "HTTP_HOST": ""} | settings
    ).items():
        monkeypatch.setenv(name, value)
    serving.demo()
    assert given == [board]


@pytest.mark.skipif(not Path("/proc/self/limits").exists(), reason="it reads Linux's /proc")
async def test_the_limit_on_open_files_is_raised_as_far_as_it_can_be(tmp_path, url, discord):
    limited = ["sh", "-c", 'ulimit -Sn 256 && ulimit -Hn 900 && exec "$@"', "sh", *COMMAND]
    bot = Bot(tmp_path, url, command=limited)
    try:
        await bot.start(discord, PUBLIC_URL=PUBLIC, HTTP_PORT=str(free_port()), USE_BGSAGE="false")
        limits = await asyncio.to_thread(Path(f"/proc/{bot.pid}/limits").read_text)
    finally:
        await bot.stop()
    assert re.findall(r"Max open files +(\d+)", limits) == ["900"]
    assert "may open only 900 files" in bot.log


@needs_postgres
async def test_the_role_web_needs_no_token_and_a_second_process_stands_by(
    tmp_path, url, kind_of_bot
):
    ports, bots = [free_port(), free_port()], []
    try:
        for port, state in zip(ports, ("up", "standing by"), strict=True):
            (folder := tmp_path / str(port)).mkdir()
            bots.append(bot := kind_of_bot(folder, url, "--roles", "web"))
            await bot.start(PUBLIC_URL=PUBLIC, HTTP_PORT=str(port))
            await bot.logs("The web board is at")
            await until_web_is(state, port)
            assert bot.log.count("cannot check Mini App sign-ins") == 1
        assert await bots[0].stop() == 0
        await until_web_is("up", ports[1])
    finally:
        for bot in bots:
            await bot.stop()


async def until_web_is(state, port):
    async with asyncio.timeout(30):
        while await health(port) != {"ok": True, "database": "up", "web": state}:  # noqa: ASYNC110
            await asyncio.sleep(0.1)


@needs_postgres
async def test_a_process_without_the_role_web_needs_no_port(tmp_path, url, kind_of_bot, discord):
    bot = kind_of_bot(tmp_path, url, "--roles", "discord")
    try:
        await bot.start(discord, PUBLIC_URL=PUBLIC)
        assert "Open board" in (await begin(discord)).buttons
    finally:
        await bot.stop()
