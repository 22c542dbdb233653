"""Practice and rollouts in the real process, as a member who is no moderator."""

import signal

import pytest

from tests.adapters.players import ADA, typed_play
from tests.features.reviews.files import file_of
from tests.messages.practice_tour import LAST_DOUBLE
from tests.support import practice

pytestmark = pytest.mark.long

THREAD = 77


@pytest.fixture(params=["private", "thread"])
def room(request, chat):
    """A private chat, or else a Discord thread or the Telegram group."""
    if request.param == "private":
        return ADA.id
    if hasattr(chat, "private_threads"):
        chat.private_threads[THREAD] = True
        return THREAD
    return None


async def with_button(chat, label):
    return await chat.until(lambda: chat.newest(lambda message: label in message.buttons))


async def test_a_blunder_is_held_through_a_crash_played_and_taken_back(chat, bot, room):
    chat.hurry()
    await bot.start(chat)
    await chat.command(ADA, "settings", None, room, options="tutor on")
    await chat.shown("The tutor holds")
    # The tutor waits only 10 s, in which a busy machine may not even start a worker.
    await chat.command(ADA, "analyse", None, room, id=practice.MUST_TAKE)
    await chat.shown("Judged by")
    await chat.command(ADA, "computer", None, room, position=practice.MUST_TAKE)
    await chat.press(ADA, await with_button(chat, "Drop"), "Drop")
    board = await chat.shown("Dropping is a blunder")
    await bot.stop(signal.SIGKILL)
    await bot.start(chat)
    await chat.press(ADA, board, "Play on")
    await chat.press(ADA, await with_button(chat, "Take back"), "Take back")
    assert "0–0" in (await chat.shown("Taken back")).text
    assert {message.chat for message in chat.messages} == {room or board.chat}


async def test_a_review_is_played_from_and_the_export_is_read_back(chat, bot, room):
    chat.hurry()
    await bot.start(chat)
    await chat.upload(ADA, file_of(), chat=room)
    await chat.press(ADA, await chat.shown("Zoë: PR"), "Step through")
    await chat.press(ADA, await chat.shown("Zoë, 1 of 4"), "▶")
    await chat.press(ADA, await chat.shown("Yan, 2 of 4"), "Play from here")
    board = await chat.shown("begins from a position")
    assert board.picture
    await chat.command(ADA, "move", None, room, play=typed_play(bot))
    await with_button(chat, "Take back")
    await chat.command(ADA, "export", None, room)
    await chat.upload(ADA, (await chat.shown("as a .mat file")).file[1], chat=room)
    await chat.shown("Ada: PR")


async def test_a_level_by_pr_plays_and_an_analysis_is_rolled_out(chat, bot, room):
    chat.hurry()
    await bot.start(chat)
    await chat.command(ADA, "computer", None, room, level="PR 12")
    await chat.shown("Sheshbesh (pr12)")
    await chat.command(ADA, "analyse", None, room, id=LAST_DOUBLE)
    await chat.press(ADA, await with_button(chat, "Roll out"), "Roll out")
    shown = await chat.shown("I played it out")
    assert "+0.111 ± 0.000" in shown.text
    assert shown.picture
