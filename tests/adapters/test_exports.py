"""Errors and matches out, and positions in, through the real process."""

import pytest

from chatbot.api import read_match, read_position
from tests.adapters.players import ADA, BEN, CEM, begin, both_act
from tests.features.coach.test_decks import anki, cards_in, import_deck  # noqa: F401
from tests.formats.test_xgp import xgp_file
from tests.support.games import match_file

pytestmark = pytest.mark.long


async def test_a_member_exports_the_errors_of_an_upload_in_private(chat, bot, anki):  # noqa: F811
    chat.hurry()
    await bot.start(chat)
    await chat.upload(ADA, match_file(turns=8, names=("Zoë", "Yan")), chat=ADA.id)
    await chat.press(ADA, await chat.shown("Which player are you?", 60), "I am Yan")
    await chat.shown("as Yan")
    await bot.stop()
    await bot.start(chat)

    await chat.command(ADA, "export", chat=ADA.id, format="errors")
    deck = await chat.shown("Your errors for Anki")
    assert (deck.chat, deck.file[0]) == (ADA.id, "sheshbesh-errors.apkg")
    for _ in range(2):
        import_deck(anki, deck.file[1])
    await chat.press(ADA, deck, "My errors as XGIDs")
    xgids = (await chat.shown("Your errors as XGIDs")).file[1].decode().split()
    assert [card.note()["XGID"] for card in cards_in(anki)] == xgids
    assert {read_position(each).game.actor for each in xgids} == {1}

    await chat.command(CEM, "export", format="errors")
    await chat.shown("I have no errors of yours")


async def test_the_sgf_of_a_running_rated_match_is_given_but_not_reviewed(chat, bot):
    chat.hurry()
    await bot.start(chat)
    await both_act(chat, bot, await begin(chat))
    await chat.command(BEN, "export")
    await chat.press(BEN, await chat.shown("as a .mat file"), "As .sgf")
    name, data = (await chat.shown("as an .sgf file")).file
    assert (name, read_match(data).players) == ("sheshbesh-1.sgf", ("Ada", "Ben"))
    await chat.upload(CEM, data)
    await chat.shown("rated match #1, which is still running")


async def test_a_position_file_needs_no_command(discord, telegram, bot):
    await bot.start(discord, telegram)
    await discord.say(ADA, "", chat=ADA.id, file=xgp_file(dice=(4, 1)))
    await telegram.upload(ADA, xgp_file(dice=(4, 1)), chat=ADA.id, caption=None)
    await discord.upload(BEN, xgp_file(dice=(5, 3)), command="analyse")
    await telegram.upload(BEN, xgp_file(dice=(5, 3)), caption="/analyse")
    for chat in (discord, telegram):
        assert (await chat.shown("Best with 4-1")).picture
        assert (await chat.shown("Best with 5-3")).picture


async def test_a_deck_comes_to_the_thread_in_which_it_was_asked_for(discord, telegram, bot):
    discord.threads[77] = "Study"
    await bot.start(discord, telegram)
    for chat in (discord, telegram):
        chat.hurry()
        await chat.upload(ADA, match_file(turns=8, names=("Zoë", "Yan")))
        await chat.press(ADA, await chat.shown("Which player are you?", 60), "I am Yan")
        await chat.shown("as Yan")
    await discord.command(ADA, "export", chat=77, format="errors")
    await telegram.say(ADA, "/export errors", topic=77)
    ephemeral, posted = [await chat.shown("Your errors for Anki") for chat in (discord, telegram)]
    assert (ephemeral.chat, ephemeral.private_to, posted.topic) == (77, ADA.id, 77)
    assert ephemeral.file[0] == posted.file[0] == "sheshbesh-errors.apkg"
