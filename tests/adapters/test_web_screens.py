"""How the demo's page draws screens, and which of them it keeps in view."""

import re
import time

import pytest
from playwright.async_api import expect

from chatbot.match.views.picture import position_picture
from chatbot.messages.buttons import button
from chatbot.messages.language import ENGLISH
from chatbot.messages.screen import Button, Screen, Style, in_rows
from chatbot.messages.text import Code, Countdown, Mention, SmallPrint, lines
from tests.adapters.players import stored_match
from tests.support.demo import (
    DESKTOPS,
    PHONES,
    Demo,
    Stage,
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
from tests.support.games import at
from tests.support.process import eventually

pytestmark = needs_chromium

DRAWN_WIDTH = "picture => Math.min(picture.width, picture.height * 1024 / 840)"


@pytest.fixture
async def demo(tmp_path):
    async with Demo(tmp_path).running(USE_BGSAGE="false") as demo:
        yield demo


def crowded_board(player="1", decision=1, caption_lines=6):
    """A board with 25 buttons for moves, and a row of controls."""
    dice = ("4", "4", "4+4", "4+4+4", "4+4+4+4")
    labels = [f"{24 - 2 * n - row % 2} 🎲{die}" for row, die in enumerate(dice) for n in range(5)]
    moves, controls = (
        [button(label, "step", (1, decision), label) for label in each]
        for each in (labels, ["Отменить", "Готово", "Сдаться", "Подсказка"])
    )
    prompt = (Mention(f"Player {player}", player), " to play 4-4")
    text = lines(*["Player 2 moved from 13 to 8 and 11."] * (caption_lines - 1), prompt)
    picture = position_picture(ENGLISH, at().match)
    return Screen(text, (*in_rows(moves, 5), tuple(controls)), picture)


async def resize(page, size):
    await page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))


@pytest.mark.long
async def test_the_largest_board_fits_one_screen_with_a_readable_picture(demo):
    async with browsing(demo.address) as page:
        board = await (await Stage(page).open()).show(crowded_board(player="2"))
        await expect(page.get_by_role("button", name="Switch to Player 2")).to_be_visible()
        for size in (*PHONES, *DESKTOPS):
            await resize(page, size)
            await in_view(page, board)
            assert await board.locator("img").evaluate(DRAWN_WIDTH) >= 310, size
            assert not await is_too_wide(page), size
            assert (await board.get_by_role("button").first.bounding_box())["height"] >= 34


@pytest.mark.long
async def test_a_boards_buttons_stay_put_as_its_caption_grows_and_take_a_double_tap(demo):
    async with browsing(demo.address, *PHONES[1]) as page:
        stage = await Stage(page).open()
        board = await stage.show(crowded_board(caption_lines=3))
        first = board.get_by_role("button").first
        before = await first.bounding_box()
        await stage.show(crowded_board(caption_lines=6), instead_of=board)
        await page.wait_for_function("document.body.innerText.split('moved').length === 6")
        assert await first.bounding_box() == pytest.approx(before, abs=1)
        await first.dblclick()
        await eventually(lambda: len(stage.sent) == 2, 5)


@pytest.mark.long
async def test_the_switch_follows_a_board_that_arrives_without_a_press(demo):
    async with browsing(demo.address, *PHONES[1]) as page:
        stage, switch = await Stage(page).open(), page.get_by_role("button", name="Switch to")
        board = await stage.show(crowded_board(player="1"))
        await stage.show(Screen(lines(*["A long answer."] * 40)))
        await expect(switch).to_have_count(0)
        await stage.show(crowded_board(player="2", decision=2), instead_of=board)
        await expect(switch).to_have_text("Switch to Player 2")
        await in_view(page, board)
        await stage.show(Screen(("The match is over.",)), instead_of=board)
        await expect(switch).to_have_count(0)


@pytest.mark.long
async def test_an_offer_waits_only_for_the_other_player_and_only_while_it_is_open(demo):
    async with browsing(demo.address) as page:
        switch = page.get_by_role("button", name="Switch to")
        await press(page, "Challenge the chat")
        await switch.click()
        await expect(switch).to_have_count(0)
        await take_seat(page, 0)
        await expect(switch).to_have_text("Switch to Player 2")
        await press(page, "Withdraw")
        await expect(switch).to_have_count(0)


@pytest.mark.long
async def test_switching_by_one_click_or_two_shows_the_board_and_presses_nothing(demo):
    async with browsing(demo.address, *PHONES[1]) as page:
        board, switch = await begin(page), page.get_by_role("button", name="Switch to")
        await take_seat(page, stored_match(demo).game.actor)
        for decision, clicks in ((2, 2), (3, 1)):
            await say(page, a_play(demo))
            await demo.until(f"SELECT 1 FROM matches WHERE decision = {decision}")
            await switch.wait_for()
            await say(page, "/play")
            await expect(page.locator("article").last).to_contain_text("Play a match")
            messages = await page.locator("article").count()
            await switch.click(click_count=clicks, delay=100)
            await in_view(page, board)
            await expect(
                page.get_by_role("radio").nth(stored_match(demo).game.actor)
            ).to_be_checked()
            await expect(page.get_by_role("alert")).to_be_empty()
            assert await page.locator("article").count() == messages


@pytest.mark.long
async def test_a_double_click_does_not_press_the_button_that_has_come_under_the_pointer(demo):
    def menu(label):
        return Screen((label,), ((button(label, "help", words=label),),))

    async with browsing(demo.address) as page:
        stage = await Stage(page).open()
        message = await stage.show(menu("Resign"))
        await press(page, "Resign")
        await stage.show(menu("Yes"), instead_of=message)
        await expect(message).to_contain_text("Yes")
        await page.mouse.down(click_count=2)
        await page.mouse.up(click_count=2)
        await say(page, "last")
        await eventually(lambda: stage.sent and stage.sent[-1].get("text"))
        assert [event.get("press") for event in stage.sent] == ["help:0:0:Resign", None]


@pytest.mark.long
async def test_a_long_message_opens_at_its_start_and_so_does_each_of_its_pages(demo):
    async with browsing(demo.address, 360, 560) as page:
        await say(page, "/rules tavla")
        rules = await shown(page, "Tavla: ")
        await in_view(page, rules.locator("img"))
        await expect(rules.get_by_role("button").last).not_to_be_in_viewport()
        title = await rules.locator("strong").first.inner_text()
        await rules.get_by_role("button").first.click()
        await expect(rules).not_to_contain_text(title)
        await in_view(page, rules.locator("img"))

        without_buttons = Screen(lines(Code("The start."), *["More."] * 60))
        message = await (await Stage(page).open()).show(without_buttons)
        await in_view(page, message.locator("code"))


@pytest.mark.long
@pytest.mark.parametrize(
    ("locale", "at_first", "later"),
    [
        ("en-GB", "in 5 minutes", r"in \d\d seconds"),
        ("tr-TR", "5 dakika sonra", r"\d\d saniye sonra"),
        ("ru-RU", "через 5 минут", r"через \d\d секунд"),
    ],
)
async def test_a_countdown_runs_in_the_pages_language(demo, locale, at_first, later):
    async with browsing(demo.address, locale=locale) as page:
        stage = await Stage(page).open()
        message = await stage.show(Screen((Countdown("6 min", int(time.time()) + 350),)))
        await expect(message).to_have_text(at_first)
        await page.clock.set_fixed_time(time.time() + 280)
        await expect(message).to_have_text(re.compile(later))


@pytest.mark.long
async def test_small_print_green_buttons_and_copy_buttons(demo):
    code, markup = "0123456789abcdef" * 4, "<b>bold</b>"
    row = (Button("Copy", code, Style.COPY), button("Yes", "help", style=Style.SUCCESS))
    permissions = ["clipboard-read", "clipboard-write"]
    async with browsing(demo.address, *PHONES[1], permissions=permissions) as page:
        stage = await Stage(page).open()
        message = await stage.show(Screen(lines("Offer", SmallPrint(code * 2 + markup)), (row,)))
        size = "each => parseFloat(getComputedStyle(each).fontSize)"
        assert await message.get_by_text(markup).evaluate(size) < await message.evaluate(size)
        assert not await is_too_wide(page)
        green = message.get_by_role("button", name="Yes")
        await expect(green).to_have_css("background-color", "rgb(38, 115, 63)")

        await press(page, "Copy")
        await expect(page.get_by_role("alert")).to_have_text("Copied.")
        assert await page.evaluate("navigator.clipboard.readText()") == code
        await green.click()
        await eventually(lambda: stage.sent)
        assert [event["press"] for event in stage.sent] == ["help:0:0:"]
