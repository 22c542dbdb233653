import re

import pytest

from chatbot.api import (
    BACKGAMMON,
    NACKGAMMON,
    TAVLA,
    UnknownVariant,
    UnreadableFile,
    read_match,
    write_gnubg_id,
    write_xgid,
)
from chatbot.rules import events
from tests.formats.test_matchfiles import results
from tests.support.games import FIRST, SECOND
from tests.support.gnubg import gnubg

MATCH = """\
(;FF[4]GM[6]CA[UTF-8]MI[length:5][game:0][ws:0][bs:0]PW[Zoë [3\\]]PB[Ben]RU[Crawford]RE[B+1]
;B[31qtst]C[A comment, with ;W[66\\] and (;brackets) in it]
;W[64xrrn]A[0][xrrn E ver 3 0.5 0.1 0.0 0.1 0.0 0.01 2C 0 1 0.000000 1]LU[-0.01]
;B[52lnlq]
;W[66]
;B[double]
;W[drop])
(;FF[4]GM[6]CA[UTF-8]MI[length:5][game:1][ws:0][bs:1]PW[Zoë [3\\]]PB[Ben]RU[Crawford]RE[W+4R]
;W[31hefe]
;B[42qusu]
;W[double]
;B[take]
(;W[65xrrm];PL[B]DI[21])
(;W[65mgmh]))
"""
POSITION = "AE[a:y]AW[a][b][y]AB[x][x][w]"


def read(text, *variant):
    return read_match(text.encode(), *variant)


def game(nodes, root="MI[length:0]"):
    return f"(;GM[6]{root}{nodes})"


@pytest.mark.parametrize(
    "text",
    [
        MATCH,
        "\ufeff" + MATCH.replace("\n", "\r\n"),
        MATCH.replace("\n", ""),
        MATCH.replace(";", " ; ").replace("]R", "]\n\tR"),
        MATCH.replace("31hefe", "31he\nfe").replace("W+4R", "W+4Resign"),
        f"Our best match yet!\n{MATCH}\nSent from my phone",
    ],
    ids=["plain", "Windows", "one line", "spaced", "wrapped", "mailed"],
)
def test_an_sgf_match_reads_the_same_however_it_is_saved(text):
    replay = read(text)
    assert (replay.players, replay.rules.length) == (("Zoë [3]", "Ben"), 5)
    assert results(replay) == [(SECOND, 1), (FIRST, 4)]
    assert (replay.illegal, replay.oddities) == ([], [])
    assert [len(game.decisions) for game in replay.games] == [6, 5]
    assert replay.games[1].decisions[-1].event.steps[-1].target == 13


def test_an_illegal_play_is_reported_with_its_move_number():
    [found] = read(MATCH.replace("64xrrn", "63xrrn")).illegal
    assert (found.game, found.entry.row, found.entry.play) == (1, 2, "24/18 18/14")


def test_a_result_that_the_game_contradicts_is_noted():
    replay = read(MATCH.replace("RE[B+1]", "RE[W+1]"))
    [note] = replay.oddities
    assert (replay.games[0].winner, "winner is in doubt" in str(note.why)) == (SECOND, True)


def test_a_game_without_a_result_is_unfinished():
    assert results(read(MATCH.replace("RE[W+4R]", "")))[1] == (None, 0)


def test_a_double_in_answer_to_a_double_is_a_beaver_and_then_a_raccoon():
    nodes = ";W[31hefe];B[double];W[double];B[double];W[take];B[42qusu]"
    replay = read(game(nodes, "RU[Jacoby]RE[B+16R]"))
    assert (replay.rules.is_session, replay.rules.jacoby, replay.rules.beavers) == (True,) * 3
    assert (results(replay), replay.oddities) == ([(SECOND, 16)], [])
    assert replay.games[0].decisions[2].event == events.Beavered(FIRST, 4)
    assert replay.games[0].decisions[-1].before.game.cube == (8, FIRST)


def test_an_automatic_double_raises_the_stake():
    assert results(read(game(";W[31hefe];B[double];W[drop]", "CV[2]RE[B+2]"))) == [(SECOND, 2)]


def test_the_rules_come_from_the_file_and_else_from_the_caller():
    nack = read(game(";W[43xtwt]", "RU[Crawford:Nackgammon]"), TAVLA)
    assert (nack.rules.variant, nack.illegal) == (NACKGAMMON, [])
    assert read(MATCH).rules.variant is BACKGAMMON
    assert read(MATCH, TAVLA).rules.variant is TAVLA
    assert not read(game(";W[31hefe]", "RU[NoCube]")).rules.allows_cube(2)


@pytest.mark.parametrize(("rules", "notes"), [("Crawford:CrawfordGame", 1), ("Crawford", 0)])
def test_the_file_says_whether_a_game_at_match_point_is_the_crawford_game(rules, notes):
    replay = read(game(";W[31hefe];B[double]", f"MI[length:5][ws:4][bs:1]RU[{rules}]"))
    assert len(replay.oddities) == notes


def test_a_game_is_played_on_from_a_position_that_was_set_up():
    replay = read(game(f";PL[B]{POSITION};CV[2];CP[b];PL[B]DI[21];B[21wzxz];W[65ytth];B[31xz]"))
    assert write_xgid(replay.games[0].decisions[0].before) == (
        "XGID=-AA--------------------abA:1:-1:-1:21:0:0:0:0:10"
    )
    assert ([found.entry.row for found in replay.illegal], replay.oddities) == ([2], [])
    assert results(replay) == [(SECOND, 2)]


def test_a_position_that_is_changed_during_a_game_is_noted():
    replay = read(game(f";W[31hefe];{POSITION};W[65yttn]"))
    assert [str(note.why) for note in replay.oddities] == [
        "The position was changed by hand during the game."
    ]
    assert replay.illegal == []


@pytest.mark.parametrize(
    "text", ["(;FF[4]GM[1];B[dd])", "(;SZ[19];B[dd])", "(;GM[3])", game("", "RU[Hypergammon3]")]
)
def test_an_sgf_file_of_another_game_is_refused(text):
    with pytest.raises(UnknownVariant, match="do not play"):
        read(text)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (MATCH[:-20], "damaged or cut short"),
        (MATCH * 2, "Game 3 begins a second match"),
        (MATCH.replace("PB[Ben]RU[Crawford]RE[W", "PB[Cem]RE[W"), "Game 2 begins a second match"),
        (MATCH.replace("31hefe", "71hefe"), "W[71hefe] in game 2"),
        (MATCH.replace("31hefe", "31hef"), "W[31hef] in game 2"),
        (MATCH.replace("B+1", "nobody"), "RE[nobody] in game 1"),
        (MATCH.replace("length:5", "length:five"), "MI[length:five]"),
        (game(";CV[3]"), "CV[3]"),
        (game(";AW[a]"), "AE[]"),
        (game(";AE[a:y]AW[a]AB[a]"), "AW[…]AB[…]"),
        (game(""), "no games"),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_a_bad_sgf_file_says_what_is_wrong(text, why):
    with pytest.raises(UnreadableFile, match=re.escape(why)):
        read(text)


@pytest.mark.long
@pytest.mark.parametrize(
    "start",
    [
        ["new match 7"],
        ["set variation nackgammon", "new match 9"],
        ["set jacoby on", "set automatic game off", "new session", *["new game"] * 5],
    ],
    ids=["match", "nackgammon", "session"],
)
def test_gnubgs_analysed_sgf_reads_as_its_mat_of_the_same_match(tmp_path, start):
    quick = [f"set player {number} gnubg" for number in (0, 1)]
    quick += [f"set player both {kind} evaluation plies 0" for kind in ("chequer", "cube")]
    quick += [f"set analysis {kind} evaluation plies 0" for kind in ("chequer", "cube")]
    saving = ["analyse match", "save match m.sgf", "export match mat m.mat"]
    gnubg(tmp_path, *quick, "set seed 1", "set display off", *start, *saving)
    assert b"]A[" in (tmp_path / "m.sgf").read_bytes()
    sgf = read_match((tmp_path / "m.sgf").read_bytes())
    mat = read_match((tmp_path / "m.mat").read_bytes(), sgf.rules.variant)

    def course(replay):
        return [[each.before.game for each in game.decisions] for game in replay.games]

    assert (sgf.illegal, sgf.oddities) == ([], [])
    assert (sgf.players, results(sgf), course(sgf)) == (mat.players, results(mat), course(mat))
    assert len(sgf.games) > 1


@pytest.mark.parametrize("turn", [0, 1])
def test_a_position_that_gnubg_set_up_has_gnubgs_id(tmp_path, turn):
    people = [f"set player {number} human" for number in (0, 1)]
    set_up = ["set score 1 2", f"set turn {turn}", "set board 4HPkASjg2+ABMA", "set cube value 2"]
    set_up += [f"set cube owner {turn}", "set dice 6 1"]
    output = gnubg(
        tmp_path,
        *people,
        "set automatic roll off",
        "set seed 1",
        "new match 7",
        *set_up,
        "13/6",
        "save match m",
    )
    before = read_match((tmp_path / "m").read_bytes()).games[0].decisions[0].before
    position_id = re.findall(r"Position ID: (\S+)", output)[-2]
    assert write_gnubg_id(before).startswith(f"{position_id}:")
    assert (before.game.mover, before.game.cube, before.score) == (turn, (2, turn), (1, 2))
