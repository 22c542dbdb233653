"""How long a player may think. Times are seconds, and are always passed in."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from chatbot.rules.game import Phase
from chatbot.rules.match import Match

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

SHORTEST = 5
LONGEST = 7 * DAY
_LONGEST_NOTICE = 4 * HOUR


class Per(StrEnum):
    """What a clock's seconds are granted for."""

    STEP = auto()
    """Each die that can be played; a roll or an answer counts as one."""
    DECISION = auto()


@dataclass(frozen=True)
class Clock:
    seconds: int
    per: Per = Per.DECISION

    def timer(self, match: Match) -> "Timer":
        """The timer for the decision that `match` waits for."""
        steps = match.turn.length if self.per is Per.STEP and match.game.phase is Phase.PLAY else 1
        return Timer(self.seconds * max(steps, 1))


LIVE = Clock(MINUTE, Per.STEP)


@dataclass(frozen=True)
class Timer:
    """The time for one decision. It has no deadline until its player has been shown the board."""

    allowance: float
    deadline: float | None = None
    warned: bool = False

    @property
    def notice(self) -> float:
        """How long before the deadline the warning is due."""
        return min(self.allowance / 3, _LONGEST_NOTICE)

    @property
    def alarm(self) -> float | None:
        """When the timer next needs attention: for its warning, then for its deadline."""
        if self.deadline is None or self.warned:
            return self.deadline
        return self.deadline - self.notice

    def started(self, now: float) -> "Timer":
        return replace(self, deadline=now + self.allowance)

    def stopped(self) -> "Timer":
        return replace(self, deadline=None, warned=False)

    def warning(self, now: float) -> "Timer":
        """A warning that comes late moves the deadline, so that it is still of use."""
        return replace(self, warned=True, deadline=max(self.deadline or now, now + self.notice / 2))
