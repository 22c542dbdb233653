"""The two sides of a match."""

from enum import IntEnum
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Seat(IntEnum):
    """The first is the challenger's, a match file's left column, and an XGID's capitals."""

    FIRST = 0
    SECOND = 1

    @property
    def other(self) -> "Seat":
        return Seat(1 - self)


class Pair(NamedTuple, Generic[T]):
    """One value for each seat, indexed by it."""

    first: T
    second: T

    def put(self, seat: Seat, value: T) -> "Pair[T]":
        return Pair(value, self.second) if seat is Seat.FIRST else Pair(self.first, value)
