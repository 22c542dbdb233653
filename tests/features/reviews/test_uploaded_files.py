"""Match files and pasted IDs, as a player sends them in a chat."""

from tests.formats.test_pasted import CLIPBOARDS, XGID
from tests.formats.test_sgf import MATCH


async def test_an_sgf_file_is_reviewed(ada):
    assert "Ben: PR " in (await ada.uploads(MATCH.encode())).text


async def test_clipboard_text_is_analysed_as_its_id(ada):
    plain = await ada.says(f"/analyse {XGID}")
    assert "Best with 6-1" in plain.text
    for text in CLIPBOARDS.values():
        assert (await ada.says(f"/analyse {text}")).text == plain.text


async def test_a_game_that_is_named_after_gnubgs_clipboard_text_is_the_one_analysed(ada):
    answer = await ada.says(f"/analyse GNU Backgammon  {XGID} tavla")
    assert answer.picture.heading == "Tavla"


async def test_a_rated_position_cannot_be_reviewed_by_setting_it_up_in_a_file(club, ada, ben):
    await club.start_match(ada, ben)
    await ada.says("6/2")
    white = "".join(f"[{point}]" for point in "bffffhhhmmmmmxx")
    black = "".join(f"[{point}]" for point in "sssssqqqlllllaa")
    file = f"(;GM[6];AE[a:y]AW{white}AB{black};B[65aggl];W[65xrrm];B[31qtst])"
    assert "your rated match #1" in (await ben.uploads(file.encode())).text
