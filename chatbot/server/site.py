"""Listening for HTTP."""

import errno
import os
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from aiohttp import web

from chatbot.addresses import local_url


class CannotListen(Exception):
    """The host and port cannot be bound. The message is one line for the operator."""


class PortTaken(CannotListen):
    """Another program is listening on the port."""


def redirect(path: str, target: str) -> web.RouteDef:
    async def answer(_request: web.Request) -> web.Response:
        raise web.HTTPFound(target)

    return web.get(path, answer)


@asynccontextmanager
async def listening(
    host: str, port: int, routes: Iterable[web.AbstractRouteDef]
) -> AsyncIterator[str]:
    """Serve the routes during the block, and yield their local URL. Raises `CannotListen`."""
    app = web.Application()
    app.add_routes(routes)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            why = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
            kind = PortTaken if error.errno == errno.EADDRINUSE else CannotListen
            raise kind(
                f"Cannot listen on {host}, port {port}: {why}. Set another HTTP_PORT or HTTP_HOST."
            ) from error
        yield f"{local_url(host, port)}/"
    finally:
        await runner.cleanup()
