"""Linking and forgetting a player who has more rows than one transaction takes."""

import pytest

from chatbot.features.coach.store import puzzles
from chatbot.features.reviews.store import uploads
from chatbot.match import merging
from chatbot.ranking import limits
from tests.features.accounts.test_accounts import (
    beats_from_afar,
    link_code,
    require_ratings_equal_their_ledgers,
)
from tests.features.clubs.sheets import imports, leaders, moderator
from tests.features.reviews.files import file_of, forget
from tests.ratings.test_ratings import beats
from tests.support.chores import (
    interrupted,
    resumed_after_restart,
    resumed_with_a_late_failure,
    takes_step,
)
from tests.support.puzzles import error, give


@pytest.fixture(autouse=True)
def _small_steps(monkeypatch):
    monkeypatch.setattr(merging, "ROWS_AT_ONCE", 1)
    monkeypatch.setattr(puzzles, "MOVED_AT_ONCE", 1)
    monkeypatch.setattr(uploads, "AT_ONCE", 1)


@pytest.fixture
def far_ada(club):
    return club.on_telegram("Adelaide", "777")


@pytest.mark.parametrize("length", ["1", "9"], ids=["the owner's stays", "the other's stays"])
async def test_ratings_equal_their_ledgers_after_each_step_of_a_link(
    club, ada, ben, far_ada, length
):
    for _ in range(2):
        await beats(club, ben, ada, "3")
        await beats_from_afar(club, far_ada, ben, length)
    everywhere = "FROM ratings JOIN pools ON pools.id = pool_id WHERE community_id IS NULL"
    [(points,), *_] = club.sql(
        f"SELECT points {everywhere} AND player_id != 1 ORDER BY experience DESC"
    )
    with interrupted():
        await far_ada.links(await link_code(ada))
    shown, steps = f"everywhere: {points:.0f}? (2–2)", 0
    while await takes_step(club, merging.MERGER):
        assert shown in (await far_ada.says("/profile")).text
        require_ratings_equal_their_ledgers(club)
        steps += 1
    assert steps == 3
    assert (await ada.says("/history")).text.count("\n#") == 4
    assert club.sql("SELECT count(*) FROM players") == [(2,)]


async def test_a_result_that_is_voided_during_a_claim_is_taken_off_once(club, ada):
    mod = moderator(ada)
    await imports(mod, "winner,loser,length\nZoë,Yan,1\nZoë,Yan,3\nAda,Yan,9\n")
    with interrupted():
        await mod.presses(await mod.says("/result claim Zoë"), "Confirm")
    await mod.says("/admin void 2")
    await resumed_after_restart(club)
    require_ratings_equal_their_ledgers(club)
    assert [row.split()[1::2] for row in await leaders(mod)] == [["Ada", "(2–0)"], ["Yan", "(0–2)"]]
    assert club.sql("SELECT * FROM mergers") == []


async def test_forgetting_during_a_link_also_erases_what_had_yet_to_move(club, ada, far_ada):
    await give(far_ada, error(0), error(1), error(2))
    code = await link_code(ada)
    with interrupted():
        await far_ada.links(code)
    await forget(ada)
    assert club.sql("SELECT name FROM players") == [("",)]
    assert club.sql("SELECT * FROM puzzles") == []


async def test_an_interrupted_forget_is_completed_and_allows_no_link(club, ada, ben, cem, far_ada):
    for seed in (1, 2):
        await ada.uploads(file_of(seed, turns=1))
    for opponent in (ben, cem):
        await club.start_match(ada, opponent)
    with interrupted():
        await forget(ada)
    assert club.sql("SELECT count(*) FROM uploads") == [(1,)]
    assert "being erased" in (await far_ada.says(f"/link {await link_code(ada)}")).text
    await resumed_after_restart(club)
    for table in (
        "uploads",
        "studies",
        "link_codes",
        "wakeups",
        "matches WHERE status = 'running'",
    ):
        assert club.sql(f"SELECT * FROM {table}") == []
    assert "Ada" not in repr(club.sql.dump())


async def test_a_link_that_is_complete_is_not_tried_for_ever(club, ada, far_ada, caplog):
    await give(far_ada, error(0), error(1))
    with interrupted():
        await far_ada.links(await link_code(ada))
    await resumed_with_a_late_failure(club)
    assert caplog.text.count("will be tried again") == 1
    assert club.sql("SELECT * FROM wakeups") == []


async def test_a_hidden_player_is_on_no_global_leaderboard_during_a_link(club, ada, ben, far_ada):
    await beats_from_afar(club, far_ada, ben)
    await give(far_ada, error(0), error(1))
    await ada.says("/settings hide")
    with interrupted():
        await far_ada.links(await link_code(ada))
    assert [row.split()[1] for row in await leaders(ben.privately)] == ["Ben"]


async def test_the_rating_that_goes_is_on_no_leaderboard_during_a_link(club, ada, ben, far_ada):
    await beats(club, ada, ben)
    await beats_from_afar(club, far_ada, ben)
    await give(far_ada, error(0), error(1))
    with interrupted():
        await far_ada.links(await link_code(ada))
    assert [row.split()[1] for row in await leaders(ben.privately)] == ["Ada", "Ben"]


async def test_the_cap_on_points_from_one_opponent_holds_while_they_link(
    club, ada, ben, far_ada, monkeypatch
):
    monkeypatch.setattr(limits, "FROM_ONE_OPPONENT", 5)
    await beats_from_afar(club, ben, far_ada)
    await give(far_ada, error(0), error(1))
    with interrupted():
        await far_ada.links(await link_code(ada))
    await beats_from_afar(club, ben, far_ada)
    assert club.sql("SELECT max(points) FROM ratings") == [(pytest.approx(1505),)]
