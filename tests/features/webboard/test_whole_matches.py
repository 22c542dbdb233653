"""Matches that are tapped in Chromium on a phone's screen, against the real process."""

import signal
from urllib.parse import urlencode

import pytest

from chatbot.rules.dice import Roll
from chatbot.rules.seats import Seat
from tests.adapters.players import ADA, BEN, CEM, begin, stored_match, typed_play
from tests.features.webboard.relay import Relay
from tests.support.browser import Phone
from tests.support.demo import Demo, press, shown
from tests.support.pages import init_data
from tests.support.process import eventually

pytestmark = pytest.mark.waits


def decision(bot):
    return bot.sql("SELECT decision FROM matches WHERE id = 1")[0][0]


def plays(bot):
    rows = bot.sql("SELECT CAST(data AS text) FROM events WHERE match_id = 1")
    return [data for (data,) in rows if '"play"' in data]


def draft(bot):
    return bot.sql("SELECT CAST(draft AS text) FROM matches WHERE id = 1")[0][0]


async def decide(phone):
    """Double when that is allowed, always take, and run the last checkers first."""
    await phone.awaits_player()
    if await phone.marked("movable"):
        return await phone.play_roll()
    labels = await phone.page.locator("#controls button").all_inner_texts()
    return await phone.tap(next(each for each in ("Take", "Double", "Roll") if each in labels))


async def play_out(bot, deciders, most=1000):
    for _ in range(most):
        before, match = decision(bot), stored_match(bot)
        if match.ending:
            break
        await deciders[match.game.actor]()
        await eventually(lambda before=before: decision(bot) != before, pause=0.005)
    return stored_match(bot)


@pytest.mark.long
@pytest.mark.parametrize(
    ("platform", "terms"),
    [
        ("discord", {"length": 2}),
        ("telegram", {"variant": "tavla"}),
        ("discord", {"variant": "narde"}),
    ],
    ids=["cube", "tavla", "narde"],
)
async def test_a_rated_match_is_tapped_to_its_end(
    hall, bot, browser, discord, telegram, platform, terms
):
    chat = {"discord": discord, "telegram": telegram}[platform]
    board = await hall.begin(chat, **terms)
    links = await hall.links()
    phones = [await browser.open(link) for link in links]
    match = await play_out(bot, [lambda phone=phone: decide(phone) for phone in phones])
    assert match.game.cube.value == (2 if "length" in terms else 1)
    assert match.game.seen_by(match.ending.winner).is_won
    winner = (ADA, BEN)[match.ending.winner].name
    await chat.shown(f"{winner} 1500 → 15")
    await chat.until(lambda: f"{winner} wins the match" in board.text)
    assert board.edits < len(plays(bot)) / 4
    for phone in phones:
        await phone.shows(f"{winner} 1500 → 15")
        await phone.tap("Rematch")
    for phone in phones:
        await phone.page.get_by_role("heading", name="#2").wait_for()
    public = [each for each in chat.messages if each.chat == chat.group and not each.private_to]
    sent = [await request.all_headers() | {"url": request.url} for request in browser.requests]
    for link in links:
        assert link.partition("#")[2] not in f"{bot.log} {public} {sent}"


@pytest.mark.long
async def test_a_page_plays_an_opponent_who_uses_only_the_chat(hall, bot, browser, chat):
    await hall.begin(chat, variant="nackgammon")
    phone = await browser.open(await hall.link(ADA))

    async def type_a_play():
        await chat.until(lambda: f"Ben to play {stored_match(bot).game.roll}" in chat.board.text)
        await chat.command(BEN, "move", play=typed_play(bot))

    await play_out(bot, [lambda: decide(phone), type_a_play], most=8)
    assert len(plays(bot)) >= 8
    await chat.command(BEN, "stop")
    await chat.press(BEN, await chat.shown("Give up match"), "Yes, give up the match")
    await phone.shows("Ada wins the match: Ben gave up.")


@pytest.mark.long
async def test_a_restart_in_mid_turn_loses_nothing(hall, bot, browser, discord):
    await hall.begin(discord)
    hall.arrange(mover=Seat.FIRST, roll=Roll(3, 3))
    phone = await browser.open(await hall.link(ADA))
    await phone.awaits_player()
    await phone.tap(24, 21)
    await eventually(lambda: "24, 21" in draft(bot))
    await bot.stop(signal.SIGKILL)
    await phone.shows("No connection")
    await phone.tap(24, 21)
    await hall.start(discord)
    await eventually(lambda: draft(bot).count("24, 21") == 2)
    await phone.page.reload()
    await phone.awaits_player()
    assert await phone.holds(21) == "Ada 2, can move"
    await bot.stop()
    await phone.tap(13, 10, 13, 10, "Done")
    await hall.start(discord)
    await discord.until(lambda: "Ada rolls 3-3: 1/4(2) 12/15(2)" in discord.board.text)
    await phone.shows("Ben to play")
    assert len(plays(bot)) == 1


@pytest.mark.long
async def test_a_dropped_connection_loses_nothing_and_repeats_nothing(hall, bot, browser, discord):
    async with Relay(hall.port).running() as relay:
        await hall.start(discord, PUBLIC_URL=relay.address)
        await begin(discord)
        hall.arrange(mover=Seat.FIRST, roll=Roll(3, 1))
        phone = await browser.open(await hall.link(ADA))
        await phone.awaits_player()
        relay.cut()
        await phone.tap(8, 5)
        await phone.shows("No connection")
        relay.is_down = False
        await eventually(lambda: "8, 5" in draft(bot))

        # The play arrives and its answer does not, and the opponent moves meanwhile.
        relay.loses_answers = True
        await phone.tap(6, 5, "Done")
        await eventually(lambda: plays(bot))
        await discord.command(BEN, "move", play=typed_play(bot))
        await phone.shows("No connection")
        relay.loses_answers = False
        await phone.shows("Ben rolls")
        await phone.awaits_player()
        assert len(plays(bot)) == 2
        assert await phone.page.get_by_role("alert").inner_text() == ""


@pytest.mark.long
async def test_a_mini_app_knows_its_user_by_good_data_alone(hall, browser, telegram):
    telegram.abilities["has_main_web_app"] = True
    await hall.start(telegram, PUBLIC_URL="https://club.example.com")
    board = await begin(telegram)
    address, key = board.buttons["Open board"].split("?startapp=")
    assert address == "https://t.me/sheshbesh_bot"

    async def launch(data):
        launched = urlencode({"tgWebAppData": data, "tgWebAppVersion": "9.0"})
        return await browser.open(f"{hall.address}/table/?tgWebAppStartParam={key}#{launched}")

    hall.arrange(mover=Seat.FIRST, roll=Roll(3, 1))
    good = init_data(ADA, telegram.token, start_param=key)
    for data, answer in [
        (init_data(CEM, telegram.token, start_param=key), "You are watching."),
        (good.replace(str(ADA.id), str(BEN.id)), "I cannot confirm that Telegram opened this page"),
        (init_data(ADA, telegram.token, start_param=key, age=7200), "opened too long ago"),
    ]:
        phone = await launch(data)
        await phone.shows(answer)
        assert not await phone.can_act()
    phone = await launch(good)
    await phone.awaits_player()
    await phone.page.add_init_script(
        "window.told = []; window.TelegramWebviewProxy = {postEvent: (name) => told.push(name)}"
    )
    await phone.page.reload()
    await phone.awaits_player()
    greeting = ["web_app_ready", "web_app_expand", "web_app_setup_swipe_behavior"]
    assert (await phone.page.evaluate("told"))[:3] == greeting
    await phone.tap(8, 5, 6, 5, "Done")
    await telegram.until(lambda: "Ada rolls 3-1" in board.text)

    await telegram.command(ADA, "table", chat=ADA.id)
    private = await telegram.shown("This link is your seat")
    assert private.buttons["Open board"] == f"app://https://club.example.com/table/{key}"
    assert private.buttons["Open in a browser"].startswith(f"https://club.example.com/table/{key}#")


@pytest.mark.long
async def test_the_demo_opens_the_board(tmp_path, browser):
    async with Demo(tmp_path).running(USE_BGSAGE="false") as demo:
        chat = (await browser.open(demo.address)).page
        await chat.get_by_role("combobox").fill("/computer easy")
        await chat.keyboard.press("Enter")
        await press(chat, "Open board")
        await shown(chat, "This link is your seat")
        async with chat.context.expect_page() as opening:
            await press(chat, "Open board")
        phone = Phone(await opening.value)
        await decide(phone)
        await phone.shows("Sheshbesh (easy) rolls")
