"""Reading either kind of position ID. An XGID's capital letters are the first seat."""

import re

from chatbot.formats.gnubg_id import read_gnubg_id
from chatbot.formats.pasted import PastedId, find_id
from chatbot.formats.typed import UnreadablePlay, parse_play
from chatbot.formats.validity import BadId, UnreadableId
from chatbot.formats.xgid import read_xgid
from chatbot.rules.match import Match
from chatbot.rules.variants import BACKGAMMON, NARDE, Variant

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
_LABEL = re.compile(r"(?:xg|gnubg|position|match)\W?id\W*|position:|gnu backgammon", re.I)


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


def split_off_words(text: str) -> tuple[str | None, str]:
    """Return the first ID in `text`, if it has one, and the words on either side of it.

    The ID's labels, its link and a program's text board are left out. Raises `UnreadableId` if the
    text is too long.
    """
    for variant in (BACKGAMMON, NARDE):  # A GNUbg ID is known by being a possible position.
        try:
            found = find_id(text, variant)
        except UnreadableId as error:
            if error.reason is not BadId.NEITHER:
                raise
            continue
        before = _LABEL.sub(" ", _without_link(found.before))
        after = _NOT_A_PLAY.split(_after_closing(found), maxsplit=1)[0]
        return found.id, " ".join(word.strip(_PUNCTUATION) for word in f"{before} {after}".split())
    return None, text


def _without_link(before: str) -> str:
    last_word = re.split(r"\s", before)[-1]
    return before.removesuffix(last_word) if "://" in last_word else before


def _after_closing(found: PastedId) -> str:
    is_in_link = "://" in re.split(r"\s", found.before)[-1]
    closing = (_REST_OF_LINK if is_in_link else _CLOSING).match(found.after)
    return found.after[closing.end() if closing else 0 :]


def _play_after(found: PastedId) -> str:
    line, *below = _after_closing(found).splitlines() or [""]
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
