"""Which player of each uploaded match its sender is."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Row, insert, select, update

from chatbot.analysis.review import Review
from chatbot.db.database import Transaction
from chatbot.features.coach.store.encoding import encode_breakdown
from chatbot.features.reviews.tables import claims, uploads
from chatbot.identity import PlayerId
from chatbot.match.store.snapshot import decode_seat
from chatbot.roles import Shard
from chatbot.rules.seats import Pair, Seat

_CLAIMS = (
    select(*uploads.c["id", "player_id", "key"])
    .add_columns(*claims.c["names", "is_answered", "seat", "fingerprint"])
    .join_from(claims, uploads)
    .order_by(uploads.c.id)
)


class Claim(NamedTuple):
    upload: int
    player: PlayerId
    key: str
    names: Pair[str]
    is_answered: bool
    seat: Seat | None
    """None if the sender has not answered, or did not play."""
    fingerprint: str


class Identity(NamedTuple):
    """What tells an uploaded match from others, and puts it in order among them."""

    fingerprint: str
    length: int
    """The number of its decisions."""
    played_at: float


async def add(
    tx: Transaction, upload: int, names: Pair[str], identity: Identity, review: Review
) -> None:
    await tx.execute(
        insert(claims).values(
            upload_id=upload,
            names=names,
            is_answered=False,
            variant=review.rules.variant.name,
            breakdowns=list(map(encode_breakdown, review.breakdowns or ())),
            **identity._asdict(),
        )
    )


async def of_player(tx: Transaction, player: PlayerId, key: str | None = None) -> list[Claim]:
    """Return the claims of all the player's uploads, or of those with this key, oldest first."""
    query = _CLAIMS.where(uploads.c.player_id == player, *([uploads.c.key == key] if key else []))
    return list(map(_claim, await tx.execute(query)))


async def answer(
    tx: Transaction, answered: Sequence[int], seat: Seat | None, *, is_answered: bool = True
) -> None:
    """Set the seat of these uploads. Their puzzles are then still to be made."""
    change = update(claims).where(claims.c.upload_id.in_(answered))
    values = {"seat": None if seat is None else seat.value, "needs_puzzles": seat is not None}
    await tx.execute(change.values(**values, is_answered=is_answered))


async def next_needing_puzzles(tx: Transaction, whose: PlayerId | Shard) -> Claim | None:
    owner = uploads.c.player_id
    is_theirs = owner % whose.total == whose.number if isinstance(whose, Shard) else owner == whose
    row = (await tx.execute(_CLAIMS.where(claims.c.needs_puzzles, is_theirs).limit(1))).first()
    return _claim(row) if row else None


async def mark_puzzles_made(tx: Transaction, claim: Claim) -> bool:
    """Return False, and change nothing, if the claim has changed since it was loaded."""
    is_theirs = select(uploads.c.id).filter_by(
        id=claim.upload, player_id=claim.player, key=claim.key
    )
    unchanged = claims.c.upload_id.in_(is_theirs), claims.c.seat == claim.seat
    change = update(claims).where(*unchanged, claims.c.needs_puzzles)
    return bool((await tx.execute(change.values(needs_puzzles=False))).rowcount)


def _claim(row: Row[Any]) -> Claim:
    names, seat = Pair(*row.names), decode_seat(row.seat)
    return Claim(row.id, row.player_id, row.key, names, row.is_answered, seat, row.fingerprint)
