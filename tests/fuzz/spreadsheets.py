"""Spreadsheets and their dates: what is read can be stored, and exports and reads back the same."""

import csv
import io
from contextlib import suppress
from datetime import UTC, datetime

from babel.dates import format_datetime

from chatbot.api import NARDE, TAVLA, Refusal
from chatbot.formats.spreadsheets.columns import Column
from chatbot.formats.spreadsheets.dates import read_dates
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
from chatbot.formats.spreadsheets.writing import FORMULA_SIGNS
from chatbot.messages.language import LANGUAGES
from tests.fuzz.properties import Refused, checks
from tests.fuzz.target import Target, text_of

_ADA, _BEN, _WHEN = Name("Ada", "1"), Name("=Беш"), datetime(2026, 3, 14, 19, 30)
_SHEET = ClubSheet(
    {1},
    [MemberRow(_ADA), MemberRow(_BEN, is_guest=True)],
    [RatingRow(_ADA, 1, TAVLA, 1612.5, 40, 6, 2), RatingRow(_BEN, 1, None, 1480, 0, 0, 0)],
    [
        ResultRow(_ADA, _BEN, _WHEN, 1, NARDE, 5, (5, 3), True),
        ResultRow(_BEN, _ADA, None, 1, None, 0, None, False),
    ],
)
_ORGANISERS = (
    "season,name,rating\n1,Ada,1550\n2,Ada,1490\n3,,\n",
    "Club ladder\nOyuncu;Soyad;Puan\nAda;Ak;1.612,5\nBen;Bay;1480\n",
    "date\ttime\tplayer\topponent\twinner\tscore\n14.03.2026\t19:30\tAda\tBen\tada\t3:5\n",
    'player,opponent,winner,score 1,score 2,how\nAda,"Ben, Jr",Ada,7,2,played\nCem,,,,,bye\n',
)
WORDS = [*Column, "session", "N/A", "yes", "нет", "1,500", "1e3", '""', "31/12/99", "46000.5"]
_DATE_WORDS = "T Z UTC +03:00 -23:59 am p.m. 12:00 24:00 :60 .999999 W11 st of года сен Şubat"


def _read(parse, given):
    """These refusals hold whole cells. The handler quotes them, as `imports` checks."""
    with suppress(Refusal):
        return parse(given)
    raise Refused


@checks
def check_sheet(_choice, data):
    sheet = _read(read_sheet, data)
    for row in (*sheet.members, *sheet.ratings, *sheet.results):
        for name in (field for field in row if isinstance(field, Name)):
            assert name.text.strip()
            assert "\0" not in name.text + name.id  # PostgreSQL cannot store one.
    written = write_sheet(sheet)
    cells = (cell for row in csv.reader(io.StringIO(written.decode(), "")) for cell in row)
    assert not any(cell.lstrip(" ").startswith(tuple(FORMULA_SIGNS)) for cell in cells)
    assert _contents(read_sheet(written)) == _contents(sheet)


def _contents(sheet):
    """An export has neither the lines' numbers, nor zones or parts of a second."""
    results = [
        row._replace(played_at=row.played_at and f"{row.played_at:%Y-%m-%d %H:%M:%S}")
        for row in sheet.results
    ]
    return sheet.seasons, [r._replace(line=0) for r in (*sheet.members, *sheet.ratings, *results)]


def sheet_seeds():
    for only in (None, Record.MEMBER, Record.RATING, Record.RESULT):
        yield 0, write_sheet(_SHEET, only)
    yield from enumerate(_ORGANISERS)


@checks
def check_dates(_choice, data):
    texts = dict(enumerate(text_of(data).split("\n")))
    dates = _read(read_dates, texts)
    assert dates.keys() == texts.keys()
    for date in dates.values():
        assert 0 < date.replace(tzinfo=date.tzinfo or UTC).timestamp() < 2**33
    assert read_dates({line: date.isoformat() for line, date in dates.items()}) == dates


def date_seeds():
    for language in LANGUAGES:
        for pattern in ("d MMMM y", "EEE, MMM d, y HH:mm", "dd.MM.yy", "M/d/y", "y-MM-dd HH:mm:ss"):
            yield 0, format_datetime(_WHEN, pattern, locale=language)
    yield from enumerate(["46000,75", "01/02/2026\n13/02/2026 7:30 pm UTC+3"])


CSV = Target(check_sheet, sheet_seeds, WORDS, longest=5000)
DATES = Target(check_dates, date_seeds, _DATE_WORDS.split(), longest=200)
