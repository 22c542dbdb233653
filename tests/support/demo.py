"""The demo in a process of its own, and headless Chromium to use it with."""

import json
import shutil
import signal
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright

from chatbot.adapters.web.chat import WebChat
from chatbot.api import write_play
from tests.adapters.players import stored_match
from tests.support.process import Bot, free_port

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")

PHONES = (390, 844), (360, 740)
DESKTOPS = (1100, 850), (1366, 650)

OFFLINE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"


class Demo(Bot):
    def __init__(self, folder, verb="demo"):
        super().__init__(folder, f"sqlite:///{folder}/sheshbesh-demo.db", verb=verb)
        self.port = free_port()
        self.address = f"http://127.0.0.1:{self.port}"

    async def open(self, **settings):
        times = self.log.count("Ctrl-C") + 1
        real_club = {"DATABASE_URL": "sqlite:///real.db"}
        await self.start(HTTP_PORT=str(self.port), **real_club | settings)
        await self.logs("Ctrl-C", times)

    @asynccontextmanager
    async def running(self, **settings):
        try:
            await self.open(**settings)
            yield self
        finally:
            await self.stop(signal.SIGKILL)
        assert "Traceback" not in self.log, self.log


@asynccontextmanager
async def browsing(address, width=1100, height=850, **options):
    """A script's error, or a request for anything but the demo, fails the block."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=CHROMIUM, args=[OFFLINE, "--disable-quic", "--disable-gpu"]
        )
        page = await browser.new_page(viewport={"width": width, "height": height}, **options)
        errors, asked = [], []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: asked.append(request.url))
        try:
            await page.goto(address)
            await page.get_by_role("log").get_by_role("button").first.wait_for()
            yield page
        finally:
            await browser.close()
    assert errors == []
    assert [url for url in asked if not url.startswith(address)] == []


def press(page, label):
    return page.get_by_role("button", name=label, exact=True).last.click()


async def say(page, text):
    await page.get_by_role("combobox").fill(text)
    await page.keyboard.press("Enter")


async def shown(page, words):
    await (message := page.locator("article:not(.typed)", has_text=words).last).wait_for()
    return message


async def begin(page):
    """Start match 1 between the two players from the English card, and return its board."""
    await press(page, "Challenge the chat")
    await press(page, "Switch to Player 2")
    await press(page, "Accept")
    return await shown(page, "#1 ·")


async def take_seat(page, seat):
    await page.get_by_role("radio").nth(seat).check()


def a_play(demo):
    return write_play(next(iter(stored_match(demo).turn.plays.values())).steps)


async def in_view(page, part):
    """Wait until all of the element is between the header and the footer."""
    is_inside = """part => {
        const [inner, outer] = [part, part.closest("main")].map(e => e.getBoundingClientRect());
        return inner.top >= outer.top && inner.bottom <= outer.bottom;
    }"""
    await page.wait_for_function(is_inside, arg=await part.element_handle(), timeout=10_000)


async def is_too_wide(page):
    return await page.evaluate(
        """[...document.querySelectorAll("html, main, button")]
            .some(each => each.scrollWidth > each.clientWidth)"""
    )


class Stage:
    """Shows made-up screens on the demo's page, and records what the page sends to the bot."""

    def __init__(self, page):
        self.sent = []
        self._page, self._chat, self._socket = page, WebChat(), None

    async def open(self):
        await self._page.route_web_socket("**/chat?*", self._connect)
        await self._page.route("**/chat/files/*", self._serve_file)
        await self._page.reload()
        await self._page.get_by_role("log").get_by_role("button").first.wait_for()
        return self

    async def show(self, screen, instead_of=None):
        """Post the screen, or edit a message into it, and return the message on the page."""
        with self._chat.subscribe() as changes:
            changes.get_nowait()
            if instead_of:
                await self._chat.edit("demo", await instead_of.get_attribute("id"), screen)
            else:
                await self._chat.post("demo", None, screen)
            change = changes.get_nowait()
        self._socket.send(json.dumps(change))
        await (message := self._page.locator(f"[id='{change['shown']['id']}']")).wait_for()
        return message

    def _connect(self, socket):
        self._socket = socket
        socket.connect_to_server()
        socket.on_message(lambda frame: self.sent.append(json.loads(frame)))

    async def _serve_file(self, route):
        file = self._chat.file_of(route.request.url.rpartition("/")[2].partition("?")[0])
        await (route.fulfill(body=file.data) if file else route.continue_())
