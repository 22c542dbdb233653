"""Movement in backgammon, nackgammon and tavla: opposite directions, hitting and the bar."""

from chatbot.rules.dice import Roll
from chatbot.rules.movement import Illegal, bearing_off_obstacle
from chatbot.rules.position import BAR, Position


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
