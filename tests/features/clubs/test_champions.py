from dataclasses import replace

import pytest

from chatbot.delivery.outlet import ChatGone
from chatbot.features.enabled import FEATURES
from chatbot.messages.language import LANGUAGES
from chatbot.rules.clock import HOUR
from tests.features.accounts.test_accounts import link_code
from tests.features.clubs.sheets import imports, moderator, share_club
from tests.features.clubs.summaries import (
    GAMES,
    LONG_NAMES,
    end_season,
    fill_with_long_names,
    hold,
    starting_with,
)
from tests.features.clubs.test_joining import THREAD, TOPIC, in_group, leave
from tests.ratings.test_ratings import OTHER_SERVER, beats
from tests.support.limits import require_within_limits

NO_CHAMPION = "It had no rated results, so its leaderboard has no champion."


@pytest.fixture
def mod(club):
    return moderator(club.member("Mod"))


async def test_each_game_has_its_champions_and_a_button_to_its_leaderboard(club, ada, ben, mod):
    for game in GAMES:
        await beats(club, *((ben, ada) if game == "tavla" else (ada, ben)), game)
    said = await end_season(mod)
    assert said.text.split("\n\n") == [
        "Season 1 is over",
        "Backgammon\n🥇 Ada · 1510\n🥈 Ben · 1490",
        "Nackgammon\n🥇 Ada · 1510\n🥈 Ben · 1490",
        "Tavla\n🥇 Ben · 1510\n🥈 Ada · 1490",
        "Long narde\n🥇 Ada · 1510\n🥈 Ben · 1490",
    ]
    assert said.pings == []
    await beats(club, ada, ben, "tavla")
    past = await ada.presses(said, "Leaderboard: Tavla")
    assert "Tavla · season 1\n1. Ben 1510? (1–0) 🏆\n2. Ada 1490? (0–1)\n" in past.text
    assert "🏆" not in (await ada.says("/leaderboard tavla")).text


@pytest.mark.parametrize(
    ("points", "places"),
    [
        ([9, 8, 7, 6], ["🥇 A · 1609", "🥈 B · 1608", "🥉 C · 1607"]),
        ([9, 9, 7, 7, 6], ["🥇 A, B · 1609", "🥉 C, D · 1607"]),
        ([9, 9, 9, 7], ["🥇 A, B, C · 1609"]),
        ([9, 8, 8, 8, 8, 8], ["🥇 A · 1609", "🥈 B, C, D, E and others · 1608"]),
    ],
)
async def test_ties_share_a_place(mod, points, places):
    rows = (f"{name},{1600 + more}" for name, more in zip("ABCDEF", points, strict=False))
    await imports(mod, "\n".join(["name,rating", *rows]))
    assert (await end_season(mod)).text.splitlines()[3:] == places


async def test_an_empty_season_says_so_once_for_two_taps(club, ada, ben, mod):
    await beats(club, ada, ben)
    await end_season(mod)
    await mod.presses(await mod.says("/admin season"), "Start season 3", times=2)
    [said] = starting_with(club, "Season 2")
    assert (said.text, said.buttons) == (f"Season 2 is over\n{NO_CHAMPION}", {})


async def test_a_hidden_player_is_named_and_a_forgotten_one_is_not(club, ada, ben, mod):
    await beats(club, ada, ben)
    await ben.says("/settings hidden")
    await ada.presses(await ada.says("/forget"), "Yes, forget me")
    assert (await end_season(mod)).text.endswith("Backgammon\n🥇 Ben · 1490")


async def test_it_names_the_winners_of_that_seasons_events_in_this_club(club, ada, ben, mod):
    await hold(mod, ada, ben, 'name "Old Cup"')
    assert (await end_season(mod)).text.endswith("Winners of events\nOld Cup #1: Ada")
    await hold(mod, ben, ada)
    await hold(mod, ada, ben, command="/league")
    await hold(mod, ben, ada, command="/ladder")
    await hold(*(each.at(OTHER_SERVER) for each in (mod, ada, ben)))
    await mod.says("/tournament create")
    assert (await end_season(mod)).text.endswith(
        "Winners of events\nLadder #4: Ben\nLeague #3: Ada\nKnockout #2: Ben"
    )


@pytest.mark.parametrize(
    ("act", "ending"),
    [
        ("result", "Winners of events\nKnockout #1: Ben"),
        ("result nobody", NO_CHAMPION),
        ("replay", NO_CHAMPION),
    ],
)
async def test_only_an_events_last_finish_counts(club, ada, ben, mod, act, ending):
    await hold(mod, ada, ben)
    await mod.says(f"/tournament {act}", ben)
    await club.wait(1)
    assert (await end_season(mod)).text.endswith(ending)


async def test_every_chat_of_a_club_is_told_in_its_language_and_by_its_names(club, ada, ben, mod):
    far_mod, tim, uma = (in_group(club, name, TOPIC, moderates=True) for name in ("F", "Tim", "U"))
    await beats(club, tim, uma)
    await hold(far_mod, tim, uma, 'name "Before joining"')
    await club.wait(HOUR)
    await share_club(mod, far_mod)
    await beats(club, ada, ben, "narde")
    await hold(far_mod, uma, tim, 'name "Shared"')
    await club.on_telegram("Adelaide", "777").links(await link_code(ada))
    await far_mod.says("/admin ru")
    here = await end_season(mod.at(THREAD))
    there = club.seen_by(tim)[-1]
    assert (here.chat, there.topic) == ("thread", "7")
    assert here.text == (
        "Season 2 is over\n\nLong narde\n🥇 Ada · 1510\n🥈 Ben · 1490\n\n"
        "Winners of events\nShared #2: U"
    )
    assert "Длинные нарды\n🥇 Adelaide · 1510" in there.text
    assert "1. Ada 1510" in (await ben.presses(here, "Leaderboard: Long narde")).text


async def test_it_outlasts_a_restart_but_is_not_for_a_chat_that_has_left(club, ada, ben, mod):
    far_mod = in_group(club, "Fatma", moderates=True)
    await share_club(mod, far_mod)
    await beats(club, ada, ben)
    club.outlet.refusing = dict.fromkeys(("group", "-100"), ChatGone())
    await end_season(mod)
    await leave(far_mod)
    assert starting_with(club, "Season") == []
    club.outlet.refusing = {}
    await club.restart(after=HOUR)
    await club.wait(HOUR)
    [said] = starting_with(club, "Season")
    assert (said.chat, "🥇 Ada" in said.text) == ("group", True)


async def test_without_events_it_names_the_champions_alone(club, ada, ben, mod):
    await beats(club, ada, ben)
    await hold(mod, ada, ben)
    club.features = [feature for feature in FEATURES if not feature.event_lines]
    await club.restart()
    assert (await end_season(mod)).text.endswith("🥈 Ben · 1490")


@pytest.mark.long
@pytest.mark.parametrize(("language", "name"), list(zip(LANGUAGES, LONG_NAMES, strict=True)))
async def test_it_fits_with_the_longest_names(club, mod, language, name):
    await fill_with_long_names(mod, name)
    said = await end_season(replace(mod, language=language))
    assert (said.text.count("🥇"), "#12: " in said.text, said.text[-2:]) == (4, True, "\n…")
    require_within_limits(said.screen, club.outlet.room)
