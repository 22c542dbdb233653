"""Uploads, stepping and `/progress`, in the real process, as a member who is no moderator."""

import signal

import pytest

from tests.adapters.players import ADA, BEN
from tests.features.reviews.files import file_of, zipped

pytestmark = pytest.mark.long


async def test_a_file_is_claimed_and_stepped_through_in_private(chat, bot):
    chat.hurry()
    await bot.start(chat)
    await chat.upload(ADA, file_of(), chat=ADA.id)
    summary = await chat.shown("Which player are you?")
    await chat.press(ADA, summary, "I am Yan")
    assert await chat.shown("as Yan") is summary
    await chat.press(ADA, summary, "Step through")
    step = await chat.shown("Zoë, 1 of 4")
    await chat.press(ADA, step, "Mine only")
    assert await chat.shown("Yan, 1 of 2") is step
    assert step.picture
    await chat.command(ADA, "progress", None, ADA.id)
    assert (await chat.shown("Work on next")).picture
    assert {message.chat for message in chat.messages} == {ADA.id}


async def test_in_a_thread_one_reader_cannot_turn_anothers_page(discord, bot):
    discord.private_threads[thread := 77] = True
    await bot.start(discord)
    await discord.upload(ADA, file_of(), chat=thread)
    summary = await discord.shown("Zoë: PR")
    await discord.press(BEN, summary, "Step through")
    step = await discord.shown("Zoë, 1 of 4")
    assert (step.chat, step.private_to) == (thread, BEN.id)
    assert "Zoë: PR" in summary.text


async def test_in_a_group_another_members_press_gets_its_own_message(telegram, bot):
    telegram.hurry()
    await bot.start(telegram)
    await telegram.upload(ADA, file_of())
    await telegram.press(ADA, await telegram.shown("Zoë: PR"), "Step through")
    step = await telegram.shown("Zoë, 1 of 4")
    await telegram.press(BEN, step, "▶")
    assert await telegram.shown("Yan, 2 of 4") is not step


async def test_a_zip_is_finished_after_a_crash(chat, bot):
    chat.hurry()
    await bot.start(chat)
    files = {f"{seed}.mat": file_of(seed, ("Zoë", f"Yan {seed}"), 10) for seed in range(4)}
    await chat.upload(ADA, zipped(files | {"notes.txt": b"Dear diary"}))
    await chat.shown("Reviewing the .zip from Ada")
    await bot.until("SELECT 1 FROM uploads")
    await bot.stop(signal.SIGKILL)
    assert bot.sql("SELECT 1 FROM archive_files WHERE outcome IS NULL")
    await bot.start(chat)
    report = await chat.shown("I have reviewed 4 matches", 120)
    assert "notes.txt" in report.text
    assert report.pings
    await chat.press(ADA, report, "Zoë (4)")
    await chat.shown("count in your /progress: 4.")
