import asyncio
import re

import pytest

from chatbot.analysis.judgements import Mistake
from chatbot.analysis.puzzles import TopicGroup
from chatbot.analysis.topics import Stage, Topic
from chatbot.features.coach.puzzles import searches
from chatbot.features.coach.puzzles.selections import FOCUSES, focus_name, read_selection
from chatbot.messages.buttons import MAX_BYTES
from chatbot.messages.language import ENGLISH, LANGUAGES, translator_for
from chatbot.messages.reasons import why
from chatbot.messages.text import plain
from chatbot.rules.clock import DAY, HOUR
from chatbot.rules.variants import BACKGAMMON, NARDE, TAVLA
from tests.features.coach.test_coach import a_bad_start
from tests.support.puzzles import (
    choose,
    error,
    error_in,
    give,
    invent_puzzles,
    misses,
    solves,
    wrong_take,
)

FROM_A_FILE = "From a match file that you sent."


@pytest.fixture
async def engines(club):
    return await invent_puzzles(club)


@pytest.fixture(autouse=True)
def _same_puzzles(monkeypatch):
    monkeypatch.setattr(searches, "new_seed", iter(range(100)).__next__)


def number_of(puzzle):
    return int(next(iter(puzzle.buttons.values())).split(":")[3].split()[0])


async def test_a_players_error_comes_back_at_growing_intervals(club, engines, ada, ben):
    await ada.presses(await a_bad_start(club, ada, ben), "Review")
    puzzle = await ada.says("/puzzle")
    assert "From your match #1.\nYou play White." in puzzle.text
    assert puzzle.text.endswith("from 24 down to 1.\nHow do you play 3-1?")
    assert not puzzle.picture.arrows
    assert "somebody else's" in (await ben.presses(puzzle, "6/2")).text
    missed = await ada.presses(puzzle, "6/2")
    assert "Best is 8/5 6/5.\nThe best play makes the 5-point" in missed.text
    assert "again in 1 hr" in missed.text
    assert "already answered" in (await ada.presses(puzzle, "8/5 6/5")).text
    waits = [HOUR]
    for _ in range(6):
        club.now += waits[-1] - 1
        assert "From your match" not in (await ada.says("/puzzle")).text
        club.now += 1
        puzzle = await ada.says("/puzzle")
        assert "You have seen this puzzle before." in puzzle.text
        solved = await ada.presses(puzzle, "8/5 6/5")
        waits.append(DAY * int(re.search(r"again in (\d+) day", solved.text)[1]))
    assert waits == sorted(set(waits))
    assert waits[-1] > 30 * DAY
    club.now += waits[-1]
    assert "again in 1 hr" in (await ada.presses(await ada.says("/puzzle"), "6/2")).text


async def test_an_error_that_is_solved_at_once_still_comes_back(club, engines, ada):
    await give(ada, error())
    for days in (2, 11, 46, 163, 365):
        puzzle = await ada.says("/puzzle")
        assert FROM_A_FILE in puzzle.text
        assert f"again in {days} days" in (await solves(ada, puzzle)).text
        club.now += days * DAY


async def test_a_generated_puzzle_comes_back_only_if_it_is_missed(club, engines, ada):
    assert "ask you again" not in (await solves(ada, await ada.says("/puzzle"))).text
    await misses(ada, missed := await ada.says("/puzzle"))
    club.now += 400 * DAY
    again = await ada.says("/puzzle")
    assert again.picture == missed.picture
    assert "ask you again" in (await solves(ada, again)).text
    assert "seen this" not in (await ada.says("/puzzle")).text


@pytest.mark.long
async def test_without_errors_a_puzzle_is_made_up_and_waits_for_its_answer(ada):
    puzzle = await ada.says("/puzzle narde")
    assert "Long narde" in puzzle.text
    assert (await ada.says("/puzzle")).picture == puzzle.picture
    assert "Long narde" in (await ada.presses(await solves(ada, puzzle), "Next puzzle")).text


async def test_a_cube_puzzle_is_generated_with_its_score_and_answered_with_a_reason(ada):
    puzzle = await ada.says("/puzzle wrong_take")
    assert "Points still needed: you " in puzzle.text
    assert list(puzzle.buttons) == ["Take", "Drop"]
    answer = await ada.presses(puzzle, "Take")
    assert "The doubled player wins" in answer.text
    assert "You are doubled" in (await ada.presses(answer, "Next puzzle")).text


async def test_the_score_is_given_from_the_side_that_answers(engines, ada):
    await give(ada, wrong_take(score=(2, 4)))
    puzzle = await ada.says("/puzzle cube")
    assert "You play Black. Points still needed: you 3, your opponent 5." in puzzle.text
    assert "or drop and lose this game: 1 point." in puzzle.text
    assert puzzle.picture.sides[puzzle.picture.bottom].name == "Black"


@pytest.mark.parametrize("topic", [Topic.WRONG_TAKE, Topic.WRONG_DROP])
async def test_a_cube_topic_asks_own_errors_with_either_answer(engines, ada, topic):
    others = enumerate((Topic.WRONG_DROP, Topic.MISSED_DOUBLE), start=1)
    await give(ada, wrong_take(), *(wrong_take(n)._replace(topic=other) for n, other in others))
    asked = []
    for _ in range(3):
        asked.append(number_of(puzzle := await ada.says(f"/puzzle {topic}")))
        assert "Either answer can be right." in puzzle.text
        await solves(ada, puzzle)
    assert asked == [1, 2, 4]


async def test_an_answer_explains_the_choice_or_else_the_play_that_was_made(club, engines, ada):
    await give(ada, made := error())
    puzzle = await ada.says("/puzzle")
    _best, second, played = made.analysis.unranked_choices
    wrong = (await misses(ada, puzzle)).text.splitlines()[1]
    assert wrong == plain(why(ENGLISH, Mistake(made.analysis, second)))
    club.now += HOUR
    right = (await solves(ada, await ada.says("/puzzle"))).text.splitlines()[1]
    reason = plain(why(ENGLISH, Mistake(made.analysis, played)))
    assert right == f"Why not {list(puzzle.buttons)[2]}, as you chose in the match? {reason}"
    puzzle = await ada.says("/puzzle")
    assert f"\nWhy not {list(puzzle.buttons)[1]}? " in (await solves(ada, puzzle)).text


async def test_a_focus_asks_what_is_due_then_other_errors_then_new_positions(club, engines, ada):
    for number in (0, 1):
        await give(ada, error(number, topic=Topic.SAFETY))
        await choose(ada, await ada.says("/puzzle"), place=number)
    club.now += DAY
    await give(ada, error(2, 0.5, Topic.HITTING), error(3, 0.1, Topic.SAFETY))
    puzzle, asked = await ada.sends("puzzle:0:0:safety"), []
    for _ in range(4):
        assert puzzle.text.startswith("Puzzle: Playing safe")
        asked.append(number_of(puzzle))
        puzzle = await ada.presses(await solves(ada, puzzle), "Next puzzle")
    assert asked == [2, 4, 1, 5]
    assert engines.asked == [("backgammon", Topic.SAFETY)] * 2


async def test_a_stage_a_game_and_the_cube_each_select_their_own(engines, ada):
    errors = error(0, 0.5), wrong_take(1), error(2, 0.1, turns=2), error(3, 0.05, variant=TAVLA)
    await give(ada, *errors)
    for words, number in (("", 1), ("cube", 2), ("wrong_take", 2), ("middle tavla", 4)):
        assert number_of(await ada.says(f"/puzzle {words}")) == number
    await choose(ada, await ada.says("/puzzle cube"), 1)
    assert number_of(await ada.says("/puzzle opening")) == 3
    assert engines.asked == []


async def test_the_topic_is_no_hint_unless_it_was_asked_for(engines, ada):
    await give(ada, wrong_take())
    assert (await ada.says("/puzzle")).text.startswith("Puzzle · ")


@pytest.mark.parametrize(
    ("typed", "focus", "variant"),
    [
        ("", None, None),
        ("Cube", TopicGroup.CUBE, None),
        ("KÜP", TopicGroup.CUBE, None),
        ("куб короткие нарды", TopicGroup.CUBE, BACKGAMMON),
        ("tavla,  hitting", Topic.HITTING, TAVLA),
        ("acilis uzun tavla", Stage.OPENING, NARDE),
        ("long narde the opening", Stage.OPENING, NARDE),
        ("back checkers", Topic.BACK_CHECKERS, None),
        ("wrong takes", Topic.WRONG_TAKE, None),
    ],
)
def test_a_focus_is_read_as_people_type_it(typed, focus, variant):
    assert read_selection(ENGLISH, typed) == (focus, variant)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_focus_is_read_by_its_value_and_by_its_printed_name(language):
    _ = translator_for(language)
    for focus in FOCUSES:
        for words in (focus.value, focus_name(_, focus)):
            assert read_selection(_, f"{words} backgammon") == (focus, BACKGAMMON)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("cube tavla", "Tavla is played without the cube"),
        ("wrong_take narde", "Long narde is played without the cube"),
        ("narde hitting", "Long narde has no hitting"),
        ("cubes and things", "no puzzles on cubes and things. Name a game"),
        ("x " * 2000, "no puzzles on x x"),
    ],
    ids=lambda text: text[:20],
)
async def test_what_has_no_puzzles_is_refused_with_the_cause(engines, ada, words, cause):
    assert cause in (await ada.says(f"/puzzle {words}")).text
    assert engines.asked == []


async def test_a_tavla_club_is_told_why_its_cube_puzzle_is_backgammon(engines, ada):
    ada.moderates = True
    await ada.says("/admin defaults tavla")
    assert "Tavla is played without the cube, so" in (await ada.says("/puzzle cube")).text
    assert engines.asked == [("backgammon", TopicGroup.CUBE)]


async def test_a_search_that_finds_nothing_says_so(engines, ada):
    engines.trouble = [None]
    nothing = await ada.says("/puzzle gammons tavla")
    assert "could not find a new puzzle of that kind" in nothing.text
    engines.trouble = []
    for label in ("Look again", "Any puzzle"):
        await solves(ada, await ada.presses(nothing, label))
    assert engines.asked[1:] == [("tavla", Topic.GAMMONS), ("tavla", None)]


async def test_a_player_has_one_search_at_a_time(engines, ada, ben, monkeypatch):
    generate, searching, found = engines.generate_puzzle, asyncio.Event(), asyncio.Event()

    async def slow_in_narde(variant, *rest):
        if variant is NARDE:
            searching.set()
            await found.wait()
        return await generate(variant, *rest)

    monkeypatch.setattr(engines, "generate_puzzle", slow_in_narde)
    first = asyncio.create_task(ada.says("/puzzle narde"))
    await searching.wait()
    assert "still looking" in (await ada.says("/puzzle tavla")).text
    assert "How do you play" in (await ben.says("/puzzle tavla")).text
    found.set()
    assert "Long narde" in (await first).text
    assert "How do you play" in (await ada.says("/puzzle tavla")).text


async def test_the_longest_button_fits(club, engines, ada):
    await give(ada, error(topic=Topic.BACK_CHECKERS))
    club.sql("UPDATE puzzles SET id = 999999999, attempts = 9999")
    puzzle = await ada.says("/puzzle back checkers backgammon")
    assert max(map(len, puzzle.buttons.values())) <= MAX_BYTES
    assert "Right" in (await solves(ada, puzzle)).text


async def test_a_puzzle_waits_while_its_position_is_in_a_rated_match(club, engines, ada, ben):
    await give(ada, made := error(0, 0.5), error(1))
    asked_before = await ada.says("/puzzle")
    await club.start_match(ada, ben)
    game = made.analysis.match.game
    for position in (game.position, game.position.flipped(), made.played.after.flipped()):
        await club.arrange(position, roll=None)
        for words in ("", "points"):
            assert number_of(await ada.privately.says(f"/puzzle {words}")) == 2
        assert "your rated match #1" in (await solves(ada, asked_before)).text
    await ben.gives_up()
    assert "Right" in (await solves(ada, asked_before)).text


async def test_an_unrated_match_hides_no_puzzle(club, engines, ada, ben):
    await club.start_match(ada, ben, "unrated")
    await give(ada, error_in((await club.stored()).match))
    assert FROM_A_FILE in (await ada.says("/puzzle")).text
