"""An uploaded match counts for its sender, once."""

import zlib

import pytest

from chatbot.api import Pair, write_sgf
from chatbot.features.reviews.store import uploads
from chatbot.rules.variants import TAVLA
from tests.features.reviews.files import (
    claimed,
    file_of,
    forget,
    link,
    matches_counted,
    played,
)

TABLES = "uploads", "claims", "studies", "puzzles"


def count(club, table):
    return club.sql(f"SELECT count(*) FROM {table}")[0][0]


async def test_it_feeds_progress_and_puzzles_once_claimed_and_never_a_rating(club, ada):
    summary = await ada.uploads(file_of())
    assert "Which player are you?" in summary.text
    assert (await matches_counted(ada), count(club, "puzzles")) == (0, 0)
    answer = await ada.presses(summary, "I am Yan")
    assert "counts in the sender's /progress, as Yan" in answer.text
    pr = summary.text.partition("Yan: ")[2].partition(",")[0]
    assert f"\n{pr}, " in (await ada.says("/progress")).text
    assert count(club, "puzzles") > 0
    assert count(club, "ledger") == count(club, "ratings") == 0


@pytest.mark.parametrize(
    "damage", [b"?", zlib.compress(b"[[1]]"), zlib.compress(b"7")], ids=["bytes", "mark", "list"]
)
async def test_a_damaged_study_does_not_keep_later_uploads_from_giving_puzzles(
    club, ada, damage, caplog
):
    await claimed(ada, file_of(2), "Yan")
    club.sql("UPDATE studies SET data = ?", damage)
    club.sql("UPDATE claims SET needs_puzzles = ?", True)
    club.sql("DELETE FROM puzzles")
    assert "Zoë: PR" in (await ada.uploads(file_of())).text
    assert count(club, "puzzles") > 0
    assert caplog.text.count("The study of upload 1 cannot be read") == 1


async def test_the_name_is_asked_once_however_it_is_written_later(club, ada):
    await claimed(ada, file_of(names=("Işık Ann", "Yan")), "Işık Ann")
    await club.restart()
    later = await ada.uploads(file_of(2, names=("Xan", "ISIK  ann")))
    assert "as ISIK" in later.text
    assert await matches_counted(ada) == 2


async def test_an_answer_covers_earlier_files_with_that_name_and_so_does_taking_it_back(club, ada):
    await ada.uploads(file_of(2, names=("Xan", "Zoë")))
    answered = await claimed(ada, file_of())
    assert await matches_counted(ada) == 2
    assert "Which player are you?" in (await ada.presses(answered, "That is not me")).text
    assert (await matches_counted(ada), count(club, "puzzles")) == (0, 0)


@pytest.mark.parametrize("names", [("White", "Black"), ("Player 1", "Player 2"), ("Beyaz", "Yan")])
async def test_a_name_that_programs_give_to_anybody_is_asked_again(ada, names):
    await claimed(ada, file_of(names=names), names[0])
    assert "Which player are you?" in (await ada.uploads(file_of(2, names=names))).text


async def test_a_match_between_two_of_ones_names_is_asked_about(ada):
    await claimed(ada, file_of(names=("Zoë", "Xan")))
    await claimed(ada, file_of(2, names=("Yan", "Wes")), "Yan")
    assert "Which player are you?" in (await ada.uploads(file_of(3))).text


async def test_neither_is_remembered_and_can_be_taken_back(ada):
    await ada.presses(await ada.uploads(file_of()), "Neither")
    again = await ada.uploads(file_of())
    assert "Which player" not in again.text
    await ada.presses(await ada.presses(again, "I played in it"), "I am Zoë")
    assert await matches_counted(ada) == 1


async def test_only_the_sender_can_answer(club, ada, ben):
    summary = await ada.uploads(file_of())
    before = club.dump()["claims"]
    assert "Only whoever sent that file" in (await ben.presses(summary, "I am Yan")).text
    assert club.dump()["claims"] == before


@pytest.mark.long
async def test_the_same_match_counts_once_in_any_format_and_under_any_names(club, ada):
    referee = played(turns=14)
    await claimed(ada, file_of(turns=14))
    puzzles = count(club, "puzzles")
    sgf = write_sgf(referee.match.rules, Pair("Zoë", "Yan"), referee.events).encode()
    mat = file_of(turns=14)
    copies = sgf, mat.replace(b"\n", b"\r\n"), file_of(names=("Z", "Y"), turns=13), mat
    for copy in copies:
        assert "counts only once" in (await ada.uploads(copy)).text
    assert (await matches_counted(ada), count(club, "puzzles")) == (1, puzzles)


async def test_the_whole_match_takes_the_place_of_a_copy_that_stopped_early(ada):
    await claimed(ada, file_of(turns=12))
    whole = await ada.uploads(file_of(turns=15))
    pr = whole.text.partition("Zoë: ")[2].partition(",")[0]
    assert await matches_counted(ada) == 1
    assert f"\n{pr}, " in (await ada.says("/progress")).text


@pytest.mark.parametrize("is_old", [False, True])
async def test_the_export_of_a_match_played_here_does_not_count_again(club, ada, ben, is_old):
    await club.start_match(ada, ben, "1")
    await ada.says("6/2")
    await ben.says("24/13")
    await ada.gives_up()
    await ada.says("/review")
    if is_old:
        club.sql("UPDATE reviews SET fingerprint = NULL")
    export = (await ada.says("/export")).screen.file.data
    assert "counts only once" in (await ada.uploads(export)).text
    assert await matches_counted(ada) == 1


async def test_a_friend_cannot_have_the_export_of_a_running_rated_match_reviewed(
    club, ada, ben, cem
):
    await club.start_match(ada, ben)
    await ada.says("6/2")
    export = (await ben.says("/export")).screen.file.data
    assert "rated match #1, which is still running" in (await cem.uploads(export)).text
    assert count(club, "studies") == 0


@pytest.mark.long
async def test_each_game_has_its_own_progress(ada):
    await claimed(ada, file_of())
    for seed in (2, 3):
        await ada.uploads(file_of(seed, variant=TAVLA), "/review tavla")
    assert [await matches_counted(ada, game) for game in ("backgammon", "tavla")] == [1, 2]
    assert await matches_counted(ada, "narde") == 0


async def test_linking_joins_two_accounts_uploads_without_doubling_any(club, ada):
    other = club.on_telegram("Ada", "555")
    await claimed(other, file_of())
    await other.uploads(file_of(2))
    await ada.uploads(file_of())
    await claimed(ada, file_of(3, names=("Wes", "Xan")), "Wes")
    await link(club, ada)
    assert await matches_counted(ada) == await matches_counted(other) == 3
    assert count(club, "uploads") == 3


async def test_forgetting_removes_it_all_but_leaves_anothers_copy(club, ada, ben):
    summary = await claimed(ada, file_of())
    await ada.uploads(file_of(2))
    await claimed(ben, file_of(), "Yan")
    await forget(ada)
    assert len(club.sql("SELECT DISTINCT key FROM studies")) == 1
    assert "Zoë, 1 of 4" in (await ben.presses(summary, "Step through")).text
    await forget(ben)
    assert [count(club, table) for table in TABLES] == [0, 0, 0, 0]
    assert "no longer have that review" in (await ben.presses(summary, "Step through")).text


async def test_only_the_latest_uploads_are_kept(club, ada, monkeypatch):
    monkeypatch.setattr(uploads, "UPLOADS_KEPT", 2)
    first = await claimed(ada, file_of(turns=2))
    for seed in (2, 3):
        await ada.uploads(file_of(seed, turns=2))
    assert await matches_counted(ada) == len(club.sql("SELECT DISTINCT key FROM studies")) == 2
    assert "no longer have that review" in (await ada.presses(first, "Step through")).text
