"""Ways to take one guard of fair clocks out of the bot. Each is called in the bot's process."""

from functools import partial
from types import SimpleNamespace

from chatbot.match import pages, progress, refused_writes
from chatbot.match.overload import Overload
from chatbot.match.store import alarms
from chatbot.match.timing import clocks, heartbeat


def _replace(owner, name, replacement):
    """Raises `AttributeError` if the guard has been renamed."""
    getattr(owner, name)
    setattr(owner, name, replacement)


async def _do_nothing(*arguments):
    pass


async def _keep_match(change, stored, *arguments):
    return stored


async def _now(change, watch):
    return change.now


def _ignore_database_failures():
    _replace(clocks, "pause_after_failures", _do_nothing)
    _replace(heartbeat.Heartbeat, "_is_unbroken", lambda self, platform: True)


def _start_clocks_before_delivery():
    real_advance = progress.advance

    async def advance(change, *arguments, **options):
        stored = await real_advance(change, *arguments, **options)
        [board, *_others] = await change.boards(stored)
        await clocks.start(change, stored, board.chat.address.platform)
        return await change.lock(stored.id)

    progress.advance = advance


def _ignore_lost_pages():
    _replace(pages, "clocks", SimpleNamespace(**vars(clocks) | {"pause": _do_nothing}))


SABOTAGE = {
    "downtime": partial(_replace, alarms, "extend_clocks", _do_nothing),
    "refused-writes": partial(
        _replace, refused_writes, "pause_clocks_awaiting_boards", _do_nothing
    ),
    "database": _ignore_database_failures,
    "slow-board": _start_clocks_before_delivery,
    "pages": _ignore_lost_pages,
    "timeouts": partial(_replace, clocks, "time_out", _do_nothing),
    "small-step": partial(_replace, heartbeat, "_clock_setting", lambda: 0),
    "deleted-board": partial(_replace, clocks, "renew", _keep_match),
    "removal": partial(_replace, clocks, "renew", _keep_match),
    "leaving-a-dead-page": partial(_replace, pages, "_pause_if_unserved", _keep_match),
    "stall": partial(_replace, Overload, "uncounted_delay", lambda self: 0),
    "ready-check": partial(_replace, alarms, "extend_clocks", _do_nothing),
    "reserve": partial(_replace, progress, "clock_time", _now),
}
