"""What can be measured in the position that a play leaves. Points are in the mover's numbers."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from chatbot.analysis.options import Chances
from chatbot.analysis.reasons import rolls
from chatbot.analysis.topics import has_contact, rearmost
from chatbot.rules.dice import Roll
from chatbot.rules.match import Match
from chatbot.rules.position import BAR, HOME, OFF, Position
from chatbot.rules.seats import Seat
from chatbot.rules.variants import NARDE, Margin

POINTS = range(OFF + 1, BAR)
THEIR_HOME = BAR - HOME
"""The lowest point of the opponent's home, in every game but narde."""


@dataclass(frozen=True)
class Outcome:
    """The position `after` a play in `match`, and the mover's chances there."""

    match: Match
    after: Position
    chances: Chances

    @property
    def start(self) -> Position:
        return self.match.game.position

    @property
    def mine(self) -> bytes:
        return self.after.mine

    @property
    def has_contact(self) -> bool:
        return not self.after.is_won and has_contact(self.after, self.match.rules.variant)

    @property
    def lead(self) -> int:
        """By how many pips the mover leads the race."""
        mine, theirs = self.after.pips
        return theirs - mine

    @cached_property
    def hits(self) -> tuple[int, ...]:
        """The points on which the play hit, from the highest down."""
        before, after = self.start.theirs, self.after.theirs
        return tuple(BAR - point for point in POINTS if after[point] < before[point])

    @cached_property
    def held(self) -> set[int]:
        """The points on which the opponent cannot land."""
        return {point for point in POINTS if self.mine[point] >= self._holders}

    def held_before(self, point: int) -> bool:
        return self.start.mine[point] >= self._holders

    def is_in_their_way(self, point: int) -> bool:
        """Return whether an opposing checker has yet to pass the point."""
        return self._facing[point] < rearmost(self.after.theirs)

    @cached_property
    def prime(self) -> tuple[int, ...]:
        """The longest row of held points in the opponent's way, in the order that they meet it."""
        facing = self._facing
        row = longest_row({facing[point] for point in self.held if self.is_in_their_way(point)})
        return tuple(facing[point] for point in row)

    @cached_property
    def their_points(self) -> set[int]:
        """The points on which the mover cannot land."""
        return {p for p in POINTS if self.after.theirs[self._facing[p]] >= self._holders}

    @cached_property
    def blots_hit(self) -> dict[Roll, set[int]]:
        return rolls.blots_hit(self.after, self.match.rules) if self.has_contact else {}

    @cached_property
    def exposed(self) -> set[int]:
        """The blots that some roll can hit."""
        return set().union(*self.blots_hit.values())

    def shots(self, at: range = POINTS) -> int:
        """Count the opponent's rolls that can hit a blot on one of these points."""
        found = self.blots_hit.items()
        return sum(rolls.WAYS[roll] for roll, hit in found if not hit.isdisjoint(at))

    def blocked_dice(self, point: int) -> int:
        """Count the dice that would take a checker from `point` to one of the opponent's."""
        return len(self.their_points.intersection(range(point - 6, point)))

    @cached_property
    def awkward_rolls(self) -> int:
        """How many of the mover's next rolls must leave a blot in the opponent's way."""

        def is_safe(position: Position) -> bool:
            return 1 not in position.mine[BAR + 1 - rearmost(position.theirs) : BAR]

        return 36 - rolls.rolls_reaching(self.after, self.match.rules, is_safe)

    @cached_property
    def own_blocked_rolls(self) -> int:
        return rolls.blocked_rolls(self.after, self.match.rules)

    @cached_property
    def their_blocked_rolls(self) -> int:
        return rolls.blocked_rolls(self.after.flipped(), self.match.rules)

    @property
    def _facing(self) -> tuple[int, ...]:
        return self.match.rules.variant.movement.facing

    @property
    def _holders(self) -> int:
        return 1 if self.match.rules.variant is NARDE else 2


def longest_row(points: Collection[int]) -> tuple[int, ...]:
    """Return the most points in a row, from the highest down. Of equal rows it is the highest."""
    longest: tuple[int, ...] = ()
    row: tuple[int, ...] = ()
    for point in sorted(points, reverse=True):
        row = (*row, point) if row and row[-1] == point + 1 else (point,)
        longest = max(longest, row, key=len)
    return longest


def margin_matters(margin: Margin, match: Match, winner: Seat) -> bool:
    """Return whether `margin` is worth more to `winner` than the one below, as the cube stands."""
    is_enough = match.wins_match(winner, (margin - 1) * match.game.cube.value)
    return margin <= match.worst_margin and not is_enough
