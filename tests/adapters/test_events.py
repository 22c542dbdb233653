"""Events' buttons and pictures, and the places that they are held in, through the real process."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.async_api import expect

from tests.adapters.events import Member, play_out, rows_of, shows_time, with_button
from tests.adapters.players import ADA, BEN, CEM
from tests.support.demo import Demo, browsing, needs_chromium, press, say, shown
from tests.support.telegram_standin import error

pytestmark = pytest.mark.long


async def begin(chat, bot, words="create", room=None):
    """Start a tournament of Ada and Ben, and return its ready check."""
    chat.hurry()
    await bot.start(chat)
    await chat.command(ADA, "tournament", chat=room, options=words)
    card = await with_button(chat, "Join")
    for user, label in ((ADA, "Join"), (BEN, "Join"), (ADA, "Start")):
        await chat.press(user, card, label)
    return await with_button(chat, "Ready")


async def play_the_final(chat, bot):
    ada, ben = Member(ADA, chat), Member(BEN, chat)
    for player in (ada, ben):
        await player.accepts("Ready", 1)
    await play_out(bot, 1, ada, ben)
    return await chat.shown("Ada wins the tournament")


async def test_a_start_is_read_in_the_clubs_zone_and_shown_in_each_readers(chat, bot):
    chat.hurry()
    chat.moderators.add(ADA.id)
    await bot.start(chat)
    ada, day = Member(ADA, chat), datetime.now(ZoneInfo("Asia/Tokyo")) + timedelta(3)
    await ada.asks("Tokyo", "admin", action="timezone", options="Asia/Tokyo")
    card = await ada.asks("Signed up", "tournament", options=f"swiss start {day:%A} 19:00")
    assert shows_time(card, day.replace(hour=19, minute=0, second=0).timestamp())


@pytest.mark.parametrize("format", ["swiss", "double"])
async def test_a_picture_turns_its_pages_in_place(chat, bot, format):
    chat.hurry()
    await bot.start(chat)
    await chat.command(ADA, "tournament", action="create", format=format)
    await with_button(chat, "Join")
    guests = " ".join(f"guest G{number}" for number in range(20))
    await Member(ADA, chat).asks("Added:", "tournament", action="add", options=guests)
    await chat.command(ADA, "tournament", action="start")
    page = await with_button(chat, "Pairings")
    first = page.picture
    for arrow, is_first in (("▶", False), ("◀", True)):
        edits = page.edits
        await chat.press(BEN, page, next(label for label in page.buttons if arrow in label))
        await chat.until(lambda edits=edits: page.edits > edits)
        assert (bool(page.picture), page.picture == first) == (True, is_first)
    assert [message for message in chat.messages if message.picture] == [page]


async def test_leaving_asks_the_player_and_nobody_else_can_answer(chat, bot):
    await begin(chat, bot)
    question = await Member(BEN, chat).asks("Leave Knockout #1?", "tournament", action="leave")
    await chat.press(ADA, question, "Yes, leave")
    await chat.press(BEN, question, "Yes, leave")
    assert await chat.shown("Ben has left Knockout #1") is question
    assert not question.buttons
    await chat.shown("Ada wins the tournament")


async def test_a_ladder_is_created_joined_and_climbed_by_buttons(chat, bot):
    chat.hurry()
    await bot.start(chat)
    ada, ben, cem = (Member(user, chat) for user in (ADA, BEN, CEM))
    await chat.command(ADA, "ladder")
    await ada.presses("Create a ladder")
    ladder = await ada.finds("Join")
    for player in (ada, ben, cem):
        await chat.press(player.user, ladder, "Join")
        await chat.until(lambda player=player: player.name in ladder.text)
    await cem.presses("Challenge")
    await cem.presses("Ada")
    await ada.accepts("Accept", 1)
    await play_out(bot, 1, cem, ada)
    await chat.shown("Cem passes Ada")
    await ben.asks("1. Cem 1–0\n2. Ada 0–1\n3. Ben 0–0", "ladder")


async def test_a_tournament_in_a_discord_thread_stays_in_it(discord, bot):
    discord.private_threads[thread := 77] = True
    await begin(discord, bot, "knockout", thread)
    ada, ben = Member(ADA, discord, thread), Member(BEN, discord, thread)
    for player in (ada, ben):
        await player.accepts("Ready", 1)
    await play_out(bot, 1, ada, ben)
    await discord.shown("Ada wins the tournament")
    assert {message.chat for message in discord.messages} == {thread}


async def test_a_league_in_a_forum_topic_stays_in_it(telegram, bot):
    telegram.hurry()
    await bot.start(telegram)
    ada, ben = Member(ADA, telegram), Member(BEN, telegram)
    await telegram.say(ADA, "/league create", topic=7)
    await ada.presses("Join")
    await telegram.write(ADA, "/league add", CEM, topic=7)
    await telegram.shown("Added: Cem.")
    await ben.presses("Join")
    await ada.presses("Start")
    await ada.presses("Play a fixture")
    await ada.presses("Ben")
    await ben.accepts("Accept", 1)
    await ben.board(1, 1)
    await telegram.write(CEM, "/result me", BEN, topic=7)
    await ben.presses("Confirm")
    await telegram.shown("Recorded.")
    assert {message.topic for message in telegram.messages} == {7}


async def test_a_private_chat_follows_and_directs_an_event_but_holds_none(chat, bot):
    await begin(chat, bot, "roundrobin")
    ada = Member(ADA, chat, ADA.id)
    assert (await ada.asks("Round 1 of 1", "tournament")).picture
    await ada.asks("not a private chat", "league", action="create")
    await ada.asks("not a private chat", "result", options="me Ben")
    await ada.asks("announced where", "tournament", action="result", options="Ben")
    assert (await chat.shown("Ben wins the tournament")).chat == chat.group
    [row] = rows_of(await ada.asks("Round robin #1", "tournament", action="export"))
    assert row["winner"] == "Ben"


@pytest.mark.parametrize("is_announced", [True, False])
async def test_a_group_that_gets_a_new_id_is_called_to_its_open_pairings(
    telegram, bot, is_announced
):
    old = await begin(telegram, bot, "knockout")
    await telegram.shown("Sign-up is closed")
    moved = error(400, "Bad Request: upgraded", is_expected=True, migrate_to_chat_id=-1009)
    telegram.failing[telegram.group] = moved
    if is_announced:
        await telegram.say(ADA, "", chat=-1009, migrate_from_chat_id=telegram.group)
    else:
        await telegram.press(ADA, old, "Ready")
    telegram.group = -1009
    check = await telegram.until(
        lambda: telegram.newest(lambda m: m.chat == -1009 and "Ready" in m.buttons)
    )
    assert BEN.id in check.pings
    assert (await play_the_final(telegram, bot)).chat == -1009


@needs_chromium
async def test_the_demo_shows_a_card_a_table_and_a_file(tmp_path):
    async with Demo(tmp_path).running(USE_BGSAGE="false") as demo, browsing(demo.address) as page:
        await say(page, '/tournament create swiss "Demo Cup" start tomorrow 19:00')
        await press(page, "Join")
        await say(page, '/tournament add @player2 guest "Ann Lee"')
        card = await shown(page, "Signed up (3): Player 1, Player 2, Ann Lee")
        await expect(card).to_contain_text("Starts ")
        await press(page, "Start")
        table = await shown(page, "Round 1 of 2")
        await expect(table.get_by_role("img")).not_to_have_js_property("naturalWidth", 0)
        await say(page, "/result @player2 @player1")
        await shown(page, "Round 2 of 2")
        await say(page, "/tournament export")
        async with page.expect_download() as download:
            await page.get_by_role("link", name="tournament-1.csv").click()
        exported = (await (await download.value).path()).read_text("utf-8-sig")
        assert "Demo Cup,1,Player 1,Player 2,Player 2,board" in exported
