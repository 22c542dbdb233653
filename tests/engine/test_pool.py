import asyncio
import os
import signal
import time
from contextlib import closing
from functools import partial

import pytest

from chatbot.analysis.levels import Engine, Level
from chatbot.api import BACKGAMMON, ImpossiblePosition, Position, Refusal, Ruleset, UnreadableFile
from chatbot.engine.engines import Engines
from chatbot.engine.pool import MAX_WAITING, EngineFailure, Pool, Priority
from chatbot.rules.game import Cube
from chatbot.tasks import cancel
from tests.support.club import WORKER
from tests.support.engines import Meddling
from tests.support.games import at


def waiting_for(path):
    """A job that says that it has begun, and ends when the test lets it."""
    path.with_suffix(".begun").write_text(str(os.getpid()))
    while not path.exists():
        time.sleep(0.01)


async def begun(path):
    while not (path.with_suffix(".begun").exists() and path.with_suffix(".begun").read_text()):  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    return int(path.with_suffix(".begun").read_text())


@pytest.mark.long
async def test_a_killed_worker_fails_its_own_job_and_no_other(tmp_path):
    doomed = asyncio.create_task(
        WORKER.run(Priority.MOVE, 60, partial(waiting_for, tmp_path / "a"))
    )
    following = asyncio.create_task(WORKER.run(Priority.MOVE, 60, os.getpid))
    os.kill(killed := await begun(tmp_path / "a"), signal.SIGKILL)
    with pytest.raises(EngineFailure):
        await doomed
    assert await following not in (killed, os.getpid())


async def test_a_job_that_hangs_is_ended_with_its_worker(tmp_path):
    hung = await WORKER.run(Priority.MOVE, 60, os.getpid)
    with pytest.raises(EngineFailure, match="Timeout"):
        await WORKER.run(Priority.MOVE, 0.2, partial(waiting_for, tmp_path / "never"))
    with pytest.raises(ProcessLookupError):
        os.kill(hung, 0)


@pytest.mark.long
async def test_moves_go_before_questions_and_reviews_and_the_queue_is_bounded(tmp_path):
    holding = asyncio.create_task(
        WORKER.run(Priority.MOVE, 60, partial(waiting_for, tmp_path / "a"))
    )
    await begun(tmp_path / "a")
    finished = []

    async def ask(priority):
        await WORKER.run(priority, 60, os.getpid)
        finished.append(priority)

    asked = [Priority.BACKGROUND, Priority.REVIEW, *[Priority.QUESTION] * MAX_WAITING]
    asked += [Priority.MOVE] * (MAX_WAITING + 1)
    tasks = [asyncio.create_task(ask(priority)) for priority in asked]
    await asyncio.sleep(0)
    with pytest.raises(Refusal, match="too much to analyse"):
        await ask(Priority.QUESTION)
    tasks.pop(0).cancel()
    (tmp_path / "a").touch()
    await asyncio.gather(holding, *tasks)
    assert finished == sorted(asked[1:])


@pytest.mark.long
async def test_reviews_leave_a_worker_free_for_moves(tmp_path):
    with closing(Pool(2)) as pool:
        job = partial(waiting_for, tmp_path / "a")
        reviews = [asyncio.create_task(pool.run(Priority.REVIEW, 60, job)) for _ in range(2)]
        reviewer = await begun(tmp_path / "a")
        assert await pool.run(Priority.MOVE, 60, os.getpid) != reviewer
        (tmp_path / "a").touch()
        await asyncio.gather(*reviews)


async def test_a_refusal_comes_back_from_a_worker_whole():
    with pytest.raises(UnreadableFile, match="not a match file"):
        await Engines(WORKER).read(b"Dear diary")


@pytest.mark.parametrize(
    "referee",
    [
        at(Position.of({}, {1: 1})),
        at(Position.of({24: 2}, {1: 2})),
        at(score=(7, 0)),
        at(crawford=True),
        at(rules=Ruleset(length=0), doubled=True, cube=Cube(64)),
    ],
    ids=["over", "one point shared", "score", "crawford", "beyond the cube's limit"],
)
async def test_an_impossible_position_never_reaches_an_engine(referee):
    pool = Meddling(WORKER)
    with pytest.raises(ImpossiblePosition):
        await Engines(pool).analyse(referee.match, Level.MASTER, Priority.MOVE)
    assert pool.jobs == []


async def test_where_bgsage_cannot_run_another_engine_plays_master(caplog):
    pool = Meddling(WORKER)
    pool.broken = {Engine.BGSAGE}
    assert await Engines(pool).engine_for(Level.MASTER, BACKGAMMON) is list(Engine)[-2]
    assert "bgsage cannot run here" in caplog.text


@pytest.mark.long
async def test_a_job_that_is_cancelled_while_it_runs_keeps_its_worker(tmp_path):
    given_up = asyncio.create_task(
        WORKER.run(Priority.QUESTION, 60, partial(waiting_for, tmp_path / "a"))
    )
    worker = await begun(tmp_path / "a")
    await asyncio.sleep(0.3)  # By then the process's pool knows that the job has begun.
    await cancel(given_up)
    following = asyncio.create_task(WORKER.run(Priority.MOVE, 60, os.getpid))
    await asyncio.sleep(0.3)
    (tmp_path / "a").touch()
    assert await following == worker


async def test_a_job_that_is_cancelled_while_it_waits_leaves_the_queue():
    pool = Pool(0)
    waiting = asyncio.create_task(pool.run(Priority.BACKGROUND, 60, os.getpid))
    await asyncio.sleep(0)
    assert len(pool._waiting) == 1
    await cancel(waiting)
    assert pool._waiting == []
