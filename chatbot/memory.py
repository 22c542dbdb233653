"""Keeping a long-running process's memory flat, and its collections short."""

import ctypes
import gc
import platform

_THRESHOLDS = 10_000, 10, 100
"""Full collections must be rare, since every chat waits during one."""


def freeze_loaded_objects() -> None:
    """Exclude existing objects from garbage collection, since scanning them stalls every match."""
    gc.freeze()
    gc.set_threshold(*_THRESHOLDS)


async def return_free_memory() -> None:
    """Give the system back the free pages inside glibc's heap, which it would keep for good.

    Large, short-lived pictures are allocated among small, long-lived sprites, which fragments it.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
