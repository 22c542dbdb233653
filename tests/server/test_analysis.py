import asyncio
import json
from contextlib import asynccontextmanager

import aiohttp
import pytest

from chatbot.analysis.levels import Engine
from chatbot.engine.engines import Engines
from chatbot.server.access import Access
from chatbot.server.analysis import MOST_AT_ONCE, MOST_BYTES, AnalysisApi
from chatbot.server.site import listening
from chatbot.settings import Settings
from tests.formats.test_pasted import CLIPBOARDS, XGID
from tests.support.club import WORKER
from tests.support.engines import Meddling, needs_bgsage
from tests.support.process import eventually, free_port, sheshbesh

OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
NARDE = "XGID=------------o-----------O-:0:0:1:66:0:0:0:1:10"


@asynccontextmanager
async def api(pool=WORKER, host="127.0.0.1", token=None, wants_bgsage=False):
    """It listens on loopback, whatever `host` it is told that it has."""
    access = Access.of(Settings(_env_file=None, http_host=host, api_token=token, public_url=None))
    routes = AnalysisApi(Engines(pool, wants_bgsage=wants_bgsage), access).routes()
    async with listening("127.0.0.1", free_port(), routes) as address:

        async def ask(query="", **request):
            async with aiohttp.request(
                "POST", f"{address}api/analyse{query}", **request
            ) as response:
                return response.status, await response.json()

        yield ask


@pytest.mark.long
async def test_it_answers_as_the_command_does_however_it_is_asked(tmp_path):
    printed = json.loads(sheshbesh(tmp_path, "analyse", "--level", "hard", OPENING).stdout)
    async with api() as ask:
        assert await ask(json={"id": OPENING, "level": "hard"}) == (200, printed)
        assert await ask(data=json.dumps({"id": OPENING, "level": "Hard"})) == (200, printed)
        assert await ask("?level=hard", data=f"\ufeff{OPENING}\r\n") == (200, printed)
        _status, narde = await ask("?variant=narde", json={"id": NARDE})
        assert [play["notation"] for play in narde["plays"]] == ["24/18(2)"]


@pytest.mark.parametrize(
    ("body", "status", "kind", "why"),
    [
        ("", 400, "unreadable", "XGID"),
        (b"\xff\xfe", 400, "unreadable", "XGID"),
        (OPENING.replace("E", "P"), 400, "impossible", "15"),
        ('{"id": ', 400, "request", "Invalid JSON"),
        ('{"xgid": "x"}', 400, "request", "id: Field required"),
        ('{"id": 3}', 400, "request", "valid string"),
        (json.dumps({"id": OPENING, "level": "god"}), 400, "request", "easy, medium"),
        (json.dumps({"id": OPENING, "variant": "go"}), 400, "request", "tavla"),
        pytest.param(" " * (MOST_BYTES + 1), 413, "size", "65536 bytes", id="large"),
    ],
)
async def test_a_bad_request_is_told_why_and_reaches_no_engine(body, status, kind, why):
    async with api(pool := Meddling(WORKER)) as ask:
        answered, report = await ask(data=body)
    assert (answered, report["error"]["kind"], pool.jobs) == (status, kind, [])
    assert why in report["error"]["message"]


async def test_past_its_queue_it_refuses_at_once_and_then_recovers():
    async with api(pool := Meddling(WORKER)) as ask:
        pool.open.clear()
        waiting = asyncio.gather(*(ask("?level=easy", data=OPENING) for _ in range(MOST_AT_ONCE)))
        await eventually(lambda: len(pool.jobs) == MOST_AT_ONCE)
        assert (await ask(data=OPENING))[0] == 429
        pool.open.set()
        assert {status for status, _report in await waiting} == {200}
        pool.broken = set(Engine)
        assert (await ask(data=OPENING))[0] == 503


async def test_off_loopback_it_needs_a_token():
    async with api(host="0.0.0.0") as ask:
        status, report = await ask(data=OPENING)
        assert (status, "API_TOKEN" in report["error"]["message"]) == (403, True)
    async with api(host="0.0.0.0", token="s3cret") as ask:
        for header, status in (
            ("", 401),
            ("Bearer s3cre", 401),
            ("Bearer ş", 401),
            ("bearer s3cret", 200),
        ):
            headers = {"Authorization": header, "Host": "club.example"}
            assert (await ask("?level=easy", data=OPENING, headers=headers))[0] == status


async def test_a_programs_clipboard_text_can_be_the_body():
    async with api() as ask:
        status, answer = await ask("?level=medium", data=CLIPBOARDS["XG"] * 2)
    assert (status, answer["xgid"]) == (200, XGID)


@pytest.mark.long
@needs_bgsage
async def test_it_and_the_command_give_each_play_its_own_equity_as_a_chat_does(tmp_path):
    xgid = "XGID=-----BC-CB--dC--acbe---AA-:0:0:1:22:0:0:0:0:10"
    printed = json.loads(sheshbesh(tmp_path, "analyse", "--bgsage", xgid).stdout)
    async with api(wants_bgsage=True) as ask:
        assert await ask(data=xgid) == (200, printed)
    best = [play["notation"] for play in printed["plays"][:3]]
    assert best == ["23/21 8/4 6/4", "13/11 8/4 6/4", "9/7 8/4 6/4"]
    assert len({play["equity"] for play in printed["plays"][:10]}) == 10
