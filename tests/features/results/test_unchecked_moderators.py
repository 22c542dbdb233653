"""While Telegram fails to say who is a moderator, members keep their own rights and get no more."""

from dataclasses import replace

import pytest

from tests.features.results.test_results import reports
from tests.features.tournaments.events import begin, sign_up

STATUSES = "SELECT status FROM matches"


def unchecked(member):
    return replace(member, moderates=None)


@pytest.mark.parametrize(("label", "status"), [("Confirm", "recorded"), ("Reject", "declined")])
async def test_players_report_and_answer_their_own_result(club, ada, ben, label, status):
    await reports(unchecked(ada), ada, ben)
    assert club.sql(STATUSES) == [("offered",)]
    await unchecked(ben).presses(club.last, label)
    assert club.sql(STATUSES) == [(status,)]


async def test_anybody_else_is_told_that_the_check_failed(club, ada, ben, cem):
    assert "could not check" in (await reports(unchecked(cem), ada, ben)).text
    await reports(ada, ada, ben)
    report = club.last
    for label in ("Confirm", "Reject"):
        assert "could not check" in (await unchecked(cem).presses(report, label)).text
    assert club.sql(STATUSES) == [("offered",)]


async def test_only_its_creator_directs_a_tournament(club, cem):
    await cem.says("/tournament create tavla")
    await cem.says("/tournament cancel")
    (creator, other), _card = await sign_up(club, "", 2)
    assert "could not check" in (await unchecked(other).says("/tournament start")).text
    await unchecked(creator).says("/tournament start")
    assert club.sql("SELECT stage FROM tournaments ORDER BY id") == [("cancelled",), ("running",)]


async def test_a_creator_must_name_their_event_if_a_moderator_could_mean_another(club):
    (creator, other), _card = await sign_up(club, "", 2)
    await other.says("/tournament create tavla")
    assert "could not check" in (await unchecked(creator).says("/tournament start")).text
    await unchecked(creator).says("/tournament start #1")
    assert club.sql("SELECT id FROM tournaments WHERE stage = 'running'") == [(1,)]


async def test_a_member_creates_events_up_to_a_members_limit(club, ada, ben):
    for length in (1, 3, 5):
        await ada.says(f"/tournament create {length}")
    assert "could not check" in (await unchecked(ada).says("/tournament create tavla")).text
    await unchecked(ben).says("/tournament create tavla")
    assert len(club.sql("SELECT * FROM tournaments")) == 4


async def test_a_next_season_past_a_members_limit_names_the_failed_check(club):
    creator, *_others = await begin(club, "", 3, "/league")
    await creator.says("/league end")
    await club.wait(5)
    for length in (1, 3, 5):
        await creator.says(f"/tournament create {length}")
    assert "could not check" in (await unchecked(creator).says("/league next")).text
