"""A client can put anything in a button's data. An error in the log fails these tests."""

import itertools

import pytest

from tests.support.features import BUTTON_VERBS

pytestmark = pytest.mark.long

WORDS = (
    "",
    "0",
    "-1",
    "9" * 80,
    "٣",
    "²",
    "\0",
    "a\0b 1",
    "\ud83c",
    "season " + "9" * 60,
    "page 999999999 season 999999999",
    "join 99999999999999",
    "void 999999999",
    "999999999 999999999 9",
    "1 999 played",
    "0 confirmed ",
    "%s {0} {x} '; --",
)


async def test_nothing_that_an_onlooker_makes_up_touches_a_match(club, ada, ben, cem):
    await club.start_match(ada, ben)
    await ada.says("/tournament create")
    before = await club.stored()
    ids = itertools.cycle(["0:0", "1:1", "999999999:999999999", "1:0"])
    for verb, words in itertools.product(BUTTON_VERBS, WORDS):
        await cem.sends(f"{verb}:{next(ids)}:{words}")
    after = await club.stored()
    assert (after.match, after.steps, after.timer) == (before.match, before.steps, before.timer)


async def test_made_up_words_from_the_player_to_move_or_a_moderator_change_nothing(club, ada, ben):
    await club.start_match(ada, ben)
    ada.moderates, before = True, await club.stored()
    verbs = ("move", "step", "pick", "undo", "done", "resign", "concede", "accept", "admin")
    for verb, words in itertools.product(verbs, WORDS):
        await ada.sends(f"{verb}:1:1:{words}")
    assert await club.stored() == before
