"""Listening for HTTP."""

import os
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from aiohttp import web
from yarl import URL

_LOOPBACK_FOR_WILDCARD = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class CannotListen(Exception):
    """The host and port cannot be bound. The message is one line for the operator."""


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
            raise CannotListen(
                f"Cannot listen on {host}, port {port}: {why}. Set another HTTP_PORT or HTTP_HOST."
            ) from error
        yield str(
            URL.build(
                scheme="http", host=_LOOPBACK_FOR_WILDCARD.get(host, host), port=port, path="/"
            )
        )
    finally:
        await runner.cleanup()
