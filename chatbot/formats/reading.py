"""Matching a typed play against the legal ones."""

from collections.abc import Iterator
from typing import NamedTuple

from chatbot.formats.notation import write_play
from chatbot.formats.typed import Hop, TypedPlay, parse_play
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.movement import Illegal, IllegalPlay, Step
from chatbot.rules.plays import Play
from chatbot.rules.position import BAR, OFF
from chatbot.rules.turn import Draft, Turn

_MAX_STEPS = 4
_ILLEGAL_WITH_ANY_DIE = (Illegal.NO_CHECKER, Illegal.EMPTY_BAR, Illegal.ENTER_FIRST)


class Ambiguous(Reason):
    ROUTES = N_("That could be {first} or {second}.")


class AmbiguousPlay(Refusal):
    """Text that fits several plays. `choices` holds the steps of each."""

    def __init__(self, choices: list[tuple[Step, ...]]) -> None:
        first, second, *_ = map(write_play, choices)
        super().__init__(Ambiguous.ROUTES, first=first, second=second)
        self.choices = choices

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.choices,)


class OtherSidesNumbers(IllegalPlay):
    """A play typed in the opponent's point numbers. `meant` holds the legal steps that it means."""

    def __init__(self, meant: tuple[Step, ...]) -> None:
        super().__init__(Illegal.OTHER_SIDE)
        self.meant = meant

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.meant,)


class Reading(NamedTuple):
    draft: Draft
    is_whole: bool
    """Whether the text was a complete play by itself, and could not be just the start of one."""


class Advice(NamedTuple):
    sentence: str
    play: str


class _Attempt(NamedTuple):
    draft: Draft
    left: tuple[Hop, ...]


def read_play(text: str, turn: Turn) -> Play:
    """Return the legal play that `text` means. Steps may be in any order, and stars are optional.

    Raises `UnreadablePlay`, `IllegalPlay` or `AmbiguousPlay`.
    """
    return match_typed_play(parse_play(text), turn)


def match_typed_play(typed: TypedPlay, turn: Turn) -> Play:
    drafts = _matching_drafts(typed, turn.draft())
    whole = [draft for draft in drafts if draft.is_spent]
    return _choose_draft(whole or drafts, typed, since=0).finish()


def read_steps(text: str, draft: Draft) -> Reading:
    """Add the steps in `text` to `draft`, or replace the draft if they only fit as a whole play.

    Raises as `read_play` does, except that the play may be left unfinished.
    """
    typed = parse_play(text)
    try:
        drafts = _matching_drafts(typed, draft)
    except IllegalPlay as refusal:
        if not draft.steps:
            raise
        try:
            restarted = read_steps(text, draft.turn.draft())
        except IllegalPlay as whole_refusal:
            is_meant_whole = len(typed.hops) > max(len(draft.dice), 1)
            raise (whole_refusal if is_meant_whole else refusal) from None
        if not restarted.is_whole:
            raise
        return restarted
    unfinished = [found for found in drafts if not found.is_spent]
    chosen = _choose_draft(unfinished or drafts, typed, since=len(draft.steps))
    return Reading(chosen, is_whole=not unfinished and not draft.steps)


def suggest_legal_play(refusal: Refusal, draft: Draft) -> Advice | None:
    """Suggest a legal way to finish `draft` after a refused play, or return None.

    The example always moves the back checkers, so it gives no hint about the best play.
    """
    if isinstance(refusal, AmbiguousPlay):
        return None
    if isinstance(refusal, OtherSidesNumbers):
        return Advice(N_("Did you mean {play}?"), write_play(refusal.meant))
    finished = draft
    while steps := finished.next_steps():
        finished = finished.then(steps[0])
    rest = write_play(finished.steps[len(draft.steps) :])
    return Advice(N_("For example, {play} is legal."), rest) if rest else None


def _matching_drafts(typed: TypedPlay, draft: Draft) -> list[Draft]:
    """Return every draft that legally makes the typed hops. Raises `IllegalPlay` if none does."""
    roll, hops = draft.turn.roll, typed.hops
    if typed.roll not in (None, roll):
        raise IllegalPlay(Illegal.WRONG_DICE, roll=roll)
    if drafts := _legal_drafts(draft, hops):
        return drafts
    # In `3-1 8/5 6/5` the first pair is the roll.
    is_roll = typed.roll is None and sorted(hops[0][:2]) == [roll.low, roll.high]
    if is_roll and len(hops) > 1:
        rest = hops[1:]
        if drafts := [
            found for found in _legal_drafts(draft, rest) if found.is_spent or draft.steps
        ]:
            return drafts
        if len(hops) > len(roll.dice) or not draft.position.mine[hops[0].source]:
            hops = rest
    raise _explain_illegal(draft, hops)


def _legal_drafts(draft: Draft, hops: tuple[Hop, ...]) -> list[Draft]:
    if len(hops) > _MAX_STEPS:
        return []
    return [found for found, left in _attempts(draft, hops) if not left and found.can_complete]


def _attempts(draft: Draft, hops: tuple[Hop, ...]) -> Iterator[_Attempt]:
    """Yield each distinct state reached by playing `hops` one die at a time, in any order."""
    seen = set()

    def explore(draft: Draft, hops: tuple[Hop, ...]) -> Iterator[_Attempt]:
        if (state := (draft.position, draft.dice, hops)) in seen:
            return
        seen.add(state)
        yield _Attempt(draft, hops)
        steps = list(draft.open_steps())
        for hop in dict.fromkeys(hops):
            index = hops.index(hop)
            for step in steps:
                if step.source == hop.source and step.target >= hop.target:
                    rest = () if step.target == hop.target else (hop._replace(source=step.target),)
                    yield from explore(draft.then(step), hops[:index] + rest + hops[index + 1 :])

    return explore(draft, hops)


def _choose_draft(drafts: list[Draft], typed: TypedPlay, since: int) -> Draft:
    """Pick the draft that hits nothing on the way, unless a star asks for a hit.

    Raises `AmbiguousPlay` if several positions fit equally well.
    """
    landings = {hop.target for hop in typed.hops}
    stars = {hop.target for hop in typed.hops if hop.starred}

    def hit_mismatch(draft: Draft) -> int:
        hits = {step.target for step in draft.steps[since:] if step.hits}
        return abs(len(hits - landings) - len(stars - hits))

    least = min(map(hit_mismatch, drafts))
    best: dict[object, Draft] = {}
    for draft in sorted(drafts, key=lambda draft: len(draft.steps)):
        if hit_mismatch(draft) == least:
            best.setdefault(draft.position, draft)
    if len(best) > 1:
        raise AmbiguousPlay([draft.steps[since:] for draft in best.values()])
    return next(iter(best.values()))


def _explain_illegal(draft: Draft, hops: tuple[Hop, ...]) -> IllegalPlay:
    """Play illegal `hops` as far as possible, and return the error for the rule that stops them."""
    facing = draft.turn.variant.movement.facing
    if (highest := max(max(hop[:2]) for hop in hops)) > BAR:
        return IllegalPlay(Illegal.NO_SUCH_POINT, point=highest)
    mirrored = tuple(
        Hop(facing[hop.source] if hop.source < BAR else BAR, hop.target and facing[hop.target])
        for hop in hops
    )
    if any(hop.source <= hop.target for hop in hops):
        meant = _legal_drafts(draft, mirrored)
        return OtherSidesNumbers(meant[0].steps) if meant else IllegalPlay(Illegal.BACKWARDS)
    names_a_checker = any(draft.position.mine[hop.source] for hop in hops)
    if not names_a_checker and (meant := _legal_drafts(draft, mirrored)):
        return OtherSidesNumbers(meant[0].steps)
    attempts = list(_attempts(draft, hops[: _MAX_STEPS + 1]))
    if made := [found for found, left in attempts if not left]:
        return made[0].shortfall()
    ranked = sorted(attempts, key=lambda attempt: (len(attempt.left), -len(attempt.draft.steps)))
    for found, left in ranked:
        if len(left) == len(ranked[0].left) and (refusal := _first_step_error(found, max(left))):
            return refusal
    reason = Illegal.DICE_USED if draft.steps else Illegal.WRONG_DICE
    return IllegalPlay(reason, roll=draft.turn.roll)


def _first_step_error(draft: Draft, hop: Hop) -> IllegalPlay | None:
    """Return the error for the first step of `hop`, or None if no rule explains the failure.

    A rule that depends on the die is reported only if the remaining dice could cover the hop.
    """
    distance = hop.source - hop.target
    for die in sorted(set(draft.dice), key=lambda die: die != distance):
        rest = list(draft.dice)
        rest.remove(die)
        sums = {die + sum(rest[:count]) for count in range(len(rest) + 1)}
        covers = distance in sums or (hop.target == OFF and max(sums) > distance)
        reason = draft.obstacle(hop.source, die)
        if reason and (covers or reason in _ILLEGAL_WITH_ANY_DIE):
            return IllegalPlay(reason, source=hop.source, target=hop.source - die, die=die)
    return None
