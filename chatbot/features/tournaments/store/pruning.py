"""Deleting what no event or result needs: old offers, cancelled sign-ups, and unused guests."""

from sqlalchemy import delete, exists, func, or_, select, update

from chatbot.db.database import Transaction
from chatbot.db.statements import delete_some
from chatbot.features.tournaments.event import Stage
from chatbot.features.tournaments.tables import entrants, event_log, pairings, tournaments
from chatbot.match.manager import Change
from chatbot.match.store import closed_offers
from chatbot.match.store.notices import Kind
from chatbot.match.tables import cards, matches, notices, seats
from chatbot.people.tables import guests, players
from chatbot.ratings.tables import ratings
from chatbot.rules.clock import DAY

KEPT_FOR = 90 * DAY
GUESTS_AT_ONCE = 200
_NAMING_A_GUEST = (
    seats.c.player_id,
    ratings.c.player_id,
    entrants.c.player_id,
    *event_log.c["player_id", "other_id"],
)


async def prune(change: Change) -> bool:
    tx, now = change.tx, change.now
    is_unpaired = ~exists().where(pairings.c.match_id == matches.c.id)
    return (
        await closed_offers.prune(tx, now, closed_offers.OF_EVENTS, is_unpaired)
        or await _prune_cancelled(tx, now)
        or await _prune_guests(tx, now)
    )


async def _prune_cancelled(tx: Transaction, now: float) -> bool:
    """Delete an event that was cancelled long ago, before it had a pairing.

    The newest row always stays, or SQLite would give its number, and so its buttons, to a new one.
    """
    newest = select(func.max(tournaments.c.id)).correlate(None).scalar_subquery()
    is_logged = event_log.c.tournament_id == tournaments.c.id, event_log.c.at >= now - KEPT_FOR
    query = select(tournaments.c.id).where(
        tournaments.c.stage == Stage.CANCELLED,
        tournaments.c.created_at < now - KEPT_FOR,
        tournaments.c.id < newest,
        ~exists().where(pairings.c.tournament_id == tournaments.c.id),
        ~exists().where(*is_logged),
    )
    if (event := await tx.scalar(query.limit(1))) is None:
        return False
    for table in (entrants, event_log, notices):
        if await delete_some(tx, table, table.c.tournament_id == event):
            return True
    await tx.execute(delete(cards).filter_by(kind=Kind.SIGNUP, subject=event))
    await tx.execute(delete(tournaments).filter_by(id=event))
    return True


async def _prune_guests(tx: Transaction, now: float) -> bool:
    """Check each guest once in every `KEPT_FOR`, and delete those to whom no row refers."""
    is_due = or_(guests.c.check_at.is_(None), guests.c.check_at < now)
    due = list(await tx.scalars(select(guests.c.player_id).where(is_due).limit(GUESTS_AT_ONCE)))
    if not due:
        return False
    is_unnamed = (~exists().where(column == guests.c.player_id) for column in _NAMING_A_GUEST)
    removal = delete(guests).where(
        guests.c.player_id.in_(due), guests.c.check_at < now, *is_unnamed
    )
    unused = list(await tx.scalars(removal.returning(guests.c.player_id)))
    await tx.execute(delete(players).where(players.c.id.in_(unused)))
    kept = update(guests).where(guests.c.player_id.in_(due))
    await tx.execute(kept.values(check_at=now + KEPT_FOR))
    return len(due) == GUESTS_AT_ONCE
