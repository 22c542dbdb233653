"""The two ways in which a storm's tables are played, from any decision to the end."""

import asyncio
import time

from chatbot.rules.seats import Seat
from tests.faults.oracle import Kind
from tests.faults.traffic import mishaps
from tests.faults.traffic.table import Choice

_MOST_NOISE = 24
_THINKING = 0.7
"""The share of their allowance that a slow player uses."""


async def play_with_noise(table, pace):
    """Play quickly on a long clock, with faulty events before each decision."""
    seating, choose = table.seating, table.choose
    turns, most = 0, choose.choice([2, 4, 4, 6, 12, 1000])
    async with seating.running():
        await _take_seats(table)
        while not table.state.ending:
            await pace()
            await seating.await_position()
            _check_roll(table)
            await seating.noise.make(choose.randint(0, _MOST_NOISE))
            is_enough = turns >= most or (table.storm.is_over and turns >= 2)
            await seating.decide(Choice("concede") if is_enough else table.any_choice())
            turns += 1


async def play_against_the_clock(table):
    """Move at once, or after most of the allowance, until one player idles and loses."""
    seating, choose = table.seating, table.choose
    turns, last = 0, choose.choice([0, 2, 2, 2, 3, 3, 4])
    unlucky = None if table.standing.is_restored else choose.choice([last, last, last, 2, None])
    async with seating.running():
        await _take_seats(table)
        while not table.state.ending:
            await seating.await_position()
            if table.has_moved_on:
                table.follow()
                continue
            choice, is_ending = table.any_choice(), table.storm.is_over
            if turns == unlucky and not is_ending:
                await _suffer_mishap(table, choice)
            if turns == last:
                await _idle(table)
            elif is_ending and turns >= 2:
                await seating.decide(Choice("concede"))
            else:
                if turns + 1 == last and choose.random() < 0.15:
                    await mishaps.delay_next_write(table)
                await _decide_in_time(
                    table, choice, is_slow=not is_ending and choose.random() < 0.3
                )
            turns += 1


async def _take_seats(table):
    """Open pages beside the play, since a link may take long to come."""
    if table.standing.is_restored:
        await mishaps.wake_chat(table)
    for seat in table.choose.choice([(), (), (), [table.choose.choice(list(Seat))], Seat, Seat]):
        table.seating.open_page_soon(seat)


def _check_roll(table):
    board, roll = table.watch.boards.get(table.room), table.state.game.roll
    if roll and table.watch.shows(table.room, table.decision):
        assert f"to play {roll}" in board.text


async def _suffer_mishap(table, choice):
    """A table has one at most, since the bot gives a decision's time back only once."""
    seating, choose = table.seating, table.choose
    seconds, luck = choose.uniform(0.3, 1.3) * table.allowance, choose.random()
    if luck < 0.4:
        seating.start(mishaps.refuse_writes(table, seconds + table.chat.slow_write / 2))
        await asyncio.sleep(0)
        if choice.steps:
            await seating.begin_draft(choice)
    elif luck < 0.75:
        seating.start(mishaps.remove_bot(table, seconds))
        await asyncio.sleep(0)
    elif table.watch.shows(table.room, table.decision):
        await mishaps.delete_board(table)


async def _decide_in_time(table, choice, *, is_slow):
    wanted = table.allowance * _THINKING * is_slow
    await table.until(lambda: table.has_moved_on or table.time_used() >= wanted, pause=0.1)
    await table.seating.await_position()
    if table.has_moved_on:
        table.follow()
    else:
        table.storm.counts["played", "decisions after most of the allowance"] += is_slow
        await table.seating.decide(choice)


async def _idle(table):
    """Meanwhile the others keep pressing, and the idle player may close their page for good."""
    seating, choose = table.seating, table.choose
    if (page := seating.pages.get(table.seat)) and choose.random() < 0.25:
        table.count_fault("page closed for good")
        seating.close_page(page)
    since = time.monotonic()

    async def press_now_and_then():
        is_heard = seating.noise.is_heard
        if is_heard and choose.random() < 0.2 and time.monotonic() < since + 60:
            table.count_fault("press out of turn")
            await seating.noise.press_out_of_turn()
        if is_heard and table.is_in(Kind.PAGES) and choose.random() < 0.05:
            table.count_fault("stale button")
            await seating.press(table.seat, f"roll:{table.match}:0:")

    await table.idle(press_now_and_then)
