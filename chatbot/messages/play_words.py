"""Writing plays for a reader: in notation, or plainly for those who do not know it."""

import re
from collections.abc import Iterable, Sequence

from chatbot.formats.notation import write_play
from chatbot.messages.language import Translator
from chatbot.rules.movement import Step
from chatbot.rules.position import BAR
from chatbot.rules.variants import NARDE, TAVLA, Variant

PLAIN, NOTATION = "plain", "notation"

_POINT = re.compile(r"(?<!\()\b\d+")


def is_plain(setting: str | None, variant: Variant) -> bool:
    """Whether a player with this `buttons` setting is shown no notation in this game."""
    return setting == PLAIN if setting else variant in (TAVLA, NARDE)


def point_words(_: Translator, point: int) -> str:
    return _.label("bar") if point == BAR else str(point)


def play_words(
    _: Translator,
    steps: Iterable[Step],
    *,
    plain: bool,
    numbers: Sequence[int] | None = None,
    compact: bool = False,
) -> str:
    """Write a play as `13/8* 6/5(2)`, or plainly as `13→8 (hit), 6→5 ×2`.

    `numbers` gives the number to show for each of the mover's points. A `compact` plain play has no
    commas, and does not mention hits.
    """
    written = write_play(steps)
    if numbers:
        written = _POINT.sub(lambda point: str(numbers[int(point[0])]), written)
    return without_notation(_, written, compact=compact) if plain else written


def without_notation(_: Translator, written: str, *, compact: bool = False) -> str:
    """Rewrite a play that `write_play` has written, as `play_words` writes a plain one."""
    space = "" if compact else " "
    words = {
        "/": "→",
        "bar": _.label("bar"),
        "off": _.label("off"),
        "*": "" if compact else " ({})".format(_.label("hit")),
        " ": " " if compact else ", ",
        "(": f"{space}×",
        ")": "",
    }
    return re.sub(r"bar|off|[/* ()]", lambda found: words[found[0]], written)
