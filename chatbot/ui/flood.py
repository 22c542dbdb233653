"""The limit on one user's commands and presses."""

from collections import deque
from enum import Enum, auto

from chatbot.identity import Address
from chatbot.rules.clock import MINUTE


class Verdict(Enum):
    ALLOW = auto()
    WARN = auto()
    IGNORE = auto()
    """They have been told, and answering again would be a flood of our own."""


class FloodGate:
    def __init__(self, per_minute: int) -> None:
        self.per_minute = per_minute
        self._recent: dict[Address, deque[float]] = {}
        self._warned: set[Address] = set()

    def admit(self, account: Address, now: float) -> Verdict:
        # The dictionary is kept in order of last use, so that the idle are dropped from its front.
        times = self._recent[account] = self._recent.pop(account, deque())
        while times and times[0] <= now - MINUTE:
            times.popleft()
        if len(times) >= self.per_minute:
            was_warned = account in self._warned
            self._warned.add(account)
            return Verdict.IGNORE if was_warned else Verdict.WARN
        times.append(now)
        self._warned.discard(account)
        while self._recent[idlest := next(iter(self._recent))][-1] <= now - MINUTE:
            del self._recent[idlest]
            self._warned.discard(idlest)
        return Verdict.ALLOW
