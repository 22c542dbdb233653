"""The CPU time of reading the worst uploads and pasted texts, beside an ordinary long match.

python -m benchmarks.uploads

Each input is also read at a quarter of its size. If time is linear, it grows about 4 times or less.
"""

import re
import struct
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from benchmarks import corpus
from benchmarks.timing import milliseconds_each
from chatbot.analysis.files import read_for_review
from chatbot.api import BACKGAMMON, TAVLA, Pair, Refusal, Ruleset, read_position, write_mat
from chatbot.formats.folding import fold
from chatbot.formats.positions import split_off_play

_FILE, _TEXT, _TURNS = 4_990_000, 20_000, 3900
_MARKS = "\N{COMBINING ACUTE ACCENT}\N{COMBINING GRAVE ACCENT BELOW}"
_GAME = "0 point match\nGame 1\na : 0          b : 0\n"
_ROOT = "(;GM[6]MI[length:0]"
_XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
# Fifteen single checkers with nothing in their way have 2,127 ways to play 1-1.
_SCATTERED = ";AE[a:y]AB[x][x]AW" + "".join(f"[{point}]" for point in "bcefhiklnoqrtuw")
_SPARSE = ";AE[a:y]AB[w][w]AW[x][m][h][f]"


def _filled(unit: str, size: int, before: str = "", after: str = "") -> bytes:
    return (before + unit * (size // len(unit.encode())) + after).encode()


def _ordinary(rules: Ruleset) -> bytes:
    *_, referee = corpus.random_match(rules, seed=1)
    return write_mat(rules, Pair("A", "B"), referee.events).encode()


def _padded(length: int) -> bytes:
    """A legal match without a cube, in which every play is nearly as long as a play can be."""
    return re.sub(rb"(\d\d: \d+/\d+)", rb"\1" + b"," * 170, _ordinary(Ruleset(TAVLA, length)))


def _xg(records: int) -> bytes:
    header, game, move = (bytearray(2560) for _ in range(3))
    game[8], move[8] = 1, 3
    struct.pack_into("<i", move, 64, 1)
    struct.pack_into("<2i", move, 100, 1, 1)
    return b"RGMH".ljust(8232, b"\0") + zlib.compress(header + game + move * records)


_UPLOADS: dict[str, tuple[int, Callable[[int], bytes]]] = {
    "combining marks": (_FILE, partial(_filled, _MARKS, before=_GAME)),
    "marks in every line": (_FILE, partial(_filled, f"; a: {_MARKS * 240}\n", before=_GAME)),
    "marks in every play": (_FILE, partial(_filled, f"1) 31: 8/5{_MARKS * 90}\n", before=_GAME)),
    "tabs in a row": (_FILE, partial(_filled, "\t", before=f"{_GAME}1)", after="31: 8/5 6/5")),
    "tabs in every row": (_FILE, partial(_filled, "1)" + "\t" * 980 + "Takes\n", before=_GAME)),
    "line ends": (_FILE, partial(_filled, "\n", before=_GAME)),
    "takes": (_TURNS, lambda turns: (_GAME + "1) Takes\n2) 66:\n" * (turns // 2)).encode()),
    "long plays": (_FILE // 8, partial(_filled, "1) 11: " + "6/5 " * 45 + "\n", before=_GAME)),
    "padded legal plays": (24, _padded),
    "SGF nodes": (_FILE, partial(_filled, ";", before=_ROOT, after=")")),
    "SGF variations": (_FILE // 20, partial(_filled, "(;", before=_ROOT)),
    "SGF escapes": (_FILE, partial(_filled, "\\]", before=f"{_ROOT}C[")),
    "SGF names": (_FILE, partial(_filled, "(;GM[6]PW[" + "\\\\" * 120 + "])")),
    "SGF with many legal plays": (
        _TURNS,
        lambda turns: f"{_ROOT}{(_SCATTERED + ';W[11wuts]') * (turns // 2)})".encode(),
    ),
    "SGF with illegal plays": (
        _TURNS,
        lambda turns: f"{_ROOT}{(_SPARSE + ';W[11xrmhhcfaxs]') * (turns // 2)})".encode(),
    ),
    "XG records": (19_900, _xg),
}
_TEXTS = {
    "combining marks": _MARKS,
    "dashes": "-",
    "slashes": "A/",
    "percent signs": "%25",
    "labels": "xgid ",
    "GNUbg IDs": "4HPwATDgc/ABMA ",
}


def _upload(data: bytes) -> str:
    try:
        return f"{len(read_for_review(data, BACKGAMMON).decisions)} decisions"
    except Refusal as refusal:
        return str(refusal)[:60]


def _paste(text: str) -> None:
    fold(text)
    for given in (text, f"{_XGID} {text[len(_XGID) + 1 :]}"):
        for read in (read_position, split_off_play):
            with suppress(Refusal):
                read(given)


def _report(name: str, *works: Callable[[], object]) -> None:
    """The works are the baseline, the input at a quarter of its size, and the whole input."""
    timed = (lambda _item, work=work: work() for work in works)
    baseline, quarter, whole = milliseconds_each([None], *timed, rounds=3)
    figures = f"{whole:9.0f}{whole / baseline:12.2f}{whole / quarter:8.1f}"
    print(f"{name:34}{figures}  {works[-1]() or ''}", flush=True)


def main() -> None:
    baseline = partial(_upload, _ordinary(Ruleset(length=25)))
    print(f"The baseline is a match to 25 of seeded random play: {baseline()}.")
    print(f"{'input':34}{'CPU ms':>9}{'x baseline':>12}{'growth':>8}")
    for name, (size, make) in _UPLOADS.items():
        sizes = (partial(_upload, make(each)) for each in (size // 4, size))
        _report(f"File: {name}", baseline, *sizes)
    for name, unit in _TEXTS.items():
        texts = (partial(_paste, unit * (each // len(unit))) for each in (_TEXT // 4, _TEXT))
        _report(f"Text: {name}", baseline, *texts)


if __name__ == "__main__":
    main()
