import asyncio
from dataclasses import replace

import pytest

from chatbot.features.clubs.spreadsheets import actions, planning, steps
from chatbot.match.delivered import chat_moved
from chatbot.people.store import guests
from chatbot.ratings.store import ratings
from tests.features.accounts.test_accounts import link_code
from tests.features.clubs.sheets import (
    RATINGS,
    RESULTS,
    exported_rows,
    imports,
    leaders,
    moderator,
    preview,
)
from tests.ratings.test_ratings import OTHER_SERVER, beats
from tests.support.club import GROUP

IMPORTED_RATINGS = ["1. Ada 1612? (0–0)", "2. Zoë 1480? (0–0)"]


@pytest.fixture
def mod(club):
    return moderator(club.member("Mod"))


async def test_a_preview_says_what_would_be_added_and_changes_no_rating(club, ada, ben, mod):
    await beats(club, ada, ben)
    before = await leaders(ada)
    text = (await preview(mod, RESULTS)).text
    assert "Ratings: 0\nResults: 2\nNew guests: 1\nI do not know these names here: Zoë\n" in text
    assert "If the present ratings already include them" in text
    assert await leaders(ada) == before
    assert club.sql("SELECT * FROM guests") == []


async def test_starting_ratings_are_listed_and_played_on_from(club, ada, ben, mod):
    await ada.says("/challenge")
    await ada.says("/stop")
    await imports(mod, RATINGS.replace("Ada", "ADA"))
    assert await leaders(ben) == IMPORTED_RATINGS
    await beats(club, ada, ben)
    assert "Ada 1612 → 1622" in club.last.text
    assert await exported_rows(mod, "members", "name guest") == [
        ("Ada", "no"),
        ("Zoë", "yes"),
        ("Ben", "no"),
    ]


async def test_results_are_rated_by_date_as_if_they_had_been_played_here(club, mod, monkeypatch):
    monkeypatch.setattr(steps, "ROOM_IN_A_STEP", 7)
    ada, ben, cem = (club.member(name).at(OTHER_SERVER) for name in ("Ada", "Ben", "Cem"))
    for winner, loser, terms in (ada, ben, "5"), (cem, ada, "7"), (ben, cem, "3"), (ada, ben, "1"):
        await beats(club, winner, loser, terms)
    everywhere = await leaders(mod, "everywhere")
    rows = "3.3.26;Ben;Cem;3\n1.3.26;Ada;Ben;5\n4.3.26;Ada;Ben;1\n2.3.26;Cem;Ada;7\n"
    await imports(mod, f"date;winner;loser;length\n{rows}")
    columns = "name rating experience wins losses"
    played = await exported_rows(mod.at(OTHER_SERVER), "ratings", columns)
    assert await exported_rows(mod, "ratings", columns) == played
    assert await leaders(mod, "everywhere") == everywhere


async def test_rows_without_a_game_or_length_get_the_communitys_default(mod):
    await mod.says("/admin defaults tavla 5")
    text = (await preview(mod, "winner,loser\nAda,Ben\n")).text
    assert "default: Tavla." in text
    assert "default: 5." in text
    await imports(mod, "winner,loser\nAda,Ben\n")
    assert await leaders(mod, "tavla") == ["1. Ada 1522? (1–0)", "2. Ben 1478? (0–1)"]


@pytest.mark.parametrize("text", [RATINGS, RESULTS, "winner,loser\nAda,Ben\nAda,Ben\n"])
async def test_the_same_file_does_not_count_twice(club, mod, text):
    first, second = await preview(mod, text), await preview(mod, text)
    await mod.presses(first, "Confirm")
    before = club.dump()
    assert "already confirmed" in (await mod.presses(first, "Confirm")).text
    assert "nothing was imported" in (await mod.presses(second, "Confirm")).text
    again = await preview(mod, text)
    assert "nothing new" in again.text
    assert not again.buttons
    assert club.dump() == before


async def test_two_moderators_who_confirm_at_once_import_once(club, ada, mod):
    shown = await preview(mod, RESULTS)
    answers = await asyncio.gather(*(m.presses(shown, "Confirm") for m in (mod, moderator(ada))))
    assert sorted(answer.text.startswith("Imported") for answer in answers) == [False, True]
    assert club.sql("SELECT count(*) FROM matches") == [(2,)]


async def test_a_sheet_that_has_grown_adds_only_its_new_rows(mod):
    await imports(mod, RESULTS)
    grown = RESULTS + "2026-03-02,Ada,Ben,5\n2026-03-20,Ada,Ben,5\n"
    assert "skipped because the club has them: 2" in (await preview(mod, grown)).text
    assert "Results: 2" in (await imports(mod, grown)).text


@pytest.mark.parametrize("rated", ["yes", "no"])
async def test_an_imported_result_can_be_voided(club, mod, rated):
    answer = await imports(mod, f"winner,loser,rated\nAda,Ben,yes\nCem,Zoë,{rated}\n")
    assert "#1–#2" in answer.text
    assert "no longer counts" in (await mod.says("/admin void 2")).text
    assert await leaders(mod) == ["1. Ada 1510? (1–0)", "2. Ben 1490? (0–1)"]
    assert await exported_rows(mod, "results", "winner") == [("Ada",)]
    assert club.messages == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,rating\nZoë,1600\nAda,1700\n", "Line 3: Ada already has a rating in this club"),
        ("name,rating\nZoë,1600\nzoe,1700\n", "Line 3: zoe already has a rating on line 2"),
        ("name,rating\nZoë,1600\nYan,high\n", "Line 3: high does not fit the column rating"),
        ("winner,loser\nAda,Ben\nYan,yan\n", "Line 3: Yan is both the winner and the loser"),
        ("winner,loser,date\nAda,Ben,2062-03-14\n", "Line 2: the date 2062-03-14 is in the future"),
        ("season,name,rating\n1,Zoë,1600\n2,Zoë,1700\n", "Line 2 is of an earlier season, 1"),
        ("name,ratng\nZoë,1600\n", "For ratings it needs name, rating"),
    ],
)
async def test_one_bad_row_refuses_the_whole_file(club, ada, ben, mod, text, cause):
    await beats(club, ada, ben)
    before = club.dump()
    assert cause in (await preview(mod, text)).text
    assert club.dump() == before


async def test_namesakes_are_told_apart_by_their_numbers(club, ada, ben, mod):
    await beats(club, ada, replace(ben, person=replace(ben.person, name="Ada")))
    assert "several players are called Ada" in (await preview(mod, "winner,loser\nAda,Zoë\n")).text
    await imports(mod, "winner,loser,winner id\nAda,Zoë,2\n")
    assert club.sql("SELECT wins FROM ratings WHERE player_id = 2 ORDER BY wins") == [(0,), (1,)]


async def test_a_player_of_another_club_is_never_matched(club, ada, ben, mod):
    await beats(club, ada.at(OTHER_SERVER), ben.at(OTHER_SERVER))
    assert "New guests: 1" in (await imports(mod, "id,name,rating\n1,Ada,1700\n")).text


async def test_the_sender_is_matched_although_they_have_never_played(mod):
    assert "New guests: 0" in (await imports(mod, "name,rating\nMod,1700\n")).text
    assert await exported_rows(mod, "members", "name guest") == [("Mod", "no")]


async def test_a_club_cannot_be_taken_past_its_limits(club, mod, monkeypatch):
    assert "the limit is 5 MB" in (await mod.uploads(b"", "/admin import", size=6_000_000)).text
    assert club.downloads == 0
    names = "".join(f"Guest {n}\n" for n in range(guests.MOST + 1))
    assert "at most 2000 guests" in (await preview(mod, f"name\n{names}")).text
    monkeypatch.setattr(planning, "MOST_RESULTS_IN_A_CLUB", 2)
    await imports(mod, RESULTS)
    assert "past 2 results" in (await preview(mod, "winner,loser\nBen,Ada\n")).text


async def test_a_failure_at_the_last_statement_imports_nothing(club, mod, monkeypatch, caplog):
    shown = await preview(mod, RESULTS)
    before = club.dump()
    with monkeypatch.context() as patch:
        patch.setattr(ratings, "relist", None)
        assert "Something went wrong" in (await mod.presses(shown, "Confirm")).text
    assert club.dump() == before
    assert "Results: 2" in (await mod.presses(shown, "Confirm")).text


async def test_a_match_that_ends_while_the_import_is_planned_is_not_overwritten(
    club, ada, ben, mod, monkeypatch
):
    await beats(club, ada, ben)
    shown, plan = await preview(mod, RESULTS), actions._plan

    async def plan_then_play(*arguments):
        monkeypatch.setattr(actions, "_plan", plan)
        planned = await plan(*arguments)
        await beats(club, ada, ben)
        return planned

    monkeypatch.setattr(actions, "_plan", plan_then_play)
    await mod.presses(shown, "Confirm")
    assert ("Ada", "3", "1") in await exported_rows(mod, "ratings", "name wins losses")


async def test_only_this_communitys_moderators_may_import_or_export(club, ada, mod):
    shown = await preview(mod, RATINGS)
    await mod.at(OTHER_SERVER).says("/admin threads on")
    before, club.downloads = club.dump(), 0
    for member, cause in (ada, "Only those who can manage"), (mod.privately, "not a private chat"):
        assert cause in (await member.says("/admin export")).text
        assert cause in (await preview(member, RATINGS)).text
        for label in shown.buttons:
            assert cause in (await member.presses(shown, label)).text
    for label in shown.buttons:
        assert "has expired" in (await mod.at(OTHER_SERVER).presses(shown, label)).text
    assert (club.dump(), club.downloads) == (before, 0)


async def test_an_import_from_a_thread_is_the_whole_communitys(ada, mod):
    await imports(mod.at(replace(GROUP, topic="7")), RATINGS)
    assert await leaders(ada) == IMPORTED_RATINGS


async def test_without_a_file_the_command_says_how_to_send_one(mod):
    assert "in its option file" in (await mod.says("/admin import")).text


async def test_a_cancelled_or_expired_import_is_deleted(club, mod):
    cancelled, expired = await preview(mod, RATINGS), await preview(mod, RESULTS)
    assert "Nothing has changed" in (await mod.presses(cancelled, "Cancel")).text
    assert "has expired" in (await mod.presses(cancelled, "Confirm")).text
    await club.wait(actions.LIFETIME + 1)
    assert "has expired" in (await mod.presses(expired, "Confirm")).text
    assert club.sql("SELECT * FROM pending_imports") == []


async def test_a_waiting_import_survives_a_restart_a_link_and_a_new_group_id(club, mod):
    code = await link_code(club.on_telegram("Adelaide", "777"))
    shown = await preview(mod.at(replace(GROUP, community=GROUP.chat.id)), RATINGS)
    await club.restart(after=60)
    assert "Linked" in (await mod.privately.links(code)).text
    new = replace(GROUP, chat=GROUP.chat._replace(id="new"), community="new")
    await mod.at(new).says("/admin threads on")
    await chat_moved(club.bot.manager, GROUP.chat, new.chat)
    await mod.at(new).presses(shown, "Confirm")
    assert await leaders(mod.at(new)) == IMPORTED_RATINGS


async def test_forgetting_a_member_deletes_their_clubs_waiting_files(club, ada, ben, mod):
    await beats(club, ada, ben)
    await preview(mod, RESULTS)
    await preview(mod.at(OTHER_SERVER), RATINGS)
    await ben.presses(await ben.says("/forget"), "Yes, forget me")
    assert club.sql("SELECT id FROM pending_imports") == [(2,)]


async def test_a_member_with_imported_results_can_be_forgotten(ada, mod):
    await imports(moderator(ada), RESULTS)
    await ada.presses(await ada.says("/forget"), "Yes, forget me")
    assert [row.split()[1] for row in await leaders(mod)] == ["Zoë", "Ben"]
