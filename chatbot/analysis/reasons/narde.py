"""Findings about long narde: the head, blocks, spare checkers and blocked rolls."""

from collections.abc import Iterator

from chatbot.analysis.reasons.facts import Fact, Finding, Kind
from chatbot.analysis.reasons.outcomes import Outcome, longest_row
from chatbot.analysis.topics import Topic, rearmost
from chatbot.rules.narde import HEAD
from chatbot.rules.position import HOME

_THEIR_HEAD = 12
_FEW_ROLLS = 3
"""The smallest difference in blocked rolls that is worth telling."""


def heads(best: Outcome, played: Outcome) -> Iterator[Finding]:
    """Find which play takes more checkers from the head, or holds points just past either head."""
    ours, others = best.mine[HEAD], played.mine[HEAD]
    if ours < others:
        yield Finding(0.06, Topic.BACK_CHECKERS, Fact(Kind.HEAD, ours, others))
    for kind, topic, head, waiting in (
        (Kind.BLOCKS_HEAD, Topic.PRIMES, _THEIR_HEAD, best.after.theirs[HEAD]),
        (Kind.HEAD_LANDING, Topic.POINTS, HEAD, ours),
    ):
        exits = set(range(head - 6, head))
        gained, lost = (best.held - played.held) & exits, (played.held - best.held) & exits
        if waiting > 1 and len(gained) > len(lost):
            weight = (0.03 + 0.006 * waiting) * (len(gained) - len(lost))
            yield Finding(weight, topic, Fact(kind, points=tuple(sorted(gained))))


def blocks(best: Outcome, played: Outcome) -> Iterator[Finding]:
    """Find which play stands more in the opponent's way."""
    row, other = best.prime, played.prime
    if (length := min(len(row), 6)) > max(len(other), 2):
        weight = 0.025 + 0.009 * ((length - 2) ** 2 - max(len(other) - 2, 0) ** 2)
        yield Finding(weight, Topic.PRIMES, Fact(Kind.PRIME, len(row), len(other), row))
    ours, others = ({p for p in each.held if each.is_in_their_way(p)} for each in (best, played))
    if len(ours) > len(others):
        weight = 0.035 * (len(ours) - len(others))
        yield Finding(weight, Topic.POINTS, Fact(Kind.SPREADS, len(ours), len(others)))


def spare_checkers(best: Outcome, played: Outcome) -> Iterator[Finding]:
    """Find which play leaves more that can be moved without giving up a point."""
    if not (best.has_contact and played.has_contact):
        return
    ours, others = (sum(n > 1 for n in each.mine[HOME + 1 : HEAD]) for each in (best, played))
    if ours > others:
        yield Finding(0.02 * (ours - others), Topic.POINTS, Fact(Kind.SPARES, ours, others))


def getting_through(best: Outcome, played: Outcome) -> Iterator[Finding]:
    """Find which play leaves the mover's own checkers less in danger of being shut in."""
    wall = longest_row({point for point in best.their_points if point < rearmost(best.start.mine)})
    behind = [sum(each.mine[wall[0] :]) if wall else 0 for each in (best, played)]
    if len(wall) > 2 and behind[0] < behind[1]:
        weight = 0.018 * (len(wall) - 1) * (behind[1] - behind[0])
        fact = Fact(Kind.PASSES_BLOCK, behind[0], behind[1], wall)
        yield Finding(weight, Topic.BACK_CHECKERS, fact)
    moved = {p: played.mine[p] - best.mine[p] for p in range(_THEIR_HEAD + 1, HEAD)}
    if left := [p for p in moved if best.mine[p] < min(played.mine[p], best.start.mine[p])]:
        point = max(left, key=best.blocked_dice)
        freed = sum(count * best.blocked_dice(p) for p, count in moved.items())
        if best.blocked_dice(point) > 3 and freed > 1:
            fact = Fact(Kind.LEAVES_TRAP, best.blocked_dice(point), points=(point,))
            yield Finding(0.013 * freed, Topic.BACK_CHECKERS, fact)
    last = rearmost(best.mine), rearmost(played.mine)
    if last[0] < last[1] < HEAD and last[1] > _THEIR_HEAD and best.blocked_dice(last[1]):
        weight = 0.015 + 0.008 * (last[1] - last[0])
        yield Finding(weight, Topic.BACK_CHECKERS, Fact(Kind.LAST_CHECKER, *last))


def blocked_rolls(best: Outcome, played: Outcome) -> Iterator[Finding]:
    """Find which play blocks more of the opponent's rolls, or fewer of the mover's own."""
    theirs = best.their_blocked_rolls, played.their_blocked_rolls
    if (gain := theirs[0] - theirs[1]) >= _FEW_ROLLS:
        yield Finding(0.008 * gain, Topic.PRIMES, Fact(Kind.THEIR_BLOCKED_ROLLS, *theirs))
    own = best.own_blocked_rolls, played.own_blocked_rolls
    if (gain := own[1] - own[0]) >= _FEW_ROLLS:
        yield Finding(0.008 * gain, Topic.SAFETY, Fact(Kind.OWN_BLOCKED_ROLLS, *own))
