"""The demo in a process of its own, and headless Chromium to use it with."""

import shutil
import signal
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright

from tests.support.process import Bot, free_port

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")

_OFFLINE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"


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
            executable_path=CHROMIUM, args=[_OFFLINE, "--disable-quic", "--disable-gpu"]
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
    await page.get_by_label("Message").fill(text)
    await page.keyboard.press("Enter")


async def shown(page, words):
    await (message := page.locator("article:not(.typed)", has_text=words).last).wait_for()
    return message
