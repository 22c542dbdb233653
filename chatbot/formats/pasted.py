"""Finding a position ID in pasted text: a program's clipboard text, a link, or a sentence."""

import re
import unicodedata
from itertools import islice
from typing import NamedTuple
from urllib.parse import unquote

from chatbot.formats.folding import normalized
from chatbot.formats.gnubg_id import is_match_id, read_gnubg_id
from chatbot.formats.validity import BadId, UnreadableId
from chatbot.formats.xgid import read_xgid
from chatbot.refusal import Refusal
from chatbot.rules.position import BAR
from chatbot.rules.variants import Variant

MAX_TEXT_LENGTH = 20_000
"""The longest text searched: several times a program's clipboard text with its analysis."""

_MAX_CANDIDATES = 50
_MARKDOWN_ESCAPE = re.compile(r"\\(?=[-+=:/_.])")
# Where line ends have been lost, eXtreme Gammon's "X:Name" follows the last field directly.
_FIELD = r":-?(?:(?![XO]:\s?[^\W\d])[A-Za-z0-9])*"
_XGID = re.compile(rf"(?<![A-Za-z-])([A-Za-z-]{{20,}})((?:{_FIELD}){{3,}})")
_LABELLED_XGID = re.compile(r"xgid\s*[=:]\s*(?:xgid=)?([\w:-]*)", re.IGNORECASE)
# "/" and "+" are base 64 characters, but also separate words in a link, so candidates can overlap.
_POSITION_ID = re.compile(r"(?<![A-Za-z0-9])(?=([A-Za-z0-9+/]{14})(?![A-Za-z0-9]))")
_MATCH_ID = re.compile(r"(?<![A-Za-z0-9])(?=([A-Za-z0-9+/]{12})(?![A-Za-z0-9]))")
_MATCH_LABEL = re.compile(r"match[\s_-]?id\s*[:=]\s*([A-Za-z0-9+/]*)", re.IGNORECASE)
_JOINED_PART = re.compile(r":([A-Za-z0-9+/]+)|%3?(?![0-9A-Fa-f])")
# The zeros in a match ID's scores give it a run of A's, which words do not have.
_SPACED_PART = re.compile(r"[\s:,]+(?=[A-Za-z0-9+/]*AA)([A-Za-z0-9+/]{6,13})(?![A-Za-z0-9+/])")
_WORDS = re.compile(r"[A-Z]?[a-z]+(?:[+/][A-Z]?[a-z]+)*")


class PastedId(NamedTuple):
    """An ID that is normalised but not yet validated, and the text before and after it."""

    id: str
    before: str
    after: str

    @property
    def is_xgid(self) -> bool:
        return self.id.startswith("XGID=")


def find_id(text: str, variant: Variant) -> PastedId:
    """Return the first ID in `text`. Raises `UnreadableId`.

    If an XGID and a GNUbg ID give the same position, the XGID is returned, because it holds more.
    """
    if len(text) > MAX_TEXT_LENGTH:
        raise UnreadableId(BadId.TOO_LONG, limit=MAX_TEXT_LENGTH)
    text = _clean_text(text)
    xgid, gnubg_id = _find_xgid(text), _find_gnubg_id(text, variant)
    if xgid and gnubg_id:
        is_first = len(xgid.before) < len(gnubg_id.before)
        return xgid if is_first or _is_same_position(xgid, gnubg_id, variant) else gnubg_id
    if found := xgid or gnubg_id or _find_broken_xgid(text) or _find_impossible_gnubg_id(text):
        return found
    raise UnreadableId(BadId.NEITHER)


def _clean_text(text: str) -> str:
    """Undo percent-encoding (twice, for nested links), Markdown escapes and typographic dashes."""
    text = normalized("NFKC", unquote(unquote(text)))[:MAX_TEXT_LENGTH]
    return _MARKDOWN_ESCAPE.sub("", "".join(map(_undo_typography, text)))


def _undo_typography(char: str) -> str:
    """Undo the dashes that phones and word processors make of hyphens; drop invisible marks."""
    if unicodedata.category(char) == "Cf":
        return ""
    if char == "\N{EM DASH}":
        return "--"
    return "-" if unicodedata.category(char) == "Pd" or char == "\N{MINUS SIGN}" else char


def _find_xgid(text: str) -> PastedId | None:
    found = _XGID.search(text)
    if not found:
        return None
    board, fields = found[1], found[2].rstrip(":")
    if len(board) > BAR + 1 and board.lower().startswith("xgid"):
        board = board[len("xgid") :]
    return PastedId(f"XGID={board}{fields}", text[: found.start()], text[found.end() :])


def _find_broken_xgid(text: str) -> PastedId | None:
    """Return whatever follows an XGID label, so that the error can say what is wrong with it."""
    found = _LABELLED_XGID.search(text)
    return found and PastedId(f"XGID={found[1].rstrip(':')}", text[: found.start()], "")


def _find_gnubg_id(text: str, variant: Variant) -> PastedId | None:
    """Return the first GNUbg ID whose 14 position characters decode to a possible position."""
    positions = [
        found for found in _id_candidates(text) if _is_possible_position(found[1], variant)
    ]
    if not positions:
        return None
    first, *others = positions
    following = (each.start() for each in others if each[1] != first[1])
    end = next((start for start in following if start >= first.end(1)), len(text))
    return _with_match_id(text, first, end)


def _find_impossible_gnubg_id(text: str) -> PastedId | None:
    """Return an invalid string that is clearly meant as an ID, so the error can explain it."""
    for found in _id_candidates(text):
        around = text[max(found.start() - 1, 0) : found.end(1) + 1]
        is_whole = len(re.sub(r"[^A-Za-z0-9+/]", "", around)) == len(found[1])
        is_joined = _MATCH_ID.match(text, found.end(1) + 1) and around.endswith(":")
        if is_whole and (is_joined or "AA" in found[1]):
            return _with_match_id(text, found, len(text))
    return None


def _id_candidates(text: str) -> list[re.Match[str]]:
    """Find strings shaped like a position ID. It has 80 bits, so it must end in A, Q, g or w."""
    shaped = (found for found in _POSITION_ID.finditer(text) if found[1][-1] in "AQgw")
    return list(islice((each for each in shaped if not _WORDS.fullmatch(each[1])), _MAX_CANDIDATES))


def _with_match_id(text: str, position: re.Match[str], limit: int) -> PastedId:
    """Join the position ID to the match ID after it (up to `limit`), or else to one before it.

    A damaged match ID is joined too, so that the whole ID is refused instead of being read without
    its dice and score.
    """
    start, end = position.span(1)
    joined = _JOINED_PART.match(text, end)
    if joined and not _WORDS.fullmatch(joined[1] or "") and not is_match_id((joined[1] or "")[:12]):
        return PastedId(f"{position[1]}:{joined[1] or ''}", text[:start], text[joined.end() :])
    nearby = [*_MATCH_ID.finditer(text, end, limit), *[*_MATCH_ID.finditer(text, 0, start)][::-1]]
    found = next((each for each in nearby[:_MAX_CANDIDATES] if is_match_id(each[1])), None)
    found = found or (joined if joined and not _WORDS.fullmatch(joined[1]) else None)
    found = found or _SPACED_PART.match(text, end) or _MATCH_LABEL.search(text, 0, limit)
    if not found:
        return PastedId(position[1], text[:start], text[end:])
    start, end = min(start, found.start(1)), max(end, found.end(1))
    return PastedId(f"{position[1]}:{found[1]}", text[:start], text[end:])


def _is_possible_position(position_id: str, variant: Variant) -> bool:
    try:
        read_gnubg_id(position_id, variant)
    except Refusal:
        return False
    return True


def _is_same_position(xgid: PastedId, gnubg_id: PastedId, variant: Variant) -> bool:
    try:
        one, other = read_xgid(xgid.id, variant).game, read_gnubg_id(gnubg_id.id, variant).game
    except Refusal:
        return False
    return one.position == other.position and other.roll in (one.roll, None)
