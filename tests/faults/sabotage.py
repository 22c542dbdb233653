"""Ways to take one guard of fair clocks out of the bot. Each is called in the bot's process."""

from types import SimpleNamespace

from chatbot.match import pages, progress, refused_writes
from chatbot.match.store import alarms
from chatbot.match.timing import clocks


async def _do_nothing(*arguments, **options):
    pass


def _outages_are_not_added():
    alarms.extend_clocks = _do_nothing


def _refused_writes_pause_nothing():
    refused_writes.pause_clocks_awaiting_boards = _do_nothing


SABOTAGE = {
    "downtime": _outages_are_not_added,
}
