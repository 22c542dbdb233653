"""The floor: a process that commits each message to SQLite, and passes it to another socket."""

import asyncio
import random
import sqlite3
import sys
import time
from pathlib import Path

import aiohttp
from aiohttp import web

_MESSAGE = "x" * 2000
"""About the size of a state."""


async def measure(folder: Path, port: int, rate: float, plays: list[tuple[float, float]]) -> None:
    """Relay `rate` messages a second until cancelled, adding each one's time and delay."""
    arguments = __file__, str(folder / "relay.db"), str(port)
    process = await asyncio.create_subprocess_exec(
        sys.executable, *arguments, stdout=asyncio.subprocess.PIPE
    )
    try:
        assert process.stdout
        await process.stdout.readline()
        async with (
            aiohttp.ClientSession(f"http://127.0.0.1:{port}") as session,
            session.ws_connect("/") as sender,
            session.ws_connect("/") as receiver,
        ):
            while True:
                sent = time.monotonic()
                await sender.send_str(_MESSAGE)
                await receiver.receive_str()
                plays.append((sent, time.monotonic() - sent))
                await asyncio.sleep(sent + random.expovariate(rate) - time.monotonic())
    finally:
        process.kill()
        await process.wait()


def _serve(path: str, port: int) -> None:
    database = sqlite3.connect(path, isolation_level=None)
    database.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE plays (data)"
    )
    sockets: list[web.WebSocketResponse] = []

    async def relay(request: web.Request) -> web.WebSocketResponse:
        sockets.append(socket := web.WebSocketResponse(compress=False))
        await socket.prepare(request)
        async for frame in socket:
            database.execute("INSERT INTO plays VALUES (?)", [frame.data])
            await sockets[-1].send_str(frame.data)
        return socket

    app = web.Application()
    app.router.add_get("/", relay)
    web.run_app(app, host="127.0.0.1", port=port, print=lambda line: print(line, flush=True))


if __name__ == "__main__":
    _serve(sys.argv[1], int(sys.argv[2]))
