"""The state of a match, and what it allows."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from chatbot.frozen import replace
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.dice import Roll
from chatbot.rules.events import MatchEnded
from chatbot.rules.game import Game, Phase
from chatbot.rules.position import BAR, HOME, OFF, Position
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
    NO_CUBE = N_("This game is played without the cube.")
    HOLLAND = N_("By the Holland rule, nobody doubles until each side has played two rolls.")
    NO_BEAVERS = N_("Beavers are not allowed in this match.")
    CRAWFORD = N_("There is no doubling in the Crawford game.")
    NOT_YOUR_CUBE = N_("Your opponent owns the cube.")
    DEAD_CUBE = N_("Doubling would gain you nothing: winning this game already wins the match.")
    CUBE_AT_LIMIT = N_("The cube is at its limit.")
    ALREADY_OFFERED = N_("You can offer to resign only once a turn.")
    OFFER_OPEN = N_("There is already an offer to resign.")
    NO_OFFER = N_("Your opponent has not offered to resign.")
    NO_SUCH_MARGIN = N_("This game cannot be lost by that much.")
    CANNOT_LOSE = N_("You have borne off every checker, so you cannot lose this game.")


@dataclass(frozen=True)
class Match:
    """A match in progress, or its final state if `ending` is set."""

    rules: Ruleset
    score: Pair[int]
    game: Game
    ending: MatchEnded | None = None
    """None until the match ends. Its `winner` is None for an abort, or a level session."""

    @cached_property
    def turn(self) -> Turn:
        """The turn being played. Raises `Refusal` before the roll."""
        if self.game.roll is None:
            raise Refusal(NotNow.ROLL_FIRST)
        return self.rules.turn(self.game.position, self.game.roll)

    @cached_property
    def is_last_roll(self) -> bool:
        """Whether the opener has borne off every checker, and the mover has one more turn.

        There is no such turn if no roll could draw the game or make the loss smaller.
        """
        game, won = self.game, self.game.position.flipped()
        if not (self.rules.has_last_roll and won.is_won and game.mover is not game.opener):
            return False
        # With no opposing checker on the board, 6-6 achieves whatever any other roll does.
        reached = self.rules.turn(game.position, Roll(6, 6)).plays
        return any(self.last_roll_loss(after) != self.margin(won) for after in reached)

    @property
    def is_before_opening(self) -> bool:
        """Whether the game is at its usual start, with nothing rolled."""
        game = self.game
        return game.position == self.rules.variant.start and not (game.turns or game.roll)

    def last_roll_loss(self, after: Position) -> Margin | None:
        """Return the margin lost by a last roll that reaches `after`, or None if it draws."""
        return None if after.is_won else self.margin(after.flipped())

    def changed(self, **in_game: Any) -> "Match":
        """Return a copy with these fields of its game replaced. No rule is checked."""
        return replace(self, game=replace(self.game, **in_game))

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
        """The reason why the mover may not double before rolling, or None if they may."""
        game, rules = self.game, self.rules
        if not rules.variant.has_cube:
            return NotNow.NO_CUBE
        if game.crawford:
            return NotNow.CRAWFORD
        if game.cube.owner is game.mover.other:
            return NotNow.NOT_YOUR_CUBE
        if self.wins_match(game.mover, game.cube.value):
            return NotNow.DEAD_CUBE
        if rules.holland and max(self.score) == rules.length - 1 and game.turns < 4:
            return NotNow.HOLLAND
        return None if rules.allows_cube(game.cube.value * 2) else NotNow.CUBE_AT_LIMIT

    @property
    def beaver_obstacle(self) -> NotNow | None:
        """The reason why the doubled player may not beaver, or None if they may."""
        if not self.rules.beavers:
            return NotNow.NO_BEAVERS
        return None if self.rules.allows_cube(self.game.cube.value * 4) else NotNow.CUBE_AT_LIMIT

    def wins_match(self, seat: Seat, points: int) -> bool:
        return not self.rules.is_session and self.score[seat] + points >= self.rules.length

    @property
    def worst_margin(self) -> Margin:
        """The largest margin that counts in this game, allowing for the Jacoby rule."""
        if self.rules.jacoby and self.game.cube.owner is None:
            return Margin.SINGLE
        return self.rules.worst_margin

    def margin(self, won: Position) -> Margin:
        """Return whether the final position `won` is a single win, a gammon or a backgammon.

        `won` is as the winner sees it.
        """
        if won.theirs[OFF]:
            return Margin.SINGLE
        is_far_back = any(won.theirs[BAR - HOME :])
        return min(Margin.BACKGAMMON if is_far_back else Margin.GAMMON, self.worst_margin)

    def resignable(self, seat: Seat) -> list[Margin]:
        """Return the margins by which `seat` could still lose this game, and so may resign."""
        position = self.game.seen_by(seat)
        worst = Margin.SINGLE if position.mine[OFF] else self.worst_margin
        if self.is_last_roll:
            if position.is_won:
                return []
            worst = self.margin(position.flipped())
        return [margin for margin in Margin if margin <= worst]


_WAITING_FOR = {
    Phase.ROLL: NotNow.ROLL_FIRST,
    Phase.ANSWER: NotNow.ANSWER_FIRST,
    Phase.PLAY: NotNow.ALREADY_ROLLED,
}
