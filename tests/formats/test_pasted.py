"""IDs in what people paste: clipboard text, links, markup and sentences."""

from urllib.parse import quote

import pytest

from chatbot.api import ImpossiblePosition, UnreadableId, read_position, write_xgid
from chatbot.formats.positions import split_off_play
from tests.support.gnubg import gnubg

XGID = "XGID=-aa---EBB---dDa--c-e----B-:0:0:1:61:1:2:0:7:10"
POSITION, MATCH = "4HPkASjg2+ABMA", "cAnnACAACAAE"
GNUBG = f"{POSITION}:{MATCH}"
OTHER = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
BOARD = "\n".join(
    [
        " +13-14-15-16-17-18------19-20-21-22-23-24-+",
        *[" | X  O        O    |   | O              X |"] * 11,
        " +12-11-10--9--8--7-------6--5--4--3--2--1-+",
    ]
)
PLAYS = "    1. 3-ply    13/7 8/7    eq:+0.121\n      Player: 53.41% (G:15.20% B:0.61%)\n" * 40
CLIPBOARDS = {
    "XG": f"{XGID}\n\nX:Zoë   O:Ben\nScore is X:1 O:2 7 pt.(s) match.\n{BOARD}\n\n{PLAYS}",
    "gnubg": f" GNU Backgammon  Position ID: {POSITION}\n  Match ID   : {MATCH}\n{BOARD}\n{PLAYS}",
    "BGBlitz": f"{BOARD}\n\n Position-ID: {POSITION}    Match-ID: {MATCH}\n {XGID}\n",
}


def understood(text):
    position_id, play = split_off_play(text)
    assert read_position(position_id) == read_position(text)
    return write_xgid(read_position(text)), play


@pytest.mark.parametrize("line_end", ["\n", "\r\n", " ", "\t", ""])
@pytest.mark.parametrize("program", CLIPBOARDS)
def test_a_programs_clipboard_text_is_its_id_and_no_play(program, line_end):
    assert understood(CLIPBOARDS[program].replace("\n", line_end)) == (XGID, "")


def test_the_board_and_hint_that_gnubg_prints(tmp_path):
    printed = gnubg(tmp_path, f"set xgid {XGID}", "show board", "hint")
    assert understood(printed[printed.rindex(" GNU Backgammon  Position") :]) == (XGID, "")


@pytest.mark.parametrize("position_id", [XGID, XGID.removeprefix("XGID="), GNUBG])
def test_markup_links_and_words_round_an_id_are_no_part_of_it(position_id):
    frames = [
        *("**{}**", "_{}_", "__{}__", "~~{}~~", "||{}||", "```text\n{}\n```", "> {}", "«{}»"),
        *("<code>{}</code>", "[b]{}[/b]", "[{}](https://example.org/a)", "({})", "{}。", "{} 🤔"),
        *("https://example.org/p/{}", "https://example.org/p/{}/view", "<https://a.org/{}.png>"),
        *("example.org/?id={}&side=1#top", "[here](https://example.org/{}) I was unsure"),
        *("Congratulations, is this xgid distinguishing? {}", "BackgammonKing had {} today"),
        *("{} what would you play", "{} thoughts?", "{}\nI played 13/7 8/7, but why?"),
        f"{{}} and not {OTHER}",
    ]
    for frame in frames:
        assert understood(frame.format(position_id)) == (XGID, ""), frame


@pytest.mark.parametrize(
    "text",
    [
        quote(XGID),
        quote(quote(XGID)),
        quote(GNUBG, safe=""),
        quote(GNUBG).replace("%2B", "%2b"),
        f"https://example.org/?position={quote(POSITION)}&match={MATCH}",
        XGID.replace("-", "\\-").replace("=", "\\="),
        GNUBG.replace("+", "\\+"),
    ],
)
def test_percent_encoding_and_markdown_escapes_are_undone(text):
    assert understood(text) == (XGID, "")


@pytest.mark.parametrize(
    "word", ["championship", "Championship", "POSTGRADUATE", "Player123456", "distinguishing"]
)
@pytest.mark.parametrize("frame", ["{id} {word}", "{word} {id}", "{id}: {word}", "{word}:{id}"])
def test_a_word_as_long_as_half_a_gnubg_id_is_not_one(frame, word):
    assert read_position(frame.format(id=POSITION, word=word)) == read_position(POSITION)


@pytest.mark.parametrize(
    "text",
    [
        "Any recommendation?",
        "distinguishing championship",
        "BackgammonKing",
        f"{POSITION}:{MATCH[:5]}",
        f"{POSITION} {MATCH[:-1]}",
        f"Position ID: {POSITION} Match ID: {MATCH[:7]}",
        f"{POSITION}%3",
        quote(XGID)[:-20],
    ],
)
def test_words_alone_and_ids_that_are_cut_off_are_unreadable(text):
    with pytest.raises(UnreadableId):
        read_position(text)


def test_a_wrong_id_is_refused_although_a_right_one_follows_it():
    with pytest.raises(ImpossiblePosition, match="16 checkers"):
        read_position(f"{quote(XGID.replace('B-:', 'C-:'))} {OTHER} {BOARD}")


def test_a_match_id_belongs_to_the_position_id_before_it():
    assert read_position(f"4HPwATDgc/ABMA or {GNUBG}") == read_position("4HPwATDgc/ABMA")


def test_of_two_ids_of_one_position_the_xgid_gives_the_rules():
    session = "XGID=-aa---EBB---dDa--c-e----B-:0:0:1:61:0:0:3:0:8"
    assert read_position(f"{POSITION}:cAkHAAAAAAAA {session}").rules.beavers


@pytest.mark.parametrize(
    ("frame", "play"),
    [
        ("**{}** 13/7 8/7", "13/7 8/7"),
        ("_{}_ 13/7 8/7", "13/7 8/7"),
        ("||{} 13/7 8/7||", "13/7 8/7"),
        ("https://example.org/?id={}&a=1 13/7 8/7", "13/7 8/7"),
        ("game 3\t{}\t13/7 8/7", "13/7 8/7"),
        ("```\n{}\n```\n13/7 8/7", "13/7 8/7"),
        ("My position: {} 13 7 8 7", "13 7 8 7"),
        ("{} 13/7 8/7\nIs that right?", "13/7 8/7"),
        (f"{{}} 13/7 8/7 {BOARD}", "13/7 8/7"),
        ("`{}` banana", "banana"),
        ("*{}* 13/7 and something else", "13/7 and something else"),
    ],
)
def test_a_play_after_an_id_is_still_judged(frame, play):
    assert [understood(frame.format(each)) for each in (XGID, GNUBG)] == [(XGID, play)] * 2


def test_a_last_field_of_0_puts_no_limit_on_the_cube():
    match = read_position(XGID.replace(":61:", ":00:").removesuffix("10") + "0")
    assert (match.rules.max_cube, match.doubling_obstacle) == (None, None)
