"""A club as each schema revision stored it must open, whole, and play on. Never edit a dump."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from chatbot.store import events
from tests.support.club import TestClub

DUMPS = sorted(Path(__file__).parent.glob("club-*.sql"))


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
async def test_a_stored_club_opens_and_plays_on(tmp_path, dump):
    with closing(sqlite3.connect(tmp_path / "club.db")) as database:
        database.executescript(dump.read_text(encoding="utf-8"))
    async with TestClub.open(f"sqlite:///{tmp_path}/club.db") as club:
        club.event_ids = iter(range(1000, 2000))
        ada, ben, cem, dee = map(club.member, ("Ada", "Ben", "Cem", "Dee"))
        assert "Ada 1500 → 1517" in club.last.text
        assert "1. Ada 1517? (1–0)" in (await ada.says("/leaderboard")).text
        assert "✓ Walnut" in (await ben.says("/settings")).buttons
        assert "barred" in (await dee.says("/challenge")).text
        async with club.bot.manager.database.read() as tx:
            happened = [event for match in (1, 2) for event in await events.since(tx, match)]
        assert {type(event) for event in happened} == set(events._KINDS.values())

        await cem.says("18/13")
        await cem.says("/done")
        assert "Cem rolls 6-5: 24/13" in club.board.text
        assert club.board.picture.cube.value == 4
        await club.on_telegram("Tim", "555").says("/board")
        assert club.last.picture.heading == "Long narde"
        await ben.says("/accept")
        assert club.board.text.startswith("#4")
