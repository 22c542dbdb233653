"""A player who comes to the page late, because the chat's board was hidden, gets the time back."""

import pytest

from chatbot.delivery.outlet import ChatGone
from chatbot.match.store.records import Status
from tests.features.webboard.test_clocks import deadline
from tests.support.pages import words_of


def delete_board(web):
    web.messages[:] = [each for each in web.messages if not each.picture]


def remove_bot(web):
    web.outlet.refusing["group"] = ChatGone("removed")


@pytest.fixture(params=["opponent in the chat", "opponent on a page"])
async def come_late(request, web, visit, ada, ben):
    """Has Ada open her page after 100 of her 120 seconds, in which `hide` has hidden the board."""
    await web.start_match(ada, ben)
    await web.count_as_played()
    link = await ada.link("")
    if request.param == "opponent on a page":
        await visit(ben)

    async def coming(hide):
        await web.wait(100)
        hide(web)
        return await visit(link)

    return coming


@pytest.mark.parametrize("hide", [delete_board, remove_bot])
async def test_the_time_is_given_again_and_only_once(web, come_late, hide):
    page = await come_late(hide)
    await web.wait(130)
    assert (await web.stored()).status is Status.RUNNING
    for _ in range(6):
        hide(web)
        await web.wait(5)
    await page.until(lambda: page.state["isOver"])
    assert "Ada ran out of time" in words_of(page.state["prompt"])


async def test_a_move_just_after_the_deadline_counts_if_the_board_was_deleted(web, come_late):
    page = await come_late(delete_board)
    await web.wait(19)
    web.now += 1.5
    web.sql("UPDATE heartbeats SET at = ?", web.now)
    assert await page.decide() == ""


async def test_coming_late_gives_no_time_if_the_board_was_there(web, come_late):
    await come_late(lambda _web: None)
    await web.wait(22)
    assert "Ada ran out of time" in web.board.text


async def test_a_player_who_had_the_page_for_the_whole_turn_gets_no_more(web, visit, ada, ben):
    await web.start_match(ada, ben)
    page = await visit(ben)
    await ada.says("8/5 6/5")
    await page.catch_up()
    await page.attend()
    before = await deadline(web)
    await web.wait(50)
    delete_board(web)
    await page.press(data=page.data("draft", "24-6"))
    assert await deadline(web) == before
    assert "Ben to play" in web.board.text
