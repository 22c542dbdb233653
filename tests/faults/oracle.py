"""Judging whether a loss on time or a no-show was fair, and whether an idle player has escaped one.

It is given only what the stand-ins and the pages were sent, and the faults that the storm caused.
All times are those of the test's monotonic clock.
"""

from dataclasses import dataclass, field
from enum import Enum, auto
from math import inf

TOLERANCE = 1
"""The seconds by which a player's usable time may fall short of their allowance."""
LONGEST_DELAY = 15
"""The seconds beyond their allowance for which a player may idle while nothing is wrong."""


class Objection(AssertionError):
    """A loss on time was unfair, or did not come."""


class Kind(Enum):
    DOWN = auto()
    """The process is not running, is stalled, or has yet to reach the platform."""
    DATABASE = auto()
    PAGES = auto()
    """The pages are not served, though the chats are."""
    REMOVAL = auto()
    """The bot is out of the match's group."""
    WRITES = auto()
    """A platform refuses the bot's messages. Whoever has a current board can still move."""
    GATEWAY = auto()
    STEP_FORWARD = auto()
    """The host's clock is set."""
    STEP_BACK = auto()
    DELAY = auto()
    """Anything else that may hold up a timeout, such as a retry or a busy machine."""
    QUEUE = auto()
    """A press has waited for its refusal. The bot gives such waits back to the clocks."""


@dataclass(eq=False)
class Fault:
    """It certainly lasted from `began` to `ended`, and was certainly over at `settled`."""

    kind: Kind
    began: float
    ended: float = inf
    settled: float = inf
    platform: str | None = None
    """None if it is not confined to one."""

    def end(self, now):
        self.ended, self.settled = min(self.ended, now), min(self.settled, now)


@dataclass
class Sight:
    """When the player to act had one decision's position before them."""

    group: list = field(default_factory=list)
    """The spans in which the match's group had a current board."""
    private: list = field(default_factory=list)
    page_since: float = inf
    """It has no end, since a player who drops their connection cuts themselves off."""

    @property
    def since(self):
        return min([self.page_since, *(began for began, _ended in self.group + self.private)])


def usable_time(sight, faults, until):
    """Return the seconds before `until` in which the player could see the position and act."""

    def outages(*kinds):
        return [(fault.began, fault.ended) for fault in faults if fault.kind in kinds]

    in_group = without(sight.group, outages(Kind.REMOVAL))
    on_page = without([(sight.page_since, inf)], outages(Kind.PAGES))
    in_view = [*in_group, *sight.private, *on_page]
    usable = without(in_view, [*outages(Kind.DOWN, Kind.DATABASE), (until, inf)])
    return sum(ended - began for began, ended in usable)


def longest_calm(sight, faults, now):
    """Return the seconds of the longest span without a fault since the position was first seen."""
    calm = without([(sight.since, now)], [(fault.began, fault.settled) for fault in faults])
    return max((ended - began for began, ended in calm), default=0)


def judge_timeout(sight, faults, announced, allowance):
    """Raise `Objection` if the player had too little time. Return how much more they had."""
    usable = usable_time(sight, faults, announced)
    if usable < allowance - TOLERANCE:
        raise Objection(f"lost on time after {usable:.1f} usable seconds of {allowance:.1f}")
    return usable - allowance


def judge_idling(sight, faults, now, allowance):
    """Raise `Objection` if the player should have lost by now. Return how overdue they are."""
    calm = longest_calm(sight, faults, now)
    if calm > allowance + LONGEST_DELAY:
        raise Objection(f"has not lost after {calm:.1f} calm seconds, with {allowance:.1f} allowed")
    return calm - allowance


def reserve_after(reserve, delay, used):
    """Return what is left of a reserve after a turn that took `used` seconds."""
    return max(reserve - max(used - delay, 0), 0)


def without(spans, gaps):
    """Return the time that is in a span and in no gap, as spans in order that do not overlap."""
    edges = [
        (moment, is_gap, change)
        for is_gap, group in enumerate((spans, gaps))
        for began, ended in group
        if began <= ended
        for moment, change in ((began, 1), (ended, -1))
    ]
    found, depths, last = [], [0, 0], -inf
    for moment, is_gap, change in sorted(edges):
        if last < moment and depths[0] and not depths[1]:
            found.append((last, moment))
        depths[is_gap] += change
        last = moment
    return found
