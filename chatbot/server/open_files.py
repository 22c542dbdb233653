"""Raising the limit on open files, since each page holds a socket."""

import logging
import sys
from contextlib import suppress

_NEEDED = 5_000
"""The board's 4,000 sockets, and room for the database, the platforms and the engines."""
_WANTED = (65_536, 10_240, _NEEDED)
"""Tried in order, since macOS refuses limits that its hard limit allows."""

log = logging.getLogger(__name__)


def raise_limit() -> None:
    """Raise the soft limit as far as is useful and allowed, and warn if that is too low."""
    if sys.platform == "win32":
        return
    import resource

    def finite(limit: int) -> int:
        return sys.maxsize if limit == resource.RLIM_INFINITY else limit

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in _WANTED:
        if finite(soft) < (allowed := min(wanted, finite(hard))):
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
                soft = allowed
    if finite(soft) < _NEEDED:
        log.warning(
            "This process may open only %d files, and a busy web board needs %d. Raise the hard "
            "limit, with `ulimit -Hn` or systemd's LimitNOFILE.",
            soft,
            _NEEDED,
        )
