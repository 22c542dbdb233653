"""The real program again, forked from a process that has done its imports.

Those are most of a start, and the tests make over a hundred.
"""

import multiprocessing
import os
import runpy
import sys

from tests.support.guard import sitecustomize  # noqa: F401
from tests.support.process import Bot, eventually

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    [
        __name__,
        "chatbot.cli",
        "chatbot.app",
        "chatbot.adapters.discord.adapter",
        "chatbot.adapters.telegram.adapter",
    ]
)


class ForkedBot(Bot):
    async def start(self, *platforms, **settings):
        """Without bgsage, whose trial takes a worker of its own."""
        await super().start(*platforms, **{"USE_BGSAGE": "false"} | settings)

    async def _launch(self, variables):
        process = _Process(target=_become, args=(self.folder, self._arguments, variables))
        process.start()
        return process


class _Process(_FORKS.Process):
    """With what `Bot` uses of asyncio's."""

    returncode = _FORKS.Process.exitcode

    def send_signal(self, how):
        os.kill(self.pid, how)

    async def wait(self):
        await eventually(lambda: self.exitcode is not None, seconds=None)
        return self.exitcode


def _become(folder, arguments, variables):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(variables)
    with (folder / "log").open("ab") as log:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(log.fileno(), stream.fileno())
            stream.reconfigure(encoding="utf-8")
    sys.argv[1:] = arguments
    runpy.run_module("chatbot", run_name="__main__")
