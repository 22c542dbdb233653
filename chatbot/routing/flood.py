"""Rate limiting of each user's commands and button presses."""

from collections import deque
from enum import Enum, auto

from chatbot.identity import Address
from chatbot.rules.clock import MINUTE


class Verdict(Enum):
    ALLOW = auto()
    WARN = auto()
    IGNORE = auto()
    """The user has already been warned, and answering again would flood the chat."""


class FloodGate:
    """A rate limiter that lets each user spend `per_minute` units in any minute."""

    def __init__(self, per_minute: int) -> None:
        self.per_minute = per_minute
        self._recent: dict[Address, deque[float]] = {}
        """The times at which each user spent their recent units."""
        self._warned: set[Address] = set()
        self._latest = 0.0

    def admit(self, account: Address, now: float, cost: int = 1) -> Verdict:
        if now < self._latest:  # The host's clock has been set back.
            self._recent.clear()
            self._warned.clear()
        self._latest = now
        # The dictionary is in order of last use, so that idle users can be dropped from its front.
        times = self._recent[account] = self._recent.pop(account, deque())
        while times and times[0] <= now - MINUTE:
            times.popleft()
        if times and len(times) + cost > self.per_minute:
            was_warned = account in self._warned
            self._warned.add(account)
            return Verdict.IGNORE if was_warned else Verdict.WARN
        times.extend([now] * cost)
        self._warned.discard(account)
        while self._recent[oldest := next(iter(self._recent))][-1] <= now - MINUTE:
            del self._recent[oldest]
            self._warned.discard(oldest)
        return Verdict.ALLOW

    def refund(self, account: Address, cost: int) -> None:
        """Give back all but one unit of a cost, for a command that did no work."""
        times = self._recent.get(account, deque())
        for _ in range(min(cost, len(times)) - 1):
            times.pop()
