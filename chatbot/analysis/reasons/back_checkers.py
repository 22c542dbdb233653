"""Findings about the checkers that are farthest from home: anchors, escapes and the race."""

from collections.abc import Iterator

from chatbot.analysis.reasons.facts import Fact, Finding, Kind
from chatbot.analysis.reasons.outcomes import THEIR_HOME, Outcome, longest_row
from chatbot.analysis.topics import Topic, rearmost
from chatbot.rules.position import BAR, HOME

_THEIR_BAR_POINT = THEIR_HOME - 1
_ANCHOR_WORTH = {18: 0.09, 19: 0.11, 20: 0.13, 21: 0.12, 22: 0.08, 23: 0.04, 24: 0.015}
_HALF_A_ROLL = 4
"""The pips that the opponent's being on roll is worth."""


def anchors(best: Outcome, played: Outcome) -> Iterator[Finding]:
    """Find an anchor that only the best play makes or keeps."""
    ours, others = _anchors(best), _anchors(played)
    if not (extra := [point for point in ours if point not in others]):
        return
    point, gain = extra[0], _worth_of_anchors(best) - _worth_of_anchors(played)
    if others and point == ours[0] and others[0] not in ours and point < others[0]:
        fact = Fact(Kind.BETTER_ANCHOR, point, others[0])
    elif best.held_before(point):
        fact = Fact(Kind.KEEPS_ANCHOR, points=(point,))
    else:
        fact = Fact(Kind.MAKES_ANCHOR, points=(point,))
    yield Finding(gain, Topic.ANCHORS, fact)


def running(best: Outcome, played: Outcome) -> Iterator[Finding]:
    """Find which play does more to get the back checkers out."""
    ours, others = _back_checkers(best), _back_checkers(played)
    if best.mine[BAR] or not (others and played.has_contact):
        return
    if not any(point < others[0] for point in best.their_points):
        return
    wall = longest_row({point for point in best.their_points if others[0] - 9 < point < others[0]})
    urgency = 1 + 0.25 * max(len(wall) - 2, 0)
    if len(ours) < len(others):
        weight = 0.04 * (len(others) - len(ours)) + 0.05 * (not ours)
        weight *= urgency * (1 if best.lead > -20 else 0.7)
        yield Finding(weight, Topic.BACK_CHECKERS, Fact(Kind.ESCAPES, len(ours), len(others)))
    elif len(ours) == len(others) and best.has_contact:
        yield from _better_placed(best, played, wall)


def _better_placed(best: Outcome, played: Outcome, wall: tuple[int, ...]) -> Iterator[Finding]:
    """Find which play places the same number of back checkers better."""
    ours, others = _back_checkers(best), _back_checkers(played)
    if set(best.hits) & set(ours) - set(played.hits) or sum(ours) >= sum(others):
        return
    spread = tuple(dict.fromkeys(ours))
    if len(spread) > len(set(others)) and (left := played.held.intersection(others)):
        split = Fact(Kind.SPLITS, len(spread), len(set(others)), spread)
        if rearmost(best.after.theirs) > 2 * HOME:
            if max(left) > 21 and best.mine[max(left)] < played.mine[max(left)]:
                yield Finding(0.055, Topic.BACK_CHECKERS, split)
        elif best.lead < 0 and best.chances.win > played.chances.win:
            yield Finding(0.055, Topic.BACK_CHECKERS, split._replace(kind=Kind.SPLITS_FOR_SHOT))
    edges = [point for point in spread if _can_jump(best, point, wall)]
    if edges and not any(_can_jump(played, each, wall) for each in others):
        fact = Fact(Kind.REACHES_EDGE, edges[0], points=wall)
        yield Finding(0.015 * len(wall), Topic.BACK_CHECKERS, fact)


def race(best: Outcome, played: Outcome) -> Iterator[Finding]:
    """Find which play suits the race: the leader wants to get past, and the trailer a hit."""
    ours, others = rearmost(best.mine), rearmost(played.mine)
    if played.has_contact and not best.has_contact:
        if best.lead > _HALF_A_ROLL and best.chances.win > 0.5 and not best.after.is_won:
            yield Finding(0.15, Topic.RACING, Fact(Kind.BREAKS_CONTACT, best.lead))
    elif best.has_contact and not played.has_contact:
        if played.lead < 0 and played.chances.win < 0.5:
            yield Finding(0.08, Topic.RACING, Fact(Kind.KEEPS_CONTACT, -played.lead))
    elif best.has_contact and ours > others and _THEIR_BAR_POINT <= ours < BAR:
        passed = sum(best.after.theirs[BAR - ours + 1 : BAR - others + 1])
        if max(best.lead, played.lead) < -10 and passed > 1 and best.start.mine[ours]:
            is_gone = others < _THEIR_BAR_POINT
            fact = Fact(Kind.STAYS_BACK, points=(ours,), best=-best.lead)
            yield Finding(0.06 if is_gone else 0.025, Topic.BACK_CHECKERS, fact)


def _can_jump(outcome: Outcome, point: int, wall: tuple[int, ...]) -> bool:
    """Return whether a 6 takes a checker from `point` over a block of three points or more."""
    is_over = len(wall) > 2 and point - 6 < wall[-1] and wall[0] < point
    return is_over and point - 6 not in outcome.their_points


def _back_checkers(outcome: Outcome) -> list[int]:
    points = range(BAR - 1, _THEIR_BAR_POINT - 1, -1)
    return [point for point in points for _ in range(outcome.mine[point])]


def _anchors(outcome: Outcome) -> list[int]:
    """Return the anchors that opposing checkers have yet to pass, the best first."""
    held = [p for p in _ANCHOR_WORTH if p in outcome.held and outcome.is_in_their_way(p)]
    return sorted(held, key=lambda point: -_ANCHOR_WORTH[point])


def _worth_of_anchors(outcome: Outcome) -> float:
    """Estimate the equity of the anchors. Each counts half as much as the one before."""
    return sum(_ANCHOR_WORTH[point] / 2**n for n, point in enumerate(_anchors(outcome)))
