"""Text as spans, which each adapter marks up and escapes in its own way."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass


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


Span = str | Bold | Code | Block | Mention
Text = tuple[Span, ...]

_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"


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
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"
