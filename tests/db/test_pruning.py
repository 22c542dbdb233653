from chatbot.db import receipts, statements
from chatbot.features.tournaments.store import pruning
from chatbot.match.store import closed_offers
from chatbot.rules.clock import DAY
from tests.features.clubs.sheets import imports, moderator
from tests.features.tournaments.events import begin, sign_up
from tests.ratings.test_ratings import beats


async def test_receipts_outlast_any_redelivery_and_are_then_pruned(club, ada, ben, monkeypatch):
    monkeypatch.setattr(receipts, "_RECEIPTS_AT_ONCE", 1)
    for theme in ("walnut", "classic", "contrast", "walnut"):
        club.now += 1
        await ada.says(f"/settings {theme}")
    await club.wait(DAY + 600)
    await ben.says("/settings walnut")
    assert len(club.sql("SELECT 1 FROM receipts")) == 5
    await club.wait(DAY)
    assert len(club.sql("SELECT 1 FROM receipts")) == 3
    await club.sweep()
    assert len(club.sql("SELECT 1 FROM receipts")) == 1


async def test_notices_for_a_lost_chat_and_old_link_codes_are_pruned(club, ada, ben):
    await ada.privately.says("/link")
    await club.start_match(ada, ben)
    await club.restart(connected=False)
    await ada.sends("concede:1:1:0 confirmed")
    await club.wait(6 * DAY)
    assert (club.sql("SELECT kind FROM notices"), club.sql("SELECT 1 FROM link_codes")) == (
        [("result",)],
        [],
    )
    await club.wait(2 * DAY)
    assert club.sql("SELECT kind FROM notices") == []


async def pruned_after(club, seconds):
    await club.restart(after=seconds)
    for _batch in range(4):
        await club.sweep()


async def test_old_offers_are_pruned_but_no_match_and_no_number_is_used_again(club, ada, ben):
    await beats(club, ada, ben)
    for _ in range(3):
        await ada.says("/challenge", ben)
        await ben.says("/decline")
    await pruned_after(club, closed_offers.KEPT_FOR - 1)
    assert len(club.sql("SELECT id FROM matches")) == 4
    await pruned_after(club, 2)
    await ada.says("/challenge", ben)
    assert club.sql("SELECT id FROM matches ORDER BY id") == [(1,), (4,), (5,)]
    assert "no match #3" in (await ben.sends("accept:3:0:")).text


async def test_a_ready_check_is_pruned_unless_it_decided_its_pairing(club):
    p1, p2 = await begin(club, "", 2)
    for action in ("pause", "resume"):
        await p1.says(f"/tournament {action}")
    await p2.says("/decline")
    await p1.says("/challenge")
    await pruned_after(club, closed_offers.KEPT_FOR + 1)
    assert club.sql("SELECT id FROM matches ORDER BY id") == [(2,), (3,)]


async def test_a_cancelled_sign_up_is_pruned_and_an_event_that_began_is_kept(club):
    for start in (sign_up, begin, sign_up):
        await start(club, "", 2)
        await club.member("P01").says("/tournament cancel")
    await pruned_after(club, pruning.KEPT_FOR - 1)
    assert len(club.sql("SELECT id FROM tournaments")) == 3
    await pruned_after(club, 2)
    assert club.sql("SELECT id FROM tournaments ORDER BY id") == [(2,), (3,)]


async def test_only_the_guests_whom_nothing_names_are_pruned(club, ada, monkeypatch):
    monkeypatch.setattr(pruning, "GUESTS_AT_ONCE", 2)
    mod, names = (
        moderator(club.member("Mod")),
        "SELECT name FROM players JOIN guests ON player_id = id",
    )
    await ada.says("/result me guest:Withdrawn")
    await ada.says("/decline")
    await imports(mod, "name\nListed\n")
    await imports(mod, "name,rating\nRated,1600\n")
    await mod.says("/result Ada guest:Beaten unrated")
    await mod.says("/ladder create")
    await mod.says("/ladder add guest:Entered")
    await pruned_after(club, 1)
    await pruned_after(club, pruning.KEPT_FOR - 1)
    assert len(club.sql(names)) == 5
    await pruned_after(club, 2)
    assert sorted(club.sql(names)) == [("Beaten",), ("Entered",), ("Rated",)]
    assert club.sql("SELECT 1 FROM players WHERE name IN ('Listed', 'Withdrawn')") == []


async def test_a_features_backlog_is_pruned_in_a_batch_a_sweep(club, ada, ben, cem, monkeypatch):
    monkeypatch.setattr(statements, "ROWS_AT_ONCE", 2)
    for member in (ada, ben, cem):
        await member.privately.says("/link")
    await club.restart(after=1.5 * DAY)
    for left in (1, 0):
        await club.sweep()
        assert len(club.sql("SELECT 1 FROM link_codes")) == left
