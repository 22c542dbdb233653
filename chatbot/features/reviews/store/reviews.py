"""The judgements and reviews of matches that are played here."""

import json
from collections.abc import Iterable, Sequence

from sqlalchemy import Text, cast, delete, insert, select, update

from chatbot.analysis.judgements import Judgement
from chatbot.analysis.review import Review
from chatbot.db.database import Transaction
from chatbot.db.statements import delete_some
from chatbot.features.coach.store.encoding import (
    decode_judgement,
    decode_review,
    encode_judgement,
    encode_review,
    has_analysis,
)
from chatbot.features.reviews.tables import judgements, reviews
from chatbot.identity import MatchId, PlayerId
from chatbot.match.tables import matches, seats
from chatbot.roles import Shard
from chatbot.rules.seats import Seat

REMOVED_AT_ONCE = 100


async def next_unjudged(
    tx: Transaction, since: float, shard: Shard, besides: Sequence[MatchId]
) -> MatchId | None:
    """Return a match with unjudged events, preferring ended matches and then the latest.

    A practice match waits until it has ended, because its events can be taken back.
    """
    behind = matches.c.judged < matches.c.event_count, matches.c.opened_at > since
    query = select(matches.c.id).where(*behind, matches.c.id.not_in(besides))
    query = query.where(matches.c.practice.is_(None) | matches.c.ended_at.is_not(None))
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


async def batches_of(tx: Transaction, match: MatchId) -> list[str]:
    """Return the match's stored judgements, for `decode_batches`."""
    query = select(cast(judgements.c.data, Text)).where(judgements.c.match_id == match)
    return list(await tx.scalars(query.order_by(judgements.c.up_to)))


def decode_batches(batches: Iterable[str]) -> list[Judgement] | None:
    """Decode the judgements, or return None if an old release stored any without its options."""
    stored = [data for batch in batches for data in json.loads(batch)]
    return list(map(decode_judgement, stored)) if all(map(has_analysis, stored)) else None


async def start_again(tx: Transaction, match: MatchId, judged: int) -> None:
    """Discard the match's judgements, unless its count of judged events is no longer `judged`."""
    change = update(matches).where(matches.c.id == match, matches.c.judged == judged)
    if (await tx.execute(change.values(judged=0))).rowcount:
        await tx.execute(delete(judgements).where(judgements.c.match_id == match))


async def lacks_study(tx: Transaction, match: MatchId) -> bool:
    """Return whether the match has a review from before every decision was kept."""
    query = select(reviews.c.match_id).filter_by(match_id=match)
    return await tx.scalar(query.where(reviews.c.breakdowns.is_(None))) is not None


async def save(tx: Transaction, match: MatchId, review: Review, fingerprint: str) -> None:
    data = encode_review(review)
    row = {"data": data, "fingerprint": fingerprint, "breakdowns": data["breakdowns"]}
    await tx.execute(delete(reviews).where(reviews.c.match_id == match))
    await tx.execute(insert(reviews).values(match_id=match, **row))


async def remove_some_judgements(tx: Transaction, match: int) -> bool:
    """Delete a batch of the judgements that a review has summed up. True if more may remain."""
    return await delete_some(tx, judgements, judgements.c.match_id == match, most=REMOVED_AT_ONCE)


async def save_performances(tx: Transaction, match: MatchId, review: Review) -> None:
    """Make a match count in both players' PR."""
    for seat in Seat:
        change = update(seats).where(seats.c.match_id == match, seats.c.seat == seat.value)
        await tx.execute(change.values(performance=review.performances[seat]._asdict()))


async def of_match(tx: Transaction, match: MatchId) -> Review | None:
    data = await tx.scalar(select(reviews.c.data).where(reviews.c.match_id == match))
    return decode_review(data) if data else None


async def without_fingerprint(tx: Transaction, player: PlayerId, among: int) -> list[MatchId]:
    """Return those of the player's latest `among` matches whose reviews have no fingerprint."""
    latest = select(seats.c.match_id).filter_by(player_id=player).order_by(seats.c.match_id.desc())
    query = select(reviews.c.match_id).where(reviews.c.match_id.in_(latest.limit(among)))
    return list(await tx.scalars(query.where(reviews.c.fingerprint.is_(None))))


async def set_fingerprint(tx: Transaction, match: MatchId, fingerprint: str) -> None:
    await tx.execute(update(reviews).filter_by(match_id=match).values(fingerprint=fingerprint))
