"""When a puzzle is asked again, by the FSRS model of memory."""

from datetime import UTC, datetime, timedelta

from fsrs import Card, Rating, Scheduler, State

from chatbot.features.coach.store.puzzles import Memory, Puzzle

_AFTER_A_MISS = (timedelta(hours=1),)
_LONGEST_DAYS = 365
_SCHEDULER = Scheduler(
    learning_steps=_AFTER_A_MISS,
    relearning_steps=_AFTER_A_MISS,
    maximum_interval=_LONGEST_DAYS,
    enable_fuzzing=False,
)


def after_answer(puzzle: Puzzle, now: float, *, is_right: bool) -> tuple[Memory, float | None]:
    """Return the puzzle's new memory, and when it is next due.

    The time is None for a generated puzzle that is solved at the first attempt: it is not repeated.
    """
    rating = Rating.Good if is_right else Rating.Again
    card, _log = _SCHEDULER.review_card(_card(puzzle), rating, datetime.fromtimestamp(now, UTC))
    assert card.stability is not None and card.difficulty is not None  # noqa: PT018
    is_retired = is_right and puzzle.source is None and not puzzle.attempts
    due_at = None if is_retired else card.due.timestamp()
    return Memory(card.stability, card.difficulty, now), due_at


def _card(puzzle: Puzzle) -> Card:
    if puzzle.memory is None:
        return Card(puzzle.id)
    stability, difficulty, answered_at = puzzle.memory
    state, step = (State.Relearning, 0) if puzzle.was_missed else (State.Review, None)
    last = datetime.fromtimestamp(answered_at, UTC)
    return Card(puzzle.id, state, step, stability, difficulty, last_review=last)
