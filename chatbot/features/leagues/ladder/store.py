"""The queries for a ladder's challenges."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, select, update

from chatbot.db.database import Transaction
from chatbot.features.leagues.tables import ladder_challenges
from chatbot.features.tournaments.tables import pairings


class Challenge(NamedTuple):
    """The state of one challenge. Its pairing has the same `round`, with the challenger first."""

    round: int
    due_at: float
    is_answered: bool
    """Whether the challenged player has tried to play, and so cannot forfeit."""
    is_settled: bool = False
    """Whether its result has been applied to the rungs. `winner_id` is that result's winner."""
    winner_id: int | None = None
    climbed_from: int | None = None
    """The index of the winner's rung before that, if they climbed."""


_CHALLENGES = select(*ladder_challenges.c[Challenge._fields])
_UNSETTLED = _CHALLENGES.where(
    ladder_challenges.c.tournament_id == bindparam("ladder"),
    pairings.c.tournament_id == bindparam("ladder"),
    pairings.c.round == ladder_challenges.c.round,
    ~(pairings.c.decided & ladder_challenges.c.is_settled)
    | pairings.c.winner_id.is_distinct_from(ladder_challenges.c.winner_id),
)


async def of_rounds(tx: Transaction, ladder: int, rounds: Collection[int]) -> list[Challenge]:
    query = _CHALLENGES.filter_by(tournament_id=ladder).where(ladder_challenges.c.round.in_(rounds))
    return list(map(Challenge._make, await tx.execute(query)))


async def unsettled(tx: Transaction, ladder: int) -> dict[int, Challenge]:
    """Return, by round, the challenges that are open or whose result has yet to move the rungs."""
    return {row.round: Challenge(*row) for row in await tx.execute(_UNSETTLED, {"ladder": ladder})}


async def save(tx: Transaction, ladder: int, *changed: Challenge) -> None:
    if changed:
        is_old = ladder_challenges.c.round.in_([each.round for each in changed])
        await tx.execute(delete(ladder_challenges).filter_by(tournament_id=ladder).where(is_old))
        rows = [{"tournament_id": ladder, **each._asdict()} for each in changed]
        await tx.execute(insert(ladder_challenges), rows)


async def mark_answered(tx: Transaction, ladder: int, round: int) -> None:
    challenge = update(ladder_challenges).filter_by(tournament_id=ladder, round=round)
    await tx.execute(challenge.values(is_answered=True))
