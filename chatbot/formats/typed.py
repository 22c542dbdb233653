"""Parsing a play as people type it, without looking at the position."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from chatbot.formats.folding import fold
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.dice import Roll
from chatbot.rules.position import BAR, OFF

MAX_PLAY_LENGTH = 200


class Unreadable(Reason):
    NOT_A_PLAY = N_("I cannot read that as a play.")
    CUT_OFF = N_(
        "That move is incomplete: give the point that each checker moves from, and the point "
        "that it moves to."
    )
    TOO_LONG = N_("That is too long for a play: the limit is {limit} characters.")


class UnreadablePlay(Refusal):
    """Text that is not a play in any position."""


class Hop(NamedTuple):
    """A checker's move between two written points. It may take several dice."""

    source: int
    target: int
    starred: bool = False


class TypedPlay(NamedTuple):
    hops: tuple[Hop, ...]
    roll: Roll | None = None
    """The roll, if it was written in front."""


# "ифк" and "щаа" are the keys of "bar" and "off" on a Russian layout.
_POINT_WORDS = {
    BAR: "bar b бар бара б ифк kırık kirik",
    OFF: "off o out выброс сброс снять щаа щ topla dışarı",
    24: "head голова головы",
}
_NAMED_POINTS = {
    fold(word): point for point, words in _POINT_WORDS.items() for word in words.split()
}
_LINK_WORDS = {fold(word) for word in ("to", "на")}
_FILLER_WORDS = {fold(word) for word in ("and", "then", "from", "и", "с", "ve")}

_LEADING_ROLL = re.compile(
    r"(?:\s*\d+\) +(?=\d))?\W*([1-6]) ?[/,x]? ?([1-6]) ?(?::|\)(?!\s*\())(?=.*\w)"
)
# A dash (by now a slash) with spaces round it is not part of a step if it separates two steps,
# follows a roll, or is a list's bullet.
_LOOSE_LINK = re.compile(r"(\w/\w+\*?|^\s*[3-6][1-6]|^) */+ +(?=\w+\*?/\w)")
_TOKEN = re.compile(
    r"""
      \(\s*x?\s*(?P<bracketed>\d)\s*x?\s*\) | (?<![^\W\d])x\s*(?P<times>[1-4])(?![\d/])
    | (?<![\d/])(?P<count>[2-4])\s*x(?!\s*[1-4](?![\d/])) | (?P<number>\d+) | (?P<word>[^\W\d_]+)
    | (?P<link>/[/\s]*) | (?P<star>\*) | (?P<gap>[\s,;.。、:!?&+`'"“”‘’«»()\[\]_]) | (?P<other>.)
    """,
    re.VERBOSE,
)


@dataclass
class _Path:
    points: list[int]
    stars: set[int] = field(default_factory=set)
    times: int = 1


@lru_cache(maxsize=512)
def parse_play(text: str) -> TypedPlay:
    """Read text such as `31: 8-5, 6→5` or `bar/22* 13/7x2`. Raises `UnreadablePlay`."""
    if len(text) > MAX_PLAY_LENGTH:
        raise UnreadablePlay(Unreadable.TOO_LONG, limit=MAX_PLAY_LENGTH)
    text = "".join(map(_normalize_symbol, fold(text)))
    roll = None
    if leading := _LEADING_ROLL.match(text):
        roll, text = Roll(int(leading[1]), int(leading[2])), text[leading.end() :]
    # On a Russian layout, "ч" is the key of "x", and "и" is that of "b".
    text = re.sub(r"\bи(?=[/.]\d)", "b", re.sub(r"ч(?= ?\d)", "x", text))
    if "/" not in text:
        # Russian and Turkish keyboards have a full stop where English ones have the slash.
        text = re.sub(r"(?<=[\w*])\.(?=\w)", "/", text)
    paths = [
        part for path in _parse_paths(_LOOSE_LINK.sub(r"\1 ", text)) for part in _split_path(path)
    ]
    if roll is None and (roll := _bare_roll(paths)):
        del paths[0]
    hops = [
        Hop(source, target, target in path.stars)
        for path in _join_lone_points(paths)
        for _ in range(path.times)
        for source, target in pairwise(path.points)
    ]
    if not hops:
        raise UnreadablePlay(Unreadable.NOT_A_PLAY)
    return TypedPlay(tuple(hops), roll)


def _normalize_symbol(char: str) -> str:
    """Turn every dash, arrow and slash into `/`, and every multiplication sign into `x`."""
    name = unicodedata.name(char, "")
    if unicodedata.category(char) == "Pd" or char in "\\|>=−⁄∕" or "ARROW" in name:
        return "/"
    return "x" if "MULTIPLICATION" in name else char


def _parse_paths(text: str) -> list[_Path]:
    paths: list[_Path] = []
    linked, times, is_prefixing = False, 1, False
    for token in _TOKEN.finditer(text):
        kind = token.lastgroup or ""
        value = token[kind]
        if kind == "gap" or value in _FILLER_WORDS:
            continue
        if kind == "count":
            # `2x` applies to the next step only if it touches that step, or the text began with
            # such a prefix. Otherwise it applies to the previous step.
            if not paths or is_prefixing or text[token.end() :][:1].isalnum():
                is_prefixing = True
                times = int(value)
            else:
                paths[-1].times = int(value)
        elif kind == "number" or value in _NAMED_POINTS:
            point = int(value) if kind == "number" else _NAMED_POINTS[value]
            if linked:
                paths[-1].points.append(point)
            else:
                paths.append(_Path([point], times=times))
            linked, times = False, 1
        elif kind == "star":
            if paths:
                paths[-1].stars.add(paths[-1].points[-1])
        elif paths and (kind == "link" or value in _LINK_WORDS):
            linked = True
        elif paths and not linked and kind in ("bracketed", "times") and int(value):
            paths[-1].times = int(value)
        else:
            raise UnreadablePlay(Unreadable.NOT_A_PLAY)
    if linked or times > 1:
        raise UnreadablePlay(Unreadable.CUT_OFF)
    return paths


def _split_path(path: _Path) -> list[_Path]:
    """Split a path such as `8-5/6-5` into two steps, since no checker moves backwards."""
    points = path.points
    if len(points) == 4 and points[0] > points[1] < points[2] > points[3]:
        return [_Path(points[:2], path.stars), _Path(points[2:], path.stars, path.times)]
    return [path]


def _bare_roll(paths: list[_Path]) -> Roll | None:
    """Return the roll in text such as `31 8/5 6/5`: a leading number that belongs to no step."""
    lone = [path for path in paths if len(path.points) == 1]
    if len(lone) % 2 and lone[0] is paths[0] and len(paths) > 1:
        first = paths[0].points[0]
        if re.fullmatch("[1-6]{2}", str(first)) and (first > BAR or len(lone) == 1):
            return Roll(*divmod(first, 10))
    return None


def _join_lone_points(paths: list[_Path]) -> list[_Path]:
    """Join points separated only by spaces: `8 5 6 5` is two steps, and `24 18 13` one checker."""
    if len(paths) == 3 and all(len(path.points) == 1 for path in paths):
        first, stop, last = (path.points[0] for path in paths)
        if first > stop > last > OFF:  # `2 1 off` could equally mean two checkers.
            return [_Path([first, stop, last], paths[1].stars | paths[2].stars, paths[2].times)]
    paired = []
    remaining = iter(paths)
    for path in remaining:
        if len(path.points) == 1:
            end = next(remaining, None)
            if end is None or len(end.points) > 1:
                raise UnreadablePlay(Unreadable.CUT_OFF)
            path = _Path(path.points + end.points, end.stars, max(path.times, end.times))
        paired.append(path)
    return paired
