"""Listening for HTTP."""

import os
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from aiohttp import web


class CannotListen(Exception):
    """The message is one line for the operator."""


@asynccontextmanager
async def listening(
    host: str, port: int, routes: Iterable[web.AbstractRouteDef]
) -> AsyncIterator[None]:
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
                f"Cannot listen on {host}, port {port}: {why}. Check HTTP_HOST and HTTP_PORT."
            ) from error
        yield
    finally:
        await runner.cleanup()
