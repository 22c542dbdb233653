"""An `.xgp` file in a chat."""

import pytest

from tests.formats.test_xgp import BOARD, START, xgp_file
from tests.support.games import match_file

XGID = f"XGID={BOARD}:0:0:1:41:0:0:0:7:10"


@pytest.mark.parametrize("command", ["/analyse", "/review", ""])
async def test_a_position_file_is_analysed_as_its_xgid(ada, command):
    typed = await ada.says(f"/analyse {XGID}")
    assert "Best with 4-1" in typed.text
    assert (await ada.uploads(xgp_file(dice=(4, 1)), command)).screen == typed.screen
    assert "ouble" in (await ada.uploads(xgp_file(), command)).text


async def test_a_position_file_can_be_named_as_another_game(ada):
    assert (await ada.uploads(xgp_file(dice=(4, 1)), "/analyse tavla")).picture.heading == "Tavla"


async def test_an_id_that_is_typed_in_reply_to_a_file_is_the_one_analysed(club, ada):
    assert "Best with 4-1" in (await ada.uploads(match_file(), f"/analyse {XGID}")).text
    assert club.downloads == 0


async def test_a_file_that_is_no_position_is_refused(club, ada):
    assert "too large" in (await ada.uploads(b"", "/analyse", size=10**8)).text
    assert club.downloads == 0
    assert "not an .xgp position" in (await ada.uploads(match_file(), "/analyse")).text


async def test_the_position_of_ones_own_rated_match_is_refused_in_a_file_too(club, ada, ben, cem):
    await club.start_match(ada, ben)
    file = xgp_file(START, (6, 2), turn=-1)
    for command in ("/analyse", "/review", ""):
        assert "your rated match #1" in (await ada.privately.uploads(file, command)).text
    assert "Best with 6-2" in (await cem.uploads(file, "/analyse")).text
