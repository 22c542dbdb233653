"""The tutor and Take back on the web board."""

import pytest

from tests.support import practice
from tests.support.pages import words_of

pytestmark = pytest.mark.long


async def test_a_blunder_is_held_tried_again_and_taken_back_on_a_phone(web, browser, ada):
    await ada.says("/settings tutor on")
    await ada.says("/computer")
    phone = await browser.open(await ada.link())
    await phone.awaits_player()
    await phone.tap(6, 3, 6, 5, "Done")
    await phone.shows("is a blunder")
    assert (await phone.holds(3), await phone.marked("movable")) == ("Ada 1", [])
    status, told = [
        await phone.page.locator(each).bounding_box() for each in ("#status", "#status p")
    ]
    assert status["y"] <= told["y"] + 1
    assert told["height"] <= status["height"] + 1
    await phone.tap("Try again")
    await phone.shows("Your turn: play 3-1")
    assert await phone.holds(3) == "empty"
    await phone.tap(6, 3, 6, 5, "Done", "Play on")
    await phone.shows("Your turn: play 4-2")
    assert await phone.page.locator("#moves li").count() == 3
    await phone.tap("Menu", "Take back")
    await phone.shows("Taken back")
    assert (await phone.holds(3), await phone.page.locator("#moves li").count()) == ("empty", 1)
    await phone.tap(8, 5, 6, 5, "Done")
    await phone.shows("Your turn: play 4-2")
    assert await phone.holds(5) == "Ada 2, can move"
    assert "8/5 6/5" in await phone.page.locator("#moves li").nth(1).text_content()


async def test_a_cube_blunder_is_held_on_the_page_and_answered_in_the_chat(web, visit, ada):
    await ada.says("/settings tutor on")
    await ada.says(f"/computer {practice.MUST_DROP}")
    page = await visit(ada)
    await page.press("Take")
    await page.until(lambda: "Taking is a blunder" in words_of(page.state["prompt"]))
    assert [each["label"] for each in page.state["controls"]] == ["Play on", "Try again"]
    await ada.says("/undo")
    await page.until(lambda: "Drop" in page.buttons)
    assert {"Take", "Drop"} < set(web.board.buttons)
