"""One member's use of the studies does not slow the others, or the matches."""

import asyncio

import pytest

from chatbot.analysis.levels import Engine
from chatbot.engine.engines import Engines
from chatbot.engine.pool import Priority
from chatbot.features.webstudy import limits, trying
from chatbot.features.webstudy.limits import Limits
from chatbot.refusal import Refusal
from tests.features.webstudy.studies import BEST, UNLISTED, Study
from tests.support.club import WORKER
from tests.support.engines import Meddling
from tests.support.games import match_file
from tests.support.process import eventually

BUSY = 429, {"refused": "I have too much to analyse just now. Try again in a minute."}


class Watched(Meddling):
    async def run(self, priority, seconds, job):
        self.priority = priority
        return await super().run(priority, seconds, job)


@pytest.fixture
async def pool(web, study):
    web.engines = Engines(pool := Watched(WORKER), wants_bgsage=False)
    await web.restart()
    return pool


async def test_a_members_links_share_their_requests(web, study, ada, ben, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_PER_MINUTE", 2)
    await web.restart()
    upload = await Study.asked_by(ada, await ada.uploads(match_file(turns=2)))
    for _ in range(3):
        assert (await study.altered(-1).ask("0"))[0] == 404
    assert [(await each.ask("0"))[0] for each in (study, upload, study)] == [200, 200, 429]
    await (await Study.asked_by(ben)).get("0")
    web.now += 60
    await upload.get("0")


async def test_a_request_waits_for_only_one_of_another_members():
    shared, served = Limits(), []

    async def ask(asker):
        async with shared.turn(asker, 0):
            await asyncio.sleep(0)
            served.append(asker)

    askers = [1] * (limits.MOST_REQUESTS_WAITING + 1) + [2]
    *_, extra, other = await asyncio.gather(*map(ask, askers), return_exceptions=True)
    assert isinstance(extra, Refusal)
    assert other is None
    assert served == [1, 2] + [1] * (limits.MOST_REQUESTS_WAITING - 1)


async def test_only_new_plays_count_as_tries(web, study, pool, ben, cem, monkeypatch):
    monkeypatch.setattr(limits, "TRIES_PER_MINUTE", 1)
    monkeypatch.setattr(limits, "ALL_TRIES_PER_MINUTE", 2)
    await web.restart()
    for steps in (UNLISTED[0], UNLISTED[0], BEST):
        assert (await study.tries(steps))[0] == 200
    assert (len(pool.jobs), pool.priority) == (1, Priority.BACKGROUND)
    status, data = await study.tries(UNLISTED[1])
    assert (status, data["refused"][:17]) == (429, "I judge at most 1")
    assert (await (await Study.asked_by(ben)).tries(UNLISTED[1]))[0] == 200
    assert await (await Study.asked_by(cem)).tries(UNLISTED[2]) == BUSY
    web.now += 60
    assert (await study.tries(UNLISTED[2]))[0] == 200


@pytest.mark.long
async def test_tries_wait_for_the_engine_one_at_a_time_and_hold_up_nothing(
    study, pool, ben, monkeypatch
):
    monkeypatch.setattr(trying, "LONGEST_WAIT", 0.01)
    other = await Study.asked_by(ben)
    pool.open.clear()
    for steps in UNLISTED[:3]:
        assert await study.tries(steps) == BUSY
    assert await other.tries(UNLISTED[3]) == BUSY
    await study.get("0")
    assert len(pool.jobs) == 1
    pool.open.set()
    await eventually(lambda: len(pool.jobs) == 3)
    asked = [job.args[-1].choice.steps for job in pool.jobs]
    moves = [[[step.source, step.die] for step in steps] for steps in asked]
    assert moves == [*UNLISTED[:2], UNLISTED[3]], "Ada's third did not take Ben's place"


async def test_a_failed_engine_is_logged_and_the_play_can_be_tried_again(study, pool, caplog):
    pool.broken = set(Engine)
    assert await study.tries(UNLISTED[0]) == BUSY
    assert "Cannot judge a tried play" in caplog.text
    pool.broken = set()
    assert (await study.tries(UNLISTED[0]))[0] == 200
