import sqlite3
from contextlib import closing

import pytest

from chatbot.analysis.topics import Stage, Topic
from chatbot.features.coach.store import puzzles
from chatbot.rules.clock import DAY, HOUR
from tests.db.dumps import unpacked
from tests.db.test_stored_clubs import opened
from tests.features.accounts.test_accounts import link_code
from tests.features.coach.test_puzzles import number_of
from tests.support.puzzles import choose, error, give, invent_puzzles, misses, solves, wrong_take


@pytest.fixture(autouse=True)
async def _no_engine(club):
    await invent_puzzles(club)


def losses(club, where="attempts = 0"):
    rows = club.sql(f"SELECT loss FROM puzzles WHERE {where} ORDER BY loss")
    return [round(loss, 2) for (loss,) in rows]


async def counts(club, player):
    async with club.bot.manager.database.read() as tx:
        return await puzzles.counts_of(tx, player, club.now)


async def test_a_match_gives_its_worst_errors_once(club, ada):
    errors = [error(number, 0.03 + number / 100) for number in range(12)]
    for _ in range(2):
        await give(ada, *errors, errors[-1])
        assert losses(club) == [0.07, 0.08, 0.09, 0.1, 0.11, 0.12, 0.13, 0.14]


async def test_a_doubtful_or_uncounted_play_is_no_puzzle(club, ada):
    await give(ada, error(0, 0.03), error(1, 0.5)._replace(counts=False))
    assert losses(club) == []


async def test_a_position_is_kept_once_unless_it_is_a_cube_at_another_score(club, ada, ben):
    await give(ada, error(), wrong_take())
    await give(ada, error(turns=30), wrong_take(), wrong_take(score=(0, 0)), source="another")
    await give(ben, error())
    assert club.sql("SELECT player_id, upload, topic, stage FROM puzzles ORDER BY id") == [
        (1, "a file", "wrong_take", "opening"),
        (1, "a file", "points", "middle"),
        (1, "another", "wrong_take", "opening"),
        (2, "a file", "points", "middle"),
    ]


async def test_removing_uploads_removes_only_that_players_puzzles_from_them(club, ada, ben):
    for number, key in enumerate("abc"):
        await give(ben, error(number), source=key)
        player = await give(ada, error(number), source=key)
    puzzle = await ada.says("/puzzle")
    async with club.bot.manager.change() as change:
        await puzzles.remove_from_uploads(change.tx, player, [])
        await puzzles.remove_from_uploads(change.tx, player, ["a", "c"])
    assert club.sql("SELECT upload FROM puzzles WHERE player_id = ?", player) == [("b",)]
    assert len(losses(club)) == 4
    assert "no longer keep" in (await solves(ada, puzzle)).text


async def test_many_matches_neither_push_out_nor_bury_a_repeat(club, ada, monkeypatch):
    monkeypatch.setattr(puzzles, "NEW_KEPT", 5)
    monkeypatch.setattr(puzzles, "NEWEST_SPARED", 2)
    await give(ada, error(0, 0.05))
    await misses(ada, await ada.says("/puzzle"))
    for number, loss in enumerate((0.9, 0.1, 0.8, 0.2, 0.7, 0.3, 0.06, 0.07), start=1):
        club.now += HOUR
        await give(ada, error(number, loss), source=str(number))
    assert losses(club) == [0.06, 0.07, 0.7, 0.8, 0.9]
    asked = []
    for _ in range(3):
        asked.append(number_of(puzzle := await ada.says("/puzzle")))
        await solves(ada, puzzle)
    assert asked == [1, 9, 8]


async def test_of_too_many_answered_the_retired_go_and_then_the_best_known(club, ada, monkeypatch):
    monkeypatch.setattr(puzzles, "ANSWERED_KEPT", 2)
    await solves(ada, await ada.says("/puzzle"))
    for number, place, kept in ((1, 1, [0, 0.1]), (2, 0, [0.1, 0.2]), (3, 1, [0.1, 0.3])):
        await give(ada, error(number, number / 10))
        await choose(ada, await ada.says("/puzzle"), place)
        assert losses(club, "attempts > 0") == kept


async def test_counts_leave_out_what_will_not_be_asked_again(club, ada):
    await solves(ada, await ada.says("/puzzle"))
    assert await counts(club, await give(ada)) == (0, 0)
    player = await give(ada, error(0), error(1), error(2))
    await solves(ada, await ada.says("/puzzle"))
    assert (await counts(club, player))._asdict() == {"due": 2, "total": 3}
    club.now += 2 * DAY
    assert await counts(club, player) == (3, 3)


async def test_linking_keeps_the_copy_of_a_position_that_is_being_learnt(club, ada):
    other = club.on_telegram("Ada", "555")
    await give(ada, error(0), error(1))
    await give(other, error(0, 0.5), error(2))
    await misses(other, await other.says("/puzzle"))
    await other.links(await link_code(ada))
    assert club.sql("SELECT id, attempts FROM puzzles ORDER BY id") == [(2, 0), (3, 1), (4, 0)]


async def test_a_position_that_revision_0008_stored_twice_is_asked_once(club, ada, ben):
    await give(ben, error())
    await give(ada, error())
    columns = "player_id, variant, data, attempts, missed, due_at, position, upload"
    club.sql(f"INSERT INTO puzzles ({columns}) SELECT {columns} FROM puzzles WHERE id = 2")
    await solves(ada, await ada.says("/puzzle"))
    assert "From a match file" not in (await ada.says("/puzzle")).text
    assert "From a match file" in (await ben.says("/puzzle")).text


async def test_puzzles_of_revision_0008_are_described_as_new_ones_are(tmp_path_factory):
    async with opened(tmp_path_factory.mktemp("old"), "0008") as old:
        rows = old.sql("SELECT id, position, stage FROM puzzles")
        async with old.bot.manager.database.read() as tx:
            stored = [await puzzles.get(tx, number) for number, *_rest in rows]
        for (_number, position, stage), puzzle in zip(rows, stored, strict=True):
            match = puzzle.problem.analysis.match
            assert (position, stage) == (puzzles.position_key(match), Stage.of(match))
            assert (puzzle.problem.topic is None) == bool(match.game.roll)
            assert not puzzle.problem.is_right(puzzle.problem.tempting)
        assert {each.problem.topic for each in stored} > {None, Topic.WRONG_DOUBLE}


@pytest.mark.parametrize(
    ("state", "attempts", "promise"),
    [
        ("attempts = 0, missed = 0", 0, "2 days"),
        ("attempts = 1, missed = 1", 1, "1 day"),
        ("attempts = 2, missed = 0", 2, "9 days"),
        ("attempts = 1, missed = 0, due_at = NULL", 1, "2 days"),
    ],
)
async def test_a_button_sent_at_revision_0008_still_answers(
    tmp_path_factory, monkeypatch, state, attempts, promise
):
    def unpacked_and_changed(dump, path):
        with closing(sqlite3.connect(unpacked(dump, path))) as database, database:
            database.execute("UPDATE puzzles SET due_at = 1800000000")
            database.execute(f"UPDATE puzzles SET {state} WHERE id = 2")
        return path

    monkeypatch.setattr("tests.db.test_stored_clubs.unpacked", unpacked_and_changed)
    async with opened(tmp_path_factory.mktemp("old"), "0008") as old:
        async with old.bot.manager.database.read() as tx:
            analysis = (await puzzles.get(tx, 2)).problem.analysis
        place = analysis.unranked_choices.index(analysis.best.choice)
        answer = await old.member("Ada").sends(f"solve:0:0:2 {attempts} {place} backgammon")
        assert f"again in {promise}." in answer.text
        assert "as you chose" not in answer.text
        assert answer.buttons["Next puzzle"] == "puzzle:0:0:backgammon"
