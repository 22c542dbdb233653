"""What a puzzle asks, and which kind of puzzle somebody can ask for."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from chatbot.analysis.judgements import Mistake, Severity
from chatbot.analysis.options import Analysis, Choice
from chatbot.analysis.topics import CUBE_TOPICS, Stage, Topic
from chatbot.rules.plays import Play
from chatbot.rules.position import Position
from chatbot.rules.variants import NARDE, Variant


class TopicGroup(StrEnum):
    """Several topics that can be asked for together. Buttons carry the values."""

    CUBE = auto()


Focus = Topic | Stage | TopicGroup

_NEED_HITS = Topic.HITTING, Topic.ANCHORS
_SAME_QUESTION = (Topic.MISSED_DOUBLE, Topic.WRONG_DOUBLE), (Topic.WRONG_TAKE, Topic.WRONG_DROP)


class Problem(NamedTuple):
    """A decision with a few choices, of which `tempting` is a wrong one."""

    analysis: Analysis
    tempting: Choice
    topic: Topic | None

    def is_right(self, choice: Choice) -> bool:
        return Severity.of(self.analysis.loss(choice)) is None

    @property
    def mistake(self) -> Mistake:
        return Mistake(self.analysis, self.tempting)

    def positions_judged(self) -> Iterator[Position]:
        """Yield the positions whose equities the answer shows."""
        yield self.analysis.match.game.position
        choices = (option.choice for option in self.analysis.options)
        yield from (choice.after for choice in choices if isinstance(choice, Play))


def topics_asked(focus: Topic | TopicGroup) -> tuple[Topic, ...]:
    """Return the kinds of error that are asked under a focus.

    A cube error comes with its opposite, or the focus would be the answer to every puzzle.
    """
    if isinstance(focus, TopicGroup):
        return CUBE_TOPICS
    return next((pair for pair in _SAME_QUESTION if focus in pair), (focus,))


def is_about_cube(focus: Focus | None) -> bool:
    return focus is TopicGroup.CUBE or focus in CUBE_TOPICS


def occurs_in(focus: Focus | None, variant: Variant) -> bool:
    """Return False for the cube in a game without one, and for what needs hits in narde."""
    if is_about_cube(focus):
        return variant.has_cube
    return variant is not NARDE or focus not in _NEED_HITS
