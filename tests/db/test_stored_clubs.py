"""A club as each schema revision stored it must open, whole, and play on."""

from contextlib import asynccontextmanager

import pytest
from sqlalchemy import MetaData, select

from chatbot.db.copying import copy
from chatbot.db.opening import Location, migrate
from chatbot.db.tables import metadata
from chatbot.formats.notation import write_steps
from chatbot.identity import Address, Place
from chatbot.match.store import events, matches
from chatbot.match.store.records import Offer, Status
from chatbot.rules.clock import DAY, HOUR
from chatbot.rules.events import GameDrawn, LastRollGiven
from tests.db.dumps import DUMPS, unpacked
from tests.features.tournaments.events import card_of, exported, in_telegram_group, results
from tests.messages.tour import press
from tests.support.club import PLATFORM, TestClub
from tests.support.databases import Sql, new_database

RELEASED_EVENTS = set(events._KINDS.values()) - {GameDrawn, LastRollGiven}


@asynccontextmanager
async def opened(folder, revision):
    [dump] = (each for each in DUMPS if revision in each.name)
    with new_database(folder) as url:
        copy(Location.of_file(unpacked(dump, folder / "old.db")), Location.of(url))
        Sql(url)("DELETE FROM keys WHERE name = 'restored'")  # As if it were opened in place.
        async with TestClub.open(url) as club:
            club.event_ids = iter(range(1000, 2000))
            yield club


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
def test_migrations_keep_every_value(tmp_path, dump):
    sql, old = Sql(f"sqlite:///{unpacked(dump, tmp_path / 'club.db')}"), MetaData()
    old.reflect(sql.engine, only=lambda name, _metadata: name != "alembic_version")

    def rows():
        with sql.engine.connect() as connection:
            return [connection.execute(select(table)).all() for table in old.sorted_tables]

    before = rows()
    migrate(sql.location)
    assert rows() == before
    assert sql("PRAGMA foreign_key_check") == []


def test_the_newest_dump_is_of_the_newest_schema_and_has_every_kind_of_row(tmp_path):
    sql = Sql(f"sqlite:///{unpacked(DUMPS[-1], tmp_path / 'club.db')}")
    assert {name for name, rows in sql.dump().items() if rows} == set(metadata.tables)
    assert {status for (status,) in sql("SELECT status FROM matches")} == set(Status)
    assert {offer for (offer,) in sql("SELECT offer FROM matches")} == set(Offer)
    revision = sql("SELECT * FROM alembic_version")
    migrate(sql.location)
    assert sql("SELECT * FROM alembic_version") == revision


@pytest.mark.long
async def test_the_club_of_0003_plays_on(tmp_path):
    async with opened(tmp_path, "0003") as club:
        ada, ben, cem, dee = map(club.member, ("Ada", "Ben", "Cem", "Dee"))
        assert "Ada 1500 → 1510" in club.last.text
        assert "barred" in (await dee.says("/challenge")).text
        assert "✓ Walnut" in (await ben.says("/settings")).buttons
        assert "2. Ada 1517?" in (await ada.says("/leaderboard")).text
        assert "#3 Ada · lost" in (await club.on_telegram("Cem", "555").says("/history")).text
        async with club.bot.manager.database.read() as tx:
            assert all([await matches.get(tx, match) for match in range(1, 19)])
            assert set(map(type, await events.since(tx, 1))) == RELEASED_EVENTS

        review = await ada.says("/review 1")
        assert "Best" in (await press(ada, review, "errors")).text
        assert "Ada, 1 of " in (await press(ada, review, "study")).text
        assert "Your progress" in (await ada.says("/progress")).text
        [(key,)] = club.sql("SELECT key FROM uploads")
        assert "Left" in (await ada.sends(f"errors:0:0:{key} 0")).text
        assert await press(ada, await ada.says("/puzzle"), "solve")

        await ben.says("18/13 #18")
        await ben.says("/done #18")
        assert "Ben rolls 6-5: 1/12" in club.board.text
        await cem.privately.says("8/5 6/5 #17")
        assert (await club.stored(17)).match.game.turns == 2
        for member in (ada, ben):
            await member.says("/accept #7")
        assert club.board.text.startswith("#7")
        await ben.says("/challenge 11")
        assert club.last.buttons["Accept"] == "accept:19:0:"


async def test_a_running_match_of_0003_is_finished_from_its_old_buttons(tmp_path):
    async with opened(tmp_path, "0003") as club:
        club.dice, players = None, (club.member("Ada"), club.member("Ben"))
        for data in ("step:18:3:18/13", "done:18:3:"):
            await players[1].sends(data)
        assert "Ben rolls 6-5: 1/12" in club.board.text
        while not (stored := await club.stored(18)).match.ending:
            game, data = stored.match.game, f"roll:18:{stored.decision}:"
            if game.roll:
                plays = stored.match.turn.plays.values()
                quiet = min(plays, key=lambda play: sum(step.hits for step in play.steps))
                data = f"move:18:{stored.decision}:{write_steps(quiet.steps)}"
            elif game.doubled or not stored.match.doubling_obstacle:
                data = f"{'take' if game.doubled else 'double'}:18:{stored.decision}:"
            assert await players[game.actor].sends(data) is None
        assert club.last.text.startswith("#18")
        assert club.sql("SELECT count(*) FROM ledger WHERE match_id = 18") == [(4,)]


async def test_the_club_of_0001_plays_on(tmp_path):
    async with opened(tmp_path, "0001") as club:
        ada, ben, cem, dee = map(club.member, ("Ada", "Ben", "Cem", "Dee"))
        assert "Ada 1500 → 1517" in club.last.text
        assert "1. Ada 1517? (1–0)" in (await ada.says("/leaderboard")).text
        assert "✓ Walnut" in (await ben.says("/settings")).buttons
        assert "barred" in (await dee.says("/challenge")).text
        async with club.bot.manager.database.read() as tx:
            happened = [event for match in (1, 2) for event in await events.since(tx, match)]
        assert {type(event) for event in happened} == RELEASED_EVENTS

        await cem.says("18/13")
        await cem.says("/done")
        assert "Cem rolls 6-5: 1/12" in club.board.text
        assert club.board.picture.cube.value == 4
        await club.on_telegram("Tim", "555").says("/board")
        assert club.last.picture.heading == "Long narde"
        await ben.says("/accept")
        assert club.board.text.startswith("#4")


async def test_the_tournament_of_0003_is_played_to_its_end(tmp_path):
    async with opened(tmp_path, "0003") as club:
        ada, ben, cem = map(club.member, ("Ada", "Ben", "Cem"))
        assert "Round 1 of 2" in (await ben.says("/tournament")).text
        for member in (ada, ben):
            await member.says("/accept #7")
        await ben.gives_up("#7")
        await ada.says("/tournament result Cem")
        assert "Cem wins the tournament" in card_of(club).text
        assert results(await exported(cem)) == [
            ("Cem", "", "Cem"),
            ("Ada", "Ben", "Ada"),
            ("Cem", "Ada", "Cem"),
        ]


@pytest.mark.long
async def test_the_season_of_0008_plays_on(tmp_path):
    async with opened(tmp_path, "0008") as club:
        pub = Place(Address(PLATFORM, "pub"), "pub server")
        hal, gus = club.member("Hal").at(pub), in_telegram_group(club, "Gus", "557")
        await hal.says("/result Fay me #3")
        assert "1. Fay 2–0" in (await gus.says("/league")).text
        assert "Jo Ann" in (await gus.says("/leaderboard")).text
        await club.wait(8 * DAY)
        assert "1. Gus" in (await hal.says("/ladder")).text
        assert "Swiss #5 · open for sign-up" in (await hal.says("/tournament list")).text


async def test_the_held_blunder_of_0011_is_shown_played_and_taken_back(tmp_path):
    async with opened(tmp_path, "0011") as club:
        pia = club.member("Pia").privately
        await pia.says("/board")
        assert "Dropping is a blunder" in club.board.text
        await pia.presses(club.board, "Play on")
        await pia.says("/takeback")
        assert "Pia to take or drop" in club.board.text
        assert b'[Take-backs "2"]' in (await pia.says("/export")).screen.file.data


async def test_the_ended_matches_of_0011_are_no_longer_indexed_as_open(tmp_path):
    async with opened(tmp_path, "0011") as club:
        is_open = "status IN ('offered', 'running')"
        for table, mark in (("seats", "seats.ended_at IS NULL"), ("boards", "NOT is_over")):
            both = f"SELECT {is_open}, {mark} FROM matches JOIN {table} ON match_id = matches.id"
            assert set(club.sql(both)) == {(True, True), (False, False)}


async def test_the_claim_and_the_import_of_0012_are_completed(tmp_path):
    async with opened(tmp_path, "0012") as club:
        await club.wait(HOUR)
        kim = club.member("Kim").at(Place(Address(PLATFORM, "cafe"), "cafe server"))
        assert "Matches 2–1" in (await kim.says("/profile")).text
        assert club.sql("SELECT * FROM mergers") == club.sql("SELECT * FROM import_steps") == []
