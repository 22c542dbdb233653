"""Text as spans, which each adapter marks up and escapes in its own way."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field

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
    """Notifies a player, when it is part of a new message. Nothing else ever does."""

    text: str
    account: str | None
    """Their id on the chat's platform. Without one, `text` is their @handle."""
    full_name: str = field(default="", compare=False)
    """Their name as the platform has it, which Discord shows in place of `text`."""


Span = str | Bold | Code | Block | Mention
Text = tuple[Span, ...]

_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"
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
    return "".join(span if isinstance(span, str) else span.text for span in text)


def width(text: Text) -> int:
    """The length in UTF-16 units, which is how the platforms count."""
    return len(plain(text).encode("utf-16-le")) // 2


def quoted(words: str, limit: int = 32) -> str:
    """Make a user's words fit for one of our lines: short, and unable to break or reverse it."""
    kept = (
        char
        for char in " ".join(words.split())
        if char in _JOINERS or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    line = "".join(kept).strip() or "?"
    line = line if len(line) <= limit else line[: limit - 1].rstrip() + "…"
    return isolated(line, line)


def isolated(markup: str, words: str) -> str:
    """`markup`, which a reader sees as `words`, made unable to reorder the line that it is in.

    It is unchanged unless `words` have right-to-left letters or direction marks. The outer marks
    keep the line in order for clients that do not know isolates.
    """
    if not (RIGHT_TO_LEFT.search(words) or DIRECTION_MARKS.search(words)):
        return markup
    # An isolate that `words` close without opening, or leave open, uses up one of ours.
    opening = 1 + words.count(_CLOSE)
    closing = opening + sum(map(words.count, "\u2066\u2067\u2068"))
    return f"{_MARK}{_OPEN * opening}{markup}{_CLOSE * closing}{_MARK}"


def unmarked(text: str) -> str:
    """`text` without direction marks, as it should be when somebody copies it."""
    return DIRECTION_MARKS.sub("", text)
