"""A vacation, and how many days of vacation a player has left."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from chatbot.people.store.chats import Chat
from chatbot.rules.clock import DAY

MOST_DAYS = 30
YEAR = 365 * DAY


class Vacation(NamedTuple):
    started_at: float
    days: int
    """The days that were asked for or, once it is over, the days that it used."""
    is_over: bool
    chat: Chat
    """Where it was asked for."""
    topic: str | None

    @property
    def ends_at(self) -> float:
        return self.started_at + self.days * DAY

    def days_begun(self, now: float) -> int:
        """Return how many days it uses if it ends now.

        A day that has begun counts whole, which limits how often opponents can be notified.
        """
        return min(max(math.ceil((now - self.started_at) / DAY), 1), self.days)


class Allowance(NamedTuple):
    current: Vacation | None
    days_left: int
    grows_at: float | None
    """When the player next gets a day back, or None if they have used none."""


def allowance_of(vacations: Iterable[Vacation], now: float) -> Allowance:
    """Work out a player's allowance. Each day of a vacation counts until a year after that day."""
    current, returns = None, []
    for vacation in vacations:
        current = current if vacation.is_over else vacation
        returns += [vacation.ends_at - day * DAY + YEAR for day in range(vacation.days)]
    # Two linked accounts may have used more than the limit between them.
    counted = sorted(at for at in returns if at > now)[-MOST_DAYS:]
    return Allowance(current, MOST_DAYS - len(counted), min(counted, default=None))
