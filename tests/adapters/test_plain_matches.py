"""Whole matches in a Telegram group by plain buttons alone, through the real process."""

import random
import re

import pytest

from tests.adapters.players import ADA, BEN, actor, decision_of, next_decision, stored_match

pytestmark = pytest.mark.long

NOTATION = re.compile(r"(\d|bar)\*?/(\d|off)")


def data_of(message, verb):
    return [data for data in message.buttons.values() if data.startswith(f"{verb}:")]


@pytest.mark.parametrize(
    ("variant", "language", "completed"), [("tavla", "tr", "Geri al"), ("narde", "ru", "Вернуть")]
)
async def test_a_whole_match_shows_no_notation(telegram, bot, variant, language, completed):
    telegram.hurry()
    await bot.start(telegram)
    for player in (ADA, BEN):
        await telegram.command(player, "settings", language=language)
    await telegram.command(ADA, "challenge", BEN, variant=variant)
    offer = await telegram.until(lambda: telegram.newest(lambda each: data_of(each, "accept")))
    await telegram.press(BEN, offer, data=data_of(offer, "accept")[0])
    board, choose, seen = await telegram.until(lambda: telegram.board), random.Random(1), []
    while board.buttons:
        player, decision, toast = actor(bot), decision_of(board), ""
        taps = data_of(board, "tap")
        seen += [board.text, *board.buttons]
        while completed not in toast:
            assert len(seen) < 20_000
            # The checkers furthest back go first, which keeps the game short.
            toast = await telegram.press(
                player, board, data=taps[int(choose.random() ** 2 * len(taps))]
            )
            seen.append(toast)
        if decision > 2:  # The first moves are left to be played by themselves.
            await telegram.press(player, board, data=f"done:1:{decision}:")
        await next_decision(telegram, decision)
    await telegram.shown("1500 → 1510")
    assert stored_match(bot).ending.cause == "score"
    seen += [text for message in telegram.messages for text in (message.text, *message.buttons)]
    assert [text for text in seen if NOTATION.search(text)] == []
