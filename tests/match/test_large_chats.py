"""Work that must not grow with a chat's or a player's past, or that is spread over transactions."""

import sqlite3
from contextlib import closing, suppress

import pytest

from benchmarks.large import history
from benchmarks.large.__main__ import without_a_case
from chatbot.db import keys
from chatbot.features.records import actions as records
from chatbot.features.reviews.reviewer import Reviewer
from chatbot.features.reviews.store import reviews
from chatbot.match import pages, restoring
from chatbot.match.delivered import chat_moved
from chatbot.match.refused_writes import chat_refused, pause_clocks_awaiting_boards
from chatbot.match.store import boards, match_lists, presence
from chatbot.match.store.records import Status
from chatbot.match.timing import chores
from chatbot.people.store import identities
from chatbot.rules.seats import Seat
from tests.ratings.test_ratings import beats
from tests.support.chores import interrupted, resumed_after_restart
from tests.support.club import GROUP
from tests.support.databases import only_sqlite

QUERIES = {
    "running": lambda tx: match_lists.of_player(tx, 1, [Status.RUNNING], GROUP.chat),
    "history": lambda tx: match_lists.results_of(tx, 1, 1),
    "offers": lambda tx: match_lists.unaccepted_offers(tx, 1, 2e9, 3e9),
    "chat": lambda tx: match_lists.shown_in(tx, GROUP.chat, Status.RUNNING),
    "pages": lambda tx: presence.most_outdated(tx, 1),
    "receipts": lambda tx: identities.erase(tx, 3),
}


async def instructions_for(club, query):
    """How many steps SQLite's virtual machine takes. Nothing is committed."""
    steps = []
    with suppress(InterruptedError):
        async with club.bot.manager.database.write() as tx:
            tx.driver.set_progress_handler(lambda: steps.append(1), 1)
            await query(tx)
            tx.driver.set_progress_handler(None, 1)
            raise InterruptedError
    return len(steps)


@only_sqlite
async def test_these_queries_do_not_read_the_past(club, ada, ben):
    await beats(club, ada, ben)
    await club.on_telegram("Tim", "555").says("/start")
    before = {name: await instructions_for(club, query) for name, query in QUERIES.items()}
    with closing(sqlite3.connect(club.sql.location.name)) as db, db:
        history.copy(db, "matches", "true", 500, id="1 + i")
        history.copy(db, "seats", "true", 500, match_id="1 + i")
        history.copy(db, "boards", "true", 500, match_id="1 + i", id="NULL")
        history.copy(db, "receipts", "platform = 'telegram'", 500, event_id="'9:' || i")
    after = {name: await instructions_for(club, query) for name, query in QUERIES.items()}
    assert [name for name in QUERIES if after[name] > before[name] + 500] == []


def test_the_benchmark_of_a_large_club_has_a_case_for_every_command():
    assert without_a_case() == set()


@pytest.fixture
async def _three_matches(club, monkeypatch):
    monkeypatch.setattr(chores, "MATCHES_AT_ONCE", 1)
    for number in range(3):
        await club.start_match(club.member(f"Left{number}"), club.member(f"Right{number}"))


@pytest.mark.usefixtures("_three_matches")
async def test_the_matches_of_a_lost_chat_are_adjourned_by_the_next_sweep(club):
    adjourned = "SELECT count(*) FROM matches WHERE adjournment IS NOT NULL"
    for _refusal in range(3):
        await chat_refused(club.bot.manager, GROUP.chat)
    assert club.sql(adjourned) == [(1,)]
    await club.sweep()
    assert club.sql(adjourned) == [(3,)]


@pytest.mark.parametrize("damaged", [1, 3], ids=["changed at once", "left to the sweep"])
@pytest.mark.usefixtures("_three_matches")
async def test_a_damaged_match_does_not_keep_its_chat_from_being_lost(club, damaged, caplog):
    club.sql("UPDATE matches SET snapshot = '{}' WHERE id = ?", damaged)
    for _refusal in range(3):
        await chat_refused(club.bot.manager, GROUP.chat)
    await club.sweep()
    assert club.sql("SELECT count(*) FROM matches WHERE adjournment IS NOT NULL") == [(2,)]
    assert club.sql("SELECT * FROM wakeups") == []


@pytest.mark.usefixtures("_three_matches")
async def test_a_damaged_match_does_not_keep_other_clocks_from_pausing(club, caplog):
    await club.bot.publisher.detach(GROUP.chat.platform)
    club.sql("UPDATE matches SET snapshot = '{}' WHERE id = 1")
    club.sql("UPDATE boards SET wanted = shown + 1, behind_since = 1")
    await pause_clocks_awaiting_boards(club.bot.manager, GROUP.chat, club.now)
    assert club.sql("SELECT id FROM matches WHERE deadline IS NOT NULL") == [(1,)]


@pytest.mark.usefixtures("_three_matches")
async def test_a_damaged_match_does_not_keep_other_boards_from_being_redrawn(
    club, monkeypatch, caplog
):
    monkeypatch.setattr(pages, "_REDRAWS_PER_CHAT", 3)
    for match in (1, 2, 3):
        await pages.report_presence(club.bot.manager, match, Seat.FIRST, is_on_page=True)
    await club.bot.drain()
    club.sql("UPDATE matches SET revision = revision + 1")
    club.sql("UPDATE matches SET snapshot = '{}' WHERE id = 1")
    await pages.redraw_some_boards(club.bot.manager)
    behind = club.sql("SELECT match_id FROM boards WHERE wanted > shown ORDER BY match_id")
    assert behind == [(2,), (3,)]


@pytest.mark.usefixtures("_three_matches")
async def test_a_moved_chat_gets_every_board_again_and_keeps_no_old_message(
    club, ada, ben, monkeypatch
):
    monkeypatch.setattr(boards, "FORGOTTEN_AT_ONCE", 1)
    await beats(club, ada, ben)
    await chat_moved(club.bot.manager, GROUP.chat, GROUP.chat._replace(id="new"))
    await resumed_after_restart(club)
    posted = {message.id for message in club.messages if message.chat == "new"}
    assert len(posted) == 3
    assert {message for (message,) in club.sql("SELECT message_id FROM boards")} == {None, *posted}


@pytest.mark.usefixtures("_three_matches")
async def test_a_restore_that_is_interrupted_gives_each_match_one_new_seed(club, monkeypatch):
    monkeypatch.setattr(restoring, "RENEWED_AT_ONCE", 2)
    async with club.bot.manager.change() as change:
        await keys.put(change.tx, keys.RESTORED, b"1")
        assert await restoring._renew_some(change)
    assert not (await club.stored(3)).earlier_seeds
    await club.restart()
    assert [len((await club.stored(match)).earlier_seeds) for match in (1, 2, 3)] == [1, 1, 1]
    assert club.sql("SELECT * FROM keys WHERE name = 'restored'") == []


async def test_a_long_match_is_tallied_outside_its_last_transaction(club, ada, ben, monkeypatch):
    await beats(club, ada, ben)
    monkeypatch.setattr(records, "MOST_EVENTS_IN_LOCK", 0)
    await beats(club, ada, ben)
    tallies = "SELECT tally FROM seats WHERE match_id = ? ORDER BY seat"
    assert club.sql(tallies, 2) == [(None,), (None,)]
    await resumed_after_restart(club)
    assert club.sql(tallies, 2) == club.sql(tallies, 1)


async def test_the_judgements_of_a_long_match_are_deleted_after_a_crash(
    club, ada, ben, monkeypatch
):
    monkeypatch.setattr(reviews, "REMOVED_AT_ONCE", 1)
    reviewer = club.bot.services.get(Reviewer)
    await club.start_match(ada, ben, "1")
    for member, play in ((ada, "8/5 6/5"), (ben, "24/13")):
        await member.says(play)
        await reviewer.judge_recent()
    await ben.gives_up()
    with interrupted():
        await reviewer.judge_recent()
    assert len(club.sql("SELECT 1 FROM reviews")) == len(club.sql("SELECT 1 FROM judgements")) == 1
    await resumed_after_restart(club)
    assert club.sql("SELECT 1 FROM judgements") == []
