"""The queries for a ladder's challenges."""

from typing import NamedTuple

from sqlalchemy import delete, insert, select, update

from chatbot.db.database import Transaction
from chatbot.features.leagues.tables import ladder_challenges


class Challenge(NamedTuple):
    """What a ladder knows about the pairing of this round, whose first entrant challenged."""

    round: int
    due_at: float
    is_answered: bool
    """Whether the challenged player has tried to play, and so cannot forfeit."""
    is_settled: bool = False
    """Whether the rungs have been changed for its result, which `winner_id` then won."""
    winner_id: int | None = None
    climbed_from: int | None = None
    """The index of the winner's rung before that, if they climbed."""


async def of_ladder(tx: Transaction, ladder: int) -> dict[int, Challenge]:
    query = select(*ladder_challenges.c[Challenge._fields]).filter_by(tournament_id=ladder)
    return {row.round: Challenge(*row) for row in await tx.execute(query)}


async def save(tx: Transaction, ladder: int, challenge: Challenge) -> None:
    key = {"tournament_id": ladder, "round": challenge.round}
    await tx.execute(delete(ladder_challenges).filter_by(**key))
    await tx.execute(insert(ladder_challenges).values(tournament_id=ladder, **challenge._asdict()))


async def mark_answered(tx: Transaction, ladder: int, round: int) -> None:
    challenge = update(ladder_challenges).filter_by(tournament_id=ladder, round=round)
    await tx.execute(challenge.values(is_answered=True))
