"""The faults that reach only one table's chat. Each returns once it is over."""

import asyncio
import time
from contextlib import contextmanager

from tests.faults.oracle import Fault, Kind

SLOW_BOARD = 5
"""Seconds. The bot counts a write as failed only after 6."""
_LONGEST_UNNOTICED = 40
_RENEWED_AFTER = 10
"""A decision's time begins again so long after a refusal, when the chat is known to be lost."""


async def refuse_writes(table, seconds):
    with _failing(table, Kind.WRITES, 503):
        await asyncio.sleep(seconds)
    table.storm.counts["outage", "writes to one chat refused"] += 1


async def remove_bot(table, seconds):
    """Take the bot out of the group, and add it again once it has been refused a write there.

    Only a write tells it of a removal, so one that it cannot have noticed is not held against it.
    """
    with _failing(table, Kind.REMOVAL, 403) as fault:
        await asyncio.sleep(seconds)
        while not _has_noticed(table, fault):
            if time.monotonic() > fault.began + _LONGEST_UNNOTICED:
                fault.kind = Kind.DELAY
                break
            await asyncio.sleep(0.2)
    is_noticed, refused = fault.kind is Kind.REMOVAL, table.watch.refused_at
    if refused > fault.began:
        table.suffer(Fault(Kind.DELAY, refused, refused, refused + _RENEWED_AFTER))
    table.storm.counts["outage", "removal from a chat" + ", unnoticed" * (not is_noticed)] += 1
    await wake_chat(table)


async def wake_chat(table):
    """Any command makes the bot try a chat again that has refused it."""
    await table.until(lambda: not table.is_in(Kind.DOWN, Kind.DATABASE))
    await table.onlooker.sends("games")


async def delete_board(table):
    now = time.monotonic()
    table.chat.messages[:] = [
        each for each in table.chat.messages if not (each.chat == table.room and each.picture)
    ]
    table.watch.hide(table.room, now)
    table.suffer(Fault(Kind.DELAY, now, now, now))
    table.storm.counts["outage", "board deleted while a clock ran"] += 1


async def delay_next_write(table):
    table.chat.delays[table.room] = SLOW_BOARD
    table.storm.counts["outage", "slow write"] += 1


@contextmanager
def _failing(table, kind, status):
    table.chat.failing[table.room] = table.chat.refusal(status)
    table.suffer(fault := Fault(kind, time.monotonic()))
    try:
        yield fault
    finally:
        del table.chat.failing[table.room]
        fault.end(time.monotonic())


def _has_noticed(table, removal):
    """Whether a write has been refused, and the bot then had a second to store that."""
    at = table.watch.refused_at
    outages = (each for each in table.faults if each.kind in (Kind.DOWN, Kind.DATABASE))
    is_stored = not any(each.began < at + 1 and each.settled > at for each in outages)
    return removal.began < at < time.monotonic() - 1 and is_stored
