"""Turning a play in a match file into a legal play, or into the position an illegal one left."""

import re

from chatbot.formats.matchfiles.record import Entry, unreadable_line
from chatbot.formats.reading import AmbiguousPlay, match_typed_play
from chatbot.formats.typed import Hop, parse_play
from chatbot.formats.validity import checked_position
from chatbot.refusal import Refusal
from chatbot.rules.movement import Illegal, IllegalPlay, move_checker, step_from
from chatbot.rules.plays import Play
from chatbot.rules.position import BAR, OFF, Position
from chatbot.rules.turn import Turn
from chatbot.rules.variants import NARDE

_STEP = re.compile(r"([0-9]{1,2})/([0-9]{1,2})")
_STEPS = re.compile(rf"(?:{_STEP.pattern}\*?(?: |$)){{2,4}}")
# Snowie's position text ends with the opponent's bar, 24 points, the player's bar and two dice.
_SET_BY_HAND = re.compile(r"illegal play ?\(.*?((?:;-?\d{1,2}){26});\d;\d;? ?\)", re.IGNORECASE)


def spelled_out_play(entry: Entry, turn: Turn) -> Play | None:
    """Return the play if the entry lists one legal step for every die, and otherwise None.

    This is a fast path for most files. A play that uses every die is legal whatever the other plays
    are, so they need not be generated.
    """
    if not (isinstance(entry.play, str) and _STEPS.fullmatch(entry.play)):
        return None
    draft = turn.draft()
    for source, target in (map(int, step) for step in _STEP.findall(entry.play)):
        die = source - target
        if source > BAR or die not in draft.dice or draft.obstacle(source, die):
            return None
        draft = draft.then(step_from(draft.position, source, die, turn.variant.movement))
    return None if draft.dice else Play(draft.steps, draft.position)


def recorded_play(entry: Entry, turn: Turn) -> tuple[Play, Refusal | None]:
    """Return the entry's play, and the rule that it breaks or None.

    An illegal play has its resulting position, but no steps.
    """
    try:
        if isinstance(entry.play, Position):
            return _play_reaching(entry.play, turn)
        if set_by_hand := _SET_BY_HAND.fullmatch(entry.play):
            return _play_reaching(_snowie_position(set_by_hand[1], turn), turn)
        if not entry.play:
            return Play((), turn.start), turn.draft().shortfall() if turn.plays else None
        typed = parse_play(entry.play)._replace(roll=turn.roll)
    except Refusal as refusal:
        raise unreadable_line(entry.line, str(entry.play)) from refusal
    try:
        return match_typed_play(typed, turn), None
    except AmbiguousPlay as doubt:
        return turn.draft(doubt.choices[0]).finish(), doubt
    except IllegalPlay as fault:
        return Play((), _apply_illegal_hops(typed.hops, turn)), fault


def _play_reaching(after: Position, turn: Turn) -> tuple[Play, Refusal | None]:
    if after in turn.plays or (after == turn.start and not turn.plays):
        return turn.plays.get(after, Play((), after)), None
    return Play((), after), IllegalPlay(Illegal.WRONG_DICE, roll=turn.roll)


def _snowie_position(fields: str, turn: Turn) -> Position:
    """Read Snowie's position text, as the mover sees it.

    Either player may have the positive counts, so the side that changed least is the opponent.
    """
    other_bar, *points, own_bar = map(int, fields.split(";")[1:])
    positive = [*(max(count, 0) for count in points), abs(own_bar)]
    negative = [*(max(-count, 0) for count in reversed(points)), abs(other_bar)]
    position = checked_position(positive, negative, turn.variant)

    def moved(seen: Position) -> int:
        counts = zip(seen.theirs, turn.start.theirs, strict=True)
        return sum(abs(now - then) for now, then in counts)

    return min(position, position.flipped(), key=moved)


def _apply_illegal_hops(hops: tuple[Hop, ...], turn: Turn) -> Position:
    """Apply an illegal play: make each hop that is physically possible, highest point first."""
    position, movement = turn.start, turn.variant.movement
    min_block = 1 if turn.variant is NARDE else 2
    for source, target, _starred in sorted(hops, reverse=True):
        if OFF < source <= BAR and target < BAR and position.mine[source]:
            is_blocked = target != OFF and position.theirs[movement.facing[target]] >= min_block
            if not is_blocked:
                position = move_checker(position, source, source - target, movement)
    return position
