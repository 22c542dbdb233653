"""Movement in backgammon, nackgammon and tavla: opposite directions, hitting and the bar."""

from chatbot.rules.dice import Roll
from chatbot.rules.movement import Illegal, bearing_off_obstacle
from chatbot.rules.position import BAR, HOME, Position


class BackgammonMovement:
    facing = tuple(BAR - point for point in range(BAR + 1))

    def obstacle(
        self, position: Position, source: int, die: int, start: Position, roll: Roll
    ) -> Illegal | None:
        mine, theirs = position
        if mine[BAR] and source != BAR:
            return Illegal.ENTER_FIRST
        if source <= die:
            return bearing_off_obstacle(mine, source, die)
        return Illegal.BLOCKED if theirs[self.facing[source - die]] > 1 else None

    def final_obstacle(self, position: Position, start: Position) -> Illegal | None:
        return None


class NoHitAndRunMovement(BackgammonMovement):
    """Movement in which a point of the mover's home where they hit stays held for that turn.

    Refusing to move the last checker from that point loses no play: one that refills the point
    later can make those steps first.
    """

    def obstacle(
        self, position: Position, source: int, die: int, start: Position, roll: Roll
    ) -> Illegal | None:
        if obstacle := super().obstacle(position, source, die, start, roll):
            return obstacle
        has_hit_here = source <= HOME and start.theirs[self.facing[source]]
        return Illegal.HIT_AND_RUN if has_hit_here and position.mine[source] == 1 else None
