"""The colours of the board."""

from typing import NamedTuple

from chatbot.refusal import N_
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
    """The colour for what the player can do now: their turn, movable checkers and draft."""
    trail: str
    """The colour for what has already happened, such as the last play."""


DEFAULT_THEME = "classic"
THEME_NAMES = {"classic": N_("Classic"), "walnut": N_("Walnut"), "contrast": N_("High contrast")}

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
    "walnut": Theme(
        page="#20160f",
        text="#f9efdc",
        quiet_text="#c2ad8e",
        frame="#5c3a1e",
        numbers="#fbe9c6",
        well="#38220f",
        field="#d2a86c",
        field_text="#5c3a1e",
        points=("#e9cf9f", "#8a5429"),
        checkers=Pair(
            CheckerColours(face="#fffdf6", groove="#e2d8c2", rim="#54402a", ink="#20160f"),
            CheckerColours(face="#3a1512", groove="#6b332b", rim="#c98f6b", ink="#fffdf6"),
        ),
        accent="#2fd6b5",
        trail="#7fb7ff",
    ),
    # Everything differs in lightness, so nothing depends on telling hues apart.
    "contrast": Theme(
        page="#000000",
        text="#ffffff",
        quiet_text="#dcdcdc",
        frame="#1c1c1c",
        numbers="#ffffff",
        well="#5a5a5a",
        field="#8c8c8c",
        field_text="#000000",
        points=("#bdbdbd", "#565656"),
        checkers=Pair(
            CheckerColours(face="#ffffff", groove="#ffffff", rim="#000000", ink="#000000"),
            CheckerColours(face="#000000", groove="#777777", rim="#ffffff", ink="#ffffff"),
        ),
        accent="#ffe100",
        trail="#3fa9ff",
    ),
}
