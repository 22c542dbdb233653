"""Choosing a player's next puzzle, and grading their answer."""

from typing import NamedTuple

from chatbot.analysis.options import Choice
from chatbot.analysis.puzzles import occurs_in
from chatbot.features.coach import fair_play
from chatbot.features.coach.puzzles import scheduling
from chatbot.features.coach.puzzles.searches import Searches
from chatbot.features.coach.puzzles.selections import Selection
from chatbot.features.coach.store import puzzles
from chatbot.features.coach.store.puzzles import Puzzle
from chatbot.identity import Origin
from chatbot.match.manager import SessionManager
from chatbot.people.store import players
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.variants import BACKGAMMON, Variant

_MOST_SKIPPED = 10


class PuzzleRefused(Reason):
    NOT_YOURS = N_("That puzzle is somebody else's. /puzzle gives you your own.")
    ANSWERED = N_("You have already answered that puzzle. /puzzle gives you the next.")
    GONE = N_("I no longer keep that puzzle. /puzzle gives you the next.")
    FORGOTTEN = N_("You have asked me to forget you, so I have kept no puzzle for you.")


class GradedAnswer(NamedTuple):
    puzzle: Puzzle
    choice: Choice
    repeat_in: float | None
    """The seconds until the puzzle is asked again, or None if it will not be."""


async def next_puzzle(
    manager: SessionManager, searches: Searches, origin: Origin, asked: Selection, usual: Variant
) -> Puzzle | None:
    """Return a stored puzzle of the kind asked for, or else a generated one, or else None.

    Unless a variant is asked for, a generated puzzle is of the `usual` one, or of backgammon if the
    focus does not occur in that. Positions of the player's running rated matches are skipped.
    """
    focus, variant = asked
    async with manager.request(origin) as (change, actor):
        now = change.now
    async with manager.database.read() as tx:
        at_stake = (await fair_play.rated_positions(tx, actor.player)).keys()
        most = 1 + _MOST_SKIPPED * bool(at_stake)
        for number in await puzzles.next_up(tx, actor.player, focus, variant, now, most):
            stored = await puzzles.get(tx, number)
            if stored and at_stake.isdisjoint(stored.problem.positions_judged()):
                return stored
    variant = variant or (usual if occurs_in(focus, usual) else BACKGAMMON)
    problem = await searches.find(actor.player, variant, focus)
    if problem is None or not at_stake.isdisjoint(problem.positions_judged()):
        return None
    async with manager.change() as change:
        # Meanwhile the sender may have linked their accounts, or asked to be forgotten.
        player = await players.find(change.tx, origin.sender.account)
        if player is None:
            raise Refusal(PuzzleRefused.FORGOTTEN)
        return await puzzles.add_generated(change.tx, player, problem, change.now)


async def answer(
    manager: SessionManager, origin: Origin, number: int, attempt: int, place: int
) -> GradedAnswer:
    """Grade and record an answer. `place` is the choice's index in the order that is shown.

    It is refused while the position is one of the player's rated match, which may have begun or
    reached it since the puzzle was asked.
    """
    async with manager.database.read() as tx:
        at_stake = await fair_play.rated_positions(
            tx, await players.find(tx, origin.sender.account)
        )
    async with manager.request(origin) as (change, actor):
        puzzle = await puzzles.get(change.tx, number)
        if puzzle is None or puzzle.player != actor.player:
            raise Refusal(PuzzleRefused.NOT_YOURS if puzzle else PuzzleRefused.GONE)
        choices = puzzle.problem.analysis.unranked_choices
        if attempt != puzzle.attempts or place >= len(choices):
            raise Refusal(PuzzleRefused.ANSWERED)
        fair_play.require_none_of(at_stake, puzzle.problem.positions_judged())
        is_right = puzzle.problem.is_right(choices[place])
        memory, due_at = scheduling.after_answer(puzzle, change.now, is_right=is_right)
        await puzzles.answered(change.tx, puzzle, memory, missed=not is_right, due_at=due_at)
    return GradedAnswer(puzzle, choices[place], due_at and due_at - change.now)
