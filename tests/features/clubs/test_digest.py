from dataclasses import replace
from datetime import UTC, datetime

import pytest

from chatbot.features.enabled import FEATURES
from chatbot.identity import Place
from chatbot.match.delivered import chat_moved
from chatbot.messages.language import LANGUAGES
from chatbot.rules.clock import DAY
from tests.features.accounts.test_accounts import link_code
from tests.features.clubs.sheets import imports, moderator, share_club
from tests.features.clubs.summaries import (
    GAMES,
    LONG_NAMES,
    end_season,
    fill_with_long_names,
    hold,
    report,
    starting_with,
    wait_until,
)
from tests.features.clubs.test_joining import THREAD, TOPIC, in_group, leave
from tests.ratings.test_ratings import OTHER_SERVER, beats
from tests.support.club import GROUP
from tests.support.limits import require_within_limits

# The scripted time begins on Friday, 15 January 2027.
MONDAY = "2027-01-18 09:00"


@pytest.fixture
async def mod(club):
    mod = moderator(club.member("Mod"))
    await mod.says("/admin digest on")
    return mod


def digests(club):
    return starting_with(club, "Weekly digest")


async def monday_digest(club):
    await wait_until(club, MONDAY)
    [digest] = digests(club)
    return digest


async def next_posted_at(mod):
    """Play a match, and return the time in UTC at which the next digest appears."""
    club = mod.club
    await club.wait(1)
    await report(mod, "Ann", "Bo")
    before = len(digests(club))
    [(due,)] = club.sql("SELECT at FROM wakeups WHERE kind = 'digest'")
    await club.wait(due - club.now - 1)
    assert len(digests(club)) == before
    await club.wait(1)
    assert len(digests(club)) == before + 1
    assert "Matches played: 1 " in digests(club)[-1].text
    return f"{datetime.fromtimestamp(club.now, UTC):%d %b %H:%M}"


@pytest.mark.parametrize("words", ["", "on", "off", "daily"])
async def test_it_is_for_moderators_and_not_for_a_private_chat(club, ada, mod, words):
    before = club.dump()
    assert "Only those who can manage" in (await ada.says(f"/admin digest {words}")).text
    assert "Only those who can manage" in (await ada.sends(f"admin:0:0:digest {words}")).text
    assert "not a private chat" in (await mod.privately.says(f"/admin digest {words}")).text
    assert club.dump() == before


async def test_the_menu_shows_the_switch_and_moves_the_digest(club, ada, ben, mod):
    assert "turned on with /admin digest on" in (await mod.says("/admin digest daily")).text
    status = await mod.presses(await mod.says("/admin"), "Weekly digest")
    assert status.text.startswith("The weekly digest is on, and is posted here.")
    assert status.text.endswith("The next one: Mon 18 Jan, 09:00 (UTC)")
    elsewhere = await mod.at(THREAD).says("/admin digest")
    assert "in another channel or topic" in elsewhere.text
    await mod.at(THREAD).presses(elsewhere, "Post it here")
    await beats(club, ada, ben)
    assert (await monday_digest(club)).chat == "thread"
    assert "is off" in (await mod.presses(status, "Turn it off")).text
    await club.wait(DAY)
    await beats(club, ada, ben)
    await club.wait(14 * DAY)
    assert (len(digests(club)), club.sql("SELECT * FROM wakeups")) == (1, [])


async def test_it_sums_up_the_week_in_every_game(club, ada, ben, cem, mod):
    for game in GAMES[:3]:
        await beats(club, ada, ben, game)
    await beats(club, cem, ada, "narde 5")
    await beats(club, ben, cem, "unrated")
    await report(mod, "Ann", "Bo")
    await hold(mod, ben, cem, 'name "Winter Cup"')
    await mod.says("/ladder create")
    await mod.says("/league create")
    await mod.says("/tournament create swiss start wednesday 19:00")
    digest = await monday_digest(club)
    assert digest.text.splitlines() == [
        "Weekly digest: 11 Jan – 18 Jan",
        "Matches played: 6 (1 over the board)",
        "Most active: Ada, Ben · 4 matches",
        "Biggest rating gain: Cem · +22.4 (Long narde)",
        "",
        "Leaders",
        "Backgammon: Ann, Ada · 1510",
        "Nackgammon: Ada · 1510",
        "Tavla: Ada · 1510",
        "Long narde: Cem · 1522",
        "",
        "Winners of events",
        "Winter Cup #1: Ben",
        "",
        "Current and coming events",
        "Swiss #4: Wed 20 Jan, 19:00 (UTC)",
        "League #3: open for sign-up",
        "Ladder #2: running",
    ]
    assert digest.pings == []
    assert "Leaderboard: Backgammon" in (await ada.presses(digest, "Leaderboard")).text


async def test_a_week_with_no_match_that_counts_has_no_digest(club, ada, ben, mod):
    await beats(club, ada, ben)
    await report(mod, "Ann", "Bo", "unrated")
    await club.start_match(ada, ben)
    for act in ("void 1", "void 2", "abort 3"):
        await mod.says(f"/admin {act}")
    await imports(mod, "date,winner,loser\n2027-01-14,Zoë,Yan\n")
    await beats(club, ada.at(OTHER_SERVER), ben.at(OTHER_SERVER))
    await ada.says("/computer easy")
    await ada.gives_up()
    await mod.says("/ladder create")
    ended = club.sql("SELECT status FROM matches WHERE community_id = 1 ORDER BY id")
    assert ended == [("finished",), ("recorded",), ("aborted",), ("recorded",), ("finished",)]
    await wait_until(club, MONDAY)
    assert digests(club) == []
    assert await next_posted_at(mod) == "25 Jan 09:00"


async def test_an_event_that_was_won_is_in_one_digest(club, ada, ben, mod):
    await hold(mod, ada, ben)
    await wait_until(club, "2027-02-02 00:00")
    [digest] = digests(club)
    assert digest.text.endswith("Matches played: 0\n\nWinners of events\nKnockout #1: Ada")


async def test_a_gain_is_net_and_spans_a_new_season(club, ada, ben, cem, mod):
    await beats(club, ben, cem, "5")
    await end_season(mod)
    await beats(club, ada, ben)
    assert "gain: Ben · +12.4 (Backgammon)\n\nLeaders\nBackgammon: Ada" in (
        (await monday_digest(club)).text
    )


async def test_it_keeps_to_nine_in_the_clubs_zone_through_summer_time(club, mod):
    await mod.says("/admin timezone Berlin")
    await wait_until(club, "2027-03-16 00:00")
    assert await next_posted_at(mod) == "22 Mar 08:00"
    await club.restart(after=DAY)
    assert await next_posted_at(mod) == "29 Mar 07:00"


async def test_a_change_of_zone_neither_repeats_nor_skips_a_week(club, mod):
    assert await next_posted_at(mod) == "18 Jan 09:00"
    await mod.says("/admin timezone Honolulu")
    assert await next_posted_at(mod) == "25 Jan 19:00"
    await club.wait(DAY)
    await report(mod, "Ann", "Bo")
    await wait_until(club, "2027-02-01 12:00")
    await mod.says("/admin timezone Auckland")
    await club.wait(1)
    assert len(digests(club)) == 3
    assert await next_posted_at(mod) == "07 Feb 20:00"


async def test_after_long_downtime_one_digest_covers_what_was_missed(club, ada, ben, mod):
    await beats(club, ada, ben)
    await club.restart(after=26 * DAY)
    await club.wait(60)
    [digest] = digests(club)
    assert digest.text.startswith("Weekly digest: 11 Jan – 8 Feb\nMatches played: 1\n")
    assert await next_posted_at(mod) == "15 Feb 09:00"


async def test_each_community_has_its_own_switch_and_language_and_the_clubs_figures(
    club, ada, ben, mod
):
    far_mod, tim, uma = (in_group(club, name, TOPIC, moderates=True) for name in ("F", "Tim", "U"))
    await far_mod.says("/admin timezone Istanbul")
    await share_club(mod, far_mod)
    await beats(club, ada, ben, "narde")
    await beats(club, tim, uma, "narde 5")
    await wait_until(club, "2027-01-18 06:00")
    [digest] = digests(club)
    assert (digest.chat, "Matches played: 2\n" in digest.text) == ("group", True)
    assert club.seen_by(tim)[-1].text.startswith("#2")

    await replace(far_mod, language="ru").says("/admin digest on")
    await mod.says("/admin digest off")
    await club.wait(DAY)
    await beats(club, ada, ben, "tavla")
    await wait_until(club, "2027-01-25 06:00")
    assert (club.last.topic, "Длинные нарды: Tim · 1522" in club.last.text) == ("7", True)
    assert club.seen_by(mod)[-1].text.startswith("#3")


async def test_a_community_that_leaves_a_club_is_back_in_its_own_zone(club, mod):
    far_mod = in_group(club, "Fatma", moderates=True)
    await share_club(mod, far_mod)
    await far_mod.says("/admin timezone Honolulu")
    await leave(far_mod)
    assert await next_posted_at(mod) == "18 Jan 09:00"


async def test_linked_accounts_are_one_player_and_a_forgotten_one_is_not_named(
    club, ada, ben, cem, mod
):
    far_mod, tim, uma = (in_group(club, name, moderates=True) for name in ("F", "Tim", "Uma"))
    await share_club(mod, far_mod)
    for loser in (ada, cem, cem):
        await beats(club, ben, loser, "5")
    await beats(club, ada, cem)
    await beats(club, tim, uma, "tavla")
    await beats(club, tim, uma, "tavla")
    await tim.privately.links(await link_code(ada))
    await ben.presses(await ben.says("/forget"), "Yes, forget me")
    text = (await monday_digest(club)).text
    assert "played: 6\nMost active: Ada · 4 matches\nBiggest rating gain: Ada · +" in text
    assert "Ben" not in text
    assert "Player" not in text


@pytest.mark.parametrize("turned_on", ["old", "new", "old new"])
async def test_a_group_with_a_new_id_keeps_its_digest(club, turned_on):
    new = Place(GROUP.chat._replace(id="new"), community="new")
    old_mod = moderator(club.member("Mod"))
    mods = {"old": old_mod, "new": old_mod.at(new)}
    for name, each in mods.items():
        await each.says(f"/admin digest {'on' if name in turned_on else 'off'}")
    await end_season(mods["new"])
    await chat_moved(club.bot.manager, GROUP.chat, new.chat)
    assert await next_posted_at(mods["new"]) == "18 Jan 09:00"
    assert club.last.chat == "new"


async def test_without_events_it_has_the_matches_alone(club, ada, ben, mod):
    await beats(club, ada, ben)
    await hold(mod, ada, ben)
    club.features = [feature for feature in FEATURES if not feature.event_lines]
    await club.restart()
    assert (await monday_digest(club)).text.endswith("Leaders\nBackgammon: Ada · 1510")


@pytest.mark.long
@pytest.mark.parametrize(("language", "name"), list(zip(LANGUAGES, LONG_NAMES, strict=True)))
async def test_it_fits_with_the_longest_names(club, mod, language, name):
    await beats(club, *await fill_with_long_names(mod, name))
    for number in range(12):
        await mod.says(f'/tournament create name "{number}{name[:38]}" start wednesday 19:00')
    await mod.says(f"/admin {language}")
    await wait_until(club, MONDAY)
    text = club.last.text
    assert ("#12: " in text, "#13: " in text, text.count("\n…")) == (True, True, 2)
    require_within_limits(club.last.screen, club.outlet.room)
