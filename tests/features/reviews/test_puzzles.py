"""The puzzles that uploaded matches give, and those that `/progress` offers."""

import re

import pytest

from chatbot.analysis.puzzles import occurs_in
from chatbot.analysis.topics import Stage, Topic
from chatbot.features.reviews.progress.screens import Career, _keyboard
from chatbot.features.reviews.uploads.screens import WITHDRAW
from chatbot.messages.language import ENGLISH
from chatbot.messages.topic_names import FOCUS_NAMES
from chatbot.rules.variants import VARIANTS
from tests.support.puzzles import invent_puzzles, solves

# Ada plays 6/2 with an opening 3-1, and Ben runs well with 6-5.
FILE = b""" 1 point match

 Game 1
 Ada : 0                           Ben : 0
  1) 31: 6/3 3/2                   65: 24/18 18/13
  2)                               Wins 1 point
"""
FROM_A_FILE = "From a match file that you sent."


@pytest.fixture(autouse=True)
async def engines(club):
    return await invent_puzzles(club)


async def claims(member, shown, seat):
    [data] = (each for each in shown.buttons.values() if re.fullmatch(f"iam:.* {seat}", each))
    return await member.sends(data)


async def test_an_uploads_errors_are_puzzles_only_while_it_is_claimed(club, ada):
    review = await ada.uploads(FILE)
    assert club.sql("SELECT * FROM puzzles") == []
    claimed = await claims(ada, review, 0)
    progress = await ada.says("/progress")
    puzzle = await ada.presses(progress, "Puzzles: Making points")
    assert FROM_A_FILE in puzzle.text
    assert "Why not 6/2, as you chose" in (await ada.presses(puzzle, "8/5 6/5")).text
    await claims(ada, await claims(ada, claimed, WITHDRAW), 1)
    assert club.sql("SELECT * FROM puzzles") == []


async def test_an_error_that_is_in_two_files_is_asked_once(club, ada):
    await claims(ada, await ada.uploads(FILE), 0)
    await ada.uploads(FILE)
    await ada.uploads(FILE.replace(b"65: 24/18 18/13", b"61: 13/7 8/7   "))
    assert len(club.sql("SELECT * FROM claims WHERE seat = 0")) == 2
    await solves(ada, await ada.says("/puzzle"))
    assert FROM_A_FILE not in (await ada.says("/puzzle")).text


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
async def test_each_button_of_progress_asks_for_its_topic_and_game(engines, ada, variant):
    focuses = [focus for focus in (*Stage, *Topic) if occurs_in(focus, variant)]
    rows = _keyboard(ENGLISH, Career(), variant, focuses)
    for focus, (button,) in zip(focuses, rows, strict=False):
        puzzle = await ada.sends(button.data)
        assert puzzle.text.startswith(f"Puzzle: {FOCUS_NAMES[focus]} · ")
        assert (await solves(ada, puzzle)).buttons["Next puzzle"] == button.data
    assert engines.asked == [(variant.name, focus) for focus in focuses]
