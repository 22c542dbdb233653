"""The real program, in a process of its own."""

import asyncio
import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from chatbot.settings import Settings
from tests.support.databases import Sql

_GUARD = Path(__file__).parent / "guard"
# CI sets this to the Python of a bare environment that holds only the built wheel.
_PYTHON = os.environ.get("SHESHBESH_PYTHON", sys.executable)
IS_INSTALLED = sys.executable != _PYTHON
COMMAND = [_PYTHON, "-m", "chatbot"]


def environment(**settings):
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name.lower() not in Settings.model_fields and not name.lower().endswith("_proxy")
    }
    return (
        inherited
        | {"REVIEW_DURING_PLAY": "false"}
        | {"USER_ACTIONS_PER_MINUTE": "100000", "PYTHONPATH": str(_GUARD), "PYTHONUTF8": "1"}
        | settings
    )


def sheshbesh(folder, *arguments, typed="", **settings):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        cwd=folder,
        env=environment(**settings),
        input=typed,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        check=False,
    )


class Bot:
    def __init__(self, folder, url, *arguments, command=COMMAND, verb="run"):
        self.folder, self.url, self.sql = folder, url, Sql(url)
        self._command, self._arguments = command, [*verb.split(), *arguments]
        self._process = None
        (folder / "log").touch()

    async def start(self, *platforms, **settings):
        """Start it, and wait until it listens to each of the stand-ins."""
        settings = {"DATABASE_URL": self.url} | settings
        for platform in platforms:
            platform.is_listening = False
            settings = platform.environment | settings
        self._process = await self._launch(environment(**settings))
        for platform in platforms:
            await platform.until(lambda platform=platform: platform.is_listening, 60)

    async def _launch(self, variables):
        command = *self._command, *self._arguments
        with (self.folder / "log").open("ab") as log:
            return await asyncio.create_subprocess_exec(
                *command, cwd=self.folder, env=variables, stdout=log, stderr=log
            )

    async def stop(self, how=signal.SIGTERM):
        if self._process and self._process.returncode is None:
            self._process.send_signal(how)
        return await self.exit_status() if self._process else None

    async def exit_status(self):
        return await asyncio.wait_for(self._process.wait(), 60)

    def workers(self):
        """The ids of its engines' processes, on Linux."""
        found = []
        for listing in Path(f"/proc/{self._process.pid}/task").glob("*/children"):
            with suppress(OSError):
                for child in listing.read_text().split():
                    found += [int(child)] * (
                        "spawn_main" in Path(f"/proc/{child}/cmdline").read_text()
                    )
        return found

    @property
    def is_running(self):
        return self._process.returncode is None

    @property
    def pid(self):
        return self._process.pid

    @property
    def log(self):
        return (self.folder / "log").read_text(encoding="utf-8")

    async def until(self, query):
        """Wait for the query to give a row."""
        return await eventually(lambda: self.sql(query))

    async def logs(self, words, times=1):
        await eventually(lambda: self.log.count(words) >= times, 60)


async def eventually(look, seconds=30, pause=0.05):
    async with asyncio.timeout(seconds):
        while not (found := look()):  # noqa: ASYNC110
            await asyncio.sleep(pause)
    return found


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]
