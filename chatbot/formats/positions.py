"""Position IDs of either kind. In the match that one describes, capitals have the first seat."""

import unicodedata

from chatbot.formats.gnubg_id import find_gnubg_id, read_gnubg_id
from chatbot.formats.validity import BadId, UnreadableId
from chatbot.formats.xgid import find_xgid, read_xgid
from chatbot.rules.match import Match
from chatbot.rules.variants import BACKGAMMON, Variant

MAX_ID_LENGTH = 300


def read_position(text: str, variant: Variant = BACKGAMMON) -> Match:
    """Read an XGID or a GNUbg ID, as it is pasted: labels, quotes and spaces do no harm.

    Raises `UnreadableId` or `ImpossiblePosition`.
    """
    if len(text) > MAX_ID_LENGTH:
        raise UnreadableId(BadId.TOO_LONG, limit=MAX_ID_LENGTH)
    text = unicodedata.normalize("NFKC", text)
    if xgid := find_xgid(text):
        return read_xgid(xgid, variant)
    if gnubg_id := find_gnubg_id(text):
        return read_gnubg_id(gnubg_id, variant)
    raise UnreadableId(BadId.NEITHER)
