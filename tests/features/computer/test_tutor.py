import asyncio

import pytest

from chatbot.analysis.levels import Engine
from chatbot.engine import pool as pools
from chatbot.features.computer.practice import tutor
from chatbot.messages.screen import Layout
from chatbot.rules.clock import DAY
from chatbot.rules.variants import VARIANTS
from tests.support import practice
from tests.support.practice import BLUNDER, GOOD, bear_off

ANSWERS = ["Try again", "Play on", "Hint", "Resign"]


@pytest.fixture
async def pupil(ada):
    await ada.says("/settings tutor on")
    return ada


async def send_without_waiting(club, member, text):
    return await club.bot.router.typed(member.origin(), text)


@pytest.mark.parametrize("game", VARIANTS)
async def test_a_blunder_is_held_with_its_reason_and_can_be_tried_again(club, pupil, game):
    await pupil.says(f"/computer {game} {bear_off(VARIANTS[game])}")
    before = await club.stored()
    await pupil.says(BLUNDER)
    board = club.board
    assert "is a blunder: it costs" in board.text.splitlines()[-2]
    assert "The best play" in board.text.splitlines()[-1]
    assert list(board.buttons) == ANSWERS
    assert board.picture.arrows
    assert (await club.stored()).event_count == before.event_count
    await pupil.presses(board, "Try again")
    assert ("blunder" in board.text, board.picture.arrows) == (False, ())
    await pupil.says(GOOD)
    assert "rolls" in club.board.text
    assert "blunder" not in club.board.text


async def test_a_match_from_the_usual_start_is_tutored_and_marked(club, pupil):
    await pupil.says("/computer")
    assert "Practice (with the tutor)" in club.messages[0].text
    await pupil.says("6/3 6/5")
    assert club.board.text.startswith("#1 🎓")
    assert "6/5 6/3 is a blunder" in club.board.text


@pytest.mark.parametrize("way", ["Play on", "/done", BLUNDER])
async def test_playing_on_makes_the_blunder(club, pupil, way):
    await pupil.says(f"/computer {bear_off()}")
    await pupil.says(BLUNDER)
    await (pupil.presses(club.board, way) if way == "Play on" else pupil.says(way))
    assert (await club.stored()).held is None
    assert club.sql("SELECT count(*) FROM events")[0][0] > 3


async def test_another_play_typed_at_a_held_blunder_is_judged_too(club, pupil):
    await pupil.says("/computer")
    await pupil.says("6/3 6/5")
    await pupil.says("6/2")
    assert "6/2 is a blunder" in club.board.text
    await pupil.says("8/5")
    assert "Still to play: 1" in club.board.text
    await pupil.says("6/5")
    await club.wait(4)
    assert club.board.text.endswith("Ada to play 4-2")


@pytest.mark.parametrize("ending", ["wait", "Done"])
@pytest.mark.parametrize("room", [Layout(5, 5), Layout(5, 20, has_few_edits=True)])
async def test_a_play_by_taps_is_held(club, pupil, ending, room):
    club.outlet.room = room
    await club.restart()
    await pupil.says("/settings plain")
    await pupil.says("/computer")
    for label in ("6 🎲3", "6 🎲1"):
        await pupil.presses(club.board, label)
    await (club.wait(4) if ending == "wait" else pupil.sends("done:1:1:"))
    assert list(club.board.buttons) == ANSWERS
    await club.wait(60)
    assert list(club.board.buttons) == ANSWERS


@pytest.mark.parametrize(
    ("position", "wrong", "told", "right"),
    [
        (practice.MUST_DOUBLE, "Roll", "Rolling without doubling is a blunder", "Double"),
        (practice.MUST_NOT_DOUBLE, "Double", "Doubling is a blunder", "Roll"),
        (practice.MUST_TAKE + " beavers", "Drop", "Dropping is a blunder", "Beaver"),
        (practice.MUST_DROP, "Take", "Taking is a blunder", "Drop"),
        (practice.MUST_DROP + " beavers", "Beaver", "Beavering is a blunder", "Drop"),
    ],
)
async def test_a_cube_blunder_is_held_before_any_die_is_shown(
    club, pupil, position, wrong, told, right
):
    await pupil.says(f"/computer {position}")
    count = (await club.stored()).event_count
    await pupil.presses(club.board, wrong)
    assert told in club.board.text
    assert (club.board.dice, (await club.stored()).event_count) == ((), count)
    assert await pupil.says("/undo") is None
    await pupil.presses(club.board, right)
    assert (await club.stored()).event_count > count


async def test_a_second_tap_does_not_play_the_blunder(club, pupil):
    await pupil.says(f"/computer {practice.MUST_DOUBLE}")
    data = club.board.buttons["Roll"]
    await pupil.sends(data)
    assert "out of date" in (await pupil.sends(data)).text
    assert list(club.board.buttons) == ANSWERS


async def test_nobody_else_can_answer_for_the_player(club, pupil, ben):
    await pupil.says(f"/computer {bear_off()}")
    await pupil.says(BLUNDER)
    for label in ("Try again", "Play on"):
        assert "not playing" in (await ben.presses(club.board, label)).text


async def test_a_held_blunder_outlasts_a_restart_and_has_a_week_of_its_own(club, pupil):
    await pupil.says(f"/computer {bear_off()}")
    await club.wait(6 * DAY)
    await pupil.says(BLUNDER)
    told = club.board.text
    await club.restart(after=30 * DAY)
    await club.wait(6 * DAY)
    await pupil.says("/board")
    assert club.board.text == told
    await pupil.presses(club.board, "Play on")
    assert (await club.stored()).event_count > 3


async def test_a_decision_that_was_being_checked_is_checked_after_a_restart(club, pool, pupil):
    await pupil.says(f"/computer {bear_off()}")
    pool.open.clear()
    pool.asked.clear()
    await send_without_waiting(club, pupil, BLUNDER)
    await pool.asked.wait()
    refusal = await send_without_waiting(club, pupil, GOOD)
    assert refusal.screen.text == ("The tutor is still checking your last decision.",)
    restarting = asyncio.create_task(club.restart())
    pool.asked.clear()
    await pool.asked.wait()
    pool.open.set()
    await restarting
    assert "is a blunder" in club.board.text


@pytest.mark.parametrize("fault", ["failing", "weak", "full", "slow"])
async def test_without_a_judgement_the_decision_stands_and_the_board_says_so(
    club, pool, pupil, monkeypatch, fault
):
    await pupil.says("/computer medium")
    judge, release = club.engines.judge, asyncio.Event()

    async def faulty(*arguments):
        if fault == "slow":
            await release.wait()
        if fault == "failing":
            raise pools.EngineFailure("broken")
        return await judge(*arguments)

    monkeypatch.setattr(club.engines, "judge", faulty)
    if fault == "weak":
        pool.broken = set(Engine) - {Engine.CHANCE, Engine.HEURISTIC, Engine.LOOKAHEAD}
    elif fault == "full":
        monkeypatch.setattr(pools, "MAX_WAITING", 0)
    elif fault == "slow":
        monkeypatch.setattr(tutor, "LONGEST_WAIT", 0.05)
    await pupil.says("6/3 6/5")
    assert "Ada to play 4-2\n🎓 The tutor could not check your last" in club.board.text


async def test_giving_up_or_being_forgotten_ends_a_match_with_a_held_blunder(club, pupil):
    await pupil.says(f"/computer {bear_off()}")
    await pupil.says(BLUNDER)
    await pupil.presses(await pupil.says("/forget"), "Yes, forget me")
    stored = await club.stored()
    assert (stored.held, stored.match.ending.cause) == (None, "gave_up")


async def test_a_linked_account_can_answer_the_tutor(club, pupil):
    await pupil.says(f"/computer {bear_off()}")
    await pupil.says(BLUNDER)
    tim = club.on_telegram("Tim", "555")
    await tim.links((await pupil.privately.says("/link")).text.split("/link ")[1].split()[0])
    await tim.says("/board")
    await tim.presses(club.seen_by(tim)[-1], "Play on")
    assert (await club.stored()).event_count > 3


async def test_the_tutor_can_leave_a_match_but_cannot_join_one(club, ada):
    await ada.says("/computer")
    assert "that you start from now on" in (await ada.says("/settings tutor on")).text
    await ada.says("6/3 6/5")
    assert (await club.stored()).practice is None
    assert club.board.text.endswith("Ada to play 4-2")
    await ada.says("/computer")
    await ada.says("/settings tutor off")
    await ada.says("6/3 6/5 #2")
    assert club.board.text.startswith("#2 🎓")
    assert club.board.text.endswith("Ada to play 4-2")


async def test_it_stays_out_of_matches_between_people(club, pupil, ben):
    await club.start_match(pupil, ben, "unrated")
    await pupil.says("6/3 6/5")
    assert "Ben to play 6-5" in club.board.text
    assert "only in practice" in (await pupil.says("/takeback")).text


async def test_a_tutored_match_is_reviewed_but_counts_nowhere(club, pupil, ben):
    await pupil.says("/computer easy")
    await pupil.says("6/3 6/5")
    await pupil.presses(club.board, "Play on")
    await pupil.gives_up()
    assert "counts in no PR or record" in club.last.text
    review = await pupil.says("/review")
    assert "Practice (with the tutor)" in review.text
    assert "blunders 1" in review.text
    assert "🎓 practice" in (await pupil.says("/history")).text
    assert "has not finished a match" in (await pupil.says("/profile")).text
    assert "From your match #1" in (await pupil.says("/puzzle")).text
    file = (await pupil.says("/export")).screen.file.data
    assert b'[Tutor "On"]' in file
    assert "I have this match already" in (await pupil.uploads(file)).text
    assert (await pupil.says("/progress")).text == (await ben.says("/progress")).text
