"""Counting the rolls, out of 36, that do something, without listing every legal play."""

from collections.abc import Callable, Iterator
from itertools import combinations_with_replacement

from chatbot.rules.dice import Roll
from chatbot.rules.movement import Movement, move_checker
from chatbot.rules.plays import occupied_points
from chatbot.rules.position import BAR, HOME, OFF, Position
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.variants import movement_of

WAYS = {
    Roll(one, other): 1 if one == other else 2
    for one, other in combinations_with_replacement(range(1, 7), 2)
}
"""In how many of the 36 ways each roll can fall."""


def blots_hit(position: Position, rules: Ruleset) -> dict[Roll, set[int]]:
    """Return the mover's points that the opponent can hit, for each roll that can hit any."""
    if 1 not in position.mine[OFF + 1 : BAR]:
        return {}
    found = {roll: _targets(position.flipped(), roll, rules) for roll in WAYS}
    return {roll: points for roll, points in found.items() if points}


def blocked_rolls(position: Position, rules: Ruleset) -> int:
    """Count the mover's rolls that cannot be played in full."""
    return sum(
        ways for roll, ways in WAYS.items() if not any(_after_full_plays(position, roll, rules))
    )


def rolls_reaching(position: Position, rules: Ruleset, is_good: Callable[[Position], bool]) -> int:
    """Count the mover's rolls that can end the turn in a good position."""

    def reaches(roll: Roll) -> bool:
        full = _after_full_plays(position, roll, rules)
        if first := next(full, None):
            return is_good(first) or any(map(is_good, full))
        return any(map(is_good, rules.turn(position, roll).plays or [position]))

    return sum(ways for roll, ways in WAYS.items() if reaches(roll))


def _orders(roll: Roll) -> list[tuple[int, ...]]:
    return [roll.dice] if roll.is_double else [roll.dice, roll.dice[::-1]]


def _movement(rules: Ruleset) -> Movement:
    return movement_of(rules.variant, rules.hit_and_run, rules.pass_block)


def _after_full_plays(start: Position, roll: Roll, rules: Ruleset) -> Iterator[Position]:
    """Yield the position after each play that uses every die or wins, as it is found."""
    movement, seen = _movement(rules), set()

    def onward(position: Position, dice: tuple[int, ...]) -> Iterator[Position]:
        if (position, dice) in seen:
            return
        seen.add((position, dice))
        if not dice or position.is_won:
            if not movement.final_obstacle(position, start):
                yield position
            return
        for source in occupied_points(position):
            if not movement.obstacle(position, source, dice[0], start, roll):
                yield from onward(move_checker(position, source, dice[0], movement), dice[1:])

    for dice in _orders(roll):
        yield from onward(start, dice)


def _targets(start: Position, roll: Roll, rules: Ruleset) -> set[int]:
    """Return where the mover can hit with `roll`, in the numbers of the side that is hit."""
    hit = set()
    for dice in _orders(roll):
        for source, point in _hits_by_one_checker(start, dice):
            if not _is_surely_legal(start, source, point, dice, rules):
                return _targets_of_legal_plays(start, roll, rules)
            hit.add(BAR - point)
    return hit


def _is_surely_legal(
    start: Position, source: int, point: int, dice: tuple[int, ...], rules: Ruleset
) -> bool:
    """Return False if the hit may be a hit and run, or leaves the other die unplayable."""
    movement, roll = _movement(rules), Roll(*dice[:2])
    if not rules.hit_and_run:
        passed = range(source - dice[0], point, -dice[0])[: len(dice) - 1]
        if any(each <= HOME and start.theirs[BAR - each] for each in passed):
            return False
    if roll.is_double or source - point != dice[0]:
        return True
    after = move_checker(start, source, dice[0], movement)
    return not all(
        movement.obstacle(after, s, dice[1], start, roll) for s in occupied_points(after)
    )


def _hits_by_one_checker(start: Position, dice: tuple[int, ...]) -> Iterator[tuple[int, int]]:
    """Yield the source and the blot of each hit that one checker makes, once all have entered."""
    mine, theirs = start
    sources = [point for point in occupied_points(start) if point != BAR]
    entering, rest = dice[: mine[BAR]], dice[mine[BAR] :]
    for die in entering:
        if theirs[die] > 1:
            return
        if theirs[die]:
            yield BAR, BAR - die
        sources.append(BAR - die)
    for source in sources:
        point = source
        for die in rest:
            point -= die
            if point <= OFF or theirs[BAR - point] > 1:
                break
            if theirs[BAR - point]:
                yield source, point


def _targets_of_legal_plays(start: Position, roll: Roll, rules: Ruleset) -> set[int]:
    reached = rules.turn(start, roll).plays
    blots = [point for point in range(1, BAR) if start.theirs[point] == 1]
    return {point for point in blots if not all(after.theirs[point] for after in reached)}
