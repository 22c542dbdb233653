"""Movement in long narde: one direction for both sides, and no hitting."""

from chatbot.rules.dice import Roll
from chatbot.rules.movement import Illegal, bearing_off_obstacle
from chatbot.rules.position import BAR, CHECKERS, OFF, Position

HEAD = 24
_PRIME_LENGTH = 6
_TWO_FROM_HEAD_ROLLS = (Roll(3, 3), Roll(4, 4), Roll(6, 6))


class NardeMovement:
    facing = (OFF, *range(13, 25), *range(1, 13), BAR)
    may_pass_block = False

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
        if mine[target] or self.may_pass_block:
            return None
        vacated = source if mine[source] == 1 else None
        is_illegal = self._is_in_illegal_prime(position, target, vacated)
        return Illegal.SIX_IN_A_ROW if is_illegal else None

    def final_obstacle(self, position: Position, start: Position) -> Illegal | None:
        return None

    def has_illegal_prime(self, position: Position) -> bool:
        """Return whether the mover holds six in a row that no opposing checker has passed."""
        held = (point for point in range(1, BAR) if position.mine[point])
        return any(self._is_in_illegal_prime(position, point, None) for point in held)

    def _is_in_illegal_prime(self, position: Position, point: int, vacated: int | None) -> bool:
        """Return whether holding `point` makes six in a row that no opposing checker has passed.

        The points are counted along the opponent's route, and `vacated` counts as empty.
        """
        mine, facing = position.mine, self.facing
        low = high = facing[point]
        while low > 1 and mine[facing[low - 1]] and facing[low - 1] != vacated:
            low -= 1
        while high < HEAD and mine[facing[high + 1]] and facing[high + 1] != vacated:
            high += 1
        return high - low + 1 >= _PRIME_LENGTH and not any(position.theirs[:low])


class PassBlockMovement(NardeMovement):
    """Movement in which six points in a row are judged only at the end of the turn."""

    may_pass_block = True

    def final_obstacle(self, position: Position, start: Position) -> Illegal | None:
        made = (point for point in range(1, HEAD) if position.mine[point] and not start.mine[point])
        is_illegal = any(self._is_in_illegal_prime(position, point, None) for point in made)
        return Illegal.ENDS_IN_BLOCK if is_illegal else None
