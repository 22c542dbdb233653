"""What a player can do in a running match. Each is one transaction, with the same checks first."""

from collections.abc import Callable

from chatbot.formats.reading import read_steps
from chatbot.match import tutoring
from chatbot.match.manager import SessionManager
from chatbot.match.store.records import StoredMatch
from chatbot.match.turns.drafts import (
    Moves,
    StepRefused,
    always_confirms,
    current_draft,
    extend_draft,
    replaced_draft,
    require_changeable,
    save_draft,
)
from chatbot.match.turns.locking import Attempt, lock_for_player
from chatbot.refusal import Refusal
from chatbot.rules.referee import Referee
from chatbot.rules.seats import Seat
from chatbot.rules.taps import Tap, apply_tap


async def decide(
    manager: SessionManager, attempt: Attempt, decision: Callable[[Referee, Seat], Referee]
) -> None:
    """Roll, or act on the cube: `decision` is the referee's method for it."""
    async with lock_for_player(manager, attempt) as locked:
        await locked.save_decision(decision(locked.referee, locked.seat))


async def move(manager: SessionManager, attempt: Attempt, text: str) -> StoredMatch | None:
    """Make a complete play and return None, or add a partial one to the draft and return the match.

    A complete play also goes to the draft if the player has chosen always to confirm.
    """
    async with lock_for_player(manager, attempt) as locked:
        draft, is_whole = read_steps(text, current_draft(locked))
        if not is_whole or await always_confirms(locked):
            return await extend_draft(locked, draft)
        await require_changeable(locked)
        await locked.save_decision(locked.referee.play(locked.seat, draft.steps))
        return None


async def step(
    manager: SessionManager, attempt: Attempt, text: str, *, waits_for_done: bool = False
) -> StoredMatch:
    """Add the steps that `text` gives in notation to the draft."""
    async with lock_for_player(manager, attempt) as locked:
        draft = read_steps(text, current_draft(locked)).draft
        return await extend_draft(locked, draft, waits_for_done=waits_for_done)


async def tap(manager: SessionManager, attempt: Attempt, tapped: Tap) -> StoredMatch:
    async with lock_for_player(manager, attempt) as locked:
        return await extend_draft(locked, apply_tap(current_draft(locked), tapped))


async def replace_draft(manager: SessionManager, attempt: Attempt, moves: Moves) -> None:
    """Make these steps the whole draft, which then waits for Done."""
    async with lock_for_player(manager, attempt) as locked:
        await save_draft(locked, steps=replaced_draft(locked, moves).steps, undo_to=())


async def play(manager: SessionManager, attempt: Attempt, moves: Moves) -> None:
    """Make these steps the whole play, whatever the draft was."""
    async with lock_for_player(manager, attempt) as locked:
        steps = replaced_draft(locked, moves).steps
        if steps != locked.stored.steps:
            await require_changeable(locked)
        await locked.save_decision(locked.referee.play(locked.seat, steps))


async def pick(manager: SessionManager, attempt: Attempt, point: int) -> StoredMatch:
    """Pick up a checker, so that the board shows where it can go."""
    async with lock_for_player(manager, attempt) as locked:
        if not current_draft(locked).reach(point):
            raise Refusal(StepRefused.CANNOT_MOVE)
        return await save_draft(locked, picked=point)


async def undo(manager: SessionManager, attempt: Attempt) -> StoredMatch:
    """Undo a blunder that the tutor holds, or else picking up a checker, or else the last tap."""
    async with lock_for_player(manager, attempt) as locked:
        if locked.stored.held:
            locked.stored = await tutoring.hold(locked.change, locked.stored, None)
            return locked.stored
        steps, stored = current_draft(locked).steps, locked.stored
        if stored.picked:
            return await save_draft(locked)
        if not steps:
            raise Refusal(StepRefused.NOTHING_TO_UNDO)
        *earlier, kept = stored.undo_to or [len(steps) - 1]
        return await save_draft(locked, steps=steps[:kept], undo_to=tuple(earlier))


async def done(manager: SessionManager, attempt: Attempt) -> None:
    async with lock_for_player(manager, attempt) as locked:
        if held := locked.stored.held:
            await locked.save_decision(tutoring.make_choice(locked.referee, held.choice))
            return
        draft = current_draft(locked)
        if draft.turn.plays and not draft.steps:
            raise Refusal(StepRefused.NOTHING_PLAYED, roll=draft.turn.roll)
        await locked.save_decision(locked.referee.play(locked.seat, draft.steps))
