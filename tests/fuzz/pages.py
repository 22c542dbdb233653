"""What the web board and a study's page send, to the club's own server on loopback.

No handler fails, only a valid token gives a seat, and only its player changes a match.
"""

import asyncio
import json
from contextlib import suppress
from types import SimpleNamespace
from urllib.parse import quote

import aiohttp
from yarl import URL

from chatbot.features.webboard import passes
from tests.features.webstudy.studies import BEST, UNLISTED, Study
from tests.fuzz.stage import RUNNING, Stage
from tests.fuzz.target import Target, listed, picked, text_of
from tests.support.pages import init_data
from tests.support.telegram_standin import TelegramStandIn

STAGE = Stage(has_pages=True)

_LAST_PRESS = {"kind": "press", "id": "0" * 20, "data": ""}
"""Its answer shows that everything before it has been handled."""
_MESSAGES = (
    {"kind": "list"},
    {"kind": "shown", "decision": 1},
    {"kind": "attention", "isAttended": True},
    {"kind": "look", "language": "tr", "theme": "walnut", "flip": True},
    {"kind": "press", "id": "1", "data": f"draft:{RUNNING}:1:8-3"},
    {"kind": "press", "id": "2", "data": f"finish:{RUNNING}:1:8-3 6-1"},
    {"kind": "press", "id": "3", "data": f"concede:{RUNNING}:1:0 gammon"},
)
_JSON_WORDS = listed(r'null|true|[]|{}|[[|""|\u0000|\ud800|1e400|-0|NaN|"kind":|"token":|"key":')


async def _links():
    """Return the match's key, and Ada's token. Inputs say `KEY` and `TOKEN` for them."""
    manager = STAGE.club.bot.manager
    token = await passes.issue(manager, STAGE.member("Ada").person.account, passes.PAGE)
    return manager.page_links.key(await STAGE.club.stored(RUNNING)), token


async def _converse(text):
    """Send each line as a message. The first is the greeting."""
    club, (key, token) = STAGE.club, await _links()
    lines = text.replace("KEY", key).replace("TOKEN", token).split("\n")[:5]
    before, seen = await club.stored(RUNNING), {}
    async with (
        asyncio.timeout(15),
        aiohttp.ClientSession() as session,
        session.ws_connect(f"{club.address}/table/socket") as socket,
    ):
        with suppress(ConnectionError):
            for line in (*lines, json.dumps(_LAST_PRESS)):
                await socket.send_str(line)
        async for message in socket:
            seen |= message.json() if message.type is aiohttp.WSMsgType.TEXT else {}
            if seen.get("answered") == _LAST_PRESS["id"]:
                break
    await club.bot.drain()
    if seen.get("state", {}).get("isSeated"):
        assert json.loads(lines[0])["token"] == token
    else:
        after = await club.stored(RUNNING)
        assert (after.match, after.steps) == (before.match, before.steps)
    return "answered" in seen


def check_socket(_choice, data):
    return STAGE.run(_converse, text_of(data))


def socket_seeds():
    stranger = SimpleNamespace(id=555, name="Tim")
    launch = init_data(stranger, TelegramStandIn.token, auth_date=int(STAGE.club.now))
    hellos = {"key": "KEY", "token": "TOKEN"}, {"key": "KEY", "language": "ru-RU"}
    for hello in hellos:
        yield from ((0, f"{json.dumps(hello)}\n{json.dumps(each)}") for each in _MESSAGES)
    yield 0, json.dumps({"key": "KEY", "initData": launch})
    yield 0, json.dumps({"key": str(RUNNING), "token": "TOKEN"})


async def _request(language, text):
    """Ask for the study's path that is on the first line, with any other lines as a body."""
    club = STAGE.club
    [link] = (await STAGE.member("Ada").sends("studypage:0:0:1 0")).buttons.values()
    key = Study(link).key
    path, _newline, body = text.replace("KEY", key).partition("\n")
    address = f"{club.address}/table/study/{quote(path, safe='/?=&%')}"
    club.now += 60  # The limits are by the minute.
    async with aiohttp.request(
        "POST" if body else "GET",
        URL(address, encoded=True),
        data=body.encode() or None,
        headers={"Accept-Language": language},
        allow_redirects=False,
    ) as response:
        assert response.status < 500
        is_study = response.ok and response.content_type == "application/json"
        assert not is_study or key in response.url.path
        return response.ok


def check_study(choice, data):
    return STAGE.run(_request, picked(choice, ("en", "tr-TR,ru;q=0.5", "*")), text_of(data))


def study_seeds():
    paths = "KEY?at=1", "KEY/overview?language=ru", "KEY/2?plays=notation", "KEY/0/steps"
    tries = (f"KEY/0/try\n{json.dumps({'steps': steps})}" for steps in (BEST, *UNLISTED[:2]))
    return enumerate([*paths, *tries])


SOCKET = Target(check_socket, socket_seeds, _JSON_WORDS, 9000, STAGE)
STUDY = Target(check_study, study_seeds, _JSON_WORDS, 2000, STAGE)
