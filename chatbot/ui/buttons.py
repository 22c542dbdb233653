"""What a button carries: `verb:match:decision:words`.

A button is a command with its match and decision filled in, so it needs no memory of the process
that sent it. Buttons stay in chats for good: a verb, once used, keeps its meaning.
"""

import re
from typing import NamedTuple

from chatbot.identity import MatchId
from chatbot.store.records import StoredMatch
from chatbot.ui.screen import Button, Style

MAX_BYTES = 64

_DATA = re.compile(r"([a-z]+):([0-9]{1,9}):([0-9]{1,9}):(.*)")


class Press(NamedTuple):
    verb: str
    match: MatchId
    decision: int
    words: str


def button(
    label: str,
    verb: str,
    stored: StoredMatch | None = None,
    words: str = "",
    style: Style = Style.PLAIN,
) -> Button:
    match, decision = (stored.id, stored.decision) if stored else (0, 0)
    return Button(label, f"{verb}:{match}:{decision}:{words}", style)


def choice(label: str, is_chosen: bool, verb: str, words: str) -> Button:
    return button(f"✓ {label}" if is_chosen else label, verb, words=words)


def read_press(data: str) -> Press | None:
    """None for data that no button of ours carries: a client can send anything."""
    found = data.isprintable() and _DATA.fullmatch(data)
    return Press(found[1], MatchId(int(found[2])), int(found[3]), found[4]) if found else None
