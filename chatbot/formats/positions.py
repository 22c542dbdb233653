"""Position IDs of either kind. In the match that one describes, capitals have the first seat."""

import re
import unicodedata

from chatbot.formats.gnubg_id import find_gnubg_id, read_gnubg_id
from chatbot.formats.validity import BadId, UnreadableId
from chatbot.formats.xgid import find_xgid, read_xgid
from chatbot.rules.match import Match
from chatbot.rules.variants import BACKGAMMON, Variant

MAX_ID_LENGTH = 300

_ID_END = re.compile(
    r"(?::[\w-]+){8,9}|[A-Za-z0-9+/]{14}\W+(?:Match ID\W+)?[A-Za-z0-9+/]{12}(?!\w)"
)


def split_off_play(line: str) -> tuple[str, str]:
    """An ID and the play after it. The tab between them may have become spaces, or a comma."""
    position_id, tab, play = line.partition("\t")
    if not tab and (found := _ID_END.search(line[:MAX_ID_LENGTH])):
        position_id, play = line[: found.end()], line[found.end() :].strip(" `'\".,;")
    return position_id, play


def read_position(text: str, variant: Variant = BACKGAMMON) -> Match:
    """Read an XGID or a GNUbg ID, as it is pasted: labels, quotes and spaces do no harm.

    Neither kind names its game, so `variant` does. Raises `UnreadableId` or `ImpossiblePosition`.
    """
    if len(text) > MAX_ID_LENGTH:
        raise UnreadableId(BadId.TOO_LONG, limit=MAX_ID_LENGTH)
    text = unicodedata.normalize("NFKC", text)
    if xgid := find_xgid(text):
        return read_xgid(xgid, variant)
    if gnubg_id := find_gnubg_id(text):
        return read_gnubg_id(gnubg_id, variant)
    raise UnreadableId(BadId.NEITHER)
