"""The demo: its page in headless Chromium, and its server as other programs meet it."""

import asyncio
import json

import aiohttp
import pytest
from playwright.async_api import expect

from chatbot.api import read_match
from tests.adapters.players import stored_match
from tests.support.demo import (
    Demo,
    a_play,
    begin,
    browsing,
    in_view,
    is_too_wide,
    needs_chromium,
    press,
    say,
    shown,
    take_seat,
)
from tests.support.games import match_file
from tests.support.process import eventually


@pytest.fixture
async def demo(tmp_path):
    async with Demo(tmp_path).running(USE_BGSAGE="false") as demo:
        yield demo


@pytest.mark.long
@needs_chromium
async def test_two_players_go_from_the_card_to_the_leaderboard(demo):
    async with browsing(demo.address) as page:
        board = await begin(page)
        await expect(board.get_by_role("img")).to_have_js_property("naturalWidth", 1024)

        await take_seat(page, stored_match(demo).game.actor.other)
        await board.get_by_role("button").first.click()
        await expect(page.get_by_role("alert")).to_contain_text("your turn")

        for decision in (2, 3):
            await take_seat(page, stored_match(demo).game.actor)
            await say(page, a_play(demo))
            await demo.until(f"SELECT 1 FROM matches WHERE decision = {decision}")
        await say(page, "/stop")
        await press(page, "Yes, give up the match")
        await press(page, "Leaderboard")
        await shown(page, "1510?")

        await say(page, "/export")
        async with page.expect_download() as download:
            await page.get_by_role("link", name="sheshbesh-1.mat").click()
        exported = await (await download.value).path()
        assert read_match(exported.read_bytes()).players == ("Player 1", "Player 2")
    assert not (demo.folder / "real.db").exists()


@pytest.mark.long
@needs_chromium
async def test_a_phone_fits_and_a_keyboard_is_enough(demo):
    async def reach(label):
        for _ in range(40):
            if await page.evaluate("document.activeElement.textContent") == label:
                return await page.keyboard.press("Enter")
            await page.keyboard.press("Tab")
        raise AssertionError(f"{label} cannot be reached")

    async with browsing(demo.address, width=360, height=640) as page:
        await reach("Challenge the chat")
        await shown(page, "looking for an opponent")
        await page.keyboard.press("Alt+2")
        await reach("Accept")
        board = await shown(page, "#1 ·")
        await page.keyboard.press(f"Alt+{stored_match(demo).game.actor + 1}")
        before = await board.inner_text()
        await reach(await board.get_by_role("button").first.inner_text())
        await expect(board).not_to_have_text(before, use_inner_text=True)
        await expect(board.locator("button:focus")).to_have_count(1)

        await say(page, "/position")
        await shown(page, "XGID=")
        assert not await is_too_wide(page)


@pytest.mark.long
@needs_chromium
async def test_what_players_type_and_upload_stays_text(demo):
    markup = "<img src=x onerror=alert(1)>"
    async with browsing(demo.address) as page:
        await say(page, f"/challenge {markup}")
        await expect(page.locator(".typed")).to_contain_text(markup)
        for data, answer in (
            (match_file(names=("<b>L</b>", "R"), turns=4), "<b>L</b>"),
            (bytes(5_000_001), "5 MB"),
        ):
            async with page.expect_file_chooser() as chooser:
                await press(page, "File")
            await (await chooser.value).set_files(
                {"name": f"{markup}.mat", "mimeType": "text/plain", "buffer": data}
            )
            await shown(page, answer)
        await expect(page.locator(".text img, .text b")).to_have_count(0)


@pytest.mark.long
@needs_chromium
async def test_an_open_page_carries_on_with_its_match_after_a_restart(demo):
    async with browsing(demo.address, 360, 740) as page:
        await begin(page)
        assert await demo.stop() == 0
        await expect(page.get_by_role("alert")).to_contain_text("has stopped")
        await demo.open()
        await expect(page.get_by_role("alert")).to_be_empty()
        await in_view(page, await shown(page, "#1 ·"))
        await expect(page.locator("article")).to_contain_text(["Play a match", "#1 ·"])
        await take_seat(page, stored_match(demo).game.actor)
        await say(page, a_play(demo))
        await demo.until("SELECT 1 FROM matches WHERE decision = 2")


@pytest.mark.long
async def test_other_origins_and_host_names_are_refused(demo):
    strangers = [
        {"Host": f"rebound.example:{demo.port}"},
        {"Host": "127.0.0.1.example"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ]
    async with aiohttp.ClientSession(demo.address) as session:
        for headers in strangers:
            for method, path in (("GET", "/"), ("POST", "/chat/files"), ("POST", "/api/analyse")):
                async with session.request(method, path, headers=headers) as response:
                    assert response.status == 403, (headers, path)
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await session.ws_connect("/chat", headers=headers)
        own = {"Host": f"localhost:{demo.port}", "Origin": f"http://localhost:{demo.port}"}
        async with session.get("/", headers=own) as response:
            assert "frame-ancestors 'none'" in response.headers["Content-Security-Policy"]


async def test_with_no_token_the_program_says_how_to_add_one_and_serves_a_game(tmp_path):
    async def told(words):
        while words not in (frame := await socket.receive_str()):
            pass
        return frame

    async with (
        Demo(tmp_path, verb="").running() as demo,
        aiohttp.ClientSession(demo.address, raise_for_status=True) as session,
        session.ws_connect("/chat") as socket,
        asyncio.timeout(60),
    ):
        assert "put DISCORD_TOKEN or TELEGRAM_TOKEN in .env" in demo.log
        assert f"Open {demo.address}/ to play" in demo.log
        for path in ("/", "/page.js", "/page.css", "/icon.svg", "/table/", "/table/static/main.js"):
            (await session.get(path)).release()
        for nonsense, why in (("[", "Invalid JSON"), ('{"player": "3"}', "player: ")):
            await socket.send_str(nonsense)
            await told(why)

        await socket.send_json({"text": "/computer expert narde"})
        picture = json.loads(await told('"picture"'))["shown"]["picture"]["url"]
        async with session.get(f"/{picture}") as response:
            assert (await response.read()).startswith(b"\x89PNG")
        await demo.until("SELECT 1 FROM matches WHERE NOT awaits_computer")
        turns = stored_match(demo).game.turns
        await socket.send_json({"text": a_play(demo)})
        await eventually(lambda: stored_match(demo).game.turns >= turns + 2)
