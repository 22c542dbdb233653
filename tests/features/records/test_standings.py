from dataclasses import replace

import pytest

from chatbot.features.records.screens.leaderboard import Joiner, Leaderboard, leaderboard_screen
from chatbot.messages.language import LANGUAGES, translator_for
from chatbot.ratings.store.standings import Pool
from chatbot.render import page
from chatbot.render.sheets import render_sheet
from chatbot.rules.variants import VARIANTS
from tests.features.accounts.test_accounts import link_code, require_ratings_equal_their_ledgers
from tests.ratings.test_ratings import beats


@pytest.fixture
def mod(club):
    return replace(club.member("Mod"), moderates=True)


async def test_a_past_season_opens_on_a_game_that_was_played_in_it(club, ada, ben, mod):
    await beats(club, ada, ben, "tavla")
    await mod.presses(await mod.says("/admin season"), "Start season 2")
    await beats(club, ben, ada)
    past = await ada.says("/leaderboard season 1")
    assert past.text.startswith("Leaderboard: Tavla · season 1\n1. Ada")
    assert "That season had no rated match" in (await ada.presses(past, "Backgammon")).text
    here = await ada.presses(await ada.presses(past, "Everywhere"), "Here")
    assert here.text.startswith("Leaderboard: Tavla · season 2")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("season", "Which season? Give its number, as in /leaderboard season 1."),
        ("season last", "Which season? Give its number, as in /leaderboard season 1."),
        ("page", "Which page? Give its number, as in /leaderboard page 2."),
        ("season 9", "There is no season 9 here. The current one is season 1."),
        ("season   0", "There is no season 0 here. The current one is season 1."),
        ("everywhere season 2", "The global leaderboard has no seasons."),
    ],
)
async def test_a_season_that_cannot_be_shown_is_refused_with_the_cause(
    club, ada, ben, words, cause
):
    assert cause in (await ada.says(f"/leaderboard {words}")).text
    await beats(club, ada, ben)
    assert cause in (await ada.says(f"/leaderboard {words}")).text


async def test_the_picture_of_an_empty_leaderboard_says_why_it_is_empty(ada):
    picture = (await ada.says("/leaderboard")).picture
    assert picture.note.startswith("No rated match yet.")
    assert render_sheet(picture) != render_sheet(replace(picture, note=""))


async def test_a_rating_that_is_not_listed_has_no_place(club, ada, ben, cem, mod):
    await beats(club, ada, ben)
    await beats(club, cem, ben)
    await mod.says("/admin void 1")
    assert (await ada.says("/profile")).text.splitlines()[1] == "Backgammon here: 1500? (0–0)"
    await ada.says("/settings hide")
    hidden = await ada.privately.says("/profile")
    assert hidden.text.splitlines()[1] == "Backgammon everywhere: 1510? (1–0)"


async def test_voiding_does_not_reverse_points_that_a_link_has_cancelled(club, ada, ben, cem, mod):
    far_ada = club.on_telegram("Adelaide", "7")
    await beats(club, ada, ben, "5")
    await beats(club, far_ada.at(ada.place), cem)
    await far_ada.links(await link_code(ada))
    assert "1. Ada 1522? (2–0)" in (await ada.says("/leaderboard")).text
    await mod.says("/admin void 2")
    assert "1. Ada 1522? (1–0)" in (await ada.says("/leaderboard")).text
    assert "here: 1500? (0–0)" in (await cem.says("/profile")).text
    require_ratings_equal_their_ledgers(club)


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_title_or_note_of_a_leaderboard_is_cut_off(monkeypatch, language):
    drawn = []
    monkeypatch.setattr(page, "draw_line", lambda _draw, _at, text, *_style: drawn.append(text))
    for variant in VARIANTS:
        for board in (
            Leaderboard(Pool(None, variant), is_global=True),
            *(Leaderboard(Pool(1, variant), False, 11, 12, joiner) for joiner in Joiner),
        ):
            picture = leaderboard_screen(translator_for(language), board, False).picture
            drawn.clear()
            render_sheet(picture)
            assert " · ".join(drawn) == f"{picture.title} · {picture.note}"
