"""The web board in headless Chromium, used as a player would."""

from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

from tests.support.demo import CHROMIUM, OFFLINE

UPRIGHT, SIDEWAYS, DESKTOP = (390, 844), (844, 390), (1280, 800)
_ACTIONS = "[data-movable], #controls button:enabled"


class Browser:
    def __init__(self, browser):
        self._browser = browser
        self.faults, self.requests = [], []

    async def open(self, link, size=UPRIGHT, **options):
        """Open a link on a device of its own. Unless it says otherwise, nothing is animated."""
        is_phone = size != DESKTOP
        device = {"has_touch": is_phone, "is_mobile": is_phone, "reduced_motion": "reduce"}
        context = await self._browser.new_context(
            viewport={"width": size[0], "height": size[1]}, **device | options
        )
        page = await context.new_page()
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("console", self._note_policy_error)
        page.on("request", lambda request: self.requests.append(request))
        await page.goto(link)
        return Phone(page)

    def _note_policy_error(self, message):
        if "Content Security Policy" in message.text or "Trusted" in message.text:
            self.faults.append(message.text)


@asynccontextmanager
async def chromium():
    """A script's error, a breach of the policy or a request to another host fails the block."""
    async with async_playwright() as playwright:
        launched = await playwright.chromium.launch(
            executable_path=CHROMIUM, args=[OFFLINE, "--disable-quic", "--disable-gpu"]
        )
        try:
            yield (browser := Browser(launched))
        finally:
            await launched.close()
    assert browser.faults == []
    own = "http://127.0.0.1:", "data:"
    assert [each.url for each in browser.requests if not each.url.startswith(own)] == []


class Phone:
    def __init__(self, page):
        self.page, self._middles = page, {}

    def point(self, number):
        return self.page.locator(f'[data-point="{number}"]')

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    async def marked(self, mark):
        found = f"[...document.querySelectorAll('[data-{mark}]')]"
        return sorted(await self.page.evaluate(f"{found}.map(each => +each.dataset.point)"))

    async def holds(self, number):
        """What a screen reader is told of a point, without its name."""
        return (await self.point(number).get_attribute("aria-label")).partition(": ")[2]

    async def shows(self, words):
        await self.page.get_by_text(words).locator("visible=true").first.wait_for()

    async def tap(self, *targets):
        """Touch the middle of each point or named button."""
        for target in targets:
            if isinstance(target, str):
                await self.button(target).tap()
            else:
                await self.page.touchscreen.tap(*await self.middle(target))

    async def middle(self, number):
        if number not in self._middles:
            box = await self.point(number).bounding_box()
            self._middles[number] = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        return self._middles[number]

    async def can_act(self):
        return await self.page.locator(_ACTIONS).count() > 0

    async def awaits_player(self):
        await self.page.locator(_ACTIONS).first.wait_for()

    async def play_roll(self):
        """Take the last checker that can move as far as it can go, until the roll is played."""
        while movable := await self.marked("movable"):
            await self.tap(max(movable))
            await self.tap(min(await self.marked("reachable")))
        await self.tap("Done")
