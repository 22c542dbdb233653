import pytest

from chatbot.api import (
    NARDE,
    ImpossiblePosition,
    Roll,
    UnreadableId,
    read_position,
    write_gnubg_id,
    write_xgid,
)
from chatbot.formats.positions import split_off_play
from chatbot.rules.game import Cube
from tests.support.games import FIRST, SECOND

BOARD = "-b----E-C---eE---c-e----B-"
START = f"XGID={BOARD}:0:0:1:31:0:0:0:0:10"
GNUBG = "4HPwATDgc/ABMA:cIkFAAAAAAAE"


def test_a_known_position():
    match = read_position("XGID=-aa---EBB---dDa--c-e----B-:0:0:1:16:0:0:3:0:8")
    assert write_gnubg_id(match) == "4HPkASjg2+ABMA:cAkHAAAAAAAA"
    assert (match.game.position.pips, len(match.turn.plays)) == ((160, 164), 17)
    assert (match.rules.jacoby, match.rules.beavers, match.rules.max_cube) == (True, True, 256)


def test_the_lower_case_side_to_move():
    xgid = "XGID=-aa---EBB---dDa--c-e----B-:1:-1:-1:52:1:3:0:7:10"
    match = read_position(xgid)
    assert (match.game.mover, match.game.cube, match.score) == (SECOND, Cube(2, SECOND), (1, 3))
    assert match.game.position.pips == (164, 160)
    assert write_gnubg_id(match) == "4NvgATDgc+QBKA:AYHqADAACAAE"
    assert write_xgid(read_position(write_gnubg_id(match))) == xgid


def test_the_start_of_narde():
    match = read_position("XGID=------------o-----------O-:0:0:1:00:0:0:0:0:10", NARDE)
    assert (match.game.position, match.game.mover) == (NARDE.start, FIRST)


@pytest.mark.parametrize(
    "pasted",
    [
        START.removeprefix("XGID="),
        f" `{START}`. ",
        f'"{START}"',
        START.replace("XGID=", "xgid = "),
        START.replace("--", "—"),
        START.replace("-", "–"),
        START.removesuffix(":10"),
        GNUBG,
        f"GNUbg ID: {GNUBG}",
        "GNU Backgammon  Position ID: {}  Match ID : {}".format(*GNUBG.split(":")),
        ":".join(reversed(GNUBG.split(":"))),
    ],
)
def test_ids_are_read_as_they_are_pasted(pasted):
    match = read_position(pasted)
    assert (write_xgid(match), match.game.roll) == (START, Roll(3, 1))


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (START.replace("B-:", "C-:"), "16 checkers"),
        (START.replace(":31:", ":71:"), "not 7"),
        (START.replace(":31:", ":30:"), "not 0"),
        (START.replace("=-b", "=Ab").replace("B-:", "A-:"), "other side's bar"),
        (START.replace(":0:0:0:0:10", ":5:0:0:5:10"), "score of 5"),
        ("XGID=" + "-" * 26 + ":0:0:1:31:0:0:0:0:10", "no checkers"),
        ("XGID=aBBBBBB------------bbbbbbA:0:0:1:31:0:0:0:0:10", "closed board"),
        ("AQAAAAAAAgAAAA", "Both sides have checkers on the mover's 24-point"),
        ("//////////8AAA", "checkers, and 15"),
    ],
)
def test_an_impossible_position_is_refused_with_the_cause(text, why):
    with pytest.raises(ImpossiblePosition, match=why):
        read_position(text)


def test_narde_has_no_bar():
    with pytest.raises(ImpossiblePosition, match="no bar"):
        read_position("XGID=------------o-----------NA:0:0:1:31:0:0:0:0:10", NARDE)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("hello", "neither"),
        ("XGID=", "has 1"),
        (START.replace("=-b", "=b"), "25 characters"),
        (START.replace(":1:31", ":2:31"), "turn field"),
        (START.replace(":0:0:1", ":99:0:1"), "cube field"),
        (GNUBG[:-1], "neither"),
        pytest.param(START + " " * 20_000, "limit is 20000 characters", id="long"),
    ],
)
def test_text_that_is_no_id_says_what_is_wrong(text, why):
    with pytest.raises(UnreadableId, match=why):
        read_position(text)


@pytest.mark.parametrize("line", ["{}\t{}", "{}  {}", "`{}` {}", "{}. {}", '"{}","{}"', "{};{}"])
@pytest.mark.parametrize("position_id", [START, GNUBG, GNUBG.replace(":", " : ")])
def test_a_play_after_an_id_is_found_whatever_parts_them(line, position_id):
    found, play = split_off_play(line.format(position_id, "8/5 6/5"))
    assert (write_xgid(read_position(found)), play) == (START, "8/5 6/5")
    assert split_off_play(f"`{position_id}`.")[1] == ""


def test_a_session_has_no_crawford_game_whatever_its_gnubg_id_says():
    session = read_position(START)
    assert read_position(write_gnubg_id(session.changed(crawford=True))) == session


def test_a_gnubg_id_with_a_roll_and_an_unanswered_double_is_impossible():
    with pytest.raises(ImpossiblePosition, match="both a roll and an unanswered double"):
        read_position(write_gnubg_id(read_position(START).changed(doubled=True)))


def test_only_the_start_of_an_overlong_field_is_quoted():
    with pytest.raises(UnreadableId, match=r"dice field cannot be '3{19}…'\.$"):
        read_position(START.replace(":31:", f":{'3' * 5000}:"))
