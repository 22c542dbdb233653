"""Text as spans, which each adapter marks up and escapes in its own way."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from chatbot.formats.folding import excerpt
from chatbot.identity import DIRECTION_MARKS, RIGHT_TO_LEFT


@dataclass(frozen=True)
class Bold:
    text: str


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Block:
    """Monospaced lines."""

    text: str


@dataclass(frozen=True)
class Mention:
    """A player's name that notifies them when it is in a new message. No other span notifies."""

    text: str
    account: str | None
    """Their id on the chat's platform. Without one, `text` is their @handle."""
    full_name: str = field(default="", compare=False)
    """Their name as the platform has it, which Discord shows in place of `text`."""


@dataclass(frozen=True)
class Countdown:
    """A deadline that the reader's client keeps up to date, as in "in 2 minutes"."""

    text: str
    """The time that was left when it was written, for clients that cannot count down."""
    at: int
    """In seconds since 1970."""


@dataclass(frozen=True)
class Moment:
    """A day and time, which the reader's client shows in their own time zone."""

    text: str
    """The time in the club's zone, for clients that cannot."""
    at: int


@dataclass(frozen=True)
class SmallPrint:
    """A whole line that must be public, but that few will read. It is small or folded away."""

    text: str


Span = str | Bold | Code | Block | Mention | Countdown | Moment | SmallPrint
Text = tuple[Span, ...]

_MARK = "\N{LEFT-TO-RIGHT MARK}"
_OPEN, _CLOSE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"


def join(parts: Iterable[Text | Span], separator: str) -> Text:
    """Join the parts that are not empty."""
    spans: list[Span] = []
    for part in filter(None, parts):
        if spans:
            spans.append(separator)
        spans.extend(part if isinstance(part, tuple) else [part])
    return tuple(spans)


def lines(*parts: Text | Span) -> Text:
    return join(parts, "\n")


def plain(text: Text) -> str:
    return "".join([span if isinstance(span, str) else span.text for span in text])


def width(text: Text) -> int:
    """Return the length in UTF-16 units, which is how the platforms count."""
    return len(plain(text).encode("utf-16-le")) // 2


def quoted(words: str, limit: int = 32) -> str:
    """Shorten a user's words, and remove anything that could break or reorder our line."""
    line = excerpt(words, limit) or "?"
    return isolated(line, line)


def isolated(markup: str, words: str) -> str:
    """Wrap `markup`, which is displayed as `words`, so that it cannot reorder its line.

    It is unchanged unless `words` have right-to-left letters or direction marks. The outer marks
    keep the line in order for clients that do not support Unicode isolates.
    """
    if not (RIGHT_TO_LEFT.search(words) or DIRECTION_MARKS.search(words)):
        return markup
    # An isolate that `words` close without opening, or leave open, uses up one of ours.
    opening = 1 + words.count(_CLOSE)
    closing = opening + sum(map(words.count, "\u2066\u2067\u2068"))
    return f"{_MARK}{_OPEN * opening}{markup}{_CLOSE * closing}{_MARK}"


def unmarked(text: str) -> str:
    """Remove the direction marks from text that somebody may copy."""
    return DIRECTION_MARKS.sub("", text)
