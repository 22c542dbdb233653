"""Keeping a long-running process's memory flat, and its collections short."""

import ctypes
import gc
import platform

_OBJECTS_PER_COLLECTION = 10_000


def freeze_loaded_objects() -> None:
    """Keep the collector from walking through the libraries each time, which stalls every match."""
    gc.freeze()
    gc.set_threshold(_OBJECTS_PER_COLLECTION)


async def return_free_memory() -> None:
    """Give the system back the free pages inside glibc's heap, which it would keep for good.

    Pictures are large and brief, and cached sprites small and lasting, so the heap gets many holes.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
