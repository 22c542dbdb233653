"""Measuring the position after a play, slowly and with nothing but the rules.

Nothing here may use `chatbot.analysis.reasons`, which these figures check.
"""

from functools import cached_property
from itertools import product

from chatbot.rules.dice import Roll
from chatbot.rules.variants import NARDE

POINTS = range(1, 25)
ROLLS = [Roll(max(dice), min(dice)) for dice in product(range(1, 7), repeat=2)]


class Measured:
    """One option of a checker play. Points are in the mover's numbers."""

    def __init__(self, match, option):
        self.match, self.rules, self.chances = match, match.rules, option.chances
        self.steps, self.after = option.choice
        self.before, self.mine = match.game.position.mine, self.after.mine
        self.is_narde = match.rules.variant is NARDE

    def other_number(self, point):
        """The same point as the other side numbers it."""
        return (point + 11) % 24 + 1 if self.is_narde else 25 - point

    def theirs_on(self, point):
        return self.after.theirs[self.other_number(point)]

    def holds(self, point):
        return self.mine[point] >= 2 - self.is_narde

    def held_before(self, point):
        return self.before[point] >= 2 - self.is_narde

    def is_blocked(self, point):
        return point > 0 and self.theirs_on(point) >= 2 - self.is_narde

    def is_in_their_way(self, point):
        return any(self.after.theirs[self.other_number(point) + 1 :])

    def blocks(self, point):
        return self.holds(point) and self.is_in_their_way(point)

    def on(self, low, high):
        return sum(self.mine[low : high + 1])

    def moved_below(self, point):
        return sum(step.source >= point > step.target for step in self.steps)

    @property
    def occupied(self):
        return [point for point in range(1, 26) if self.mine[point]]

    @property
    def hits(self):
        return {step.target for step in self.steps if step.hits}

    @property
    def lead(self):
        return sum(point * (self.after.theirs[point] - self.mine[point]) for point in range(26))

    @property
    def has_contact(self):
        return any(point == 25 or self.is_in_their_way(point) for point in self.occupied)

    @property
    def longest_block(self):
        route = "".join("x" if self.blocks(self.other_number(n)) else " " for n in POINTS)
        return max(map(len, route.split(" ")))

    @cached_property
    def replies(self):
        """The opponent's turn for each of the 36 rolls."""
        return self._turns(self.after.flipped())

    @cached_property
    def next_turns(self):
        """The mover's turn for each of the 36 rolls, if the opponent did not move first."""
        return self._turns(self.after)

    @cached_property
    def targets(self):
        """For each of the 36 rolls, the mover's points on which some legal reply hits."""
        blots = [point for point in POINTS if self.mine[point] == 1]
        return [
            {point for point in blots if any(not reply.theirs[point] for reply in turn.plays)}
            for turn in self.replies
        ]

    @property
    def exposed(self):
        return set().union(*self.targets)

    def shots(self, points=POINTS):
        return sum(any(point in points for point in hit) for hit in self.targets)

    @property
    def rolls_leaving_a_blot(self):
        def has_blot(position):
            return any(position.mine[p] == 1 and any(position.theirs[26 - p :]) for p in POINTS)

        return sum(all(map(has_blot, turn.plays or [turn.start])) for turn in self.next_turns)

    def _turns(self, position):
        turns = {roll: self.rules.turn(position, roll) for roll in ROLLS}
        return [turns[roll] for roll in ROLLS]


def unplayable(turns):
    """Count the turns in which a die is left over, and not because the game is won."""
    return sum(
        turn.length < len(turn.roll.dice) and not any(after.is_won for after in turn.plays)
        for turn in turns
    )
