"""A turn, and the draft of a play that is entered one step at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from chatbot.rules.dice import Roll
from chatbot.rules.movement import Illegal, IllegalPlay, Movement, Step, move_checker, step_from
from chatbot.rules.plays import Play, legal_plays, occupied_points
from chatbot.rules.position import BAR, Position
from chatbot.rules.variants import BACKGAMMON, Variant, movement_of


@dataclass(frozen=True)
class Turn:
    """A position and the roll to be played from it. The options are those of `Ruleset`."""

    start: Position
    roll: Roll
    variant: Variant = BACKGAMMON
    hit_and_run: bool = True
    pass_block: bool = False

    @cached_property
    def movement(self) -> Movement:
        return movement_of(self.variant, self.hit_and_run, self.pass_block)

    @cached_property
    def plays(self) -> dict[Position, Play]:
        """The legal plays, by the position that each reaches. Empty if the mover must pass."""
        plays = legal_plays(self.start, self.roll, self.variant, self.hit_and_run, self.pass_block)
        return {play.after: play for play in plays}

    @property
    def length(self) -> int:
        """How many dice can be played."""
        return max((len(play.steps) for play in self.plays.values()), default=0)

    def draft(self, steps: Iterable[Step] = ()) -> "Draft":
        """Return a draft with `steps` made, unchecked. Take them from `Draft.next_steps`."""
        draft = Draft(self, (), self.start, self.roll.dice)
        for step in steps:
            draft = draft.then(step)
        return draft

    def every_step(self) -> list[Step]:
        """Return each step that is part of some legal play, from the highest point down."""
        found: dict[tuple[int, int], Step] = {}
        drafts = [self.draft()]
        while drafts:
            onward = [(draft, step) for draft in drafts for step in draft.next_steps()]
            found = {(step.source, step.target): step for _, step in onward} | found
            reached = (draft.then(step) for draft, step in onward)
            drafts = list({(d.position, d.dice): d for d in reached if d.dice}.values())
        return [found[key] for key in sorted(found, reverse=True)]


@dataclass(frozen=True)
class Draft:
    """The steps made so far in a turn, the position they reach, and the dice that are left."""

    turn: Turn
    steps: tuple[Step, ...]
    position: Position
    dice: tuple[int, ...]

    def then(self, step: Step) -> "Draft":
        """Return the draft with `step` added. It is not checked: take it from `next_steps`."""
        dice = list(self.dice)
        dice.remove(step.die)
        after = move_checker(self.position, step.source, step.die, self.turn.movement)
        return Draft(self.turn, (*self.steps, step), after, tuple(dice))

    def obstacle(self, source: int, die: int) -> Illegal | None:
        """Return the rule that forbids this step, or None.

        The duty to play as many dice as possible is ignored. A step into a position in which the
        turn may not end is allowed only if the other dice can lead out of it.
        """
        if not self.position.mine[source]:
            return Illegal.EMPTY_BAR if source == BAR else Illegal.NO_CHECKER
        turn, movement = self.turn, self.turn.movement
        obstacle = movement.obstacle(self.position, source, die, turn.start, turn.roll)
        if obstacle or not turn.pass_block or die not in self.dice:
            return obstacle
        after = self.then(step_from(self.position, source, die, movement))
        obstacle = movement.final_obstacle(after.position, turn.start)
        return obstacle if obstacle and after.is_spent else None

    def open_steps(self) -> Iterator[Step]:
        """Yield each step that is allowed on its own, with the lower die first for each checker."""
        dice = sorted(set(self.dice))
        for source in occupied_points(self.position) if dice else ():
            for die in dice:
                if self.obstacle(source, die) is None:
                    yield step_from(self.position, source, die, self.turn.movement)

    def next_steps(self) -> list[Step]:
        """Return the steps after which a legal play can still be completed.

        If either die would bear the same checker off, the lower one is used.
        """
        return list(self._next_steps)

    @cached_property
    def _next_steps(self) -> tuple[Step, ...]:
        """A board's picture and its keyboard both ask for them."""
        steps: dict[tuple[int, int], Step] = {}
        for step in self.open_steps():
            if self.then(step).can_complete:
                steps.setdefault((step.source, step.target), step)
        return tuple(steps.values())

    def reach(self, source: int) -> list[int]:
        """Return the points to which the checker on `source` can move, with one die or several."""
        points = set()
        for step in self.next_steps():
            if step.source == source:
                points |= {step.target, *self.then(step).reach(step.target)}
        return sorted(points, reverse=True)

    @property
    def is_spent(self) -> bool:
        """Whether no further step can be made."""
        return next(self.open_steps(), None) is None

    @property
    def can_complete(self) -> bool:
        is_spent = True
        for step in self.open_steps():
            if self.then(step).can_complete:
                return True
            is_spent = False
        return is_spent and self.position in self.turn.plays

    def shortfall(self) -> IllegalPlay:
        """Return the error for ending the play here, which says what else must be played."""
        roll = self.turn.roll
        if not roll.is_double and self.turn.length == 2:
            return IllegalPlay(Illegal.BOTH_DICE)
        if not roll.is_double and self.steps:
            return IllegalPlay(Illegal.HIGHER_DIE)
        return IllegalPlay(Illegal.ALL_DICE, roll=roll)

    def finish(self) -> Play:
        """Return the play that this draft makes, or a pass if there is no legal play.

        Plays are the same when they reach the same position, so `6/off` finishes a 6-1 wherever
        `6/5/off` does. Raises `IllegalPlay` if more must be played.
        """
        if not self.turn.plays:
            return Play((), self.turn.start)
        play = self.turn.plays.get(self.position)
        if play is None:
            raise self.shortfall()
        return Play(self.steps, self.position) if len(self.steps) == len(play.steps) else play
