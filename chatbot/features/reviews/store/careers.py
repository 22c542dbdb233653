"""A player's reviewed matches: those played here, and the uploads that they say are theirs."""

from typing import Any, NamedTuple

from sqlalchemy import Row, select

from chatbot.analysis.breakdowns import Breakdown, Losses
from chatbot.db.database import Transaction
from chatbot.features.coach.store.encoding import decode_breakdown
from chatbot.features.reviews.tables import claims, reviews, uploads
from chatbot.identity import PlayerId
from chatbot.match.tables import matches, seats
from chatbot.rules.seats import Seat
from chatbot.rules.variants import VARIANTS, Variant

_VARIANT = matches.c.snapshot["rules"]["variant"].as_string()


class OwnMatch(NamedTuple):
    key: str
    """The key of its review and its study."""
    seat: Seat
    variant: Variant
    played_at: float
    losses: Losses
    breakdown: Breakdown | None
    """None for a review from before these were stored."""


async def matches_of(
    tx: Transaction, player: PlayerId, variant: Variant | None, limit: int
) -> list[OwnMatch]:
    """Return the player's latest matches, the latest first. Use it in a `long_read`.

    A match counts once: as it was played here, or else as the longest of its uploads.
    """
    played = await _played_here(tx, player, variant, limit)
    uploaded = await _uploaded(tx, player, variant, limit)
    return sorted([*played, *uploaded], key=lambda each: -each.played_at)[:limit]


async def longest_copy(tx: Transaction, player: PlayerId, fingerprint: str) -> float:
    """Return how many decisions of this match count already. If played here, it is all of them."""
    own = select(seats.c.match_id).where(seats.c.player_id == player)
    here = reviews.c.match_id.in_(own), reviews.c.fingerprint == fingerprint
    if await tx.scalar(select(reviews.c.match_id).where(*here).limit(1)):
        return float("inf")
    query = select(claims.c.length).join(uploads).where(uploads.c.player_id == player)
    query = query.where(claims.c.fingerprint == fingerprint, claims.c.seat.is_not(None))
    return max(await tx.scalars(query), default=0)


async def _played_here(
    tx: Transaction, player: PlayerId, variant: Variant | None, limit: int
) -> list[OwnMatch]:
    query = (
        select(seats.c.match_id, seats.c.seat, seats.c.performance, matches.c.ended_at)
        .add_columns(reviews.c.breakdowns, _VARIANT)
        .join_from(seats, matches)
        .join(reviews)
        .where(seats.c.player_id == player, seats.c.performance.is_not(None))
        .where(*([variant.name == _VARIANT] if variant else []))
        .order_by(seats.c.match_id.desc())
    )
    return [
        OwnMatch(
            str(row.match_id),
            Seat(row.seat),
            VARIANTS[row[-1]],
            row.ended_at,
            Losses(row.performance["lost"], row.performance["decisions"]),
            row.breakdowns and decode_breakdown(row.breakdowns[row.seat]),
        )
        for row in await tx.execute(query.limit(limit))
    ]


async def _uploaded(
    tx: Transaction, player: PlayerId, variant: Variant | None, limit: int
) -> list[OwnMatch]:
    theirs = uploads.c.player_id == player, claims.c.seat.is_not(None)
    here = select(reviews.c.fingerprint).join(seats, seats.c.match_id == reviews.c.match_id)
    here = here.where(seats.c.player_id == player, reviews.c.fingerprint.is_not(None))
    query = (
        select(*claims.c["upload_id", "fingerprint", "played_at", "variant"])
        .join(uploads)
        .where(*theirs, claims.c.fingerprint.not_in(here))
        .order_by(claims.c.length, claims.c.upload_id.desc())
    )
    longest = {row.fingerprint: row for row in await tx.execute(query)}.values()
    wanted = (row for row in longest if variant is None or row.variant == variant.name)
    latest = sorted(wanted, key=lambda row: (row.played_at, row.upload_id))[-limit:]
    details = select(uploads.c.key, claims).join_from(claims, uploads)
    details = details.where(claims.c.upload_id.in_([row.upload_id for row in latest]))
    return list(map(_own_upload, await tx.execute(details.order_by(claims.c.upload_id.desc()))))


def _own_upload(row: Row[Any]) -> OwnMatch:
    breakdown = decode_breakdown(row.breakdowns[row.seat])
    variant = VARIANTS[row.variant]
    return OwnMatch(row.key, Seat(row.seat), variant, row.played_at, breakdown.overall, breakdown)
