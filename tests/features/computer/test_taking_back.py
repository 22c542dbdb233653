import random

import pytest

from chatbot.api import write_play
from chatbot.db import keys
from chatbot.features.reviews.reviewer import Reviewer
from chatbot.messages.screen import Layout
from chatbot.rules.variants import VARIANTS
from tests.support import practice


@pytest.fixture
async def pupil(ada):
    """Her next match is practice, in which nothing is held."""

    async def begin(words=""):
        await ada.says("/settings tutor on")
        await ada.says(f"/computer {words}")
        await ada.says("/settings tutor off")

    ada.begins = begin
    return ada


async def decide(club, member, choose):
    state = (await club.stored()).match
    if state.game.roll:
        play = choose.choice(list(state.turn.plays.values()))
        if await member.says(write_play(play.steps)):
            await member.says("/done")
    else:
        await member.says("/take" if state.game.doubled else "/roll")


async def test_a_play_and_its_answer_are_taken_back_and_the_same_dice_follow(club, pupil):
    await pupil.begins()
    before = (await club.stored()).match
    assert "Take back" not in club.board.buttons
    assert "no decision" in (await pupil.says("/takeback")).text
    await pupil.says("6/3 6/5")
    data = club.board.buttons["Take back"]
    await pupil.sends(data)
    assert (await club.stored()).match == before
    assert "Ada to play 3-1\n🎓 Taken back" in club.board.text
    assert "out of date" in (await pupil.sends(data)).text
    await pupil.says("8/5 6/5")
    assert "rolls 6-5" in club.board.text
    assert club.board.text.endswith("Ada to play 4-2")


async def test_a_drop_is_taken_back_from_the_next_game(club, ada):
    await ada.says(f"/computer {practice.MUST_TAKE}")
    await ada.says("/drop")
    assert (await club.stored()).match.score == (0, 1)
    await ada.says("/takeback")
    assert (await club.stored()).match.score == (0, 0)
    assert {"Take", "Drop"} < set(club.board.buttons)


@pytest.mark.long
@pytest.mark.parametrize("game", VARIANTS)
async def test_after_many_take_backs_and_a_restore_the_dice_verify_and_the_review_is_whole(
    club, pupil, game
):
    club.dice, choose = None, random.Random(1)
    await pupil.begins(f"easy {game} 25")
    for turn in range(14):
        await decide(club, pupil, choose)
        if turn == 8:
            async with club.bot.manager.change() as change:
                await keys.put(change.tx, keys.RESTORED, b"1")
            await club.restart()
        if turn in (4, 8):
            await club.bot.services.get(Reviewer).judge_recent()
            for _ in range(2):
                await pupil.says("/takeback")
    if (await club.stored()).match.game.doubled:  # A match file leaves out an unanswered double.
        await pupil.says("/take")
    await pupil.gives_up()
    assert (await club.stored()).earlier_seeds
    assert "follow from its seed" in (await pupil.says("/verify")).text
    here = await pupil.says("/review")
    assert "take-backs: " in here.text
    uploaded = await pupil.uploads((await pupil.says("/export")).screen.file.data)
    assert practice.figures(here) == practice.figures(uploaded) != []


async def test_the_computer_drops_an_answer_to_a_play_that_was_taken_back(club, pool, pupil):
    await pupil.begins("hard")
    pool.open.clear()
    pool.asked.clear()
    for text in ("8/5 6/5", "/takeback", "24/20"):
        assert await club.bot.router.typed(pupil.origin(), text) is None
        await pool.asked.wait()
    asked = len(pool.jobs)
    pool.open.set()
    await club.bot.drain()
    assert len(pool.jobs) == asked + 1
    assert (await club.stored()).match.game.position.mine[5] == 0


async def test_nothing_is_taken_back_in_a_match_that_counts_or_has_ended(club, pupil, ben):
    await ben.says("/computer")
    await ben.says("8/5 6/5")
    assert "Take back" not in club.board.buttons
    assert "only in practice" in (await ben.sends("takeback:1:3:")).text
    await pupil.begins()
    await pupil.says("8/5 6/5")
    assert "not playing" in (await ben.presses(club.board, "Take back")).text
    await pupil.gives_up()
    assert "is over" in (await pupil.says("/takeback #2")).text


@pytest.mark.parametrize("room", [Layout(5, 5), Layout(5, 20, has_few_edits=True)])
async def test_the_button_fits_beside_a_full_keyboard_and_the_web_boards(club, pupil, room):
    club.outlet.room = room
    await club.turn_on_pages()
    club.script([(3, 1), (6, 5), (2, 1)])
    await pupil.says("/settings confirm on plain")
    await pupil.begins()
    await pupil.says("24/20")
    await pupil.says("/done")
    assert {"Take back", "Open board"} < set(club.board.buttons)
    for tap in ("13 2", "8 1"):
        await pupil.sends(f"tap:1:{(await club.stored()).decision}:{tap}")
    assert {"Undo", "Done", "Open board"} < set(club.board.buttons)
