"""A club's trip from Discord to Telegram as a CSV file, through the real process."""

import pytest

from tests.adapters.players import ADA, BEN

pytestmark = pytest.mark.long

SHEET = "Spring 2026\n\nDate;Winner;Loser;Length\n14.03.2026;=Zoë;Ben;5\n".encode("utf-8-sig")
STANDINGS = "1. =Zoë 1522? (1–0)\n2. Ben 1478? (0–1)"


async def test_a_sheet_imported_on_discord_is_exported_to_telegram(discord, telegram, bot):
    for chat in (discord, telegram):
        chat.moderators.add(ADA.id)
    telegram.hurry()
    await bot.start(discord, telegram)
    await discord.upload(ADA, SHEET, command="admin", action="import")
    preview = await discord.shown("This import would add")
    await discord.press(ADA, preview, "Confirm")
    assert await discord.shown("Imported:") is preview
    assert not preview.buttons
    await discord.command(BEN, "leaderboard")
    await discord.shown(STANDINGS)
    export = await discord.command(ADA, "admin", action="export")
    name, data = export.file
    assert (name, export.private_to) == ("club.csv", ADA.id)
    await discord.press(ADA, export, "Results")
    await discord.until(lambda: discord.newest(lambda m: m.file and m.file[0] == "results.csv"))

    await telegram.upload(ADA, data, caption="/admin import")
    preview = await telegram.shown("This import would add")
    assert "Only those who can manage" in await telegram.press(BEN, preview, "Confirm")
    await bot.stop()
    await bot.start(telegram)
    await telegram.press(ADA, preview, "Confirm")
    assert await telegram.shown("Imported:") is preview
    await telegram.command(BEN, "leaderboard")
    await telegram.shown(STANDINGS)

    sent = await telegram.upload(BEN, SHEET, caption=None)
    await telegram.say(ADA, "/admin import", reply_to_message=sent)
    await telegram.shown("nothing new to import")
    await telegram.command(ADA, "admin", action="export results")
    name, data = (await telegram.shown("Times are in UTC")).file
    assert name == "results.csv"
    assert ",'=Zoë,Ben," in data.decode()
