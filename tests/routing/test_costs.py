"""Commands that take much work."""

import asyncio

from chatbot.engine.engines import Engines
from chatbot.features.records.animator import MOST_WAITING, Animator
from tests.support.club import WORKER
from tests.support.engines import Meddling


async def test_costly_commands_have_a_budget_for_each_user_that_leaves_moves_alone(club, ada, ben):
    club.actions_per_minute = 40
    await club.restart()
    await club.start_match(ada, ben)
    for _ in range(3):
        assert "games 1 to 1" in (await ada.says("/replay #1 9")).text
    assert (await ada.says("/replay")).screen.gif.startswith(b"GIF")
    assert "a lot of work" in (await ada.says("/replay")).text
    assert await ada.says("8/5 6/5") is None
    assert (await ben.says("/replay")).screen.gif
    await club.wait(60)
    assert (await ada.says("/replay")).screen.gif


async def test_replays_wait_in_a_bounded_queue_and_one_at_a_time_reaches_a_worker(club, ada, ben):
    club.engines = Engines(pool := Meddling(WORKER))
    await club.restart()
    await club.start_match(ada, ben)
    pool.open.clear()
    askers = [club.member(f"Onlooker{number}") for number in range(MOST_WAITING)]
    waiting = [asyncio.create_task(asker.says("/replay #1")) for asker in askers]
    await pool.asked.wait()
    while len(club.bot.services.get(Animator)._askers) < MOST_WAITING:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    assert "still drawing" in (await askers[0].says("/replay #1")).text
    assert "too many replays" in (await ada.says("/replay")).text
    assert "Leaderboard" in (await ada.says("/leaderboard")).text
    assert len(pool.jobs) == 1
    pool.open.set()
    assert all(answer.screen.gif for answer in await asyncio.gather(*waiting))
