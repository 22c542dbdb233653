"""What another process has used, on Linux."""

from pathlib import Path


def megabytes(process: int, kind: str = "VmRSS") -> int:
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.partition(f"{kind}:")[2].split()[0]) // 1024


def cpu_seconds(process: int) -> float:
    """Of all its threads."""
    threads = Path(f"/proc/{process}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9
