"""The way from a chat to a study's page, in the real process."""

import pytest

from tests.adapters.players import ADA, BEN, CEM, both_act
from tests.features.webstudy.studies import BUTTON, Study
from tests.support.games import match_file
from tests.support.telegram_standin import TelegramStandIn

pytestmark = pytest.mark.long

THREAD = 77


async def test_the_button_works_in_a_group_a_thread_and_a_private_chat(hall, bot, chat):
    is_telegram = isinstance(chat, TelegramStandIn)

    async def press_under(review, user):
        answer = await chat.after(chat.press(user, review, BUTTON), "You can share this link")
        assert (answer.chat, answer.topic) == (review.chat, review.topic)
        return Study(answer.buttons["Open board"])

    await both_act(chat, bot, await hall.begin(chat))
    await chat.command(ADA, "stop")
    await chat.press(ADA, await chat.shown("Give up match"), "Yes, give up the match")
    await chat.shown("Ada gave up")
    in_group = await chat.after(chat.command(BEN, "review"), "Review of #1")
    studies = [await press_under(in_group, CEM)]

    if is_telegram:
        asking = chat.say(BEN, "/review", topic=THREAD)
    else:
        chat.private_threads[THREAD] = True
        asking = chat.command(BEN, "review", chat=THREAD)
    in_thread = await chat.after(asking, "Review of #1")
    assert THREAD in (in_thread.chat, in_thread.topic)
    studies.append(await press_under(in_thread, BEN))

    file = match_file(turns=2, names=("Zoë", "Yan"))
    in_private = await chat.after(chat.upload(CEM, file, chat=CEM.id), "Zoë: PR", CEM.id)
    studies.append(await press_under(in_private, CEM))
    assert ["seat=" in each.link for each in studies] == [False, True, False]

    await bot.stop()
    await hall.start(chat)
    names = [(await each.get("overview"))["names"] for each in studies]
    assert names == [["Ada", "Ben"], ["Ada", "Ben"], ["Zoë", "Yan"]]
    assert not any(each.key in bot.log for each in studies)
