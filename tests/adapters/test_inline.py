"""Inline mode, through the real process."""

import re
from dataclasses import replace

import pytest

from tests.adapters.players import ADA, BEN, begin, both_act
from tests.cli.test_doctor import doctor

pytestmark = pytest.mark.long


def newest_for(telegram, user, fits):
    return telegram.until(lambda: telegram.newest(lambda m: m.chat == user.id and fits(m)))


async def start(telegram, user):
    await telegram.say(user, "/start", chat=user.id)
    await newest_for(telegram, user, lambda message: "Play a match" in message.text)


async def test_a_stranger_starts_the_bot_invites_and_both_get_a_board(telegram, bot):
    telegram.hurry()
    await bot.start(telegram)
    asked = await telegram.ask_inline(ADA, "5 tavla")
    assert (asked.results, "Tap here first" in asked.button["text"]) == ({}, True)
    await telegram.follow(ADA, asked.button["start_parameter"])
    way_back = await telegram.shown("Your board will come here")
    assert way_back.buttons == {"Back to the chat": "inline://5 tavla"}
    answer = await telegram.ask_inline(ADA, "5 tavla")
    assert (answer.is_personal, answer.cache_time, answer.button) == (True, 0, None)
    assert telegram.messages == [way_back]
    posted = answer.results["Tavla · 5-point match"]
    await telegram.follow(BEN, posted.buttons["Join the match"])
    promised = re.search("[0-9a-f]{64}", posted.text)[0]
    for user in (ADA, BEN):
        await newest_for(telegram, user, lambda message: message.picture)
        await newest_for(telegram, user, lambda message: promised in message.text)


async def test_a_name_stays_text_and_the_code_works_on_discord(telegram, discord, bot):
    await bot.start(telegram, discord)
    await start(telegram, maker := replace(ADA, name="<b>@everyone</b> & co"))
    [posted, *others] = (await telegram.ask_inline(maker, "")).results.values()
    assert posted.text.startswith("<b>@\N{WORD JOINER}everyone</b> & co invites you")
    assert len(others) == 3
    await discord.command(BEN, "join", code=re.search(r"/join (\w+)", posted.text)[1])
    await discord.until(lambda: discord.board)
    await newest_for(telegram, maker, lambda message: message.picture)


async def test_any_query_that_cannot_be_read_gets_its_cause(telegram, bot):
    await bot.start(telegram)
    for query, cause in [
        ("tavla jacoby", "jacoby is a rule of the cube"),
        ("999", "not 999"),
        ("ж" * 256, "I do not know the option жжж"),
        ("<b>ğ?>>" * 5, "I do not know the option"),
    ]:
        assert cause in (await telegram.ask_inline(ADA, query)).button["text"]


async def test_blocking_the_bot_is_noticed_without_a_write(telegram, bot):
    telegram.hurry()
    await bot.start(telegram)
    await start(telegram, ADA)
    assert (await telegram.ask_inline(ADA, "5")).results
    telegram.block(ADA)
    await telegram.follow(ADA, (await telegram.ask_inline(ADA, "5")).button["start_parameter"])
    await telegram.shown("Your board will come here")
    assert (await telegram.ask_inline(ADA, "5")).results


async def test_slow_answers_delay_no_move_and_only_the_newest_query_waits(telegram, bot):
    telegram.hurry()
    await bot.start(telegram)
    await start(telegram, ADA)
    telegram.answers_queries.clear()
    for length in range(1, 26):
        newest = telegram.type_inline(ADA, str(length))
    await both_act(telegram, bot, await begin(telegram))
    assert (telegram.inline_answers, "Cannot answer" in bot.log) == ({}, False)
    telegram.answers_queries.set()
    answer = await telegram.until(lambda: telegram.inline_answers.get(newest))
    assert list(answer.results) == ["Backgammon · 25-point match"]
    assert len(bot.sql("SELECT 1 FROM inline_invitations")) == len(telegram.inline_answers) <= 2


async def test_a_query_that_is_too_old_does_not_stop_the_next(telegram, bot):
    await bot.start(telegram)
    del telegram.queries[telegram.type_inline(ADA, "5")]
    await bot.logs("Cannot answer a Telegram inline query")
    assert (await telegram.ask_inline(ADA, "5")).button


async def test_the_doctor_says_how_to_turn_inline_mode_on(tmp_path, url, telegram):
    for is_on in (True, False):
        telegram.abilities["supports_inline_queries"] = is_on
        status, told = await doctor(tmp_path, DATABASE_URL=url, **telegram.environment)
        assert (status, "/setinline" in told) == (0, not is_on)
