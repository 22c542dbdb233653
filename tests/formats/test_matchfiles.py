import itertools
import re
import struct
import zlib

import pytest

from chatbot.api import (
    BACKGAMMON,
    NACKGAMMON,
    TAVLA,
    Pair,
    Referee,
    Ruleset,
    UnknownVariant,
    UnreadableFile,
    read_match,
    write_mat,
    write_sgf,
)
from chatbot.formats.matchfiles import MAX_FILE_BYTES, read_record
from tests.support.games import FIRST, SECOND, playing, random_match, scripted

MATCH = """\
; [Site "A club"]

5 point match

 Game 1
 Zoë van 3 : 0                   Ben : 0
  1)                             13: 8/5 6/5
  2) 64: 24/14                   52: 13/11* 13/8
  3) 66:                          Doubles => 2
  4)  Drops
                                  Wins 1 point

 Game 2
 Zoë van 3 : 0                   Ben : 1
  1) 31: 8/5 6/5                 42: 8/4 6/4
  2)  Doubles => 2                Takes
  3) 65: 24/13                   21: ????
      Wins 4 points
"""


def read(text, *variant):
    return read_match(text.encode(), *variant)


def results(replay):
    return [(game.winner, game.points) for game in replay.games]


@pytest.mark.parametrize(
    "text",
    [
        MATCH,
        "\ufeff" + MATCH.replace("\n", "\r\n\r\n"),
        re.sub(" +", " ", MATCH),
        re.sub("  +", "\t", MATCH),
        re.sub("(?m)^ +", "", MATCH),
        MATCH.replace(" " * 8, "\t"),
        MATCH.replace(")", ".").replace("Game 2", "Game 2 (the last):"),
        "Our best match yet!\n" + MATCH + "\nSent from my phone",
        MATCH.replace("66:", "66: Cannot Move").replace("Drops", "Passes"),
        MATCH.replace("24/14", "24/18 18/14").replace("point match", "Point Match"),
    ],
)
def test_a_match_reads_the_same_however_it_is_saved(text):
    replay = read(text)
    assert (replay.players, replay.rules.length) == (("Zoë van 3", "Ben"), 5)
    assert (results(replay), replay.illegal) == ([(SECOND, 1), (FIRST, 4)], [])
    assert [len(game.decisions) for game in replay.games] == [6, 5]


def test_a_winner_that_only_the_lost_spacing_could_tell_is_noted():
    assert read(MATCH).oddities == []
    [note] = read(re.sub(" +", " ", MATCH)).oddities
    assert (note.game, "layout does not show" in str(note.why)) == (2, True)


def test_an_illegal_play_is_reported_with_its_place_and_the_game_goes_on_from_it():
    replay = read(MATCH.replace("64: 24/14", "63: 24/14"))
    [found] = replay.illegal
    assert (found.game, found.entry.row, found.entry.seat) == (1, 2, FIRST)
    assert results(replay) == [(SECOND, 1), (FIRST, 4)]


@pytest.mark.parametrize("play", ["31: 8/5", "31:", "31: 3/1 8/5 6/5"])
def test_part_of_a_roll_or_more_than_one_is_illegal(play):
    assert read(MATCH.replace("31: 8/5 6/5", play)).illegal[0].game == 2


def test_a_position_written_in_place_of_an_illegal_play_is_followed():
    after = "0;-2;0;0;0;0;5;0;3;0;0;0;-5;5;1;0;0;-2;0;-4;-2;0;0;0;1;0"
    replay = read(
        MATCH.replace("64: 24/14", f"63: Illegal play (5;0;1;0;0;a;b;0;0;0;1;0;{after};5;2;)")
    )
    assert [found.entry.row for found in replay.illegal] == [2]


def test_a_file_cut_short_has_an_unfinished_game():
    assert results(read(MATCH.partition("  3) 65")[0])) == [(SECOND, 1), (None, 0)]


def test_a_code_in_place_of_the_points_counts_as_what_the_match_needed():
    assert results(read(MATCH.replace("Wins 4 points", "Wins 4016 point")))[1] == (FIRST, 5)


def test_a_double_in_the_crawford_game_is_noted():
    [note] = read(MATCH.replace("5 point", "2 point")).oddities
    assert "Crawford" in str(note.why)


def test_the_variant_comes_from_the_header_a_set_up_or_the_caller():
    set_up = "12: Illegal play (5;0;1;0;1;a;b;0;0;0;1;0;0;-2;-2;0;0;0;4;0;3;0;0;0;-4;4;0;0;0;-3;0;-4;0;0;0;2;2;0;3;1;)"  # noqa: E501
    nack = f"1 point match\nGame 1\na : 0   b : 0\n1) {set_up} 43: 24/20 23/20\n2) 21: 23/20"
    assert (read(nack).rules.variant, read(nack).illegal) == (NACKGAMMON, [])
    assert read('; [Variation "Tavla"]\n' + MATCH, NACKGAMMON).rules.variant is TAVLA
    assert read(MATCH, TAVLA).rules.variant is TAVLA


@pytest.mark.parametrize("header", ['; [Variation "HyperGammon (3)"]', ";Game type: Plakoto"])
def test_a_game_that_we_do_not_play_is_refused(header):
    with pytest.raises(UnknownVariant, match="do not play"):
        read(f"{header}\n{MATCH}")


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "not a match file"),
        (b"Dear diary, I lost a 5 point match today.", "not a match file"),
        (b"5 point match\n", "no games"),
        (b"5 point match\nGame 1\na : 0  b : 0\n", "no games"),
        (b"5 point match\nGame 1\n 1) 31: 8/5 6/5", "Line 3"),
        (MATCH.encode("utf-16"), "UTF-8"),
        (MATCH.replace("13/11* 13/8", "13/11*\n13/8").encode(), "line 9"),
        (
            MATCH.replace(
                "Zoë van 3 : 0                   Ben : 1", "Ben : 1  Zoë van 3 : 0"
            ).encode(),
            "changed columns",
        ),
        ((MATCH * 2).encode(), "second match"),
        (MATCH.replace("64: 24/14", "74: 24/14").encode(), "line 8"),
        (MATCH.replace("24/14", "somewhere").encode(), "line 8"),
        (b"1" * (MAX_FILE_BYTES + 1), "too large"),
        (MATCH.encode() + b"1) 31: 8/5 6/5\n" * 20_001, "too long"),
        (b"RGMH" + bytes(9000), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_match_says_so(data, why):
    with pytest.raises(UnreadableFile, match=why):
        read_match(data)


def xg_record(kind, *fields):
    record = bytearray(2560)
    record[8] = kind
    for offset, layout, *values in fields:
        struct.pack_into("<" + layout, record, offset, *values)
    return record


def xg_file(*records):
    return b"RGMH".ljust(8232, b"\0") + zlib.compress(b"".join(records))


@pytest.mark.parametrize(
    ("days", "headers"),
    [
        (45000.75, {"eventdate": "2023.03.15", "eventtime": "18.00"}),
        (0, {}),
        (1e300, {}),
        (float("nan"), {}),
    ],
)
def test_an_xg_file_gives_its_date(days, headers):
    header = xg_record(0, (92, "i", 5), (128, "d", days))
    file = xg_file(header, xg_record(1), xg_record(2, (12, "3i", 1, 1, 0)), xg_record(4))
    assert read_record(file).headers == headers


def test_an_xg_file():
    after = [0, -2, 0, 0, 0, 2, 4, 0, 2, 0, 0, 0, -5, 5, 0, 0, 0, -3, 0, -5, 0, 0, 0, 0, 2, 0]
    replay = read_match(
        xg_file(
            xg_record(0, (9, "4p", b"Zoe"), (50, "4p", b"Ben"), (92, "i", 5)),
            xg_record(1),
            xg_record(3, (35, "26b", *after), (64, "i", -1), (100, "2i", 3, 1)),
            xg_record(2, (12, "3i", 1, 1, 0)),
            xg_record(4, (24, "2i", 1, 1)),
        )
    )
    assert (replay.players, results(replay), replay.illegal) == (("Zoe", "Ben"), [(FIRST, 1)], [])
    assert len(replay.games[0].decisions) == 3


def test_an_xg_file_that_inflates_without_end_is_refused():
    with pytest.raises(UnreadableFile, match="too long"):
        read_match(xg_file(bytes(60_000_000)))


def test_what_we_write():
    rules = Ruleset(length=3)
    referee = playing(Referee.begin(rules, scripted((1, 3), (6, 4))), "8/5 6/5")
    referee = playing(referee.roll(FIRST), "24/18/14").double(SECOND).drop(FIRST).leave(SECOND)
    assert write_mat(rules, Pair('; "A": 1)', "  "), referee.events).splitlines() == [
        '; [Player 1 "A 1"]',
        '; [Player 2 "Player 2"]',
        '; [Variation "Backgammon"]',
        '; [Crawford "On"]',
        '; [CubeLimit "64"]',
        "",
        "3 point match",
        "",
        " Game 1",
        " A 1 : 0                               Player 2 : 0",
        "  1)                                   31: 8/5 6/5",
        "  2) 64: 24/18 18/14                    Doubles => 2",
        "  3)  Drops                             Wins 1 point",
        "",
        " Game 2",
        " A 1 : 0                               Player 2 : 1",
        "  1) 21: ????",
        "      Wins 3 points and the match",
    ]


@pytest.mark.parametrize("variant", [BACKGAMMON, TAVLA])
@pytest.mark.parametrize(
    "saved",
    [str, lambda text: text.replace(" " * 8, "\t"), lambda text: text.replace(" " * 4, "\t")],
)
def test_a_match_that_is_given_up_at_any_moment_reads_back_with_its_winner(variant, saved):
    rules = Ruleset(variant, 25)
    for referee in itertools.islice(random_match(rules, seed=1, resigns=0.2), 30):
        for seat in (FIRST, SECOND):
            replay = read(saved(write_mat(rules, Pair("A", "B"), referee.leave(seat).events)))
            assert (replay.games[-1].winner, replay.oddities) == (seat.other, [])


def test_a_lone_concession_is_its_columns():
    ending = f"  3) 65: 24/13\n      Resigns\n{' ' * 34}Wins 2 points\n"
    assert results(read(MATCH.partition("  3) 65")[0] + ending))[1] == (SECOND, 2)


def test_a_drop_is_worth_the_stake_before_the_double():
    replay = read(MATCH.partition("\n Game 2")[0].replace("Wins 1 point", "Wins 2 points"))
    assert (results(replay), len(replay.oddities)) == ([(SECOND, 1)], 1)


def test_an_illegal_narde_play_hits_nothing():
    rows = "1) 65: 24/13 21: 24/21\n2) 31: 13/9 65: 21/10\n3) 21: 24/21 43: 10/3"
    replay = read(f'; [Variation "Narde"]\n1 point match\nGame 1\na : 0 b : 0\n{rows}')
    assert [found.entry.play for found in replay.illegal] == ["13/9"]


@pytest.mark.parametrize(
    ("length", "score", "points"),
    [(-5, 0, 1), (2**20, 0, 1), (5, -1, 1), (5, 2**30, 1), (5, 0, -1)],
)
def test_an_xg_file_with_a_length_score_or_result_out_of_range_is_damaged(length, score, points):
    file = xg_file(
        xg_record(0, (92, "i", length)),
        xg_record(1, (12, "i", score)),
        xg_record(2, (12, "3i", 1, 1, 1)),
        xg_record(4, (24, "2i", 1, points)),
    )
    with pytest.raises(UnreadableFile, match="damaged"):
        read_match(file)


@pytest.mark.parametrize(
    "file",
    [
        MATCH.replace("Ben", "B\x1ben\u202e").encode(),
        "(;GM[6]PB[B\x1ben\u202e];W[31hefe])".encode(),
        xg_file(
            xg_record(0, (50, "5p", b"B\x1ben")),
            xg_record(1),
            xg_record(2, (12, "2i", 1, 1)),
            xg_record(4),
        ),
    ],
    ids=["mat", "sgf", "xg"],
)
def test_a_players_name_loses_its_control_characters(file):
    assert read_match(file).players.second == "Ben"


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        (MATCH.replace("24/14", "24\x1b[2J\u202e/14"), "line 8: 24[2J/14"),
        (MATCH.replace("  4)  Drops", "  4) \x07ring"), "line 10: 4) ring"),
        (f'; [Variation "{chr(0xE0001) * 400}x"]\n{MATCH}', "is 'x',"),
        ("(;GM[6]RE[W\x1b+1];W[31hefe])", "read RE[W+1] in"),
        ("(;GM[\x1b7])", "is GM[7],"),
    ],
    ids=["play", "row", "variant", "sgf value", "sgf game"],
)
def test_a_refusal_quotes_a_file_without_its_control_characters(text, quoted):
    with pytest.raises(UnreadableFile, match=re.escape(quoted)):
        read(text)


@pytest.mark.parametrize("write", [write_mat, write_sgf])
def test_a_name_of_nothing_but_control_characters_is_written_as_its_seat(write):
    referee = Referee.begin(Ruleset(), scripted((3, 1)))
    text = write(Ruleset(), Pair("\x7f", "\ud83c"), playing(referee, "8/5 6/5").events)
    assert read(text).players == ("Player 1", "Player 2")
