"""The queries for reviews, of matches played here and of uploaded files."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import delete, insert, select, update

from chatbot.analysis.judgements import Judgement
from chatbot.analysis.review import Review
from chatbot.db.database import Transaction
from chatbot.features.coach.store.encoding import (
    decode_judgement,
    decode_review,
    encode_judgement,
    encode_review,
)
from chatbot.features.reviews.tables import judgements, reviews, uploads
from chatbot.identity import MatchId, PlayerId
from chatbot.match.manager import Change
from chatbot.match.tables import matches, seats
from chatbot.roles import Shard
from chatbot.rules.seats import Pair, Seat

KEY_LENGTH = 24
UPLOADS_KEPT = 20
"""How many reviews of uploaded files are kept for each player."""


class UploadReview(NamedTuple):
    key: str
    """A hash of the file's contents, so that only those who were shown it can ask for it."""
    players: Pair[str]
    skipped: int
    review: Review


async def next_unjudged(
    tx: Transaction, since: float, shard: Shard, besides: Sequence[MatchId]
) -> MatchId | None:
    """Return a match with unjudged events, preferring ended matches and then the latest."""
    behind = matches.c.judged < matches.c.event_count, matches.c.opened_at > since
    query = select(matches.c.id).where(*behind, matches.c.id.not_in(besides))
    query = query.where(matches.c.id % shard.total == shard.number)
    order = matches.c.ended_at.is_(None), matches.c.opened_at.desc()
    match: MatchId | None = await tx.scalar(query.order_by(*order).limit(1))
    return match


async def judged_events(tx: Transaction, match: MatchId) -> int:
    return await tx.scalar(select(matches.c.judged).where(matches.c.id == match)) or 0


async def add_judgements(
    tx: Transaction, match: MatchId, judged: Sequence[Judgement], *, after: int, up_to: int
) -> bool:
    """Store the judgements of the events after `after`, up to and including `up_to`.

    Returns False, and stores nothing, if another caller has already stored them.
    """
    change = update(matches).where(matches.c.id == match, matches.c.judged == after)
    if not (await tx.execute(change.values(judged=up_to))).rowcount:
        return False
    if judged:
        data = list(map(encode_judgement, judged))
        await tx.execute(insert(judgements).values(match_id=match, up_to=up_to, data=data))
    return True


async def judgements_of(tx: Transaction, match: MatchId) -> list[Judgement]:
    query = select(judgements.c.data).where(judgements.c.match_id == match)
    batches = await tx.scalars(query.order_by(judgements.c.up_to))
    return [decode_judgement(data) for batch in batches for data in batch]


async def save(tx: Transaction, match: MatchId, review: Review) -> None:
    """Store a match's review and both performances, and delete the judgements that it sums up."""
    await tx.execute(insert(reviews).values(match_id=match, data=encode_review(review)))
    await tx.execute(delete(judgements).where(judgements.c.match_id == match))
    for seat in Seat:
        change = update(seats).where(seats.c.match_id == match, seats.c.seat == seat.value)
        await tx.execute(change.values(performance=review.performances[seat]._asdict()))


async def of_match(tx: Transaction, match: MatchId) -> Review | None:
    data = await tx.scalar(select(reviews.c.data).where(reviews.c.match_id == match))
    return decode_review(data) if data else None


async def save_upload(tx: Transaction, player: PlayerId, upload: UploadReview, now: float) -> None:
    theirs = uploads.c.player_id == player
    await tx.execute(delete(uploads).where(theirs, uploads.c.key == upload.key))
    data = encode_review(upload.review) | {"players": upload.players, "skipped": upload.skipped}
    await tx.execute(insert(uploads).values(player_id=player, key=upload.key, data=data, at=now))
    kept = select(uploads.c.id).where(theirs).order_by(uploads.c.id.desc()).limit(UPLOADS_KEPT)
    await tx.execute(delete(uploads).where(theirs, uploads.c.id.not_in(kept)))


async def of_upload(tx: Transaction, key: str) -> UploadReview | None:
    data = await tx.scalar(select(uploads.c.data).where(uploads.c.key == key).limit(1))
    if data is None:
        return None
    return UploadReview(key, Pair(*data["players"]), data["skipped"], decode_review(data))


async def merge_players(change: Change, kept: PlayerId, absorbed: PlayerId) -> None:
    await change.tx.repoint([uploads.c.player_id], absorbed, kept)


async def forget_player(change: Change, player: PlayerId) -> None:
    await change.tx.execute(delete(uploads).where(uploads.c.player_id == player))
