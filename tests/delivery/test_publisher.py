import asyncio

from chatbot.delivery.budget import Budget
from chatbot.delivery.outlet import RetryLater, Transient
from chatbot.identity import Address, Place
from chatbot.messages.screen import Layout, Reply, Screen, Tone
from tests.support.club import PLATFORM

NEXT_DOOR = Place(Address(PLATFORM, "next door"), community="server")


class NothingSpare(Budget):
    def has_spare(self, now):
        return False


async def test_a_restart_delivers_only_the_newest_state_of_what_was_owed(club, ada, ben):
    board = await club.start_match(ada, ben)
    buttons = board.buttons
    await club.restart(connected=False)
    for data in (buttons["8/5"], buttons["6/5"], "done:1:1:"):
        await ada.sends(data)
    await club.restart()
    assert (board.edits, board.dice) == (1, (6, 5))


async def test_a_result_outlives_a_crash_and_comes_after_the_last_board(club, ada, ben):
    await club.start_match(ada, ben)
    await club.restart(connected=False)
    await ada.says("8/5 6/5")
    await ben.presses(await ben.says("/resign"), "Yes, give up the match")
    await club.restart()
    await club.restart()
    assert [bool(message.picture) for message in club.messages] == [False, True, False]
    assert "Rematch" in club.last.buttons


async def test_one_chats_wait_does_not_delay_another(club, ada, ben):
    club.outlet.failures["group"] = [RetryLater(137)]
    for place in (ada.place, NEXT_DOOR):
        await club.bot.router.typed(ada.at(place).origin(), "/challenge")
    async with asyncio.timeout(20):
        while not club.messages or club.outlet.failures["group"]:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    assert [message.chat for message in club.messages] == ["next door"]


async def test_a_transient_failure_is_tried_again(club, ada, ben):
    club.outlet.failures["group"] = [Transient()]
    await ada.says("/challenge")
    assert "looking for an opponent" in club.last.text


async def test_a_board_that_cannot_be_sent_does_not_block_its_chat(club, ada, ben, caplog):
    club.outlet.failures["group"] = [ValueError("unforeseen")]
    await ada.says("/challenge")
    await ben.says("/challenge")
    assert [message.text[:3] for message in club.messages] == ["Ben"]
    assert "board 1 of match 1" in caplog.text


async def test_where_edits_are_scarce_previews_are_dropped_and_play_is_not(club, ada, ben):
    club.outlet.room, club.outlet.new_budget = Layout(5, 20, has_few_edits=True), NothingSpare
    await club.restart()
    board = await club.start_match(ada, ben)
    for label in ("8/5", "6/5"):
        await ada.presses(board, label)
    await club.wait(3)
    assert (board.edits, board.dice) == (1, (6, 5))


async def test_refusals_rank_below_boards_and_one_user_cannot_flood_with_them(club, ada, ben):
    await club.start_match(ada, ben)
    await club.bot.router.typed(ada.origin(), "8/5 6/5")
    for number in range(20):
        club.bot.publisher.reply(ben.origin(), Reply(Screen((f"No {number // 2}.",)), Tone.REFUSAL))
    await club.bot.publisher.drain()
    assert [message.text for message in club.messages[2:]] == [f"No {n}." for n in range(5)]
    assert club.messages[1].dice == (6, 5)
