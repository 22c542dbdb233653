"""The two sides of a match."""

from enum import IntEnum
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Seat(IntEnum):
    """One of the two players in a match.

    `FIRST` is the challenger, the left column of a match file, and the capital letters of an XGID.
    """

    FIRST = 0
    SECOND = 1

    @property
    def other(self) -> "Seat":
        return _SEATS[1 - self]


_SEATS = tuple(Seat)


class Pair(NamedTuple, Generic[T]):
    """One value for each seat. Index it with a `Seat`."""

    first: T
    second: T

    def put(self, seat: Seat, value: T) -> "Pair[T]":
        return Pair(value, self.second) if seat is Seat.FIRST else Pair(self.first, value)
