"""Finding the results of a file that its club already has."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from datetime import date, datetime, tzinfo
from itertools import compress
from typing import NamedTuple

from chatbot.features.clubs.spreadsheets.club import PastResult
from chatbot.features.clubs.spreadsheets.matching import Entrant


class Meeting(NamedTuple):
    """What makes two results the same. Whatever a file does not say is None, and fits anything.

    The time and the score are left out, since two records of one match often differ in them.
    """

    winner: Entrant
    loser: Entrant
    day: date | None
    game: str | None
    length: int | None


class KnownResults:
    def __init__(self, results: Iterable[PastResult], zone: tzinfo) -> None:
        self._meetings = [
            Meeting(
                each.winner,
                each.loser,
                datetime.fromtimestamp(each.ended_at, zone).date(),
                each.rules.variant.name,
                each.rules.length,
            )
            for each in results
        ]
        self._taken: set[int] = set()
        self._indexes: dict[tuple[bool, ...], dict[Hashable, list[int]]] = {}
        """For each choice of fields, the meetings by their values in those fields."""

    def take(self, meeting: Meeting) -> bool:
        """Return whether the club has this result. Each stored result matches one row at most."""
        given = tuple(value is not None for value in meeting)
        if given not in self._indexes:
            index = self._indexes[given] = defaultdict(list)
            for number, known in enumerate(self._meetings):
                index[tuple(compress(known, given))].append(number)
        fitting = self._indexes[given].get(tuple(compress(meeting, given)))
        while fitting:
            if (number := fitting.pop()) not in self._taken:
                self._taken.add(number)
                return True
        return False
