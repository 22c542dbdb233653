"""The limits on connections and messages, and the headers of the page."""

import asyncio
import gzip
import re

import aiohttp
import pytest

from chatbot.features.webboard import limits
from chatbot.match import overload


@pytest.fixture
async def session():
    async with aiohttp.ClientSession() as opened:
        yield opened


async def is_closed(socket):
    async with asyncio.timeout(10):
        async for _message in socket:
            pass
    return socket.closed


async def test_the_page_has_a_strict_policy_and_is_under_100_kb(web):
    async with aiohttp.ClientSession(auto_decompress=False, base_url=web.address) as session:
        answer = await session.get("/table/", headers={"Accept-Encoding": "gzip"})
        page = await answer.read()
        names = set(re.findall(r'"(static/[^"]+)"', gzip.decompress(page).decode()))
        files = [await session.get(f"/table/{name}") for name in names]
        assert {each.status for each in files} == {200}
        assert len(page) + sum([len(await each.read()) for each in files]) < 100_000
        again = await session.get(
            files[0].url.path, headers={"If-None-Match": files[0].headers["ETag"]}
        )
        assert again.status == 304
        for path in ("static/types.d.ts", "static/..%2Ffiles.py", "static/index.html"):
            assert (await session.get(f"/table/{path}")).status == 404
    policy = answer.headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'; script-src 'self'; style-src 'self';")
    assert "frame-ancestors https://web.telegram.org;" in policy
    assert "unsafe" not in policy
    assert answer.headers["Referrer-Policy"] == "no-referrer"
    assert "X-Frame-Options" not in answer.headers


@pytest.mark.parametrize("frame", ["{", "[]", '{"kind": "sit"}', " " * (limits.MESSAGE_BYTES + 1)])
async def test_a_malformed_or_long_message_closes_only_its_socket(web, visit, ada, ben, frame):
    await web.start_match(ada, ben)
    page, other = await visit(ada), await visit(ada)
    await page.socket.send_str(frame)
    assert await is_closed(page.socket)
    assert await other.decide() == ""


async def test_silent_connections_are_closed_and_keep_no_player_out(
    web, visit, session, ada, ben, monkeypatch
):
    await web.start_match(ada, ben)
    monkeypatch.setattr(limits, "MOST_UNIDENTIFIED", 2)
    monkeypatch.setattr(limits, "GREETING_SECONDS", 3600)
    silent = [await session.ws_connect(f"{web.address}/table/socket") for _ in range(2)]
    assert (await visit(ada)).state["isSeated"]
    assert await is_closed(silent[0])
    monkeypatch.setattr(limits, "GREETING_SECONDS", 0.01)
    assert await is_closed(await session.ws_connect(f"{web.address}/table/socket"))


async def test_spectators_cannot_take_the_players_places(web, visit, ada, ben, cem, monkeypatch):
    await web.start_match(ada, ben)
    monkeypatch.setattr(limits, "MOST_SPECTATORS_OF_A_MATCH", 2)
    pages = [await visit(cem) for _ in range(3)]
    assert [bool(page.refusal) for page in pages] == [False, False, True]
    assert pages[2].seen["isTemporary"]
    assert await (await visit(ada)).decide() == ""
    await pages[0].socket.close()
    assert (await visit(cem)).refusal is None


async def test_a_players_oldest_page_makes_room(web, visit, ada, ben):
    await web.start_match(ada, ben)
    pages = [await visit(ada) for _ in range(limits.MOST_PAGES_OF_A_PLAYER + 1)]
    assert "too many boards" in await pages[0].until(lambda: pages[0].refusal)
    assert await pages[1].decide() == ""


async def test_a_flood_stops_only_its_sender_and_not_their_chat(web, visit, ada, ben):
    web.actions_per_minute = 10
    await web.restart()
    await web.start_match(ada, ben)
    page, other = await visit(ada), await visit(ben)
    sent = 0
    while not page.refusal and (sent := sent + 1) < 100:
        await page.refresh()
    assert 25 < sent <= 40
    assert "sending too much" in (await visit(ada)).refusal
    assert await ada.says("/move 8/5 6/5") is None
    await other.catch_up()
    assert await other.decide() == ""
    web.now += 60
    assert (await visit(ada)).refusal is None


async def test_in_an_overload_spectators_wait_and_players_do_not(
    web, visit, ada, ben, cem, monkeypatch
):
    monkeypatch.setattr(overload, "_LASTS", 3600)
    monkeypatch.setattr(overload, "_LONGEST_DEFERRAL", 1.5)
    await web.start_match(ada, ben)
    player, spectator = await visit(ben), await visit(cem)
    for _ in range(overload.SLOW_WAITS_IN_A_ROW):
        web.bot.manager.overload.record_wait(1)
    await ada.says("/move 8/5 6/5")
    await player.until(lambda: player.state["decision"] == 2)
    with pytest.raises(TimeoutError):
        await spectator.until(lambda: spectator.state["decision"] == 2, 0.6)
    await spectator.until(lambda: spectator.state["decision"] == 2)


async def test_spectators_take_turns_and_a_player_never_waits_for_theirs(web, visit, ada, ben, cem):
    await web.start_match(ada, ben)
    player, spectator = await visit(ada), await visit(cem)
    async with web.bot.sites[0]._limits.unseated.turn():
        await spectator.socket.send_json({"kind": "look", "language": "ru"})
        assert await player.decide() == ""
        with pytest.raises(TimeoutError):
            await spectator.until(lambda: spectator.seen["look"]["language"] == "ru", 0.3)


async def test_a_page_that_goes_during_the_handshake_logs_no_error(web, session, monkeypatch):
    async def prepare(socket, request):
        raise ConnectionResetError

    monkeypatch.setattr(aiohttp.web.WebSocketResponse, "prepare", prepare)
    with pytest.raises(aiohttp.ClientError):
        await session.ws_connect(f"{web.address}/table/socket")
