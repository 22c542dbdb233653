"""Every legal play of a roll."""

from itertools import compress
from typing import NamedTuple

from chatbot.rules.dice import Roll
from chatbot.rules.movement import Movement, Step, move_checker, step_from
from chatbot.rules.position import BAR, Position
from chatbot.rules.variants import BACKGAMMON, Variant, movement_of

_Routes = dict[Position, tuple[Step, ...]]
"""Positions, each with one sequence of steps that reaches it."""

_BACK_TO_FRONT = range(BAR, 0, -1)


class Play(NamedTuple):
    """A whole turn's steps, and the position after them, still as the mover sees it."""

    steps: tuple[Step, ...]
    after: Position


def legal_plays(
    position: Position,
    roll: Roll,
    variant: Variant = BACKGAMMON,
    hit_and_run: bool = True,
    pass_block: bool = False,
) -> list[Play]:
    """Return one play for each position that the roll can legally reach, or none for a pass.

    `hit_and_run` and `pass_block` are the options of those names in `Ruleset`.
    """
    movement = movement_of(variant, hit_and_run, pass_block)
    orders = [roll.dice] if roll.is_double else [roll.dice, roll.dice[::-1]]
    tries = [_play_dice_in_order(position, roll, order, movement) for order in orders]
    most = max(used for used, _ in tries)
    if most == 0:
        return []
    longest = [routes for used, routes in tries if used == most]
    if most == 1:
        del longest[1:]  # The higher die was tried first.
    plays = longest[0]
    for routes in longest[1:]:
        plays = plays | routes
    return [Play(steps, after) for after, steps in plays.items()]


def occupied_points(position: Position) -> "compress[int]":
    """Iterate over the points that hold a checker of the mover's, from the bar down to 1."""
    return compress(_BACK_TO_FRONT, position.mine[:0:-1])


def _play_dice_in_order(
    start: Position, roll: Roll, dice: tuple[int, ...], movement: Movement
) -> tuple[int, _Routes]:
    """Play as many of `dice` as is legal, in order. Return how many, and the positions reached."""
    by_dice_used: list[_Routes] = [{start: ()}]
    for die in dice:
        further: _Routes = {}
        for position, steps in by_dice_used[-1].items():
            for source in occupied_points(position):
                if movement.obstacle(position, source, die, start, roll) is None:
                    after = move_checker(position, source, die, movement)
                    if after not in further:
                        further[after] = (*steps, step_from(position, source, die, movement))
        if not further:
            break
        by_dice_used.append(further)
    for used in range(len(by_dice_used) - 1, 0, -1):
        routes = by_dice_used[used]
        for position in [each for each in routes if movement.final_obstacle(each, start)]:
            del routes[position]
        if routes:
            return used, routes
    return 0, {}
