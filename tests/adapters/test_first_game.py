"""A beginner's way from `/help` to a first game, in the real process."""

import pytest

from tests.adapters.players import ADA

pytestmark = pytest.mark.long


@pytest.mark.parametrize("room", [None, ADA.id], ids=["group", "private"])
async def test_two_presses_lead_from_help_to_a_board(chat, bot, room):
    chat.hurry()
    await bot.start(chat)
    await chat.command(ADA, "help", None, room)
    await chat.press(ADA, await chat.shown("backgammon club"), "First game")
    page = await chat.shown("You have the light checkers")
    assert page.picture
    await chat.press(ADA, page, "Start the game")
    assert "Hint" in (await chat.shown("Ada to play")).buttons
