"""What a puzzle asks, and which kind of puzzle somebody can ask for."""

from enum import StrEnum, auto
from typing import NamedTuple

from chatbot.analysis.judgements import Mistake, Severity
from chatbot.analysis.options import Analysis, Choice
from chatbot.analysis.topics import CUBE_TOPICS, Stage, Topic
from chatbot.rules.variants import NARDE, Variant


class TopicGroup(StrEnum):
    """Several topics that can be asked for together. Buttons carry the values."""

    CUBE = auto()


Focus = Topic | Stage | TopicGroup

_NEED_HITS = Topic.HITTING, Topic.ANCHORS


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


def is_about_cube(focus: Focus | None) -> bool:
    return focus is TopicGroup.CUBE or focus in CUBE_TOPICS


def occurs_in(focus: Focus | None, variant: Variant) -> bool:
    """Return False for the cube in a game without one, and for what needs hits in narde."""
    if is_about_cube(focus):
        return variant.has_cube
    return variant is not NARDE or focus not in _NEED_HITS
