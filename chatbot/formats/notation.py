"""Writing plays in one canonical form: `bar/22* 13/7(2) 6/off`."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from chatbot.rules.movement import Step
from chatbot.rules.plays import Play
from chatbot.rules.position import BAR, OFF

_POINT_NAMES = {BAR: "bar", OFF: "off"}


def write_point(point: int) -> str:
    return _POINT_NAMES.get(point) or str(point)


def write_steps(steps: Iterable[Step]) -> str:
    """Spell out each step, so that the text says which dice are used: `6/5 5/off`."""
    return " ".join(f"{write_point(step.source)}/{write_point(step.target)}" for step in steps)


def write_play(steps: Iterable[Step]) -> str:
    """Write a play or a draft. A checker's steps are joined, keeping only the stops that hit.

    The steps may come in any order. A pass is the empty string.
    """
    return _write_sorted(tuple(sorted(steps, reverse=True)))


@lru_cache(maxsize=2048)
def _write_sorted(steps: tuple[Step, ...]) -> str:
    hits = {step.target for step in steps if step.hits}
    paths = join_steps(steps)
    passing_hits = hits - {path[-1] for path in paths}
    shortened = []
    for first, *stops, last in paths:
        shortened.append((first, *(stop for stop in stops if stop in passing_hits), last))
        passing_hits -= set(stops)
    words = []
    for (first, *rest), times in sorted(Counter(shortened).items(), reverse=True):
        stars = "/".join(write_point(point) + "*" * (point in hits) for point in rest)
        hits -= set(rest)
        words.append(f"{write_point(first)}/{stars}" + (f"({times})" if times > 1 else ""))
    return " ".join(words)


def sort_plays(plays: Iterable[Play]) -> list[Play]:
    """Sort plays from the highest point down, an order that does not reveal their strength."""
    return sorted(plays, key=lambda play: sorted(play.steps, reverse=True), reverse=True)


def join_steps(steps: Iterable[Step]) -> list[list[int]]:
    """Return the points that each checker visits.

    A step that starts where another ended is taken to move the same checker.
    """
    paths: list[list[int]] = []
    for step in sorted(steps, reverse=True):
        if path := next((path for path in paths if path[-1] == step.source), None):
            path.append(step.target)
        else:
            paths.append([step.source, step.target])
    return paths
