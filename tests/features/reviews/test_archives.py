"""A `.zip` of matches, which is reviewed in the background."""

import asyncio

import pytest

from chatbot.engine.engines import Engines
from chatbot.features.reviews.store import archives
from chatbot.features.reviews.uploads import archiving, claiming, judging
from chatbot.features.reviews.uploads.archive_reviewer import ArchiveReviewer
from chatbot.formats.archives import MAX_ARCHIVE_BYTES
from chatbot.rules.clock import DAY
from chatbot.rules.variants import NARDE
from tests.features.reviews.files import claimed, file_of, forget, link, matches_counted, zipped
from tests.support.chores import interrupted, resumed_after_restart
from tests.support.club import WORKER
from tests.support.process import eventually

THREE = {
    "2025/one.mat": file_of(1, ("Zoë", "Yan"), 2),
    "2025/three.MAT": file_of(3, ("Zoë", "Wes"), 2),
    "2025/two.txt": file_of(2, ("Xan", "Zoë"), 2),
}


class Gated(Engines):
    """Reads only as many files as it is allowed to."""

    def __init__(self, files):
        super().__init__(WORKER)
        self.allowed, self.is_waiting = asyncio.Semaphore(files), False

    async def read(self, *arguments):
        self.is_waiting = self.allowed.locked()
        await self.allowed.acquire()
        return await super().read(*arguments)


@pytest.fixture
async def halfway(club, ada, monkeypatch):
    """Ada has sent three matches, and the second is about to be read. Call it to go on."""
    monkeypatch.setattr(archiving, "SHOW_EVERY", 0)
    club.engines = engines = Gated(1)
    await club.restart()
    finish = ArchiveReviewer.drain
    monkeypatch.setattr(ArchiveReviewer, "drain", lambda _self: asyncio.sleep(0))
    await ada.uploads(zipped(THREE))
    await eventually(lambda: engines.is_waiting)
    await club.bot.drain()

    async def go_on():
        for _ in range(9):
            engines.allowed.release()
        await finish(club.bot.services.get(ArchiveReviewer))
        await club.bot.drain()

    return go_on


@pytest.mark.long
async def test_one_answer_makes_every_match_in_it_count(club, ada):
    assert "with 3 files" in (await ada.uploads(zipped(THREE), "")).text
    report = club.last
    assert report.text.startswith("Ada, I have reviewed 3 matches from your .zip.")
    assert report.pings == ["Ada"]
    assert next(iter(report.buttons)) == "Zoë (3)"
    assert await matches_counted(ada) == 0
    answer = await ada.presses(report, "Zoë (3)")
    assert answer.text == "Uploaded matches that count in your /progress: 3."
    assert "in your last 3 matches" in (await ada.presses(answer, "My progress")).text
    assert club.sql("SELECT 1 FROM puzzles")
    assert club.sql("SELECT 1 FROM claims WHERE needs_puzzles") == []
    assert club.sql("SELECT * FROM archive_files WHERE data IS NOT NULL") == []


async def test_the_question_can_be_answered_later_from_progress(club, ada):
    await ada.uploads(zipped(THREE))
    progress = await ada.says("/progress")
    asked = await ada.presses(progress, "Uploads that do not count yet: 3")
    rest = await ada.presses(asked, "Wes (1)")
    assert "Which player are you in 2 matches?" in rest.text
    await ada.presses(rest, "I played in none of them")
    assert await matches_counted(ada) == 1
    assert not any("do not count" in label for label in (await ada.says("/progress")).buttons)


async def test_an_unreadable_file_is_named_and_the_rest_are_reviewed(club, ada):
    await ada.uploads(zipped({"2025/**diary**.txt": b"Dear diary", **THREE, "me.jpg": b"\xff"}))
    assert "I have reviewed 3 matches" in club.last.text
    assert "• 2025/**diary**.txt That is not a match file" in club.last.text
    assert "• me.jpg That is not a .mat" in club.last.text


async def test_many_unreadable_files_are_named_in_a_file(club, ada):
    await ada.uploads(zipped({f"{number}.mat": b"?" for number in range(30)}))
    assert "Files that I could not review: 30" in club.last.text
    named = [line.partition(":")[0] for line in club.last.screen.file.data.decode().splitlines()]
    assert sorted(named) == sorted(f"{number}.mat" for number in range(30))


async def test_a_match_that_is_known_or_in_it_twice_counts_once(club, ada):
    await claimed(ada, THREE["2025/one.mat"])
    await ada.uploads(zipped({**THREE, "copy of two.mat": THREE["2025/two.txt"] + b"\n"}))
    assert "reviewed 2 matches from your .zip.\nMatches that I had already: 2" in club.last.text
    assert "Which player" not in club.last.text
    assert await matches_counted(ada) == 3


async def test_its_game_can_be_named(club, ada):
    await ada.uploads(zipped({"a.mat": file_of(variant=NARDE)}), "/review narde")
    await ada.presses(club.last, "Zoë (1)")
    assert await matches_counted(ada, "narde") == 1


async def test_a_running_rated_match_in_it_is_left_out(club, ada, ben):
    await club.start_match(ada, ben)
    await ada.says("6/2")
    await ben.uploads(zipped({"now.mat": (await ben.says("/export")).screen.file.data}))
    assert "• now.mat That position is from your rated match #1" in club.last.text
    assert club.sql("SELECT * FROM studies") == []


async def test_what_is_past_a_limit_is_refused_whole(club, ada):
    too_large = await ada.uploads(b"", size=MAX_ARCHIVE_BYTES + 1, name="Matches.ZIP")
    assert "the limit is 20 MB" in too_large.text
    assert club.downloads == 0
    too_many = zipped({f"{number}.mat": b"" for number in range(201)})
    assert "has 201 files, and I take 200" in (await ada.uploads(too_many)).text
    assert "damaged or cut short" in (await ada.uploads(zipped(THREE)[:-30])).text
    assert club.sql("SELECT * FROM archives") == []


async def test_progress_is_shown_in_one_message_and_a_restart_loses_nothing(club, ada, halfway):
    card = club.last
    assert "▰▰▰▱▱▱▱▱▱▱ 1 of 3 files" in card.text
    await club.restart()
    await halfway()
    assert [each.text.splitlines()[0] for each in club.messages] == [
        "The review of the .zip has ended.",
        "Ada, I have reviewed 3 matches from your .zip.",
    ]
    assert club.messages[0] is card


async def test_a_second_one_must_wait_but_anothers_need_not(club, ada, ben, halfway, monkeypatch):
    assert "still reviewing your last .zip" in (await ada.uploads(zipped(THREE))).text
    assert "I have your .zip" in (await ben.uploads(zipped({"a.mat": file_of(7, turns=1)}))).text
    monkeypatch.setattr(archiving, "MOST_RUNNING", 2)
    assert "2 archives already" in (await club.member("Cem").uploads(zipped(THREE))).text
    await halfway()
    assert [each.pings for each in club.messages if each.pings] == [["Ada"], ["Ben"]]


async def test_only_its_sender_can_stop_it_and_keeps_what_is_done(club, ada, ben, halfway):
    card = club.last
    assert "You have no .zip" in (await ben.presses(card, "Stop")).text
    await ada.presses(card, "Stop")
    await halfway()
    assert "reviewed 1 match from your .zip.\nLeft when you stopped: 2" in club.last.text
    assert (card.buttons, len(club.sql("SELECT * FROM uploads"))) == ({}, 1)


async def test_the_files_that_a_stop_leaves_are_deleted_in_steps(club, ada, halfway, monkeypatch):
    monkeypatch.setattr(archives, "BYTES_AT_ONCE", 1)
    kept = "SELECT count(data) FROM archive_files"
    with interrupted():
        await ada.presses(club.last, "Stop")
    await halfway()
    assert ("Left when you stopped: 2" in club.last.text, club.sql(kept)) == (True, [(1,)])
    await resumed_after_restart(club)
    assert club.sql(kept) == [(0,)]


async def test_it_goes_on_for_the_linked_player(club, ada, halfway):
    other = await link(club, ada)
    await halfway()
    await ada.presses(club.seen_by(ada)[-1], "Zoë (3)")
    assert await matches_counted(other) == 3


async def test_forgetting_ends_it_and_removes_it_all(club, ada, halfway):
    card = club.last
    await forget(ada)
    await halfway()
    assert "Ada" not in card.text
    for table in ("archives", "archive_files", "uploads", "claims", "studies", "puzzles"):
        assert club.sql(f"SELECT * FROM {table}") == []


@pytest.fixture
def in_private(ada):
    ada.place = ada.privately.place


async def test_forgetting_works_while_a_private_chat_shows_the_progress(
    club, ada, in_private, halfway
):
    assert len(club.sql("SELECT 1 FROM cards")) == 1
    await forget(ada)
    await halfway()
    assert "ada" not in repr(club.sql.dump()).lower()


async def test_a_fault_with_one_file_is_told_and_holds_up_no_other(club, ada, monkeypatch, caplog):
    read = Engines.read

    async def failing(self, data, *arguments):
        assert b"Wes" not in data
        return await read(self, data, *arguments)

    monkeypatch.setattr(Engines, "read", failing)
    await ada.uploads(zipped(THREE))
    assert "I have reviewed 2 matches" in club.last.text
    assert "• 2025/three.MAT Something went wrong on my side" in club.last.text
    assert "Cannot review a file of archive 1" in caplog.text


async def test_an_archive_or_a_claim_that_keeps_failing_holds_up_no_other(
    club, ada, ben, monkeypatch, caplog
):
    keep = judging.keep

    async def fail_for_ada(change, player, *result):
        assert player != 1
        await keep(change, player, *result)

    monkeypatch.setattr(judging, "keep", fail_for_ada)
    monkeypatch.setattr(claiming, "make_puzzles", None)
    monkeypatch.setattr(ArchiveReviewer, "drain", lambda _self: asyncio.sleep(0))
    for member in (ada, ben):
        await member.uploads(zipped(THREE))
    await eventually(lambda: len(club.sql("SELECT * FROM uploads")) == 3, 20)
    assert caplog.text.count("Cannot go on with archive 1") == 1


async def test_the_names_of_its_files_are_gone_after_a_week(club, ada):
    await ada.uploads(zipped(THREE))
    await club.restart(after=8 * DAY)
    await club.sweep()
    assert club.sql("SELECT * FROM archive_files") == []
    assert len(club.sql("SELECT * FROM uploads")) == 3
