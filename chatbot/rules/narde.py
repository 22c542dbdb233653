"""Movement in long narde: one direction for both sides, and no hitting."""

from chatbot.rules.dice import Roll
from chatbot.rules.movement import Illegal, bearing_off_obstacle
from chatbot.rules.position import BAR, CHECKERS, OFF, Position

HEAD = 24
_PRIME_LENGTH = 6
_TWO_FROM_HEAD_ROLLS = (Roll(3, 3), Roll(4, 4), Roll(6, 6))


class NardeMovement:
    facing = (OFF, *range(13, 25), *range(1, 13), BAR)

    def obstacle(
        self, position: Position, source: int, die: int, start: Position, roll: Roll
    ) -> Illegal | None:
        mine, theirs = position
        if source == HEAD and (moved_from_head := start.mine[HEAD] - mine[HEAD]):
            is_first_turn = start.mine[HEAD] == CHECKERS
            if moved_from_head > 1 or not (is_first_turn and roll in _TWO_FROM_HEAD_ROLLS):
                return Illegal.HEAD
        if source <= die:
            return bearing_off_obstacle(mine, source, die)
        target = source - die
        if theirs[self.facing[target]]:
            return Illegal.BLOCKED
        if not mine[target] and self._makes_illegal_prime(position, source, target):
            return Illegal.SIX_IN_A_ROW
        return None

    def _makes_illegal_prime(self, position: Position, source: int, target: int) -> bool:
        """Return whether the step makes a six-point prime that no opposing checker has passed.

        The points are counted along the opponent's route.
        """
        mine, facing = position.mine, self.facing
        vacated = source if mine[source] == 1 else None
        low = high = facing[target]
        while low > 1 and mine[facing[low - 1]] and facing[low - 1] != vacated:
            low -= 1
        while high < HEAD and mine[facing[high + 1]] and facing[high + 1] != vacated:
            high += 1
        return high - low + 1 >= _PRIME_LENGTH and not any(position.theirs[:low])
