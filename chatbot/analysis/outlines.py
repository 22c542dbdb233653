"""The outline of a judged match, which is enough to find one's way through its decisions."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from chatbot.analysis.judgements import Judgement, Severity
from chatbot.analysis.options import CubeAction
from chatbot.rules.seats import Seat


class Mark(NamedTuple):
    """One decision in an outline."""

    game: int
    seat: Seat
    severity: Severity | None
    """None unless it was a mistake."""
    chance: float
    """As `Judgement.chance`."""


Outline = Sequence[Mark]


def worth_showing(judged: Iterable[Judgement]) -> list[Judgement]:
    """Return the decisions to step through: all but the rolls where nobody would have doubled."""
    return [each for each in judged if each.counts or each.played is not CubeAction.NO_DOUBLE]


def mark_of(judgement: Judgement) -> Mark:
    return Mark(judgement.game, judgement.seat, judgement.severity, round(judgement.chance, 3))


def neighbour(
    outline: Outline, index: int, step: int, seat: Seat | None = None, *, is_mistake: bool = False
) -> int | None:
    """Return the index of the next (`step` is 1) or previous (-1) decision that fits, if any."""
    others = range(index + step, len(outline) if step > 0 else -1, step)
    fitting = (at for at in others if seat in (None, outline[at].seat))
    return next((at for at in fitting if outline[at].severity or not is_mistake), None)
