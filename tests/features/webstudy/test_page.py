"""The study's page in Chromium: stepping, the chart, tries, keys and layout."""

import pytest

from chatbot.formats.notation import write_steps
from chatbot.identity import Person
from tests.features.webstudy.studies import Study
from tests.features.webstudy.test_links import forget
from tests.support.browser import DESKTOP, SIDEWAYS, UPRIGHT
from tests.support.games import match_file, racing_play

pytestmark = pytest.mark.long

OUTSIDE = """[...document.querySelectorAll("#study :is(button, select, h1, p, th, .move, .tag)")]
    .filter((each) => {
        const {left, right, bottom} = each.getBoundingClientRect();
        const isTooLow = bottom > innerHeight && !each.closest("#panel");
        return left < 0 || right > innerWidth || isTooLow
            || (each.matches("button") && each.scrollWidth > each.clientWidth);
    }).map((each) => each.outerHTML.slice(0, 80))"""


async def says(phone, *parts):
    """Wait until the verdict has all these words."""
    verdict = phone.page.locator("#verdict")
    for words in parts:
        verdict = verdict.filter(has_text=words)
    await verdict.wait_for()


async def test_stepping_by_buttons_and_by_the_chart(study, browser):
    page = (phone := await browser.open(study.link)).page
    await says(phone, "Ada to play 3-1", "Blunder 24→23, 6→3 played", "The best play")
    assert (await phone.holds(3), await phone.holds(5)) == ("Ada 1", "empty")
    assert await phone.button("Previous decision").is_disabled()
    await phone.tap("Show the best play")
    await says(phone, "Best 8→5, 6→5")
    assert (await phone.holds(3), await phone.holds(5)) == ("empty", "Ada 2")
    await phone.tap("Next error")
    await says(phone, "Ada: double or roll?", "Blunder Double")
    assert await phone.button("Try a play").is_hidden()
    await phone.tap("Next decision")
    await says(phone, "Ben: take or drop?", "Blunder Drop")
    await page.get_by_role("button", name="Take best").tap()
    await says(phone, "Best Take")

    chart = page.get_by_role("slider", name="Chances in the match")
    await chart.tap(position={"x": (await chart.bounding_box())["width"] * 3 / 8, "y": 5})
    await says(phone, "Ben to play 6-5")
    await page.get_by_label("Whose decisions").select_option(label="Mine only")
    await says(phone, "Ada: double or roll?")
    assert await phone.button("Next error").is_disabled()
    await page.wait_for_url("**at=2*whose=0")
    await page.reload()
    await phone.tap("Previous decision")
    await says(phone, "Ada to play 3-1")
    await phone.tap("Menu")
    await page.get_by_role("switch", name="Write plays in notation").check()
    await says(phone, "24/23 6/3")
    await page.get_by_role("radio", name="Türkçe").check()
    await says(phone, "Ada oynuyor")


async def test_stepping_and_trying_by_keyboard(study, browser):
    page = (phone := await browser.open(study.link, DESKTOP)).page
    await says(phone, "Ada to play")
    for key, words in [
        ("Shift+ArrowRight", "Blunder Double"),
        ("ArrowUp", "Best No double"),
        ("ArrowLeft", "Ben to play"),
        ("End", "Blunder Drop"),
        ("Home", "Ada to play"),
    ]:
        await page.keyboard.press(key)
        await says(phone, words)
    await phone.button("Try a play").press("Enter")
    await phone.awaits_player()
    await page.keyboard.press("Escape")
    await says(phone, "Blunder")
    await page.keyboard.press("Enter")
    await phone.awaits_player()
    for point in (8, 5, 6, 5):
        await phone.point(point).press("Enter")
    await page.keyboard.press("Enter")
    await says(phone, "Best 8→5, 6→5 your try")


@pytest.mark.parametrize("variant", ["backgammon", "nackgammon", "tavla", "narde"])
async def test_each_game_is_reached_from_its_board_and_a_play_is_tried(
    web, browser, ada, ben, variant
):
    await web.start_match(ada, ben, f"{variant} 1")
    while (match := (await web.stored()).match).game.turns < 4:
        await (ada, ben)[match.game.actor].says(f"/move {write_steps(racing_play(match))}")
    phone = await browser.open(await ben.link())
    await ada.gives_up()
    await phone.tap("Review", "Step through")
    await says(phone, "Ada to play")
    await phone.tap(*["Next decision"] * 3)
    await phone.shows("Decision 4/4")
    await phone.tap("Try a play")
    await phone.awaits_player()
    await phone.play_roll()
    await says(phone, "Ben to play", "your try")
    await phone.tap("Back")
    await phone.shows("Ben wins the match")


async def test_a_refused_try_stays_on_the_board(web, study, browser, ada, ben):
    await web.start_match(ada, ben)
    phone = await browser.open(study.link)
    await phone.tap("Try a play")
    await phone.awaits_player()
    await phone.tap(6, 2, "Done")
    await phone.shows("also in a rated match")
    await ada.gives_up()
    await phone.tap("Done")
    await says(phone, "Blunder 6→2 your try", "The best play")
    assert await phone.holds(2) == "Ada 1"


async def test_a_link_that_does_not_work_says_why(web, browser, ada):
    study = await Study.asked_by(ada, await ada.uploads(match_file(turns=2)))
    await (await browser.open(study.altered(-1).link)).shows("send me /review in the chat")
    phone = await browser.open(study.link)
    await says(phone, "to play")
    await forget(ada)
    await phone.page.reload()
    await phone.shows("I no longer have that review")


async def test_it_fits_the_screen_and_names_stay_text(web, study, browser, ada):
    name = "<img src=x onerror=alert(1)>" + "W" * 40
    ada.person = Person(ada.person.account, name)
    await ada.says("/settings flip")
    for size, language in [((320, 568), "ru"), (UPRIGHT, "tr"), (SIDEWAYS, "ru")]:
        phone = await browser.open(f"{study.address}?language={language}", size)
        await says(phone, name[:28])
        assert await phone.page.locator("#study img").count() == 0
        assert await phone.page.evaluate(OUTSIDE) == []


async def test_play_from_here_gives_a_command_that_starts_there(web, study, browser, cem):
    phone = await browser.open(study.link, permissions=["clipboard-read", "clipboard-write"])
    await says(phone, "Ada to play 3-1")
    await phone.tap("Next decision")
    await says(phone, "Ben to play 6-5")
    await phone.tap("Play from here", "Copy the command")
    await phone.shows("Copied.")
    assert await cem.says(await phone.page.evaluate("navigator.clipboard.readText()")) is None
    match = (await web.stored(2)).match
    assert (match.rules.length, match.game.position.theirs[3], web.board.dice) == (5, 1, (6, 5))
