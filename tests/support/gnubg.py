"""GNU Backgammon as a referee, where it is installed."""

import os
import shutil
import subprocess

import pytest

_PROGRAM = shutil.which("gnubg", path=os.environ["PATH"] + os.pathsep + "/usr/games")


def gnubg(folder, *commands):
    """All that it prints. It exits with 0 whatever happens."""
    if _PROGRAM is None:
        pytest.skip("gnubg is not installed")
    return subprocess.run(
        [_PROGRAM, "-t", "-q", "-r"],
        input="\n".join(["set confirm new off", *commands]) + "\n",
        cwd=folder,
        env={"HOME": str(folder), "LANG": "C.UTF-8"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=200,
        check=True,
    ).stdout
