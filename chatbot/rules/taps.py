"""Making a play by taps, each of which names a checker and the dice to move it by."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.movement import Illegal, IllegalPlay, step_from
from chatbot.rules.plays import Play, occupied_points
from chatbot.rules.position import BAR, HOME, OFF, Position
from chatbot.rules.turn import Draft, Turn

_NEVER_LIFTED = Illegal.BLOCKED, Illegal.HEAD
"""No other step of the turn can remove these obstacles."""
_NONE_LEFT = Illegal.NO_CHECKER, Illegal.EMPTY_BAR, Illegal.HEAD


class TapRefused(Reason):
    ALL_PLAYED = N_("You have made your move. Press Undo to change it.")
    DIE_USED = N_("You have already played that die. Still to play: {dice}.")
    CHOOSE_FIRST = N_("Another checker must move first, and you have to choose which.")


class Tap(NamedTuple):
    """One checker, moved from `source` by each of `dice` in turn."""

    source: int
    dice: tuple[int, ...]


def apply_tap(draft: Draft, tap: Tap) -> Draft:
    """Return the draft with the tap's steps added. Raises `Refusal`.

    Steps that must come first, such as entering from the bar, are made too, if there is only one
    way to make them. If no more checkers can leave the tap's point, the one that left it moves on.
    """
    results = _results(draft, tap) or _moving_on(draft, tap)
    if len(results) == 1:
        return results[0]
    raise Refusal(TapRefused.CHOOSE_FIRST) if results else _why_not(draft, tap)


def next_taps(draft: Draft) -> list[Tap]:
    """Return the taps that `apply_tap` accepts now, from the highest point down.

    Where both orders of the dice lead to the same position, only the higher die first is listed.
    """
    dice = draft.dice
    if len(set(dice)) == 1:
        choices = [dice[:count] for count in range(1, len(dice) + 1)]
    else:
        choices = [dice[:1], dice[1:], dice, dice[::-1]] if dice else []
    taps: dict[object, Tap] = {}
    for tap in (Tap(point, each) for point in occupied_points(draft.position) for each in choices):
        if len(results := _results(draft, tap)) == 1:
            taps.setdefault((tap.source, tuple(sorted(tap.dice)), results[0].position), tap)
    return list(taps.values())


@lru_cache(maxsize=32)
def taps_for_turn(turn: Turn) -> tuple[Tap, ...]:
    """Return one set of taps with which every legal play can be made.

    These are the possible first taps, and any others that some play cannot do without, or without
    which a player would be left with no tap but Undo.
    """
    taps, search = next_taps(turn.draft()), _Search(turn)
    for play in turn.plays.values():
        if not search.reaches(play, taps):
            steps = dict.fromkeys(Tap(step.source, (step.die,)) for step in play.steps)
            missing = [tap for tap in steps if tap not in taps]
            taps += next(([tap] for tap in missing if search.reaches(play, [*taps, tap])), missing)
    for draft in _unfinished_drafts(turn):
        offered = (step for step in draft.open_steps() if Tap(step.source, (step.die,)) in taps)
        if not any(draft.then(step).can_complete for step in offered):
            taps += [Tap(step.source, (step.die,)) for step in draft.next_steps()]
    return tuple(sorted(taps, key=lambda tap: -tap.source))


def _unfinished_drafts(turn: Turn) -> Iterator[Draft]:
    drafts = [turn.draft()]
    for _ in range(turn.length - 1):
        onward = (draft.then(step) for draft in drafts for step in draft.open_steps())
        drafts = list({(each.position, each.dice): each for each in onward}.values())
        yield from drafts


class _Search:
    """Finds out whether some taps can make a play, remembering what each tap has led to."""

    def __init__(self, turn: Turn) -> None:
        self._start = turn.draft()
        self._known: dict[tuple[Position, tuple[int, ...], Tap], list[Draft]] = {}

    def reaches(self, play: Play, taps: list[Tap]) -> bool:
        sources = {step.source for step in play.steps}
        return self._leads_to(play.after, self._start, [t for t in taps if t.source in sources])

    def _leads_to(self, goal: Position, draft: Draft, taps: list[Tap]) -> bool:
        for tap in taps:
            # With all but the last die played, a point that is to keep its checkers gives none.
            is_kept = draft.position.mine[tap.source] <= goal.mine[tap.source]
            if len(tap.dice) > len(draft.dice) or (is_kept and len(draft.dice) == 1):
                continue
            if (key := (draft.position, draft.dice, tap)) not in self._known:
                self._known[key] = _results(draft, tap)
            if len(results := self._known[key]) != 1:
                continue
            [after] = results
            if after.position == goal and after.is_spent:
                return True
            if _can_become(after.position, goal) and self._leads_to(goal, after, taps):
                return True
        return False


def _can_become(position: Position, goal: Position) -> bool:
    """Checkers only move down, so none may have passed where the goal has it."""
    behind = 0
    for point in range(BAR, OFF, -1):
        behind += position.mine[point] - goal.mine[point]
        if behind < 0:
            return False
    return True


def _results(draft: Draft, tap: Tap) -> list[Draft]:
    """Return a draft for each position that the tap can lead to with the fewest other steps."""
    if Counter(tap.dice) - Counter(draft.dice):
        return []
    has_left = draft.turn.start.mine[tap.source] and not draft.position.mine[tap.source]
    for others in range(1 if has_left else len(draft.dice) - len(tap.dice) + 1):
        found = {each.position: each for each in _moves(draft, tap.source, tap.dice, others)}
        if legal := [each for each in found.values() if each.can_complete]:
            return legal
    return []


def _moving_on(draft: Draft, tap: Tap) -> list[Draft]:
    if draft.obstacle(tap.source, tap.dice[0]) not in _NONE_LEFT:
        return []
    point = tap.source
    for step in draft.steps:
        point = step.target if step.source == point else point
    return [] if point in (tap.source, OFF) else _results(draft, tap._replace(source=point))


def _moves(draft: Draft, point: int, dice: tuple[int, ...], others: int) -> Iterator[Draft]:
    """Yield each way to move from `point` by `dice`, with exactly `others` steps on the way."""
    if not dice:
        yield from () if others else (draft,)
        return
    if point == OFF or dice[0] not in draft.dice:
        return
    obstacle = draft.obstacle(point, dice[0])
    if obstacle is None:
        step = step_from(draft.position, point, dice[0], draft.turn.variant.movement)
        yield from _moves(draft.then(step), step.target, dice[1:], others)
    elif others and _may_be_lifted(obstacle, draft.position, others):
        for step in draft.open_steps():
            yield from _moves(draft.then(step), point, dice, others - 1)


def _may_be_lifted(obstacle: Illegal, position: Position, steps: int) -> bool:
    if obstacle is Illegal.NOT_HOME:
        return sum(position.mine[HOME + 1 :]) <= steps
    return obstacle not in _NEVER_LIFTED


def _why_not(draft: Draft, tap: Tap) -> Refusal:
    if draft.is_spent:
        return Refusal(TapRefused.ALL_PLAYED)
    if Counter(tap.dice) - Counter(draft.dice):
        return Refusal(TapRefused.DIE_USED, dice=", ".join(map(str, draft.dice)))
    point = tap.source
    for die in tap.dice:
        if point == OFF:
            return IllegalPlay(Illegal.WRONG_DICE, roll=draft.turn.roll)
        if obstacle := draft.obstacle(point, die):
            return IllegalPlay(obstacle, source=point, target=point - die, die=die)
        step = step_from(draft.position, point, die, draft.turn.variant.movement)
        draft, point = draft.then(step), step.target
    return draft.shortfall()
