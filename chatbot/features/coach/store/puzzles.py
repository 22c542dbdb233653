"""Each player's puzzles, and when each is next to be asked."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Row, delete, insert, select, update

from chatbot.analysis.judgements import Judgement, Severity
from chatbot.analysis.options import Analysis
from chatbot.db.database import Transaction
from chatbot.features.coach.store.encoding import decode_analysis, encode_analysis
from chatbot.features.coach.tables import puzzles
from chatbot.identity import MatchId, PlayerId
from chatbot.match.manager import Change
from chatbot.rules.variants import Variant

PUZZLES_KEPT = 200
"""How many puzzles are kept for each player. The oldest are deleted."""


class Puzzle(NamedTuple):
    id: int
    player: PlayerId
    analysis: Analysis
    match: MatchId | None
    """The match in which the player made the error, or None for a generated puzzle."""
    attempts: int
    was_missed: bool
    """Whether the last answer was wrong."""


async def add(
    tx: Transaction, player: PlayerId, analysis: Analysis, match: MatchId | None, now: float
) -> Puzzle:
    variant, data = analysis.match.rules.variant.name, encode_analysis(analysis)
    fields = {"player_id": player, "match_id": match, "variant": variant, "data": data}
    row = (await tx.execute(insert(puzzles).values(**fields, due_at=now).returning(puzzles))).one()
    theirs = puzzles.c.player_id == player
    kept = select(puzzles.c.id).where(theirs).order_by(puzzles.c.id.desc()).limit(PUZZLES_KEPT)
    await tx.execute(delete(puzzles).where(theirs, puzzles.c.id.not_in(kept)))
    return _puzzle(row)


async def add_errors(
    tx: Transaction, player: PlayerId, own: Iterable[Judgement], source: MatchId | str, now: float
) -> None:
    """Make puzzles of the player's worst errors in a match. `source` is its id or upload's key."""
    errors = [each for each in own if each.severity in (Severity.ERROR, Severity.BLUNDER)]
    for error in sorted(errors, key=lambda each: -each.loss)[:5]:
        await add(tx, player, error.analysis, None if isinstance(source, str) else source, now)


async def remove_from_uploads(tx: Transaction, player: PlayerId, keys: Sequence[str]) -> None:
    """Delete the player's puzzles that come from these uploads."""


class Counts(NamedTuple):
    due: int
    total: int


async def counts_of(tx: Transaction, player: PlayerId, now: float) -> Counts:
    times = list(await tx.scalars(select(puzzles.c.due_at).where(puzzles.c.player_id == player)))
    return Counts(sum(at is not None and at <= now for at in times), len(times))


async def next_due(
    tx: Transaction, player: PlayerId, variant: Variant | None, now: float
) -> Puzzle | None:
    """Return the player's next due puzzle, if any.

    Repeats come first, then the latest match's errors, the worst first.
    """
    query = select(puzzles).where(puzzles.c.player_id == player, puzzles.c.due_at <= now)
    if variant:
        query = query.where(puzzles.c.variant == variant.name)
    order = puzzles.c.attempts == 0, puzzles.c.match_id.desc().nulls_last(), puzzles.c.id
    row = (await tx.execute(query.order_by(*order).limit(1))).first()
    return _puzzle(row) if row else None


async def get(tx: Transaction, puzzle: int) -> Puzzle | None:
    row = (await tx.execute(select(puzzles).where(puzzles.c.id == puzzle))).first()
    return _puzzle(row) if row else None


async def answered(tx: Transaction, puzzle: Puzzle, *, missed: bool, due_at: float | None) -> None:
    change = update(puzzles).where(puzzles.c.id == puzzle.id)
    await tx.execute(change.values(attempts=puzzle.attempts + 1, missed=missed, due_at=due_at))


def _puzzle(row: Row[Any]) -> Puzzle:
    analysis = decode_analysis(row.data)
    return Puzzle(row.id, row.player_id, analysis, row.match_id, row.attempts, row.missed)


async def merge_players(change: Change, kept: PlayerId, absorbed: PlayerId) -> None:
    await change.tx.repoint([puzzles.c.player_id], absorbed, kept)


async def forget_player(change: Change, player: PlayerId) -> None:
    await change.tx.execute(delete(puzzles).where(puzzles.c.player_id == player))
