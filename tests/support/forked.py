"""The real program again, forked from a process that has done its imports.

Those are most of a start, and the tests make over a hundred.
"""

import multiprocessing
import os
import runpy
import sys
import tempfile
from pathlib import Path
from subprocess import CompletedProcess

from tests.support.guard import sitecustomize  # noqa: F401
from tests.support.process import Bot, environment, eventually

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(
    [
        __name__,
        "chatbot.cli",
        "chatbot.app",
        "chatbot.adapters.discord.adapter",
        "chatbot.adapters.telegram.adapter",
        "chatbot.db.postgres",
        "sqlalchemy.dialects.postgresql",
        "sqlalchemy.dialects.sqlite",
    ]
)


def sheshbesh(folder, *arguments, **settings):
    with tempfile.TemporaryDirectory() as scratch:
        outputs = Path(scratch, "stdout"), Path(scratch, "stderr")
        process = fork(folder, arguments, environment(**settings), outputs)
        process.join(120)
        process.kill()
        written = (output.read_text(encoding="utf-8") for output in outputs)
        return CompletedProcess(arguments, process.exitcode, *written)


class ForkedBot(Bot):
    async def start(self, *platforms, **settings):
        """Without bgsage, whose trial takes a worker of its own."""
        await super().start(*platforms, **{"USE_BGSAGE": "false"} | settings)

    async def _launch(self, variables):
        return fork(self.folder, self._arguments, variables, [self.folder / "log"] * 2)


class _Process(FORKS.Process):
    """With what `Bot` uses of asyncio's."""

    returncode = FORKS.Process.exitcode

    def send_signal(self, how):
        os.kill(self.pid, how)

    async def wait(self):
        await eventually(lambda: self.exitcode is not None, seconds=None)
        return self.exitcode


def fork(folder, arguments, variables, outputs, prepare=None):
    """Run the program. `prepare` is called first, in the new process."""
    process = _Process(target=_become, args=(folder, arguments, variables, outputs, prepare))
    process.start()
    return process


def _become(folder, arguments, variables, outputs, prepare):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(variables)
    for stream, output in zip((sys.stdout, sys.stderr), outputs, strict=True):
        stream.reconfigure(encoding="utf-8")
        with output.open("ab") as file:
            os.dup2(file.fileno(), stream.fileno())
    sys.argv[1:] = map(str, arguments)
    if prepare:
        prepare()
    runpy.run_module("chatbot", run_name="__main__")
