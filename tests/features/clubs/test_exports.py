from dataclasses import replace
from types import SimpleNamespace

import pytest

from chatbot.features.clubs.spreadsheets import commands, pacing, screens
from chatbot.rules.variants import VARIANTS
from tests.features.clubs.sheets import (
    RESULTS,
    TELEGRAM_GROUP,
    exported,
    exported_rows,
    imports,
    leaders,
    moderator,
    preview,
    share_club,
)
from tests.ratings.test_ratings import OTHER_SERVER, beats


@pytest.fixture
def mod(club):
    return moderator(club.member("Mod"))


async def test_an_export_has_the_clubs_members_ratings_and_results(club, ada, ben, cem, mod):
    await beats(club, ada, ben, "5")
    await beats(club, cem.at(OTHER_SERVER), ada.at(OTHER_SERVER))
    answer = await mod.says("/admin export")
    assert "Members: 2\nRatings: 2\nResults: 1" in answer.text
    assert answer.screen.file.name == "club.csv"
    assert (await mod.presses(answer, "Ratings")).screen.file.name == "ratings.csv"
    assert await exported_rows(mod, "members", "name guest") == [("Ada", "no"), ("Ben", "no")]
    [(name, rating, wins), _ben] = await exported_rows(mod, "ratings", "name rating wins")
    assert (name, float(rating), wins) == ("Ada", pytest.approx(1522.36, abs=0.01), "1")
    assert await exported_rows(mod, "results", "date winner loser length rated source") == [
        ("2027-01-15 08:00:00", "Ada", "Ben", "5", "yes", "online")
    ]
    assert "members, ratings, results" in (await mod.says("/admin export prizes")).text


@pytest.mark.parametrize("limit", ["MOST_PLAYERS", "MOST_RATINGS", "MOST_BYTES"])
async def test_an_export_says_when_it_is_too_large_for_one_import(mod, monkeypatch, limit):
    await imports(mod, RESULTS)
    monkeypatch.setattr(screens, limit, 1)
    assert "may be too large for one /admin import" in (await mod.says("/admin export")).text


async def test_an_export_says_when_it_is_too_long_to_import_or_to_send(mod, monkeypatch):
    await imports(mod, RESULTS)
    assert "reads this file" in (await mod.says("/admin export")).text
    monkeypatch.setattr(screens, "MOST_RESULTS", 1)
    assert "The ratings alone" in (await mod.says("/admin export")).text
    assert "reads this file" in (await mod.says("/admin export ratings")).text
    monkeypatch.setattr(commands, "_MOST_BYTES_SENT", len(await exported(mod)) - 1)
    assert "too large to send" in (await mod.says("/admin export")).text


async def test_times_are_in_the_clubs_zone(club, ada, ben, mod):
    await beats(club, ada, ben)
    await mod.says("/admin timezone Europe/Istanbul")
    assert await exported_rows(mod, "results", "date") == [("2027-01-15 11:00:00",)]


@pytest.mark.long
async def test_an_export_gives_an_empty_club_the_same_standings_in_every_game_and_season(
    club, ada, ben, cem, mod
):
    await beats(club, cem, ada)
    await mod.presses(await mod.says("/admin season"), "Start season 2")
    for game in VARIANTS:
        await beats(club, ada, ben, f"{game} 3")
        await beats(club, ben, cem, game)
    await beats(club, cem, ben, "unrated")
    await mod.says("/admin void 2")
    await imports(mod, RESULTS)
    there, data = mod.at(OTHER_SERVER), await exported(mod)
    await imports(there, data)
    for words in [*VARIANTS, "season 1"]:
        assert await leaders(there, words) == await leaders(mod, words) != []
    columns = "record game name rating experience wins losses date length winner loser rated"
    assert await exported_rows(there, "", columns) == await exported_rows(mod, "", columns)
    for member in (mod, there):
        assert "nothing new" in (await preview(member, data)).text


@pytest.mark.parametrize("part", ["ratings", "results"])
async def test_either_part_alone_gives_the_same_standings(club, ada, ben, cem, mod, part):
    for winner, loser in (ada, ben), (ben, cem), (cem, ada), (ada, cem):
        await beats(club, winner, loser, "3")
    await imports(mod.at(OTHER_SERVER), await exported(mod, part))
    assert await leaders(mod.at(OTHER_SERVER)) == await leaders(mod) != []


async def test_namesakes_ties_and_names_like_formulas_survive_the_trip(club, ada, ben, mod):
    other_ada = replace(club.member("Cem"), person=replace(club.member("Cem").person, name="Ada"))
    await beats(club, ada, ben)
    await beats(club, other_ada, club.member("=SUM(A1)"))
    assert ("'=SUM(A1)",) in await exported_rows(mod, "members", "name")
    await imports(mod.at(OTHER_SERVER), await exported(mod))
    assert await leaders(mod.at(OTHER_SERVER)) == await leaders(mod)
    assert len(await leaders(mod)) == 4


async def test_a_forgotten_player_is_exported_without_a_name(club, ada, ben, mod):
    await beats(club, ada, ben)
    await ben.presses(await ben.says("/forget"), "Yes, forget me")
    data = await exported(mod)
    assert b"Ben" not in data
    members = b" ".join(row for row in data.splitlines() if row.startswith(b"member"))
    assert (b"Ada" in members, b"Player" in members) == (True, False)
    assert await exported_rows(mod, "results", "winner loser") == [("Ada", "Player 2")]
    await imports(mod.at(OTHER_SERVER), data)
    assert await leaders(mod.at(OTHER_SERVER)) == await leaders(mod)


async def test_a_shared_club_is_exported_and_imported_whole_from_either_platform(
    club, ada, ben, mod
):
    cem, yan = (club.on_telegram(name, name).at(TELEGRAM_GROUP) for name in ("Cem", "Yan"))
    await beats(club, cem, yan)
    before_joining = await leaders(cem)
    await share_club(mod, moderator(cem))
    await beats(club, ada, ben)
    await imports(moderator(cem), "winner,loser\nYan,Ben\n")
    assert club.sql("SELECT * FROM guests") == []
    assert len(await leaders(ada)) == 3
    assert await exported(moderator(cem)) == await exported(mod)
    await imports(mod.at(OTHER_SERVER), await exported(mod))
    assert await leaders(mod.at(OTHER_SERVER)) == await leaders(mod)
    champion, second = before_joining
    assert await leaders(mod.at(OTHER_SERVER), "season 1") == [f"{champion} 🏆", second]


async def test_a_moderator_who_has_used_their_share_of_time_must_wait(ada, mod, monkeypatch):
    monkeypatch.setattr(pacing, "BURST", 0)
    monkeypatch.setattr(pacing, "_SHARE", 1e-9)
    assert "Members: 0" in (await mod.says("/admin export")).text
    assert "Try again in a minute" in (await mod.says("/admin export")).text
    assert "Members: 0" in (await moderator(ada).says("/admin export")).text


async def test_a_stall_is_not_charged_to_the_moderator_who_was_waiting(club, monkeypatch):
    clocks = SimpleNamespace(monotonic=lambda: 0, process_time=lambda: 0)
    monkeypatch.setattr(pacing, "time", clocks)
    paced, turns = club.bot.services.get(pacing.Pacing), 0
    for _ in range(2):
        async with paced.turn(TELEGRAM_GROUP.chat):
            clocks.monotonic, turns = lambda: 2 * pacing.BURST, turns + 1
    assert turns == 2
