"""Replies in a chat whose writes are scarce."""

import pytest

from chatbot.delivery.budget import Budget, Rank
from chatbot.messages.screen import Reply, Screen, Tone


@pytest.fixture
async def answer(club):
    club.outlet.new_budget = lambda: Budget(per_minute=1000)
    await club.restart()

    async def answer(member, text, tone=Tone.ANSWER, reply_to=None, *, sends=True):
        club.bot.publisher.reply(member.origin(), Reply(Screen((text,)), tone), reply_to)
        if sends:
            await club.bot.publisher.drain()

    return answer


def texts(club):
    return [message.text for message in club.messages]


async def test_an_answer_that_is_in_view_is_not_sent_again_except_in_private(
    club, ada, ben, answer
):
    for member in (ada, ben, ada, ada.privately, ada.privately):
        await answer(member, "Help")
    assert [message.chat for message in club.messages] == ["group", "ada", "ada"]


async def test_each_member_is_refused_once(club, ada, ben, answer):
    for member in (ada, ben, ada, ben):
        await answer(member, "No", Tone.REFUSAL)
    assert texts(club) == ["No", "No"]


async def test_only_the_last_turn_of_a_page_is_sent_and_the_first_can_be_asked_again(
    club, ada, answer
):
    await answer(ada, "Page 1")
    for page in (2, 3, 4):
        await answer(ada, f"Page {page}", Tone.PAGE, club.last.id, sends=page == 4)
    await answer(ada, "Page 1")
    assert (texts(club), club.messages[0].edits) == (["Page 4", "Page 1"], 1)


async def test_a_member_who_has_had_no_reply_goes_before_one_who_has(club, ada, ben, answer):
    await answer(ada, "First")
    await answer(ada, "Second", sends=False)
    await answer(ben, "For Ben")
    assert texts(club) == ["First", "For Ben", "Second"]


@pytest.mark.parametrize("rank", [Rank.REPLY, Rank.FURTHER_REPLY])
def test_endless_replies_leave_a_board_every_ten_seconds_under_five_to_wait(rank):
    budget, due, waits, replies = Budget(1, 18), 7, [], 0
    for tick in range(6000):
        if budget.delay(now := tick / 10):
            continue
        if now >= due:
            budget.spend(now)
            waits.append(now - due)
            due = now + 10
        elif budget.allows(rank, now):
            budget.spend(now, rank)
            replies += 1
    assert (len(waits) > 40, max(waits) < 5, replies > 50) == (True, True, True)


@pytest.mark.parametrize("flood", [["/board"], ["8/5", "/undo"]])
async def test_asking_for_a_board_again_and_again_leaves_the_budget_to_moves(club, ada, ben, flood):
    club.outlet.new_budget = lambda: Budget(reply_limit=(1, 60))
    await club.restart()
    await club.start_match(ada, ben)
    first = int(club.board.id)
    for text in flood * 10:
        await ada.says(text)
    assert int(club.board.id) - first == 3
    await ada.says("8/5 6/5")
    assert "Ben to play" in club.board.text
