"""Findings about hitting and being hit."""

from collections.abc import Iterator

from chatbot.analysis.reasons.facts import Fact, Finding, Kind
from chatbot.analysis.reasons.outcomes import POINTS, THEIR_HOME, Outcome
from chatbot.analysis.reasons.rolls import WAYS
from chatbot.analysis.topics import Topic, rearmost
from chatbot.rules.position import BAR, HOME

_MIDPOINT = 13
_SHOTS = {
    Kind.SHOTS: POINTS,
    Kind.COSTLY_SHOTS: range(1, THEIR_HOME),
    Kind.BACK_SHOTS: range(THEIR_HOME, BAR),
}
_FEW_SHOTS = 2
"""The smallest difference in shots that is worth telling, unless one play leaves none."""


def hits(best: Outcome, played: Outcome) -> Iterator[Finding]:
    """Find a hit that only the best play makes, or one that costs the opponent more pips."""
    gain = _worth_of_hits(best) - _worth_of_hits(played)
    ours, others = set(best.hits) - set(played.hits), set(played.hits) - set(best.hits)
    if len(ours) > len(others):
        points = *sorted(ours, reverse=True), *(each for each in best.hits if each not in ours)
        kind = Kind.HITS_IN_HOME if len(points) == 1 and points[0] <= HOME else Kind.HITS
        yield Finding(gain, Topic.HITTING, Fact(kind, sum(best.hits), sum(played.hits), points))
    elif len(ours) == len(others) == 1 and max(ours) > max(others):
        yield Finding(gain, Topic.HITTING, Fact(Kind.HITS_ELSEWHERE, max(ours), max(others)))


def safety(best: Outcome, played: Outcome) -> Iterator[Finding]:
    """Find the one figure that best shows why a play risks less."""
    shots, costly, back = (
        Fact(kind, best.shots(points), played.shots(points)) for kind, points in _SHOTS.items()
    )
    blots = len(best.exposed), len(played.exposed)
    pips = [BAR - min(each.exposed, default=BAR) for each in (best, played)]
    # Hits on the back checkers cost little, and would swamp the count of those that matter.
    are_all_costly = (costly.best, costly.played) == (shots.best, shots.played)
    if _shots_saved(costly) >= _FEW_SHOTS and not are_all_costly:
        fact = costly
    elif _shots_saved(back) >= 2 * _FEW_SHOTS and _shots_saved(costly) < _FEW_SHOTS:
        fact = back
    elif _shots_saved(shots) >= max(_FEW_SHOTS, shots.best / 8) or shots.best == 0 < shots.played:
        fact = shots
    elif blots[0] < blots[1] and _shots_saved(shots) > -_FEW_SHOTS:
        fact = Fact(Kind.BLOTS, *blots)
    elif 0 < pips[0] <= pips[1] - HOME:
        fact = Fact(Kind.PIPS_AT_RISK, pips[0], pips[1])
    else:
        return
    yield Finding(_risk(played) - _risk(best), Topic.SAFETY, fact)


def coming_home(best: Outcome, played: Outcome) -> Iterator[Finding]:
    """Find what makes the next turns safer, when only the last points are left to clear."""
    last = rearmost(played.mine)
    if last > _MIDPOINT or not (best.has_contact and played.has_contact):
        return
    if best.shots() > played.shots() or best.chances.win < 0.5:
        return
    if not (best.exposed or played.exposed):
        awkward = best.awkward_rolls, played.awkward_rolls
        if (saved := awkward[1] - awkward[0]) >= _FEW_SHOTS:
            yield Finding(0.01 + 0.007 * saved, Topic.SAFETY, Fact(Kind.AWKWARD_ROLLS, *awkward))
    is_cleared = rearmost(best.mine) < last == rearmost(best.start.mine)
    if is_cleared and played.held_before(last) and best.is_in_their_way(last):
        yield Finding(0.06, Topic.SAFETY, Fact(Kind.CLEARS_POINT, points=(last,)))


def _shots_saved(shots: Fact) -> float:
    return shots.played - shots.best


def _worth_of_hits(outcome: Outcome) -> float:
    """A hit gains the pips that it costs the opponent, and time, more so with a strong home."""
    home = sum(point <= HOME for point in outcome.held)
    return sum(0.04 + 0.015 * home + 0.009 * point for point in outcome.hits)


def _risk(outcome: Outcome) -> float:
    """Estimate the equity that the opponent's next roll takes by hitting."""
    their_home = sum(point >= THEIR_HOME for point in outcome.their_points)

    def cost(point: int) -> float:
        if point >= THEIR_HOME:  # The opponent loses little time, and risks a return hit.
            return 0.02 + 0.005 * (BAR - point) + 0.06 * (their_home > 3)
        return 0.12 + 0.012 * (BAR - point)

    total = sum(
        WAYS[roll] * (cost(min(hit)) + 0.05 * (len(hit) - 1))
        for roll, hit in outcome.blots_hit.items()
    )
    return (total / 36 + 0.008 * len(outcome.exposed)) * (0.45 + 0.18 * their_home)
