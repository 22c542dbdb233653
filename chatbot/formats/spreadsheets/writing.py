"""Writing a CSV file in which no text can become a formula."""

import csv
import io
from collections.abc import Iterable, Sequence
from itertools import chain

Cell = str | int | float | None
FORMULA_SIGNS = "=+-@＝＋－＠\t\r\n"
TEXT_MARK = "'"
_MARKED_STARTS = (*FORMULA_SIGNS, TEXT_MARK)


def write_csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    """Return UTF-8 with a byte-order mark, without which Excel garbles other alphabets."""
    text = io.StringIO()
    csv.writer(text).writerows(chain([header], ([_as_text(cell) for cell in row] for row in rows)))
    return text.getvalue().encode("utf-8-sig")


def without_text_mark(cell: str) -> str:
    """Remove the mark that `write_csv` adds. Any other leading apostrophe is part of the text."""
    return cell[1:] if cell.startswith(TEXT_MARK) and _needs_mark(cell[1:]) else cell


def _as_text(cell: Cell) -> Cell:
    return f"{TEXT_MARK}{cell}" if isinstance(cell, str) and _needs_mark(cell) else cell


def _needs_mark(text: str) -> bool:
    """Whether a spreadsheet would run the text, or it has the mark and so needs another."""
    return text.lstrip(" ").startswith(_MARKED_STARTS)
