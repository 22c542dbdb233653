"""Findings about long narde: the head, blocks and blocked rolls."""

from collections.abc import Iterator

from chatbot.analysis.reasons.facts import Fact, Finding, Kind
from chatbot.analysis.reasons.outcomes import Outcome, longest_row
from chatbot.analysis.topics import Topic, rearmost
from chatbot.rules.narde import HEAD

_THEIR_HEAD = 12
_FEW_ROLLS = 3
"""The smallest difference in blocked rolls that is worth telling."""


def heads(best: Outcome, played: Outcome) -> Iterator[Finding]:
    ours, others = best.mine[HEAD], played.mine[HEAD]
    if ours < others:
        yield Finding(0.09, Topic.BACK_CHECKERS, Fact(Kind.HEAD, ours, others))
    for kind, topic, head, waiting in (
        (Kind.BLOCKS_HEAD, Topic.PRIMES, _THEIR_HEAD, best.after.theirs[HEAD]),
        (Kind.HEAD_LANDING, Topic.POINTS, HEAD, ours),
    ):
        exits = set(range(head - 6, head))
        gained, lost = (best.held - played.held) & exits, (played.held - best.held) & exits
        if waiting > 1 and len(gained) > len(lost):
            weight = (0.035 + 0.005 * waiting) * (len(gained) - len(lost))
            yield Finding(weight, topic, Fact(kind, points=tuple(sorted(gained))))


def blocks(best: Outcome, played: Outcome) -> Iterator[Finding]:
    row, other = best.prime, played.prime
    if len(row) > max(len(other), 2):
        weight = 0.02 * (len(row) - 1) * min(len(row) - len(other), 2)
        yield Finding(weight, Topic.PRIMES, Fact(Kind.PRIME, len(row), len(other), row))
    ours, others = ({p for p in each.held if each.is_in_their_way(p)} for each in (best, played))
    if len(ours) > len(others):
        weight = 0.03 * (len(ours) - len(others))
        yield Finding(weight, Topic.POINTS, Fact(Kind.SPREADS, len(ours), len(others)))
    wall = longest_row({point for point in best.their_points if point < rearmost(best.start.mine)})
    if len(wall) > 2:
        behind = [sum(each.mine[wall[0] :]) for each in (best, played)]
        if behind[0] < behind[1]:
            weight = 0.018 * (len(wall) - 1) * (behind[1] - behind[0])
            fact = Fact(Kind.PASSES_BLOCK, behind[0], behind[1], wall)
            yield Finding(weight, Topic.BACK_CHECKERS, fact)


def blocked_rolls(best: Outcome, played: Outcome) -> Iterator[Finding]:
    theirs = best.their_blocked_rolls, played.their_blocked_rolls
    if (gain := theirs[0] - theirs[1]) >= _FEW_ROLLS:
        yield Finding(0.012 * gain, Topic.PRIMES, Fact(Kind.THEIR_BLOCKED_ROLLS, *theirs))
    own = best.own_blocked_rolls, played.own_blocked_rolls
    if (gain := own[1] - own[0]) >= _FEW_ROLLS:
        yield Finding(0.008 * gain, Topic.SAFETY, Fact(Kind.OWN_BLOCKED_ROLLS, *own))
