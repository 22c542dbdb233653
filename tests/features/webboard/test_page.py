"""The page in Chromium: taps, drags, keys, animation and layout, with scripted dice."""

from itertools import combinations

import pytest

from chatbot.identity import Person
from chatbot.rules.dice import Roll
from chatbot.rules.position import Position
from chatbot.rules.seats import Seat
from tests.features.webboard.relay import Relay
from tests.support.browser import DESKTOP, SIDEWAYS, UPRIGHT
from tests.support.process import eventually

pytestmark = pytest.mark.long

FOCUSED = "document.activeElement.dataset.point ?? document.activeElement.textContent"
PARTS = "who", "pips", "clock", "score"


def overlap(one, other):
    def along(start, size):
        return min(one[start] + one[size], other[start] + other[size]) - max(
            one[start], other[start]
        )

    return along("x", "width") > 1 and along("y", "height") > 1


@pytest.fixture
def seated(web, browser, ada, ben):
    """Starts a match in which Ada is to play 3-1, or what the arguments say, and opens her page."""

    async def opening(position=None, terms="", size=UPRIGHT, roll=None, **options):
        await web.start_match(ada, ben, terms)
        await web.arrange(position, roll=roll or Roll(3, 1), mover=Seat.FIRST)
        phone = await browser.open(await ada.link(), size, **options)
        await phone.awaits_player()
        return phone

    return opening


async def test_a_picked_checker_shows_where_it_can_go_and_undo_takes_back_a_tap(web, seated):
    phone = await seated()
    assert await phone.page.locator("[data-point]").count() == 26
    assert await phone.marked("movable") == [6, 8, 13, 24]
    assert await phone.button("Done").is_disabled()
    await phone.tap(13)
    assert (await phone.marked("movable"), await phone.marked("reachable")) == ([], [9, 10])
    await phone.tap(24)
    assert await phone.marked("reachable") == [20, 21, 23]
    await phone.tap(15)
    assert await phone.marked("movable") == [6, 8, 13, 24]
    await phone.tap(24, 20)
    assert (await phone.holds(20), await phone.marked("movable")) == ("Ada 1", [])
    await phone.shows("Pips: 163")
    await phone.tap("Undo")
    assert (await phone.holds(24), await phone.holds(20)) == ("Ada 2, can move", "empty")
    assert await phone.button("Undo").is_disabled()


async def test_the_quick_ways_to_move(seated):
    phone = await seated()
    await phone.tap(5)
    assert await phone.holds(5) == "Ada 2"
    await phone.tap("Undo", 24, 24)
    assert await phone.holds(21) == "Ada 1, can move"


async def test_a_combined_move_hits_on_the_way_only_if_it_must(seated):
    phone = await seated(Position.of({13: 2, 6: 13}, {15: 1, 1: 14}))
    await phone.tap(13, 9)
    assert await phone.holds(10) == "Ben 1"
    await phone.tap("Undo", 13, 10, 10, 9)
    assert (await phone.holds(10), await phone.holds(25)) == ("empty", "Ben 1")


async def test_entering_and_bearing_off(web, seated):
    phone = await seated(Position.of({25: 1, 6: 14}, {3: 2, 6: 13}))
    await phone.tap(25)
    assert await phone.marked("reachable") == [21, 24]
    await web.arrange(Position.of({3: 1, 1: 1}, {6: 15}), roll=Roll(6, 1))
    web.sql("UPDATE matches SET decision = decision + 1, revision = revision + 1")
    await web.bot.sites[0].catch_up()
    await phone.shows("6-1")
    await phone.tap(3, 0, 1, 0, "Done")
    await phone.shows("Ada wins the match")


async def test_a_checker_can_be_dragged_by_touch(seated):
    phone = await seated()
    touch = await phone.page.context.new_cdp_session(phone.page)

    async def drag(source, target):
        places = [await phone.middle(point) for point in (source, target)]
        for kind, place in zip(("touchStart", "touchMove"), places, strict=True):
            points = [dict(zip("xy", place, strict=True))]
            await touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        await touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    await drag(13, 2)
    assert (await phone.holds(13), await phone.holds(2)) == ("Ada 5, can move", "empty")
    await drag(13, 10)
    assert (await phone.holds(13), await phone.holds(10)) == ("Ada 4", "Ada 1, can move")


async def test_a_turn_is_played_by_keyboard(web, seated):
    page = (phone := await seated(size=DESKTOP)).page
    while await page.evaluate(FOCUSED) != "8":
        await page.keyboard.press("Tab")
    for key in ("Enter", "Escape", "Enter", "Tab", "Tab", "Enter", "Backspace"):
        await page.keyboard.press(key)
    assert await phone.holds(8) == "Ada 3, can move"
    await phone.point(8).focus()
    for key in ("Enter", *["ArrowRight"] * 3, "Enter", "ArrowLeft", "Space", "ArrowRight", "Enter"):
        await page.keyboard.press(key)
    assert await page.locator("#spoken").inner_text() == "Point 6 → Point 5"
    assert await page.evaluate(FOCUSED) == "Done"
    await page.keyboard.press("Enter")
    await phone.shows("Ben to play")
    assert "Ada rolls 3-1: 8/5 6/5" in await page.locator("#moves").inner_text()


async def test_steps_in_the_chat_appear_on_the_page_and_the_reverse(web, seated, ada):
    phone = await seated()
    await ada.says("/move 8/5")
    await phone.page.get_by_role("button", name="Point 5: Ada 1").wait_for()
    await phone.tap(6, 5)
    await eventually(lambda: "8/5 6/5" in web.board.text)


@pytest.mark.parametrize(("motion", "is_animated"), [("no-preference", True), ("reduce", False)])
async def test_the_opponents_play_is_animated_unless_motion_is_reduced(
    seated, ben, motion, is_animated
):
    phone = await seated(reduced_motion=motion)
    await phone.tap(5, "Done")
    await phone.shows("Ben to play")
    await phone.page.evaluate(
        """() => {
            window.animated = [];
            const animate = Element.prototype.animate;
            Element.prototype.animate = function (...options) {
                animated.push(this.classList[0]);
                return animate.apply(this, options);
            };
        }"""
    )
    await ben.says("/move 24/18 13/8")
    await phone.awaits_player()
    expected = ["checker", "checker", "die", "die"] * is_animated
    assert await phone.page.evaluate("animated") == expected
    assert await phone.holds(7) == "Ben 1"


async def test_sound_and_vibration_can_be_turned_off_for_good(seated):
    phone = await seated(Position.of({13: 2, 6: 13}, {15: 1, 1: 14}))
    await phone.page.add_init_script(
        """window.heard = [];
        OscillatorNode.prototype.start = () => heard.push("sound");
        OscillatorNode.prototype.stop = () => {};
        navigator.vibrate = () => heard.push("vibration");"""
    )
    for expected in ({"sound", "vibration"}, set()):
        await phone.page.reload()
        await phone.awaits_player()
        if await phone.button("Undo").is_enabled():
            await phone.tap("Undo")
        await phone.tap(13, 10)
        assert set(await phone.page.evaluate("heard")) == expected
        await phone.tap("Menu")
        for name in ("Sound", "Vibration"):
            await phone.page.get_by_role("switch", name=name).uncheck()


async def test_the_address_bar_keeps_only_a_spectators_link(seated, browser):
    phone = await seated()
    await phone.page.reload()
    await phone.awaits_player()
    spectator = await browser.open(phone.page.url)
    await spectator.shows("You are watching.")
    await spectator.shows("Ada to play 3-1")
    assert not await spectator.can_act()
    forged = await browser.open(phone.page.url + "#link.1.discord.99999999999.AAAA", locale="tr")
    await forged.shows("Yenisini almak için")


async def test_a_hidden_page_leaves_the_match_to_the_chat(web, seated):
    phone = await seated()
    on_page = "SELECT 1 FROM matches WHERE on_page IS NOT NULL"
    hide = """value => {
        Object.defineProperty(document, "hidden", {value, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    for is_hidden in (False, True, False):
        await phone.page.evaluate(hide, is_hidden)
        await eventually(lambda is_hidden=is_hidden: bool(web.sql(on_page)) != is_hidden)


async def test_daily_matches_are_played_one_after_another(web, seated, ada, cem):
    await web.start_match(ada, cem, "daily")
    await web.start_match(cem, ada, "daily")
    phone = await seated(terms="daily")
    await phone.tap(5, "Done", "Next match")
    await phone.page.get_by_role("heading", name="#3").wait_for()
    await phone.tap(5, "Done")
    await phone.shows("Ben to play")
    await phone.tap("Your matches")
    await phone.page.get_by_role("button", name="#2").tap()
    await phone.shows("Cem to play")


async def test_resigning_asks_first_and_the_review_is_shown(web, seated):
    phone = await seated()
    await phone.tap(5, "Done")
    await phone.shows("Ben to play")
    await phone.tap("Menu", "Resign", "Cancel")
    assert not (await web.stored()).match.ending
    await phone.tap("Menu", "Resign", "Yes, give up the match")
    await phone.shows("Ben wins the match: Ada gave up.")
    for _ in range(2):
        await phone.tap("Review")
        await phone.shows("Review of #1")
        await phone.tap("Close")


async def test_a_hint_can_be_asked_for_again_and_played(web, browser, ada):
    await ada.says("/computer easy")
    phone = await browser.open(await ada.link())
    await phone.tap("Menu", "Hint")
    await phone.shows("Best with 3-1")
    await phone.tap("Close", "Menu", "Hint")
    await phone.page.get_by_role("button", name="Play 8/5 6/5").tap()
    await phone.page.get_by_role("dialog").wait_for(state="hidden")
    await phone.shows("Sheshbesh (easy) rolls")


async def test_a_games_result_stays_until_the_player_goes_on(web, seated, ada, ben):
    phone = await seated(terms="5")
    await ben.says("/resign gammon")
    await phone.tap("Accept resignation")
    banner = phone.page.locator("#banner")
    await banner.get_by_text("wins the game").wait_for()
    await phone.page.reload()
    await banner.get_by_text("wins the game").wait_for()
    await phone.tap(2)
    assert await banner.inner_text() == ""


async def test_steps_made_offline_give_way_to_those_made_in_the_chat(web, browser, ada, ben):
    await web.start_match(ada, ben)
    async with Relay(web.port).running() as relay:
        phone = await browser.open((await ada.link()).replace(web.address, relay.address))
        await phone.awaits_player()
        relay.cut()
        await phone.tap(24, 21)
        await phone.shows("No connection")
        await phone.page.wait_for_timeout(400)  # The draft is due to be sent.
        for step in ("8/5", "6/5"):
            await ada.sends(f"hop:1:1:{step}")
        relay.is_down = False
        await phone.page.get_by_role("button", name="Point 5: Ada 2").wait_for()
        await eventually(lambda: web.sql("SELECT 1 FROM matches WHERE on_page IS NOT NULL"))
        await web.wait(3)
        await phone.shows("Ben to play")


@pytest.mark.parametrize(
    ("size", "language", "terms"),
    [
        (UPRIGHT, "ru", "5 tournament"),
        (SIDEWAYS, "tr", "narde daily"),
        ((320, 568), "ru", "25 tournament"),
        ((667, 320), "ru", "tavla"),
    ],
)
async def test_it_fits_the_screen_and_names_stay_text(web, seated, ada, size, language, terms):
    name = "<img src=x onerror=alert(1)>" + "W" * 40
    ada.person = Person(ada.person.account, name)
    await ada.says(f"/settings {language} flip")
    phone = await seated(terms=terms, size=size)
    await phone.shows(name[:28])
    outside = await phone.page.evaluate(
        """[...document.querySelectorAll("#table :is(button, [data-point], .player > *, p)")]
            .map(each => [each.outerHTML.slice(0, 60), each.getBoundingClientRect()])
            .filter(([, box]) => box.left < 0 || box.top < 0
                || box.right > innerWidth || box.bottom > innerHeight)"""
    )
    assert outside == []
    parts = [await phone.page.locator(f"#player-0 .{part}").bounding_box() for part in PARTS]
    assert not any(overlap(*pair) for pair in combinations(parts, 2))
    assert parts[0]["width"] > 50
    assert (await phone.middle(1))[0] < (await phone.middle(12))[0], "home is on the left"
