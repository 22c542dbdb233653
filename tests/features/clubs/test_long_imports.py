"""An import that takes several transactions, and what can happen between them."""

import pytest

from chatbot.features.clubs.spreadsheets import steps
from chatbot.features.clubs.spreadsheets.actions import IMPORTING
from chatbot.features.tournaments.store.pruning import KEPT_FOR
from tests.features.accounts.test_accounts import link_code, require_ratings_equal_their_ledgers
from tests.features.clubs.sheets import exported_rows, imports, moderator, preview
from tests.ratings.test_ratings import OTHER_SERVER, beats
from tests.support.chores import (
    interrupted,
    resumed_after_restart,
    resumed_with_a_late_failure,
    takes_step,
)

RESULTS = "winner,loser,length\nAda,Zoë,1\nYan,Ada,3\nAda,Xia,5\nZoë,Yan,7\n"


@pytest.fixture(autouse=True)
def _small_steps(monkeypatch):
    monkeypatch.setattr(steps, "ROOM_IN_A_STEP", 2)


@pytest.fixture
def mod(club):
    return moderator(club.member("Mod"))


async def begin(mod, text=RESULTS):
    shown = await preview(mod, text)
    with interrupted():
        await mod.presses(shown, "Confirm")
    assert await takes_step(mod.club, IMPORTING)
    return shown


async def standings(member):
    return await exported_rows(member, "ratings", "name rating experience wins losses")


async def test_an_interrupted_import_is_completed_once_after_a_restart(club, mod):
    assert "#1–#4" in (await imports(mod.at(OTHER_SERVER), RESULTS)).text
    shown = await begin(mod)
    assert "already confirmed" in (await mod.presses(shown, "Confirm")).text
    await resumed_after_restart(club)
    assert await standings(mod) == await standings(mod.at(OTHER_SERVER))
    assert club.sql("SELECT count(*) FROM matches") == [(8,)]
    for table in ("running_imports", "import_steps", "wakeups"):
        assert club.sql(f"SELECT * FROM {table}") == []


async def test_the_same_file_adds_nothing_while_its_import_is_unfinished(club, mod):
    await begin(mod)
    assert "nothing new" in (await preview(mod, RESULTS)).text
    assert club.sql("SELECT count(*) FROM matches") == [(4,)]


async def test_matches_that_end_between_the_steps_count_too(club, ada, ben, mod):
    await beats(club, ada, ben)
    await begin(mod)
    wins = 3
    while await takes_step(club, IMPORTING):
        await beats(club, ada, ben)
        require_ratings_equal_their_ledgers(club)
        wins += 1
    assert ("Ada", str(wins), "1") in await exported_rows(mod, "ratings", "name wins losses")


async def test_a_member_whom_an_import_names_can_link_once_it_is_complete(club, ada, ben, mod):
    await beats(club, ada, ben)
    await begin(mod)
    code = await link_code(club.on_telegram("Adelaide", "777"))
    assert "still importing" in (await ada.privately.says(f"/link {code}")).text
    await resumed_after_restart(club)
    assert "Linked" in (await ada.privately.links(code)).text
    assert ("Ada", "3", "1") in await exported_rows(mod, "ratings", "name wins losses")


async def test_an_old_unused_guest_is_not_pruned_between_the_steps(club, mod):
    await imports(mod, "name\nXia\n")
    await club.sweep()
    club.now += KEPT_FOR + 1
    await begin(mod)
    await club.sweep()
    await resumed_after_restart(club)
    assert ("Xia", "1") in await exported_rows(mod, "ratings", "name losses")


async def test_a_claim_between_the_steps_does_not_add_up_two_starting_ratings(club, ada, mod):
    await ada.says("/challenge")
    await begin(mod, "name,rating\nXia,1500\nYan,1500\nZoë,1800\nAda,1800\nWes,1500\nVic,1500\n")
    assert await takes_step(club, IMPORTING)
    question = await mod.says("/result claim Zoë Ada")
    await mod.presses(question, "Confirm")
    await resumed_after_restart(club)
    await mod.presses(question, "Confirm")
    assert club.sql("SELECT points FROM ratings WHERE points > 1500") == [(1800,)]


async def test_a_guest_who_is_named_between_the_steps_is_not_added_again(club, ada, mod):
    await begin(mod)
    await ada.says("/result me guest:xia")
    await resumed_after_restart(club)
    assert club.sql("SELECT count(*) FROM players WHERE lower(name) = 'xia'") == [(1,)]
    assert ("xia", "1") in await exported_rows(mod, "ratings", "name losses")


async def test_an_import_that_is_complete_is_not_tried_for_ever(club, mod, caplog):
    await begin(mod)
    await resumed_with_a_late_failure(club)
    assert caplog.text.count("will be tried again") == 1
    assert club.sql("SELECT * FROM wakeups") == []
