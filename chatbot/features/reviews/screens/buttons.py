"""The buttons that lead to a review's pages."""

import re
from dataclasses import dataclass, replace

from chatbot.analysis.outlines import Outline, neighbour
from chatbot.features.reviews.finding import KEY
from chatbot.messages.buttons import button
from chatbot.messages.language import Translator
from chatbot.messages.screen import Button, Style
from chatbot.rules.seats import Seat

PLAYED = "played"
"""The word in an error's button that asks for the play that was made, instead of the best one."""

_PLACE = re.compile(rf"({KEY}) ([0-9]{{1,6}}|start|error) ([01]|all)( best)?(?: by-[a-z]+)?")


@dataclass(frozen=True)
class Place:
    """Where a reader is in a match, and what they have asked to see."""

    key: str
    index: int | None = None
    """The decision's index in the outline, or None to begin in a new message."""
    only: Seat | None = None
    shows_best: bool = False
    starts_at_error: bool = False

    @classmethod
    def read(cls, words: str) -> "Place | None":
        if not (found := _PLACE.fullmatch(words)):
            return None
        key, at, only, best = found.groups()
        seat = None if only == "all" else Seat(int(only))
        return cls(key, int(at) if at.isdigit() else None, seat, bool(best), at == "error")

    def within(self, outline: Outline) -> "Place":
        """Return the place with an index that is in the outline."""
        if self.index is not None:
            return replace(self, index=min(self.index, len(outline) - 1))
        first = neighbour(outline, -1, 1, self.only, is_mistake=self.starts_at_error)
        return replace(self, index=first or 0)

    def button(self, label: str, style: Style = Style.PLAIN, *, by: str = "") -> Button:
        """`by` tells apart buttons that lead to one place, whose data Discord wants to differ."""
        start = "error" if self.starts_at_error else "start"
        at = start if self.index is None else self.index
        only = "all" if self.only is None else self.only.value
        words = f"{self.key} {at} {only}" + " best" * self.shows_best + f" by-{by}" * bool(by)
        return button(label, "study", words=words, style=style)


def page_button(
    key: str, label: str, number: int, view: str = "", style: Style = Style.PLAIN
) -> Button:
    """Return a button that opens the error with this number, or the summary for 0."""
    return button(label, "errors", words=f"{key} {number} {view}".strip(), style=style)


def web_button(_: Translator, key: str, index: int) -> Button:
    return button(_.label("On the web board"), "studypage", words=f"{key} {index}")
