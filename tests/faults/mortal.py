"""The real program, which kills itself at a commit: DEATH="before move 3", or "after result 1"."""

import os
import signal
from contextlib import asynccontextmanager

from chatbot.cli import main
from chatbot.match import progress
from chatbot.match.manager import SessionManager


def doom(moment, kind, count):
    real_change, real_finish, left = SessionManager.change, progress.finish, int(count)

    async def finish(change, *arguments):
        change.has_result = True
        return await real_finish(change, *arguments)

    @asynccontextmanager
    async def change(manager, **options):
        nonlocal left
        async with real_change(manager, **options) as made:
            yield made
            left -= bool(made.played) if kind == "move" else hasattr(made, "has_result")
            is_fatal = left == 0
            if is_fatal and moment == "before":
                os.kill(os.getpid(), signal.SIGKILL)
        if is_fatal:
            os.kill(os.getpid(), signal.SIGKILL)

    SessionManager.change, progress.finish = change, finish


if __name__ == "__main__":
    if death := os.environ.get("DEATH"):
        doom(*death.split())
    main()
