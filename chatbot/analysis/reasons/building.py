"""Findings about the points that block the opponent, and the checkers that will make more."""

from collections.abc import Iterator

from chatbot.analysis.reasons.facts import Fact, Finding, Kind
from chatbot.analysis.reasons.outcomes import Outcome
from chatbot.analysis.topics import Topic, rearmost
from chatbot.rules.position import BAR, HOME, OFF

_WORTH = {1: 0.02, 2: 0.04, 3: 0.07, 4: 0.11, 5: 0.14, 6: 0.15, 7: 0.09, 8: 0.07}
_WORTH |= {9: 0.05, 10: 0.04, 11: 0.035, 13: 0.05, 14: 0.03, 15: 0.03, 16: 0.04, 17: 0.03}
"""The rough equity of holding each point that is no anchor."""
_KEY_POINTS = 6, 5, 4, 7, 3
"""The points to make next, in order."""
_MIDPOINT = 13
_CROWD = 5
_DEEPEST_USEFUL = 3


def points(best: Outcome, played: Outcome) -> Iterator[Finding]:
    """Find the useful points that only the best play holds, and their effect on entering."""
    ours, others = _only_held_by(best, played), _only_held_by(played, best)
    if not ours:
        return
    gain = sum(_worth(best, each) for each in ours) - sum(_worth(played, each) for each in others)
    is_new = not best.held_before(ours[0])
    alike = [each for each in ours if best.held_before(each) != is_new]
    alike = sorted(each for each in alike[:2] if _worth(best, each) >= _worth(best, ours[0]) / 3)
    closed = [sum(point <= HOME for point in each.held) for each in (best, played)]
    if is_new and len(alike) == 1 and alike[0] <= HOME and closed[0] > closed[1]:
        fact = Fact(Kind.MAKES_POINT, closed[0], closed[1], tuple(alike))
    elif is_new and len(ours) == len(others) == 1 and not played.held_before(others[0]):
        fact = Fact(Kind.BETTER_POINT, ours[0], others[0])
    else:
        fact = Fact(Kind.MAKES_POINT if is_new else Kind.KEEPS_POINT, points=tuple(alike))
    yield Finding(gain, Topic.POINTS, fact)
    if best.after.theirs[BAR] and played.after.theirs[BAR] and closed[0] > max(closed[1], 2):
        fact = Fact(Kind.ENTRY, closed[0] ** 2, closed[1] ** 2)
        yield Finding(0.007 * (fact.best - fact.played), Topic.POINTS, fact)


def primes(best: Outcome, played: Outcome) -> Iterator[Finding]:
    """Find a longer row of points in the opponent's way."""
    row, other = best.prime, played.prime
    if _is_coming_home(best) and len(row) < 6:
        return
    if max(len(other), 3) < min(len(row), 6) and min(row) <= HOME + 2:
        fact = Fact(Kind.PRIME, len(row), len(other), row)
        yield Finding(0.0055 * min(len(row), 6) ** 2, Topic.PRIMES, fact)


def spare_checkers(best: Outcome, played: Outcome) -> Iterator[Finding]:
    """Find which play puts the checkers that hold no point to better use."""
    if not (best.has_contact and played.has_contact) or _is_coming_home(best):
        return
    buried = [_taken_past(each, _DEEPEST_USEFUL) for each in (best, played)]
    if buried[0] < buried[1] and not (best.mine[OFF] or played.mine[OFF]):
        weight = 0.035 * (buried[1] - buried[0])
        yield Finding(weight, Topic.POINTS, Fact(Kind.BURIED, buried[0], buried[1]))
    for point in range(HOME - 2, _MIDPOINT + 1):
        ours, others = best.mine[point], played.mine[point]
        if others >= _CROWD + (point == _MIDPOINT) and 2 <= ours < others:
            weight = 0.012 * (others - 3) * (others - ours)
            yield Finding(weight, Topic.POINTS, Fact(Kind.UNSTACKS, ours, others, (point,)))
    yield from _next_point(best, played)


def _next_point(best: Outcome, played: Outcome) -> Iterator[Finding]:
    """Find which play does more to make the best points that are still open."""
    taken = best.held | played.held | best.their_points | set(filter(best.held_before, _KEY_POINTS))
    for point in [point for point in _KEY_POINTS if point not in taken][:2]:
        ours, others = _builders(best, point), _builders(played, point)
        worth, is_started = _worth(best, point), best.mine[point] > played.mine[point]
        passed, there = [_taken_past(each, point) for each in (best, played)], best.mine[point]
        if is_started and ours and not best.start.mine[point] and point not in best.hits:
            yield Finding(0.3 * worth, Topic.POINTS, Fact(Kind.STARTS_POINT, points=(point,)))
        if point <= HOME and passed[0] < passed[1] and played.held <= best.held:
            fact = Fact(Kind.PASSED_POINT, passed[0], passed[1], (point,))
            yield Finding(0.25 * worth * (passed[1] - passed[0]), Topic.POINTS, fact)
        elif others < min(ours, 4) and ours + there > 1 and there >= played.mine[point]:
            weight = (0.3 if there else 0.2) * worth * min(ours - others, 2)
            yield Finding(weight, Topic.POINTS, Fact(Kind.BUILDERS, ours, others, (point,)))


def _taken_past(outcome: Outcome, point: int) -> int:
    """Count the checkers that the play moves from `point` or above to below it."""
    return sum(outcome.mine[:point]) - sum(outcome.start.mine[:point])


def _builders(outcome: Outcome, point: int) -> int:
    """Count the points within one die of `point` that have a checker which holds no point."""
    return sum(count not in (0, 2) for count in outcome.mine[point + 1 : point + 7])


def _only_held_by(one: Outcome, other: Outcome) -> list[int]:
    """Return the useful points that only one of the plays holds, the most useful first."""
    useful = [point for point in sorted(one.held - other.held) if _worth(one, point)]
    return sorted(useful, key=lambda point: -_worth(one, point))


def _worth(outcome: Outcome, point: int) -> float:
    """Estimate the equity of holding a point that is no anchor."""
    if not outcome.has_contact:
        return 0
    last = rearmost(outcome.mine)
    if point > HOME and (
        (point == last and outcome.lead > 0) or not outcome.is_in_their_way(point)
    ):
        return 0  # It blocks nobody, or is the next to be cleared.
    if _is_coming_home(outcome) and (point == last or not outcome.is_in_their_way(point)):
        return 0
    return _WORTH.get(point, 0) + 0.04 * (point <= HOME and outcome.after.theirs[BAR] > 0)


def _is_coming_home(outcome: Outcome) -> bool:
    """Return whether the mover leads and has only to pass an anchor, or is bearing off."""
    last, theirs = rearmost(outcome.mine), outcome.after.theirs
    has_anchor = any(count > 1 for count in theirs[BAR - HOME - 1 : BAR])
    return last <= HOME or (last <= HOME + 3 and has_anchor and outcome.lead > 0)
