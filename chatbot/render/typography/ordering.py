"""The order in which a line with right-to-left letters is drawn.

This is the part of Unicode's bidirectional algorithm that a line without direction marks needs,
except that brackets always follow the direction of the whole line.
"""

import re
import unicodedata

# One letter for each of Unicode's classes, so that the rules can be regular expressions.
# The rest are neutral, and are written as a space.
_CLASSES = {"L": "L", "NSM": "L", "R": "R", "AL": "A", "EN": "1", "AN": "2"}
_CLASSES |= {"ES": "+", "CS": ",", "ET": "%"}
_BRACKETS = "()[]{}"
_MIRRORED = str.maketrans("()[]{}<>«»‹›", ")(][}{><»«›‹")


def visual_order(text: str) -> str:
    """Reorder `text` for drawing from left to right. Its first letter sets its base direction."""
    placed = list(zip(_levels(text), text, strict=True))
    for level in (2, 1):
        marks = "".join("x" if own >= level else " " for own, _char in placed)
        for run in re.finditer("x+", marks):
            placed[run.start() : run.end()] = reversed(placed[run.start() : run.end()])
    return "".join(char.translate(_MIRRORED) if level == 1 else char for level, char in placed)


def _levels(text: str) -> list[int]:
    """Return each character's bidi level: 0 for left-to-right, 1 for right-to-left.

    Level 2 is left-to-right text inside right-to-left text.
    """
    kinds = "".join(_CLASSES.get(unicodedata.bidirectional(char), " ") for char in text)
    line = "L" if next((kind for kind in kinds if kind in "LRA"), "L") == "L" else "R"

    def rewrite(pattern: str, old: str, new: str) -> None:
        nonlocal kinds
        table = str.maketrans(old, new * len(old))
        kinds = re.sub(pattern, lambda found: found[0].translate(table), kinds)

    kinds = line + kinds + line
    rewrite("A[^LR]*", "1", "2")  # Digits after Arabic letters count as Arabic digits.
    rewrite("A", "A", "R")
    rewrite("(?<=1)[+,](?=1)", "+,", "1")  # Separators and signs belong to their number.
    rewrite("(?<=2),(?=2)", ",", "2")
    rewrite("%+(?=1)|(?<=1)%+", "%", "1")
    rewrite("[+,%]", "+,%", " ")
    rewrite("L[^R]*", "1", "L")
    marked = zip(f" {text} ", kinds, strict=True)
    kinds = "".join(line if char in _BRACKETS else kind for char, kind in marked)
    # A neutral character takes its neighbours' direction, if they agree.
    rewrite("(?<=L) +(?=L)", " ", "L")
    rewrite("(?<=[R12]) +(?=[R12])", " ", "R")
    rewrite(" ", " ", line)
    levels = {"L": 0 if line == "L" else 2, "R": 1, "1": 2, "2": 2}
    return [levels[kind] for kind in kinds[1:-1]]
