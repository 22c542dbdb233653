"""A player's progress through their matches, and what they should work on next."""

from collections.abc import Sequence

from chatbot.analysis.breakdowns import Breakdown, Losses
from chatbot.analysis.topics import Stage, Topic

RECENT = 30
"""How many of the latest matches show how a player plays now."""
_LEAST_DECISIONS = 10
"""With fewer decisions in a stage, its PR says too little to be named as a weakness."""


def running_pr(matches: Sequence[Losses]) -> list[float]:
    """Return the PR after each match, oldest first, over a window that grows with their number.

    One match says little, and a short one very little, so each counts by its decisions.
    """
    window = min(len(matches) // 8 + 1, 10)
    ends = range(window, len(matches) + 1)
    return [Losses.total(matches[end - window : end]).pr for end in ends]


def trend(matches: Sequence[Losses]) -> tuple[int, Losses, Losses] | None:
    """Return a number of matches, the losses in that many earlier ones, and in the latest."""
    count = min(len(matches) // 2, RECENT)
    if not count:
        return None
    return count, Losses.total(matches[-2 * count : -count]), Losses.total(matches[-count:])


def cost(breakdown: Breakdown, topic: Topic) -> float:
    """Return how much of the player's PR is due to this kind of error."""
    return breakdown.overall._replace(lost=breakdown.topics[topic].lost).pr


def costliest_topics(breakdown: Breakdown) -> list[Topic]:
    return sorted(breakdown.topics, key=lambda topic: -breakdown.topics[topic].lost)


def to_work_on(breakdown: Breakdown) -> list[Topic | Stage]:
    """Return the two kinds of error that cost most or, failing that, the weakest stages."""
    topics = [topic for topic in costliest_topics(breakdown) if topic is not Topic.OTHER]
    stages = [
        stage
        for stage, losses in sorted(breakdown.stages.items(), key=lambda each: -each[1].pr)
        if losses.decisions >= _LEAST_DECISIONS and losses.lost
    ]
    focuses: list[Topic | Stage] = [*topics, *stages]
    return focuses[:2]
