"""A TCP relay in front of the bot, whose connections a test can cut or silence."""

import asyncio
from contextlib import asynccontextmanager, suppress


class Relay:
    def __init__(self, target_port):
        self._target_port, self._writers = target_port, set()
        self.is_down = False
        """Whether new connections are refused."""
        self.loses_answers = False
        """Whether what the bot sends is thrown away, while what the page sends still arrives."""

    @asynccontextmanager
    async def running(self):
        async with await asyncio.start_server(self._connect, "127.0.0.1", 0) as server:
            self.address = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
            try:
                yield self
            finally:
                self.cut()

    def cut(self):
        self.is_down = True
        for writer in self._writers:
            writer.transport.abort()

    async def _connect(self, reader, writer):
        with suppress(OSError):
            if not self.is_down:
                answers, onward = await asyncio.open_connection("127.0.0.1", self._target_port)
                self._writers |= {writer, onward}
                await asyncio.gather(
                    self._copy(reader, onward, lambda: False),
                    self._copy(answers, writer, lambda: self.loses_answers),
                )
        writer.close()

    async def _copy(self, reader, writer, is_lost):
        with suppress(OSError):
            while data := await reader.read(65536):
                if not is_lost():
                    writer.write(data)
        writer.close()
