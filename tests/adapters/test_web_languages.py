"""The demo's page in Turkish and Russian."""

import re

import pytest
from playwright.async_api import expect

from chatbot.messages.language import translator_for
from tests.support.demo import (
    Demo,
    begin,
    browsing,
    is_too_wide,
    needs_chromium,
    press,
    say,
    shown,
    take_seat,
)

pytestmark = needs_chromium

TURKISH, RUSSIAN = translator_for("tr"), translator_for("ru")
EVERY_WORD = """[
    document.body.innerText,
    ...[...document.querySelectorAll("*")].flatMap(
        each => ["aria-label", "placeholder", "title", "label"].map(name => each.getAttribute(name))
    ),
].join(" ")"""


@pytest.fixture
async def demo(tmp_path):
    async with Demo(tmp_path).running(USE_BGSAGE="false") as demo:
        yield demo


async def latin_words(page):
    """In Russian, any is untranslated, unless it is a name, a command or a file's ending."""
    words = set(re.findall(r"(?<![/.\w])[A-Za-z]\w+", await page.evaluate(EVERY_WORD)))
    return words - {"Sheshbesh", "Discord", "Telegram", "Alt", "XGID", "GNUbg", "ID"}


@pytest.mark.long
async def test_a_russian_browser_gets_no_english_from_the_first_screen_to_the_last_error(demo):
    async with browsing(demo.address, 360, 740, locale="ru-RU") as page:
        await expect(page.locator("html")).to_have_attribute("lang", "ru")
        await expect(page.locator("option[value='/help']")).to_have_count(1)
        assert await latin_words(page) == set()

        await say(page, "/challenge @игрок2")
        await expect(await shown(page, "Игрок 1")).to_contain_text("Игрок 2")
        switch = page.get_by_role("button", name=RUSSIAN.label("Switch to Player 2"))
        await expect(switch).to_be_visible()
        assert not await is_too_wide(page)

        await demo.stop()
        await expect(page.get_by_role("alert")).to_contain_text(re.compile("[а-я]"))
        assert "JavaScript" in (sentence := await page.locator("noscript").text_content())
        assert re.search("[а-я]", sentence)


@pytest.mark.long
async def test_a_chosen_language_reaches_the_card_the_board_and_both_players_until_undone(demo):
    async with browsing(demo.address) as page:
        card = page.locator("article").first
        await press(page, "7")
        await expect(card).to_contain_text("✓ 7")
        board = await begin(page)
        await say(page, "/settings")
        settings = await shown(page, "Settings for")
        settings = page.locator(f"[id='{await settings.get_attribute('id')}']")
        await press(page, "Türkçe")

        await expect(settings).to_contain_text("Oyuncu 2")
        await expect(settings).to_be_in_viewport(ratio=1)
        await expect(card).to_contain_text(TURKISH.label("Play a match"))
        await expect(card).to_contain_text("✓ 7")
        await expect(board).to_contain_text(re.compile("Oyuncu 1.*Oyuncu 2"))
        await take_seat(page, 0)
        await page.reload()
        await expect(page.locator("html")).to_have_attribute("lang", "tr")
        await expect(page.get_by_role("radiogroup")).to_have_text("Oyuncu 1 Oyuncu 2")

        await take_seat(page, 1)
        await press(page, TURKISH.label("Auto"))
        await expect(settings).to_contain_text("Settings for Player 2")
        await expect(card).to_contain_text("Play a match")
        await expect(board).to_contain_text(re.compile("Player 1.*Player 2"))
        await expect(page.locator("html")).to_have_attribute("lang", "en")


@pytest.mark.long
async def test_the_page_follows_the_club_or_the_player_who_has_chosen_otherwise(demo):
    async with browsing(demo.address) as page:
        await say(page, "/admin language ru")
        await expect(page.locator("html")).to_have_attribute("lang", "ru")
        await say(page, "/settings tr")
        await expect(page.get_by_role("radiogroup")).to_have_text("Oyuncu 1 Игрок 2")
        await expect(page.locator("html")).to_have_attribute("lang", "tr")
        await take_seat(page, 1)
        await expect(page.locator("html")).to_have_attribute("lang", "ru")
        await expect(page.locator("article").first).to_contain_text(RUSSIAN.label("Play a match"))
