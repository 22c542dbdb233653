"""`.xgp` positions. The files are built here from the format's layout; XG wrote none of them."""

import random
import zlib

import pytest

from chatbot.api import (
    NACKGAMMON,
    TAVLA,
    Position,
    Refusal,
    Roll,
    UnknownVariant,
    UnreadableFile,
    read_match,
    write_xgid,
)
from chatbot.formats.matchfiles.xgp import position_in
from tests.formats.test_matchfiles import xg_file, xg_record
from tests.support.games import SECOND, match_file

START = [0, -2, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, -5, 5, 0, 0, 0, -3, 0, -5, 0, 0, 0, 0, 2, 0]
MIDDLE = [-1, -1, 0, 0, 0, 2, 4, 0, 2, 0, 0, 0, -5, 5, 0, 0, 0, -3, 0, -5, 0, 0, 0, 0, 1, 1]
BOARD = "aa---BD-B---eE---c-e----AA"


def xgp_file(
    board=MIDDLE,
    dice=None,
    *,
    turn=1,
    cube=0,
    length=7,
    score=(0, 0),
    crawford=False,
    switches=(False, False),
    doubled=-1,
    take=-1,
    variation=0,
):
    """As XG lays one out: a thumbnail, the records, and then other compressed streams."""
    header = (92, "2i", length, variation), (100, "3?", True, *switches), (612, "i", 10)
    records = [
        xg_record(0, *header),
        xg_record(1, (12, "2i?", *score, crawford)),
        xg_record(2, (12, "3i", turn, doubled, take), (32, "i26b", cube, *board)),
    ]
    if dice:
        records.append(xg_record(3, (9, "26b", *board), (64, "i", turn), (100, "3i", *dice, cube)))
    thumbnail = b"\xff\xd8" + bytes(500)
    start = (b"RGMH".ljust(20, b"\0") + len(thumbnail).to_bytes(4, "little")).ljust(8232, b"\0")
    return start + thumbnail + zlib.compress(b"".join(records)) + zlib.compress(records[0])


@pytest.mark.parametrize(
    ("fields", "xgid"),
    [
        ({"dice": (1, 4)}, "0:0:1:41:0:0:0:7"),
        ({}, "0:0:1:00:0:0:0:7"),
        ({"turn": -1, "cube": -1, "score": (2, 3)}, "1:-1:-1:00:2:3:0:7"),
        ({"turn": -1, "cube": 2, "dice": (6, 6)}, "2:1:-1:66:0:0:0:7"),
        ({"dice": (3, 1), "score": (6, 1), "crawford": True}, "0:0:1:31:6:1:1:7"),
        ({"length": 99999, "switches": (True, False)}, "0:0:1:00:0:0:1:0"),
        ({"length": 99999, "switches": (True, True), "crawford": True}, "0:0:1:00:0:0:3:0"),
        ({"doubled": 1}, "0:0:1:D:0:0:0:7"),
        ({"doubled": 1, "take": 0}, "0:0:1:00:0:0:0:7"),
        ({"dice": (0, 0)}, "0:0:1:00:0:0:0:7"),
    ],
)
def test_a_position_has_its_dice_cube_and_score(fields, xgid):
    assert write_xgid(position_in(xgp_file(**fields))) == f"XGID={BOARD}:{xgid}:10"


def test_the_board_is_the_first_players_even_when_the_second_is_to_move():
    game = position_in(xgp_file(dice=(5, 2), turn=-1)).game
    mine, theirs = {25: 1, 24: 1, 13: 5, 8: 3, 6: 5}, {25: 1, 24: 1, 13: 5, 8: 2, 6: 4, 5: 2}
    assert (game.mover, game.roll, game.position) == (SECOND, Roll(5, 2), Position.of(mine, theirs))


def test_the_game_is_the_files_own_or_the_one_that_is_named():
    assert position_in(xgp_file(variation=1)).rules.variant is NACKGAMMON
    assert position_in(xgp_file(), TAVLA).rules.variant is TAVLA
    with pytest.raises(UnknownVariant, match="Hypergammon"):
        position_in(xgp_file(variation=2))


def test_other_files_hold_no_position():
    move = xg_record(3, (9, "26b", *START), (64, "i", 1), (100, "2i", 3, 1))
    headers = xg_record(0, (92, "i", 5)), xg_record(1)
    others = [
        b"",
        b"RGMH",
        match_file(),
        xgp_file()[:8800],
        xg_file(*headers),
        xg_file(*headers, move, move),
        xg_file(*headers, move, xg_record(4)),
        xg_file(bytes(5_000_000)),
    ]
    assert list(map(position_in, others)) == [None] * len(others)


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"board": [0] * 26}, "no checkers"),
        ({"board": [0, 100, *START[2:]]}, "damaged"),
        ({"board": [0, -9, *START[2:]]}, "22 checkers"),
        ({"dice": (7, 1)}, "1 to 6"),
        ({"dice": (0, 31)}, "damaged"),
        ({"turn": 0}, "damaged"),
        ({"cube": 99}, "damaged"),
        ({"score": (9, 0)}, "score of 9"),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(fields, why):
    with pytest.raises(Refusal, match=why):
        position_in(xgp_file(**fields))


def test_a_position_is_not_called_a_damaged_match():
    with pytest.raises(UnreadableFile, match="one position, not a match"):
        read_match(xgp_file(dice=(3, 1)))


def test_scrambled_records_give_a_position_or_a_refusal():
    choose, outcomes = random.Random(1), set()
    clean = zlib.decompress(xgp_file(dice=(3, 1))[8734:])
    for _ in range(500):
        records = bytearray(clean)
        for _ in range(6):
            records[2560 * choose.randrange(4) + choose.randrange(128)] = choose.randrange(256)
        try:
            outcomes.add(type(position_in(xg_file(records))).__name__)
        except Refusal:
            outcomes.add("refused")
    assert outcomes == {"Match", "NoneType", "refused"}
