"""The time for which the bot keeps presses waiting, or stands still, is given back."""

from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest

from chatbot.identity import Platform
from chatbot.match import manager, overload, pages
from chatbot.match.manager import SessionManager
from chatbot.match.store.records import Status
from chatbot.match.timing import heartbeat
from chatbot.match.timing.heartbeat import Heartbeat
from chatbot.roles import Shard
from chatbot.rules.clock import MINUTE
from chatbot.rules.seats import Seat
from tests.match.test_clocks import both_have_acted
from tests.support.club import PLATFORM


@pytest.fixture(autouse=True)
def _scripted_waits(club, monkeypatch):
    setting = heartbeat._clock_setting()
    monkeypatch.setattr(heartbeat, "_clock_setting", lambda: setting)
    for module in (manager, overload, heartbeat):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: club.now))


def queue_once(club, kind, seconds):
    """Make the next `read` or `write` wait for its turn."""
    database = club.bot.manager.database
    real = getattr(database, kind)

    @asynccontextmanager
    async def queued(**options):
        setattr(database, kind, real)
        club.now += seconds
        async with real(**options) as tx:
            yield tx

    setattr(database, kind, queued)


def delay(club, seconds, *meters):
    club.now += seconds
    for meter in meters or [club.bot.manager.overload]:
        meter.record_wait(seconds)


async def time_left(club):
    return (await club.stored()).timer.deadline - club.now


async def has_ended(club):
    return (await club.stored()).status is Status.FINISHED


async def another_process(club, platform, *shard):
    process = SessionManager(club.bot.manager.database, lambda: club.now)
    await (beats := Heartbeat(process)).connected(platform, *shard)
    return process.overload, beats


async def go_to_page(club):
    await pages.report_presence(club.bot.manager, 1, Seat.FIRST, is_on_page=True)
    assert (await club.stored()).is_actor_on_page


@pytest.mark.parametrize("queue", ["read", "write"])
async def test_a_press_that_queues_behind_the_heartbeat_and_the_sweeper_is_in_time(
    club, ada, ben, queue
):
    await both_have_acted(club, ada, ben)
    await club.wait(114)
    club.now += 5
    queue_once(club, queue, 6)
    await club.sweep()
    assert await time_left(club) == 1
    assert await ada.says("13/9 13/11") is None


async def test_the_wait_of_a_press_does_not_come_out_of_its_reserve(club, ada, ben):
    await both_have_acted(club, ada, ben, "5s+60s")
    await club.wait(10)
    queue_once(club, "write", 4)
    await ada.says("13/9 13/11")
    assert (await club.stored()).timer.reserves == (55, 60)


@pytest.mark.parametrize("pulse_comes_first", [False, True])
@pytest.mark.parametrize("seconds", [0.75, 12, 100])
async def test_a_stall_is_given_back_once(club, ada, ben, seconds, pulse_comes_first):
    await both_have_acted(club, ada, ben)
    await club.wait(119.5)
    await club.bot.manager.overload.pulse()
    club.now += seconds
    if pulse_comes_first:
        await club.bot.manager.overload.pulse()
    for _ in range(2):
        await club.sweep()
    assert await time_left(club) == 0.5


async def test_a_move_can_be_undone_after_a_stall_that_crossed_the_deadline(club, ada, ben):
    await both_have_acted(club, ada, ben)
    await club.wait(119)
    decision = (await club.stored()).decision
    await ada.sends(f"hop:1:{decision}:13/9 13/11")
    delay(club, 2)
    await ada.sends(f"undo:1:{decision}:")
    assert (await club.stored()).completed_at is None


async def test_short_waits_give_nothing(club, ada, ben):
    await both_have_acted(club, ada, ben)
    for _ in range(40):
        delay(club, 0.25)
        await club.sweep()
    assert await time_left(club) == 110


@pytest.mark.parametrize(("seconds", "is_delay"), [(1, False), (8, True)])
async def test_giving_a_delay_to_many_clocks_is_not_itself_a_delay(
    club, ada, ben, monkeypatch, seconds, is_delay
):
    await both_have_acted(club, ada, ben)
    meter, add_delay = club.bot.manager.overload, heartbeat.alarms.add_delay

    async def slowly(*arguments):
        monkeypatch.setattr(heartbeat.alarms, "add_delay", add_delay)
        club.now += seconds
        await add_delay(*arguments)

    monkeypatch.setattr(heartbeat.alarms, "add_delay", slowly)
    delay(club, 1)
    await meter.pulse()
    await club.bot.heartbeat.tick()
    meter.record_wait(seconds)
    assert bool(meter.uncounted_delay()) is is_delay


async def test_a_clock_that_starts_in_a_delay_gets_only_its_own_part(club, ada, ben):
    await both_have_acted(club, ada, ben, "30s")
    delay(club, 4)
    await ada.says("13/9 13/11")
    delay(club, 2)
    await club.sweep()
    assert await time_left(club) == 30


async def test_an_endless_overload_slows_a_clock_but_does_not_stop_it(club, ada, ben):
    await both_have_acted(club, ada, ben, "30s")
    terms = (await club.stored()).terms
    for _ in range(heartbeat.DELAYS_GIVEN_IN_FULL + 29):
        delay(club, 14)
        await club.sweep()
    assert await time_left(club) == 1
    delay(club, 14)
    await club.sweep()
    assert await has_ended(club)
    assert (await club.stored()).terms == terms


async def test_delays_are_given_in_full_again_after_a_calm_minute(club, ada, ben):
    await both_have_acted(club, ada, ben)
    for _ in range(heartbeat.DELAYS_GIVEN_IN_FULL + 5):
        delay(club, 3)
        await club.sweep()
    await club.wait(MINUTE + 1)
    delay(club, 3)
    await club.sweep()
    assert await time_left(club) == 120 - 5 - 61


async def test_a_player_on_a_page_stays_there_and_is_given_a_delay_once(club, ada, ben):
    await both_have_acted(club, ada, ben)
    await club.bot.heartbeat.connected(Platform.WEB)
    await go_to_page(club)
    for _ in range(5):
        delay(club, 10)
        await club.sweep()
    assert await time_left(club) == 120
    assert (await club.stored()).is_actor_on_page


@pytest.mark.parametrize(("is_on_page", "left"), [(True, 120), (False, 112)])
async def test_the_delay_of_a_separate_web_process_is_given_to_those_on_pages(
    club, ada, ben, is_on_page, left
):
    await both_have_acted(club, ada, ben)
    meter, web = await another_process(club, Platform.WEB)
    if is_on_page:
        await go_to_page(club)
    delay(club, 8, meter)
    await club.sweep()
    await web.tick()
    assert await time_left(club) == left


async def test_a_slow_start_is_given_once_if_the_pages_are_served_before_the_chat(club, ada, ben):
    await both_have_acted(club, ada, ben)
    await go_to_page(club)
    await club.restart(after=1, connected=False)
    delay(club, 3)
    await club.bot.heartbeat.connected(Platform.WEB)
    await club.bot.heartbeat.connected(PLATFORM)
    assert await time_left(club) == 120


async def test_a_clock_on_a_page_runs_out_although_two_processes_are_overloaded(club, ada, ben):
    await both_have_acted(club, ada, ben, "30s")
    meter, web = await another_process(club, Platform.WEB)
    await go_to_page(club)
    for _ in range(3 * heartbeat.DELAYS_GIVEN_IN_FULL + 40):
        delay(club, 2, meter, club.bot.manager.overload)
        await web.tick()
        await club.sweep()
    assert await has_ended(club)


async def shards(club):
    club.bot.heartbeat.disconnected(PLATFORM)
    return [await another_process(club, PLATFORM, Shard(number, 2)) for number in range(2)]


@pytest.mark.parametrize("first_is_delayed_for", [0, 2, 8])
async def test_the_delays_of_two_shards_are_given_once(club, ada, ben, first_is_delayed_for):
    await both_have_acted(club, ada, ben)
    both = await shards(club)
    club.now += 8
    for (meter, beats), seconds in zip(both, (first_is_delayed_for, 8), strict=True):
        meter.record_wait(seconds)
        await beats.tick()
    assert await time_left(club) == 120


async def test_a_clock_runs_out_although_every_shard_is_overloaded(club, ada, ben):
    await both_have_acted(club, ada, ben, "30s")
    both = await shards(club)
    for meter, beats in both * (heartbeat.DELAYS_GIVEN_IN_FULL + 20):
        delay(club, 2, meter)
        await beats.tick()
        await club.sweep()
    assert await has_ended(club)


async def test_the_delay_of_one_shard_does_not_hide_the_outage_of_another(club, ada, ben):
    await both_have_acted(club, ada, ben, "daily")
    whole, [(meter, beats), _away] = await time_left(club), await shards(club)
    for _ in range(4):
        club.now += 5
        await beats.tick()
    delay(club, 1, meter)
    await beats.tick()
    assert await time_left(club) == whole
