import ssl

import aiohttp
import pytest

from tests.cli.test_doctor import doctor
from tests.server.proxies import caddy, needs_caddy
from tests.support.process import free_port

pytestmark = needs_caddy


@pytest.fixture
async def proxy(tmp_path):
    """The settings of a bot behind Caddy, and the file of Caddy's root certificate."""
    async with caddy(tmp_path / "proxy", port := free_port()) as (address, root):
        yield {"PUBLIC_URL": address, "HTTP_PORT": str(port)}, str(root)


async def test_the_shipped_caddyfile_passes_the_board_and_not_the_operators_routes(
    tmp_path, telegram, bot, proxy
):
    settings, root = proxy
    await bot.start(telegram, **settings)
    status, told = await doctor(
        tmp_path, DATABASE_URL=bot.url, SSL_CERT_FILE=root, **settings, **telegram.environment
    )
    assert (status, "leads to the running bot" in told, "WebSockets pass" in told) == (0, 1, 1)

    address = settings["PUBLIC_URL"]
    connector = aiohttp.TCPConnector(ssl=ssl.create_default_context(cafile=root))
    async with aiohttp.ClientSession(address, connector=connector) as session:
        async with session.get("/") as page:
            assert (page.status, str(page.url)) == (200, f"{address}/table/")
            assert "<script" in await page.text()
        async with session.ws_connect("/table/socket", origin=address, autoping=False) as socket:
            await socket.ping(b"through")
            while (frame := await socket.receive(10)).type is aiohttp.WSMsgType.TEXT:
                pass
            assert (frame.type, frame.data) == (aiohttp.WSMsgType.PONG, b"through")
        for method, path in (("GET", "/metrics"), ("POST", "/api/analyse")):
            async with session.request(method, path) as refused:
                assert (refused.status, "API_TOKEN" in await refused.text()) == (403, True)


async def test_doctor_passes_before_the_first_start_only_with_a_trusted_certificate(
    tmp_path, telegram, proxy
):
    settings, root = proxy
    status, told = await doctor(tmp_path, SSL_CERT_FILE=root, **settings, **telegram.environment)
    assert (status, "which is free" in told, "WebSockets pass" in told) == (0, True, True)
    assert not list(tmp_path.glob("*.db"))
    status, told = await doctor(tmp_path, **settings, **telegram.environment)
    assert (status, "The certificate of 127.0.0.1 is not valid (unable" in told) == (1, True)
