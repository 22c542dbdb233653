"""What the bot shows, before any platform is involved."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from chatbot.messages.text import Text
from chatbot.render.description import BoardPicture
from chatbot.render.sheets import Sheet


class Style(Enum):
    PLAIN = auto()
    PRIMARY = auto()
    DANGER = auto()
    LINK = auto()
    """The button's data is an address to open."""


class Button(NamedTuple):
    label: str
    data: str
    style: Style = Style.PLAIN


Keyboard = tuple[tuple[Button, ...], ...]


class File(NamedTuple):
    name: str
    data: bytes


@dataclass(frozen=True)
class Screen:
    text: Text
    keyboard: Keyboard = ()
    picture: BoardPicture | Sheet | None = None
    alt_text: str = ""
    animation: tuple[BoardPicture, ...] = ()
    gif: bytes = b""
    """The animation, once it has been drawn."""
    file: File | None = None


class Layout(NamedTuple):
    """The room that a chat has for buttons."""

    columns: int
    rows: int
    is_steady: bool = False
    """Edits are scarce there, so a turn's keyboard must serve without being redrawn."""


class Tone(Enum):
    ANSWER = auto()
    PAGE = auto()
    """Takes the place of the screen whose button was pressed."""
    REFUSAL = auto()
    """Shown to the asker alone where that is possible, and otherwise ranked below boards."""
    TOAST = auto()
    """Confirms a press. It is left out where a platform has no toasts."""
    PROGRESS = auto()
    """Says that an answer is on its way. It is left out where writes are scarce."""


class Reply(NamedTuple):
    """A best-effort answer to whoever asked."""

    screen: Screen
    tone: Tone = Tone.ANSWER


class Later(NamedTuple):
    """An answer that takes a worker's time, so nothing else may wait for it.

    The work is done as the replies are drawn. Each takes the place of the one before.
    """

    replies: AsyncIterator[Reply]


Response = Reply | Later | None
"""There is nothing to reply when a board or a notice will show what happened."""


def in_rows(buttons: Sequence[Button], width: int) -> Keyboard:
    return tuple(tuple(buttons[at : at + width]) for at in range(0, len(buttons), width))
