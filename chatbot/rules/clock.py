"""Time controls. Times are in seconds, and the current time is always passed in."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from chatbot.rules.game import Phase
from chatbot.rules.match import Match
from chatbot.rules.seats import Pair

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

MIN_SECONDS = 5
MAX_SECONDS = 7 * DAY
_MAX_WARNING_PERIOD = 4 * HOUR


class Per(StrEnum):
    """The unit of play for which a clock grants its seconds."""

    STEP = auto()
    """Each die that can be played. A decision to roll, or an answer to a double, counts as one."""
    DECISION = auto()
    TURN = auto()
    """The roll and its play together. An answer to a double is a turn of its own."""


@dataclass(frozen=True)
class Clock:
    seconds: int
    per: Per = Per.DECISION
    reserve: int = 0
    """Reserve seconds per point of match length, which a player uses once `seconds` run out."""
    fixed_reserve: int = 0
    """Reserve seconds for the whole match, whatever its length."""
    warns_first: bool = False
    """Whether each player's first timeout in a match is only a warning."""

    def full_reserve(self, length: int) -> int:
        return self.reserve * length + self.fixed_reserve

    @property
    def is_slow(self) -> bool:
        """Whether this is a correspondence clock, where players leave between their turns."""
        return self.seconds >= HOUR

    def timer(self, match: Match, reserves: Pair[float] | None = None) -> "Timer":
        """Return a fresh timer for the current decision. `reserves` default to full."""
        full = float(self.full_reserve(match.rules.length))
        reserves = reserves or Pair(full, full)
        steps = match.turn.length if self.per is Per.STEP and match.game.phase is Phase.PLAY else 1
        return Timer(self.seconds * max(steps, 1) + reserves[match.game.actor], reserves=reserves)

    def next_timer(self, timer: "Timer", before: Match, after: Match, now: float) -> "Timer":
        """Return the next timer, after a decision at `now` led from `before` to `after`."""
        actor, left = before.game.actor, timer.left(now)
        reserves = timer.reserves.put(actor, min(timer.reserves[actor], left))
        was, game = before.game, after.game
        only_rolled = was.phase is Phase.ROLL and game.phase is Phase.PLAY
        is_same_turn = (was.number, was.turns) == (game.number, game.turns)
        if self.per is Per.TURN and only_rolled and is_same_turn:
            return Timer(left, warned=timer.warned, reserves=reserves)
        return self.timer(after, reserves)


LIVE = Clock(MINUTE, Per.STEP)
TOURNAMENT = Clock(12, Per.TURN, reserve=2 * MINUTE)
CASUAL = Clock(5 * MINUTE, warns_first=True)
DAILY = Clock(DAY, Per.TURN)
UNTIMED = Clock(0)

_NO_RESERVES = Pair(0.0, 0.0)


@dataclass(frozen=True)
class Timer:
    """The time for one decision. It has no deadline until its player has been shown the board."""

    allowance: float
    deadline: float | None = None
    warned: bool = False
    reserves: Pair[float] = _NO_RESERVES
    """Both reserves at the start of the decision. `allowance` includes the acting player's."""

    def left(self, now: float) -> float:
        return self.allowance if self.deadline is None else max(self.deadline - now, 0)

    @property
    def warning_period(self) -> float:
        """How long before the deadline the warning is due."""
        return min(self.allowance / 3, _MAX_WARNING_PERIOD)

    @property
    def alarm(self) -> float | None:
        """The time of the next timer event: the warning if it is still due, else the deadline."""
        if self.deadline is None or self.warned:
            return self.deadline
        return self.deadline - self.warning_period

    def started(self, now: float) -> "Timer":
        return replace(self, deadline=now + self.allowance)

    def paused(self, since: float) -> "Timer":
        """Return the timer stopped at the time `since`.

        It keeps the time that was left then, but at least its warning period.
        """
        left = min(max(self.left(since), self.warning_period), self.allowance)
        return replace(self, allowance=left, deadline=None, warned=False)

    def held(self, since: float) -> "Timer":
        """Return the timer stopped at the time `since`, with no more time than was left then."""
        left = min(self.left(since), self.allowance)
        return replace(self, allowance=left, deadline=None, warned=False)

    def warning(self, now: float) -> "Timer":
        """Return the timer marked as warned at `now`.

        A late warning extends the deadline, so that at least half the warning period is left.
        """
        return replace(
            self, warned=True, deadline=max(self.deadline or now, now + self.warning_period / 2)
        )
