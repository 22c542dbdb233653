"""Names in other scripts, through the real process on each platform and in the demo."""

import io
from dataclasses import replace

import pytest
from PIL import Image

from chatbot.api import Pair, Seat
from chatbot.match.views.picture import position_picture
from chatbot.messages.language import ENGLISH
from chatbot.render.board import render
from tests.support.demo import Demo, browsing, needs_chromium, shown
from tests.support.direction import ARABIC, HEBREW, reordered
from tests.support.games import at, match_file
from tests.support.standin import User

pytestmark = pytest.mark.long

LEFT_OF_NAME_AND_NUMBER = """message => {
    const name = message.querySelector(".text strong"), number = document.createRange();
    number.selectNode(name.nextSibling.nextSibling);
    return [name.getBoundingClientRect().left, number.getBoundingClientRect().left];
}"""


async def begin(chat, bot, *names):
    """A match between two members who have no usernames."""
    chat.hurry()
    await bot.start(chat)
    first, second = (User(5_000_000_011 + seat, name) for seat, name in enumerate(names))
    await chat.command(first, "challenge", second, length="5 unrated")
    await chat.press(second, await chat.shown("challenges"), "Accept")
    await chat.until(lambda: chat.board)
    return first


def names_on(png):
    image = Image.open(io.BytesIO(png)).convert("RGB")
    return [image.crop((80, top, 400, top + 64)) for top in (0, image.height - 64)]


async def test_players_without_usernames_see_their_names_on_the_board(chat, bot):
    def expected(*names):
        picture = position_picture(ENGLISH, at().match, Pair(*names))
        return [names_on(render(replace(picture, highlighted=seat))) for seat in Seat]

    await begin(chat, bot, "王小明", ARABIC)
    assert names_on(chat.board.picture) in expected("王小明", ARABIC)
    assert names_on(chat.board.picture) not in expected("White", ARABIC)
    assert names_on(chat.board.picture) not in expected("王小明", "Black")


async def test_right_to_left_names_and_marks_reorder_no_message(chat, bot):
    first = await begin(chat, bot, HEBREW, ARABIC + "\u200f")
    await chat.command(first, "games")
    await chat.shown("Your matches")
    words = "\n".join(
        each for message in chat.messages for each in (message.text, *message.buttons)
    )
    assert min(words.count(HEBREW), words.count(ARABIC)) >= 2
    assert reordered(words) == []


@needs_chromium
async def test_a_name_from_a_file_stays_before_its_number_on_the_demos_page(tmp_path):
    (file := tmp_path / "match.mat").write_bytes(match_file(turns=6, names=(HEBREW, ARABIC)))
    async with Demo(tmp_path).running(USE_BGSAGE="false") as demo, browsing(demo.address) as page:
        await page.locator("#file").set_input_files(file)
        await page.get_by_role("button", name="Errors:").first.click()
        error = await shown(page, "Best was")
        name, number = await error.evaluate(LEFT_OF_NAME_AND_NUMBER)
        assert name < number
