"""How often the bot may write in one chat."""

from collections import deque
from dataclasses import dataclass, field
from enum import Enum, auto

WINDOW = 60


class Rank(Enum):
    """How much of a chat's budget a write may use."""

    NEEDED = auto()
    """A board or a notice, which may use the whole budget."""
    REPLY = auto()
    FURTHER_REPLY = auto()
    """A reply to somebody who has had their share of this minute's replies."""
    SPARE = auto()
    """A write that play does not need, such as a preview, which goes only if `has_spare`."""


@dataclass
class Budget:
    """Allows at most `per_minute` writes in any minute, at least `gap` seconds apart.

    A third of a minute's writes may go at once. The rest are spread over what remains of the
    minute, so that a busy chat slows down evenly instead of stopping. Replies never take the last
    third, so that a flood of commands cannot delay a board.
    """

    gap: float = 0
    per_minute: int | None = None
    reply_limit: tuple[int, float] | None = None
    """A limit of (replies, seconds), for a platform whose own limit is not by the minute."""
    _writes: deque[float] = field(default_factory=deque)
    _replies: deque[float] = field(default_factory=deque)
    _held_until: float = 0

    def delay(self, now: float) -> float:
        """Return the seconds to wait before asking again. Zero means that a write may go now."""
        self._drop_expired(now)
        ready = self._held_until
        if self.per_minute and len(self._writes) * 3 >= self.per_minute:
            last, renewal = self._writes[-1], self._writes[0] + WINDOW
            left = max(self.per_minute - len(self._writes), 0)
            ready = max(ready, last + (renewal - last) / (left + 1))
        return max(ready - now, 0)

    @property
    def is_limited(self) -> bool:
        return bool(self.per_minute or self.reply_limit)

    def allows(self, rank: Rank, now: float) -> bool:
        """Whether a write of this rank may be the next, once `delay` has passed."""
        if rank is Rank.NEEDED:
            return True
        if rank is Rank.SPARE:
            return self.has_spare(now)
        self._drop_expired(now)
        if self.reply_limit:
            most, seconds = self.reply_limit
            return sum(now < sent + seconds for sent in self._replies) < most
        if not self.per_minute:
            return True
        replies, writes = len(self._replies) / self.per_minute, len(self._writes) / self.per_minute
        return replies < 2 / 3 if rank is Rank.REPLY else replies < 1 / 2 and writes < 2 / 3

    def has_spare(self, now: float) -> bool:
        """Whether an optional write can go without delaying one that play needs."""
        self._drop_expired(now)
        return not self.per_minute or (len(self._writes) + 1) * 3 < self.per_minute

    def spend(self, now: float, rank: Rank = Rank.NEEDED) -> None:
        """Count a write. Call it when the write has ended: the platform cannot count it later."""
        self.hold(now + self.gap)
        if self.per_minute:
            self._writes.append(now)
        if self.is_limited and rank in (Rank.REPLY, Rank.FURTHER_REPLY):
            self._replies.append(now)

    def hold(self, until: float) -> None:
        self._held_until = max(self._held_until, until)

    def _drop_expired(self, now: float) -> None:
        for times in (self._writes, self._replies):
            while times and times[0] + WINDOW <= now:
                times.popleft()
