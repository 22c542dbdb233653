"""Reverse proxies on loopback: a bare one, and Caddy with the file that we ship."""

import asyncio
import os
import shutil
import ssl
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp
import pytest
from aiohttp import web

from chatbot.server.site import listening
from chatbot.tasks import first_of
from tests.support.process import eventually, free_port

CADDY = shutil.which("caddy")
needs_caddy = pytest.mark.skipif(not CADDY, reason="Caddy is not installed")

_CADDYFILE = Path(__file__).parents[2] / "deploy" / "Caddyfile"
_STAY_ON_LOOPBACK = """{
    admin off
    default_bind 127.0.0.1
    auto_https disable_redirects
    local_certs
    skip_install_trust
    ocsp_stapling off
}
"""


@asynccontextmanager
async def answering(handler):
    """Serve every path with one handler, and yield the address."""
    async with listening("127.0.0.1", free_port(), [web.route("*", "/{path:.*}", handler)]) as url:
        yield url.rstrip("/")


@asynccontextmanager
async def bare_proxy(port, *, prefix="", passes_sockets=True):
    """Like nginx with only `proxy_pass`, it rewrites Host and adds no header."""

    async def relay(source, target):
        async for frame in source:
            await target.send_str(frame.data)

    async def forward(request):
        url = f"http://127.0.0.1:{port}{request.path_qs.removeprefix(prefix)}"
        names = ("Authorization", "Cookie", "Origin")
        headers = {name: request.headers[name] for name in names if name in request.headers}
        try:
            if passes_sockets and "Upgrade" in request.headers:
                async with session.ws_connect(url, headers=headers) as upstream:
                    await (socket := web.WebSocketResponse()).prepare(request)
                    await first_of(relay(socket, upstream), relay(upstream, socket))
                return socket
            sent = {"headers": headers, "data": await request.read(), "allow_redirects": False}
            async with session.request(request.method, url, **sent) as got:
                kept = {n: got.headers[n] for n in ("Content-Type", "Location") if n in got.headers}
                return web.Response(status=got.status, body=await got.read(), headers=kept)
        except aiohttp.WSServerHandshakeError as refusal:
            return web.Response(status=refusal.status)
        except aiohttp.ClientConnectorError:
            return web.Response(status=502)

    async with aiohttp.ClientSession() as session, answering(forward) as address:
        yield address + prefix


@asynccontextmanager
async def caddy(folder, port):
    """Run `deploy/Caddyfile` before `port`. Yield its address, and its own root certificate."""
    folder.mkdir()
    site, config = f"127.0.0.1:{(tls_port := free_port())}", _CADDYFILE.read_text()
    for shipped, local in ((":8000\n", f":{port}\n"), ("club.example.com {", f"{site} {{")):
        assert config.count(shipped) == 1
        config = config.replace(shipped, local)
    (folder / "Caddyfile").write_text(_STAY_ON_LOOPBACK + config)
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    with (folder / "log").open("wb") as log:
        process = await asyncio.create_subprocess_exec(
            CADDY, "run", cwd=folder, env=homes | {"PATH": os.defpath}, stdout=log, stderr=log
        )
    try:
        root = folder / "caddy/pki/authorities/local/root.crt"
        await eventually(lambda: _has_certificate(tls_port, root))
        yield f"https://{site}", root
    finally:
        process.kill()
        await process.wait()


def _has_certificate(port, root):
    try:
        return ssl.get_server_certificate(("127.0.0.1", port), ca_certs=str(root), timeout=5)
    except OSError:
        return None
