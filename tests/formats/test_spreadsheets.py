import csv
import io
from contextlib import suppress
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chatbot.formats.spreadsheets import refusals
from chatbot.formats.spreadsheets.exporting import write_sheet
from chatbot.formats.spreadsheets.reading import read_sheet
from chatbot.formats.spreadsheets.records import (
    ClubSheet,
    MemberRow,
    Name,
    RatingRow,
    Record,
    ResultRow,
)
from chatbot.formats.spreadsheets.refusals import BadSheet
from chatbot.refusal import Refusal
from chatbot.rules.ruleset import SESSION
from chatbot.rules.variants import NARDE, TAVLA

RESULTS = "date,winner,loser,length,score\n2026-03-14,Ada,Ben,5,5-3\n2026-03-02,Cem,Ada,7,7-0\n"
PLAYED = [
    ("Ada", "Ben", datetime(2026, 3, 14, 12), 5, (5, 3)),
    ("Cem", "Ada", datetime(2026, 3, 2, 12), 7, (7, 0)),
]


def read(text):
    return read_sheet(text if isinstance(text, bytes) else text.encode())


def results(text):
    return [
        (row.winner.text, row.loser.text, row.played_at, row.length, row.score)
        for row in read(text).results
    ]


def ratings(text):
    return [(row.name.text, row.points) for row in read(text).ratings]


def dates(*texts):
    rows = "".join(f"Ada;Ben;{text}\n" for text in texts)
    return [row.played_at for row in read(f"winner;loser;date\n{rows}").results]


def refusal(text):
    with pytest.raises(Refusal) as raised:
        read(text)
    return raised.value


SAVED = {
    "commas": RESULTS,
    "semicolons": RESULTS.replace(",", ";"),
    "tabs": RESULTS.replace(",", "\t"),
    "spaces after commas": RESULTS.replace(",", ", "),
    "a byte-order mark": "\ufeff" + RESULTS,
    "Windows line ends": RESULTS.replace("\n", "\r\n"),
    "old Mac line ends": RESULTS.replace("\n", "\r"),
    "empty rows": "\n" + RESULTS.replace("\n", "\n,,,,\n\n"),
    "a title": "Results, spring 2026,,,\n\n" + RESULTS,
    "a title with another separator": "Ada, Ben, Cem\n" + RESULTS.replace(",", ";"),
    "Excel's separator line": "sep=;\n" + RESULTS.replace(",", ";"),
    "an empty first column": "".join(f",{line}\n" for line in RESULTS.splitlines()),
    "a column of notes": RESULTS.replace("\n", ',"Notes, if\nany"\n'),
    "the header again": RESULTS.replace("5-3\n", "5-3\ndate,winner,loser,length,score\n"),
    "capitals": RESULTS.replace("date,winner,loser,length", "DATE,Winner ,Loser,Match Length"),
    "Turkish": RESULTS.replace("date,winner,loser,length", "TARİH,Kazanan,Kaybeden,Uzunluk"),
    "Russian": RESULTS.replace("date,winner,loser,length", "Дата,Победитель,Проигравший,Длина"),
    "the loser's points first": RESULTS.replace("5-3", "3:5"),
    "whole numbers with decimals": RESULTS.replace(",5,", ",5.0,"),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_sheet_reads_the_same_however_it_was_saved(how):
    assert results(SAVED[how]) == PLAYED


@pytest.mark.parametrize(
    ("written", "points"),
    [
        ("1612.5", 1612.5),
        ("1612,5", 1612.5),
        ("1.612,5", 1612.5),
        ("1,612.5", 1612.5),
        ("1\u00a0612,5", 1612.5),
        ("1.612", 1612),
        ("1,612", 1612),
        ("987,125", 987.125),
    ],
)
def test_a_rating_is_read_in_any_countrys_spelling(written, points):
    assert ratings(f"name;rating\nAda;{written}\n") == [("Ada", points)]


@pytest.mark.parametrize(
    "written",
    [
        *["2026-03-14", "2026/3/14", "14.03.2026", "14.3.26", "14/03/2026", "3/14/2026"],
        *["14-Mar-26", "March 14th, 2026", "Sat 14 March 2026", "14 Mart 2026 Cumartesi"],
        *["14 марта 2026 г.", "46095", "20260314"],
    ],
)
def test_a_date_is_read_in_its_local_spellings(written):
    assert dates(written) == [datetime(2026, 3, 14, 12)]


def test_a_time_and_its_zone_are_kept():
    evening = datetime(2026, 3, 14, 19, 30)
    assert dates("14.03.2026 19:30", "3/14/2026 7:30 PM", "46095,8125") == [evening] * 3
    assert dates("2026-03-14T22:30+03:00") == [evening.replace(tzinfo=UTC)]


def test_the_other_dates_show_whether_the_day_or_the_month_is_first():
    assert dates("01/02/2026", "14/02/2026")[0] == datetime(2026, 2, 1, 12)
    assert dates("01/02/2026", "02/14/2026")[0] == datetime(2026, 1, 2, 12)
    assert dates("01.02.2026") == [datetime(2026, 2, 1, 12)]


def test_pairings_give_their_results_without_byes_or_undecided_matches():
    text = "round,player,opponent,winner\n1,Ada,Ben,Ben\n1,Cem,,Cem\n2,Ada,Cem,\n"
    assert results(text) == [("Ben", "Ada", None, None, None)]
    assert read(text).unplayed == 2


def test_a_first_and_a_last_name_are_joined():
    assert ratings("First name,Last name,Elo\nAnn,Lee,1600\n") == [("Ann Lee", 1600)]


@pytest.mark.parametrize(
    ("text", "reason", "line"),
    [
        ("name,rating\nAda,1600\n\nBen,high\n", BadSheet.NUMBER, 4),
        ("name,rating\nAda,nan\n", BadSheet.NUMBER, 2),
        ("name,rating\nAda,16000\n", BadSheet.NUMBER, 2),
        ("Title\nname,rating\nAda,\n", BadSheet.MISSING, 3),
        ("name,rating\nAda,1612,5\n", BadSheet.EXTRA_CELL, 2),
        ('name,rating\n"Ada,1600\nBen,1500\n', BadSheet.QUOTES, 2),
        ("name,rating,rating\nAda,1600,1700\n", BadSheet.TWO_COLUMNS, 1),
        ("name,rating\nA\0da,1600\n", BadSheet.NAME, 2),
        (f"name,rating\n{'a' * 131},1600\n", BadSheet.NAME, 2),
        ("name,rating,game\nAda,1600,chess\n", BadSheet.GAME, 2),
        ("record,name,rating\nrating,Ada,1600\nprize,Ben,1500\n", BadSheet.RECORD, 3),
        ("winner,loser,length\nAda,Ben,2.5\n", BadSheet.NUMBER, 2),
        ("winner,loser,score\nAda,Ben,05-Mar\n", BadSheet.SCORE, 2),
        ("winner,loser,rated\nAda,Ben,maybe\n", BadSheet.YES_OR_NO, 2),
        ("player,opponent,winner\nAda,Ben,Cem\n", BadSheet.WINNER, 2),
        ("winner,loser,date\nAda,Ben,2026-02-30\n", BadSheet.DATE, 2),
        ("winner,loser,date\nAda,Ben,14 March\n", BadSheet.DATE, 2),
        ("winner,loser,date\nAda,Ben,01/02/2026\n", BadSheet.DAY_OR_MONTH, 2),
        ("winner,loser,date\na,b,13/1/26\na,b,1/13/26\na,b,1/2/26\n", BadSheet.DAY_OR_MONTH, 4),
        ("name,ratng\nAda,1600\n", BadSheet.NO_HEADER, None),
        ("", BadSheet.NO_HEADER, None),
        ("name,rating\n,\n", BadSheet.EMPTY, None),
        ("name,rating\nZoë,1600\n".encode("cp1252"), BadSheet.NOT_UTF8, None),
        (RESULTS.encode("utf-16"), BadSheet.NOT_UTF8, None),
    ],
)
def test_a_refusal_names_the_cause_and_the_line(text, reason, line):
    refused = refusal(text)
    assert (refused.reason, refused.fields.get("line")) == (reason, line)


def test_a_file_past_a_limit_is_refused_before_its_later_rows_are_read():
    most = "winner,loser\n" + "Ada,Ben\n" * refusals.MOST_RESULTS
    assert len(read(most).results) == refusals.MOST_RESULTS
    assert refusal(most + 'Ada,Ben\n"').reason is BadSheet.TOO_LONG
    names = "".join(f"Player {n}\n" for n in range(refusals.MOST_PLAYERS + 1))
    assert refusal(f"name\n{names}").reason is BadSheet.TOO_LONG
    assert refusal("\n" * (refusals.MOST_LINES + 1)).reason is BadSheet.TOO_LONG
    assert refusal(b"\xff" * (refusals.MOST_BYTES + 1)).reason is BadSheet.TOO_LARGE


@given(st.text(alphabet='019.,;:-/+ \t\n"eTZaм٣²', max_size=24), st.integers(0, 4))
def test_any_cell_is_read_or_refused(cell, place):
    cells = ["2026-03-14", "Ada", "Ben", "5", "5-3"]
    cells[place] = cell
    with suppress(Refusal):
        assert read("date|winner|loser|length|score\n" + "|".join(cells)).results


@pytest.mark.parametrize("name", ["=1+1", "+Ada", "-Ben-", "@Cem", "＝1", "'=1", "'Ada", "-"])
def test_a_name_like_a_formula_is_written_as_text_and_comes_back_unchanged(name):
    data = write_sheet(ClubSheet(members=[MemberRow(Name(name, "1"))]), Record.MEMBER)
    [row] = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    assert row["name"] == f"'{name}"
    assert read(data).members[0].name.text == name


def test_what_is_written_is_read_back():
    ada, ben = Name('Ada "A; B", C', "1"), Name("Бен", "2")
    when = datetime(2026, 3, 14, 19, 30, 5)
    sheet = ClubSheet(
        {1, 2},
        [MemberRow(ada, line=4), MemberRow(ben, line=5)],
        [RatingRow(ada, 1, TAVLA, 1522.360679774998, 5, 1, 0, line=6)],
        [
            ResultRow(ada, ben, when, 1, TAVLA, 5, (5, 3), True, line=7),
            ResultRow(ben, ada, when, None, NARDE, SESSION, None, False, line=8),
        ],
    )
    assert read(write_sheet(sheet)) == sheet
    assert read(write_sheet(sheet, Record.RATING)).seasons == {1, 2}


def test_an_id_loses_its_control_characters():
    [member] = read_sheet(b"id,name\n2\x000,Ada\n").members
    assert member.name == Name("Ada", "20")
