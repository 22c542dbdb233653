import json

import pytest

from chatbot.rules.variants import VARIANTS
from tests.features.coach.test_coach import a_bad_start
from tests.features.computer.test_computer import play_out


@pytest.mark.parametrize(
    ("words", "level", "length"),
    [
        ("pr12", "pr12", 1),
        ("PR 12 5", "pr12", 5),
        ("5 pr-40", "pr40", 5),
        ("пр2", "pr2", 1),
        ("club player 3", "pr8", 3),
        ("любитель", "pr12", 1),
        ("şampiyon", "pr5", 1),
        ("adaptive", "adaptive20", 1),
        ("my level 7", "adaptive20", 7),
    ],
)
async def test_a_level_is_asked_for_by_pr_or_by_name(club, ada, words, level, length):
    await ada.says(f"/computer {words}")
    stored = await club.stored()
    assert (stored.level, stored.terms.rules.length) == (level, length)
    assert f"Sheshbesh (pr{stored.level.pr})" in club.messages[0].text


@pytest.mark.parametrize("words", ["pr1", "pr41", "pr 0", "pr" + "9" * 400], ids=range(4))
async def test_a_level_out_of_range_is_refused_with_the_limits(club, ada, words):
    assert "from pr2, the strongest, to pr40" in (await ada.says(f"/computer {words}")).text
    assert club.messages == []


@pytest.mark.long
@pytest.mark.parametrize("variant", VARIANTS)
async def test_it_plays_each_game_to_the_end_across_a_restart(club, ada, variant):
    club.dice = None
    await ada.says(f"/computer pr25 {variant}")
    await club.restart()
    await play_out(club, ada)
    assert "wins the match" in club.last.text
    assert "Against the computer: pr25 " in (await ada.says(f"/profile {variant}")).text
    await ada.presses(club.last, "Rematch")
    assert (await club.stored(2)).level == "pr25"


async def test_the_menu_offers_a_few_by_name_beside_the_old_five(club, ada):
    menu = await ada.sends("levels:0:0:")
    assert "\nAmateur – PR 12\n" in menu.text
    assert {"My level", "Learner", "Champion", "Easy", "Master"} < set(menu.buttons)
    await ada.presses(menu, "Amateur")
    assert (await club.stored()).level == "pr12"


def set_performance(club, match, lost, decisions):
    figures = json.dumps({"lost": lost, "decisions": decisions})
    club.sql(f"UPDATE seats SET performance = '{figures}' WHERE match_id = {match} AND seat = 0")


async def test_adaptive_follows_the_latest_reviewed_play_each_time(club, ada, ben):
    async def next_level(words):
        await ada.says(f"/computer {words}")
        [(match,)] = club.sql("SELECT max(id) FROM matches")
        await ada.sends(f"concede:{match}:0:0 confirmed")
        return (await club.stored(match)).level

    for _ in range(2):
        club.script([(3, 1), (6, 5), (4, 2)])
        await ada.presses(await a_bad_start(club, ada, ben, "unrated"), "Review")
    set_performance(club, 1, lost=6, decisions=100)
    set_performance(club, 2, lost=3, decisions=300)
    assert await next_level("adaptive") == "adaptive11"
    assert await next_level("adaptive narde") == "adaptive11"
    set_performance(club, 2, lost=4, decisions=400)
    assert await next_level("") == "adaptive5"
