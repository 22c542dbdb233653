"""How often the bot may write in one chat."""

from collections import deque
from dataclasses import dataclass, field

WINDOW = 60


@dataclass
class Budget:
    """At most `per_minute` writes in any minute, each `gap` seconds or more after the last.

    A third of a minute's writes may go at once. The rest are spread over what remains of the
    minute, so that a busy chat slows down evenly instead of stopping dead.
    """

    gap: float = 0
    per_minute: int | None = None
    _writes: deque[float] = field(default_factory=deque)
    _held_until: float = 0

    def delay(self, now: float) -> float:
        """How long to wait before asking again. Zero allows a write."""
        self._forget(now)
        ready = self._held_until
        if self.per_minute and len(self._writes) * 3 >= self.per_minute:
            last, renewal = self._writes[-1], self._writes[0] + WINDOW
            left = max(self.per_minute - len(self._writes), 0)
            ready = max(ready, last + (renewal - last) / (left + 1))
        return max(ready - now, 0)

    def has_spare(self, now: float) -> bool:
        """Whether a write that play does not need can go without slowing one that it does."""
        self._forget(now)
        return not self.per_minute or (len(self._writes) + 1) * 3 < self.per_minute

    def spend(self, now: float) -> None:
        """Count a write when it has ended: the platform cannot have seen it any later."""
        self.hold(now + self.gap)
        if self.per_minute:
            self._writes.append(now)

    def hold(self, until: float) -> None:
        self._held_until = max(self._held_until, until)

    def _forget(self, now: float) -> None:
        while self._writes and self._writes[0] + WINDOW <= now:
            self._writes.popleft()
