"""Reading either kind of position ID. An XGID's capital letters are the first seat."""

import re

from chatbot.formats.gnubg_id import read_gnubg_id
from chatbot.formats.pasted import PastedId, find_id
from chatbot.formats.typed import UnreadablePlay, parse_play
from chatbot.formats.xgid import read_xgid
from chatbot.rules.match import Match
from chatbot.rules.variants import BACKGAMMON, Variant

_REST_OF_LINK = re.compile(r'[^\s"]*')
# What can touch the end of an ID: a link's query or target, a closing tag, or punctuation.
_CLOSING = re.compile(r'(?:[&#?/][^\s"]*|\]\(\S*|</\w+>|\[/\w+\]|[^\w\s]|_)*')
_PUNCTUATION = " `'\".,;|~_"
# These start a text board, a score line or another ID in a program's clipboard text.
_NOT_A_PLAY = re.compile(
    r"\+-?\d{1,2}--?\d{1,2}-|\b[XO]: ?\S|\b(?:score is|pip count|xgid|(?:position|gnubg)\W?id)"
    r"|[A-Za-z-]{26}:\d|[A-Za-z0-9+/]{14}:[A-Za-z0-9+/]{12}",
    re.IGNORECASE,
)
_STEP = re.compile(r"\d ?[/-] ?\w|\w ?[/-] ?\d")
_MIN_REMARK_WORDS = 3


def read_position(text: str, variant: Variant = BACKGAMMON) -> Match:
    """Read the first XGID or GNUbg ID in `text`, which has at most 20,000 characters.

    The text may be a program's clipboard text, a link, or a sentence with chat markup. Neither kind
    of ID says which variant it is, so pass `variant`. Raises `UnreadableId` or
    `ImpossiblePosition`.
    """
    found = find_id(text, variant)
    return (read_xgid if found.is_xgid else read_gnubg_id)(found.id, variant)


def split_off_play(text: str, variant: Variant = BACKGAMMON) -> tuple[str, str]:
    """Return the first ID in `text`, and the play typed after it or "". Raises `UnreadableId`.

    Text after a tab is always taken as the play. Otherwise a text board, an analysis or a remark
    after the ID is ignored.
    """
    found = find_id(text, variant)
    return found.id, _play_after(found)


def _play_after(found: PastedId) -> str:
    is_in_link = "://" in re.split(r"\s", found.before)[-1]
    closing = (_REST_OF_LINK if is_in_link else _CLOSING).match(found.after)
    line, *below = found.after[closing.end() if closing else 0 :].splitlines() or [""]
    if other := _NOT_A_PLAY.search(line):
        return _play_or_empty(line[: other.start()])
    if line.lstrip(" ").startswith("\t") and line.strip():
        return line.strip()
    play = line.strip(_PUNCTUATION)
    if not any(map(str.isalnum, play)):
        return _play_or_empty(next((each for each in below if each.strip(_PUNCTUATION)), ""))
    words_before = re.sub(r"(?i)(xg|gnubg|position|match)\W?id|gnu backgammon", "", found.before)
    is_sentence = any(map(str.isalpha, words_before)) or len(play.split()) >= _MIN_REMARK_WORDS
    is_remark = (is_sentence or play.endswith("?")) and not _STEP.search(play)
    return _play_or_empty(play) if is_remark else play


def _play_or_empty(text: str) -> str:
    try:
        parse_play(text := text.strip().strip(_PUNCTUATION))
    except UnreadablePlay:
        return ""
    return text
