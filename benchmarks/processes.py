"""What another process, or another machine, has used, on Linux."""

import os
from contextlib import suppress
from pathlib import Path


def megabytes(process: int, kind: str = "VmRSS") -> float:
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.partition(f"{kind}:")[2].split()[0]) / 1024


def cpu_seconds(process: int) -> float:
    """Of all its threads."""
    threads = Path(f"/proc/{process}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def cpu_seconds_of_all(name: str) -> float:
    """Of every running process of this program."""
    total = 0.0
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if (folder / "comm").read_text().strip() == name:
                total += cpu_seconds(int(folder.name))
    return total


def stolen_seconds() -> float:
    """For how long this virtual machine's cores have had work, while its host ran another's."""
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")


def with_children(process: int) -> list[int]:
    lists = Path(f"/proc/{process}/task").glob("*/children")
    return [process, *(int(child) for each in lists for child in each.read_text().split())]
