import asyncio
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest

from chatbot.delivery.budget import Budget
from chatbot.match import overload
from chatbot.match.overload import SHORTEST_OVERLOAD, SLOW_WAIT, SLOW_WAITS_IN_A_ROW, Overload
from chatbot.match.turns import UNDO_SECONDS
from chatbot.messages.screen import Layout


def overwhelm(meter, waits=SLOW_WAITS_IN_A_ROW):
    for _ in range(waits):
        meter.record_wait(SHORTEST_OVERLOAD)


@pytest.fixture
def lasting(monkeypatch):
    monkeypatch.setattr(overload, "_LASTS", 3600)


def test_only_many_slow_waits_in_a_row_are_an_overload(lasting):
    meter = Overload()
    overwhelm(meter, SLOW_WAITS_IN_A_ROW - 1)
    meter.record_wait(0)
    overwhelm(meter, SLOW_WAITS_IN_A_ROW - 1)
    assert not meter
    overwhelm(meter, 1)
    assert meter


def test_a_queue_is_an_overload_only_once_it_has_lasted(lasting, monkeypatch):
    meter, seen = Overload(), []
    for now, wait in (0, 0.2), (0.7, 0.2), (0.75, 0), (1, 0.2), (1.7, 0.2), (1.9, 0.2):
        monkeypatch.setattr(overload, "time", SimpleNamespace(monotonic=lambda now=now: now))
        for _ in range(SLOW_WAITS_IN_A_ROW):
            meter.record_wait(wait)
        seen.append(bool(meter))
    assert seen == [False] * 5 + [True]


async def test_commands_that_queue_for_a_read_make_an_overload(club, ada, lasting, monkeypatch):
    monkeypatch.setattr(overload, "SHORTEST_OVERLOAD", SLOW_WAIT)
    database = club.bot.manager.database
    read = database.read

    @asynccontextmanager
    async def slow_read():
        await asyncio.sleep(2 * SLOW_WAIT)
        async with read() as tx:
            yield tx

    monkeypatch.setattr(database, "read", slow_read)
    await asyncio.gather(*(ada.says("/rules") for _ in range(SLOW_WAITS_IN_A_ROW)))
    assert club.bot.manager.overload


async def test_work_that_gives_way_goes_on_when_the_overload_ends(monkeypatch):
    monkeypatch.setattr(overload, "_LASTS", 0.05)
    overwhelm(meter := Overload())
    await meter.give_way()
    assert not meter


async def test_work_does_not_give_way_for_ever(lasting, monkeypatch):
    monkeypatch.setattr(overload, "_LONGEST_DEFERRAL", 0.01)
    overwhelm(meter := Overload())
    await meter.give_way()
    assert meter


async def test_writers_that_queue_make_an_overload(club, lasting, monkeypatch):
    monkeypatch.setattr(overload, "SHORTEST_OVERLOAD", SLOW_WAIT)
    manager = club.bot.manager

    async def write():
        async with manager.change():
            pass

    async with manager.change():
        writers = asyncio.gather(*(write() for _ in range(SLOW_WAITS_IN_A_ROW)))
        await asyncio.sleep(2 * SLOW_WAIT)
    await writers
    assert manager.overload


async def test_an_overload_sheds_the_last_preview_but_not_the_move(club, ada, ben, lasting):
    board = await club.start_match(ada, ben)
    overwhelm(club.bot.manager.overload)
    await ada.presses(board, "8/5")
    assert "Still to play: 1" in board.text
    edits = board.edits
    await ada.presses(board, "6/5")
    assert board.edits == edits
    await club.wait(UNDO_SECONDS)
    assert "Ada rolls 3-1" in board.text
    assert "Ben to" in board.text
    assert (await club.stored()).timer.deadline


async def test_an_overload_holds_back_a_preview_that_play_does_not_need(club, ada, ben, lasting):
    club.outlet.room = Layout(8, 10, has_few_edits=True)
    club.outlet.new_budget = lambda: Budget(per_minute=600)
    board = await club.start_match(ada, ben)
    overwhelm(club.bot.manager.overload)
    await ada.presses(board, "8/5")
    assert "Still to play" not in board.text
    club.bot.manager.overload = Overload()
    club.bot.publisher.wake([ada.place.chat])
    await club.bot.drain()
    assert "Still to play: 1" in board.text
