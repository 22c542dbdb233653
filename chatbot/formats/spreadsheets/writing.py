"""Writing a CSV file in which no text can become a formula."""

import csv
import io
from collections.abc import Iterable, Sequence

Cell = str | int | float | None
FORMULA_SIGNS = "=+-@＝＋－＠\t\r\n"
TEXT_MARK = "'"


def write_csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    """Return UTF-8 with a byte-order mark, without which Excel garbles other alphabets."""
    text = io.StringIO()
    csv.writer(text).writerows([header, *([_as_text(cell) for cell in row] for row in rows)])
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: Cell) -> Cell:
    """Mark text that a spreadsheet would run. One that has the mark gets another, to read back."""
    is_risky = isinstance(cell, str) and cell.lstrip(" ").startswith((*FORMULA_SIGNS, TEXT_MARK))
    return f"{TEXT_MARK}{cell}" if is_risky else cell
