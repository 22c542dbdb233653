"""The colours of the board."""

from typing import NamedTuple

from chatbot.rules.seats import Pair


class CheckerColours(NamedTuple):
    face: str
    groove: str
    rim: str
    ink: str


class Theme(NamedTuple):
    page: str
    text: str
    quiet_text: str
    frame: str
    numbers: str
    well: str
    field: str
    field_text: str
    points: tuple[str, str]
    checkers: Pair[CheckerColours]
    accent: str
    """Marks what the player can do now: their turn, their movable checkers, their draft."""
    trail: str
    """Marks what has already happened."""


THEMES = {
    "classic": Theme(
        page="#1b1714",
        text="#f7f1e5",
        quiet_text="#b9ac99",
        frame="#4d3221",
        numbers="#f3e4c8",
        well="#2f1e13",
        field="#2c6650",
        field_text="#b5d8c8",
        points=("#d6bd8d", "#a5482f"),
        checkers=Pair(
            CheckerColours(face="#fbf7ec", groove="#ddd3bb", rim="#5c5240", ink="#23201c"),
            CheckerColours(face="#26242a", groove="#4a4752", rim="#a9a4b2", ink="#fbf7ec"),
        ),
        accent="#ffc233",
        trail="#6fd0ff",
    ),
}
