"""The reviews of uploaded files. Each player who sent a file has a row for it."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import delete, insert, select, update

from chatbot.analysis.review import Review
from chatbot.db.database import Transaction
from chatbot.features.coach.store.encoding import decode_review, encode_review
from chatbot.features.reviews.store import studies
from chatbot.features.reviews.tables import claims, uploads
from chatbot.identity import PlayerId
from chatbot.rules.seats import Pair

KEY_LENGTH = 24
UPLOADS_KEPT = 500
"""How many reviews of uploaded files are kept for each player."""
AT_ONCE = 10
"""How many uploads one transaction moves or deletes."""


class UploadReview(NamedTuple):
    key: str
    """A hash of the file's contents, so that only those who were shown it can ask for it."""
    players: Pair[str]
    skipped: int
    review: Review


async def get(tx: Transaction, key: str) -> UploadReview | None:
    latest = select(uploads.c.data).where(uploads.c.key == key).order_by(uploads.c.id.desc())
    if (data := await tx.scalar(latest.limit(1))) is None:
        return None
    return UploadReview(key, Pair(*data["players"]), data["skipped"], decode_review(data))


async def save(
    tx: Transaction, player: PlayerId, upload: UploadReview, study: studies.Packed, now: float
) -> int:
    """Store an upload, in place of the player's earlier one of that file, and return its id.

    If the player now has too many, the oldest is deleted, or after a link the two oldest.
    """
    theirs = select(uploads.c.id).where(uploads.c.player_id == player)
    others = theirs.where(uploads.c.key != upload.key).order_by(uploads.c.id.desc())
    same = await tx.scalars(theirs.where(uploads.c.key == upload.key))
    surplus = list(await tx.scalars(others.offset(UPLOADS_KEPT - 1)))
    await _remove(tx, player, [*same, *surplus[-2:]])
    await studies.save(tx, upload.key, study)
    data = encode_review(upload.review) | {"players": upload.players, "skipped": upload.skipped}
    row = insert(uploads).values(player_id=player, key=upload.key, data=data, at=now)
    return int(await tx.scalar(row.returning(uploads.c.id)))


async def move_some(tx: Transaction, kept: PlayerId, absorbed: PlayerId) -> bool:
    """Give `kept` a few uploads of `absorbed`. Returns whether more may remain.

    Of a file that both players sent, the copy that counts is kept, or else the later.
    """
    is_theirs = uploads.c.player_id == absorbed
    some = select(uploads.c.id).where(is_theirs).limit(AT_ONCE).correlate(None)
    moving = update(uploads).where(is_theirs, uploads.c.id.in_(some)).values(player_id=kept)
    if keys := list(await tx.scalars(moving.returning(uploads.c.key))):
        query = select(uploads.c.key, uploads.c.id).outerjoin(claims)
        query = query.where(uploads.c.player_id == kept, uploads.c.key.in_(keys))
        rows = (await tx.execute(query.order_by(claims.c.seat.is_not(None), uploads.c.id))).all()
        best = {row.key: row.id for row in rows}
        await _remove(tx, kept, [row.id for row in rows if row.id != best[row.key]])
    return len(keys) == AT_ONCE


async def remove_some(tx: Transaction, player: PlayerId) -> bool:
    """Delete a few of the player's uploads. Returns whether more may remain."""
    theirs = select(uploads.c.id).where(uploads.c.player_id == player).limit(AT_ONCE)
    await _remove(tx, player, some := list(await tx.scalars(theirs)))
    return len(some) == AT_ONCE


async def _remove(tx: Transaction, player: PlayerId, ids: Sequence[int]) -> None:
    """Delete these uploads, with the studies that nobody else has sent too."""
    await tx.execute(delete(claims).where(claims.c.upload_id.in_(ids)))
    removal = delete(uploads).where(uploads.c.player_id == player, uploads.c.id.in_(ids))
    keys = set(await tx.scalars(removal.returning(uploads.c.key)))
    still_used = await tx.scalars(select(uploads.c.key).where(uploads.c.key.in_(keys)))
    await studies.remove(tx, list(keys.difference(still_used)))
