"""The state of a match, and what it allows."""

from dataclasses import dataclass
from functools import cached_property

from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.events import MatchEnded
from chatbot.rules.game import Game, Phase
from chatbot.rules.position import OFF, Position
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.seats import Pair, Seat
from chatbot.rules.turn import Turn
from chatbot.rules.variants import Margin


class NotNow(Reason):
    MATCH_OVER = N_("That match is over.")
    NOT_YOUR_TURN = N_("It is not your turn.")
    ROLL_FIRST = N_("Roll first.")
    ALREADY_ROLLED = N_("You have already rolled.")
    ANSWER_FIRST = N_("You have been doubled: take or drop first.")
    NOT_DOUBLED = N_("Nobody has doubled.")
    CRAWFORD = N_("There is no doubling in the Crawford game.")
    NOT_YOUR_CUBE = N_("Your opponent owns the cube.")
    DEAD_CUBE = N_("Doubling would gain you nothing: winning this game already wins the match.")
    CUBE_AT_LIMIT = N_("The cube is at its limit.")
    ALREADY_OFFERED = N_("You can offer to resign only once a turn.")
    OFFER_OPEN = N_("There is already an offer to resign.")
    NO_OFFER = N_("Your opponent has not offered to resign.")
    NO_SUCH_MARGIN = N_("This game cannot be lost by that much.")


@dataclass(frozen=True)
class Match:
    """A match in progress, or as it stood at its `ending`."""

    rules: Ruleset
    score: Pair[int]
    game: Game
    ending: MatchEnded | None = None

    @cached_property
    def turn(self) -> Turn:
        """The turn being played. Raises `Refusal` before the roll."""
        if self.game.roll is None:
            raise Refusal(NotNow.ROLL_FIRST)
        return Turn(self.game.position, self.game.roll, self.rules.variant)

    def require(self, seat: Seat, phase: Phase) -> None:
        """Raise `Refusal` unless the match waits for this kind of decision from `seat`."""
        if self.ending:
            raise Refusal(NotNow.MATCH_OVER)
        if phase is Phase.ANSWER and not self.game.doubled:
            raise Refusal(NotNow.NOT_DOUBLED)
        if seat is not self.game.actor:
            raise Refusal(NotNow.NOT_YOUR_TURN)
        if phase is not self.game.phase:
            raise Refusal(_WAITING_FOR[self.game.phase])

    @property
    def doubling_obstacle(self) -> NotNow | None:
        """What would keep the mover from doubling before the roll."""
        game, rules = self.game, self.rules
        if game.crawford:
            return NotNow.CRAWFORD
        if game.cube.owner is game.mover.other:
            return NotNow.NOT_YOUR_CUBE
        if self.wins_match(game.mover, game.cube.value):
            return NotNow.DEAD_CUBE
        if rules.max_cube and game.cube.value >= rules.max_cube:
            return NotNow.CUBE_AT_LIMIT
        return None

    def wins_match(self, seat: Seat, points: int) -> bool:
        return self.score[seat] + points >= self.rules.length

    def margin(self, won: Position) -> Margin:
        """How heavily the game is lost at `won`, which is seen by the winner."""
        if won.theirs[OFF]:
            return Margin.SINGLE
        return Margin.BACKGAMMON if self.rules.variant.movement.is_triple(won) else Margin.GAMMON

    def resignable(self, seat: Seat) -> list[Margin]:
        """The margins by which `seat` could still lose this game."""
        return [Margin.SINGLE] if self.game.seen_by(seat).mine[OFF] else list(Margin)


_WAITING_FOR = {
    Phase.ROLL: NotNow.ROLL_FIRST,
    Phase.ANSWER: NotNow.ANSWER_FIRST,
    Phase.PLAY: NotNow.ALREADY_ROLLED,
}
