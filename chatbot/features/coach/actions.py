"""Choosing a player's next puzzle and grading their answer. Missed puzzles are asked again."""

import secrets
from typing import NamedTuple

from chatbot.analysis.judgements import Severity
from chatbot.analysis.options import Choice
from chatbot.engine.engines import Engines
from chatbot.features.coach.store import puzzles
from chatbot.features.coach.store.puzzles import Puzzle
from chatbot.identity import Origin
from chatbot.match.manager import SessionManager
from chatbot.people.store import players
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.clock import DAY, HOUR
from chatbot.rules.variants import Variant

REPEAT_AFTER_MISS = HOUR
REPEAT_AFTER_CORRECTION = 3 * DAY
"""A missed puzzle returns this long after it is solved: it must be solved twice in a row."""


class PuzzleRefused(Reason):
    NOT_YOURS = N_("That puzzle is somebody else's. /puzzle gives you your own.")
    ANSWERED = N_("You have already answered that puzzle. /puzzle gives you the next.")
    FORGOTTEN = N_("You have asked me to forget you, so I have kept no puzzle for you.")


class GradedAnswer(NamedTuple):
    puzzle: Puzzle
    choice: Choice
    is_right: bool
    repeat_in: int | None
    """The seconds until the puzzle is asked again, or None if it will not be."""


async def next_puzzle(
    manager: SessionManager, engines: Engines, origin: Origin, asked: Variant | None, usual: Variant
) -> Puzzle:
    """Return a puzzle that is due, of the variant `asked` for if any, or else generate one.

    A generated puzzle is of the `usual` variant unless another is asked for.
    """
    async with manager.request(origin) as (change, actor):
        if due := await puzzles.next_due(change.tx, actor.player, asked, change.now):
            return due
    analysis = await engines.generate_puzzle(asked or usual, secrets.randbits(64))
    async with manager.change() as change:
        # Meanwhile the sender may have linked their accounts, or asked to be forgotten.
        player = await players.find(change.tx, origin.sender.account)
        if player is None:
            raise Refusal(PuzzleRefused.FORGOTTEN)
        return await puzzles.add(change.tx, player, analysis, None, change.now)


async def answer(
    manager: SessionManager, origin: Origin, number: int, attempt: int, place: int
) -> GradedAnswer:
    """Grade and record an answer. `place` is the choice's index in the order that is shown."""
    async with manager.request(origin) as (change, actor):
        puzzle = await puzzles.get(change.tx, number)
        if puzzle is None or puzzle.player != actor.player:
            raise Refusal(PuzzleRefused.NOT_YOURS)
        choices = puzzle.analysis.unranked_choices
        if attempt != puzzle.attempts or place >= len(choices):
            raise Refusal(PuzzleRefused.ANSWERED)
        is_right = Severity.of(puzzle.analysis.loss(choices[place])) is None
        repeat_in = (
            REPEAT_AFTER_MISS
            if not is_right
            else REPEAT_AFTER_CORRECTION
            if puzzle.was_missed
            else None
        )
        due_at = repeat_in and change.now + repeat_in
        await puzzles.answered(change.tx, puzzle, missed=not is_right, due_at=due_at)
    return GradedAnswer(puzzle, choices[place], is_right, repeat_in)
