"""Screens and replies: what the bot shows, in a form that is the same for every platform."""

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
    SUCCESS = auto()
    DANGER = auto()
    COPY = auto()
    """The button copies its data. It is left out where a platform has no such buttons."""
    LINK = auto()
    """The button's data is a URL to open."""
    INLINE = auto()
    """The button's data is an inline query to start in another chat. Only Telegram has these."""
    PAGE = auto()
    """The button's words are the key of a match's page, which a platform may open directly."""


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
    """How many columns and rows of buttons a chat can show."""

    columns: int
    rows: int
    has_few_edits: bool = False
    """Whether edits are so limited that one keyboard must last a whole turn without a redraw."""


class Tone(Enum):
    ANSWER = auto()
    PAGE = auto()
    """Replaces the screen whose button was pressed."""
    REFUSAL = auto()
    """Shown only to the user who asked, where possible, and otherwise ranked below boards."""
    TOAST = auto()
    """Confirms a press. It is left out where a platform has no toasts."""
    PROGRESS = auto()
    """Says that an answer is coming. It is left out when the chat has no budget to spare."""


class Reply(NamedTuple):
    """A best-effort answer to whoever asked."""

    screen: Screen
    tone: Tone = Tone.ANSWER


class SlowResponse(NamedTuple):
    """An answer that needs a worker process, so other events must not wait for it.

    The work is done as `replies` is iterated. Each reply replaces the one before.
    """

    replies: AsyncIterator[Reply]


Response = Reply | SlowResponse | None
"""A handler's result. It is None when a board or a notice will show what happened."""


def in_rows(buttons: Sequence[Button], width: int) -> Keyboard:
    return tuple(tuple(buttons[at : at + width]) for at in range(0, len(buttons), width))
