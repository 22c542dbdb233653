"""A player's reviewed matches: those played here, and the uploads that they say are theirs."""

from typing import Any, NamedTuple

from sqlalchemy import Row, Select, select

from chatbot.analysis.breakdowns import Breakdown, Losses
from chatbot.analysis.progress import RECENT
from chatbot.db.database import Transaction
from chatbot.features.coach.store.encoding import decode_breakdown
from chatbot.features.reviews.store.claims import Claim, Identity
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


async def recent_play(tx: Transaction, player: PlayerId, variant: Variant) -> list[Losses]:
    """Return the losses in the latest matches of this game or, if there are none, of any game."""
    latest = await matches_of(tx, player, variant, RECENT)
    return [match.losses for match in latest or await matches_of(tx, player, None, RECENT)]


async def has_copy(tx: Transaction, player: PlayerId, identity: Identity) -> bool:
    """Return whether the player played this match here, or has uploaded at least as much of it."""
    copies = _copies(player, identity.fingerprint).where(claims.c.length >= identity.length)
    is_uploaded = await tx.scalar(copies.limit(1)) is not None
    return is_uploaded or await _was_played_here(tx, player, identity.fingerprint)


async def counts_otherwise(tx: Transaction, claim: Claim) -> bool:
    """Return whether another copy of this upload's match is the one that counts."""
    copies = _copies(claim.player, claim.fingerprint)
    copies = copies.where(claims.c.seat.is_not(None) | (claims.c.upload_id == claim.upload))
    longest = await tx.scalar(copies.order_by(claims.c.length.desc(), claims.c.upload_id).limit(1))
    return longest != claim.upload or await _was_played_here(tx, claim.player, claim.fingerprint)


def _copies(player: PlayerId, fingerprint: str) -> Select[Any]:
    query = select(claims.c.upload_id).join(uploads)
    return query.where(uploads.c.player_id == player, claims.c.fingerprint == fingerprint)


async def _was_played_here(tx: Transaction, player: PlayerId, fingerprint: str) -> bool:
    query = _fingerprints_here(player).where(reviews.c.fingerprint == fingerprint)
    return await tx.scalar(query.limit(1)) is not None


def _fingerprints_here(player: PlayerId) -> Select[Any]:
    query = select(reviews.c.fingerprint).join(seats, seats.c.match_id == reviews.c.match_id)
    return query.where(seats.c.player_id == player, reviews.c.fingerprint.is_not(None))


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
    query = (
        select(*claims.c["upload_id", "fingerprint", "played_at", "variant"])
        .join(uploads)
        .where(*theirs, claims.c.fingerprint.not_in(_fingerprints_here(player)))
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
