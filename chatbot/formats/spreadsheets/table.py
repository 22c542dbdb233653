"""Finding the table in a CSV file: its separator, its header and its rows."""

import csv
import io
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from chatbot.formats.spreadsheets.columns import Column, find_columns, is_header
from chatbot.formats.spreadsheets.refusals import MOST_LINES, BadSheet, check_size, too_long
from chatbot.formats.spreadsheets.writing import without_text_mark
from chatbot.refusal import Refusal

_SEPARATORS = ",;\t|"
_LINES_SEARCHED = 30
"""The header must be among this many of the first lines that are not empty."""
_MOST_COLUMNS = 200


class Row(NamedTuple):
    line: int
    cells: Mapping[Column, str]
    """The cells that are not empty."""


class Header(NamedTuple):
    line: int
    separator: str
    cells: list[str]
    places: Mapping[Column, list[int]]

    def heading(self, column: Column) -> str:
        """Return what the file calls a column."""
        return self.cells[self.places[column][0]].strip() if column in self.places else column


def read_table(data: bytes) -> tuple[Header, Iterator[Row]]:
    """Return the header, and the rows under it that are not empty. Both raise `Refusal`."""
    check_size(len(data))
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(BadSheet.NOT_UTF8) from None
    lines = list(islice(io.StringIO(text, newline=None), MOST_LINES + 1))
    if len(lines) > MOST_LINES:
        raise too_long()
    header = max(_possible_headers(lines), key=lambda each: len(each.places), default=None)
    if header is None:
        raise Refusal(BadSheet.NO_HEADER, ratings="name, rating", results="date, winner, loser")
    for column, places in header.places.items():
        if len(places) > 1:
            raise Refusal(BadSheet.TWO_COLUMNS, line=header.line, value=header.heading(column))
    return header, _rows(lines, header)


def _possible_headers(lines: list[str]) -> Iterator[Header]:
    filled = (at for at, line in enumerate(lines) if line.strip(_SEPARATORS + ' "\n'))
    for at in islice(filled, _LINES_SEARCHED):
        for separator in _SEPARATORS:
            with suppress(csv.Error):
                # A heading may be wrapped over several lines.
                reader = csv.reader(lines[at : at + 10], delimiter=separator, skipinitialspace=True)
                cells = next(reader)[:_MOST_COLUMNS]
                if is_header(cells, places := find_columns(cells)):
                    yield Header(at + reader.line_num, separator, cells, places)


def _rows(lines: list[str], header: Header) -> Iterator[Row]:
    reader = csv.reader(
        lines[header.line :], delimiter=header.separator, skipinitialspace=True, strict=True
    )
    places = [(column, at) for column, (at,) in header.places.items()]
    line = header.line + 1
    try:
        for cells in reader:
            if extra := next(filter(str.strip, cells[len(header.cells) :]), None):
                raise Refusal(BadSheet.EXTRA_CELL, line=line, value=extra)
            filled = {
                column: without_text_mark(cell).strip()
                for column, at in places
                if at < len(cells) and (cell := cells[at].strip())
            }
            if filled and cells != header.cells:
                yield Row(line, filled)
            line = header.line + reader.line_num + 1
    except csv.Error:
        raise Refusal(BadSheet.QUOTES, line=line) from None
