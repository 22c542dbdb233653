"""Judging one uploaded match, and storing it for its sender."""

import hashlib
from collections.abc import AsyncIterator
from datetime import UTC
from typing import NamedTuple

from chatbot.analysis.files import ReviewableMatch
from chatbot.analysis.fingerprints import fingerprint, first_plays
from chatbot.analysis.review import build_review
from chatbot.engine.engines import Engines
from chatbot.engine.pool import Priority
from chatbot.features.reviews.store import claims, studies, uploads
from chatbot.features.reviews.store.claims import Identity
from chatbot.features.reviews.store.uploads import UploadReview
from chatbot.features.reviews.uploads import claiming
from chatbot.identity import PlayerId
from chatbot.match.manager import Change, SessionManager
from chatbot.rules.seats import Pair
from chatbot.rules.variants import Variant
from chatbot.tasks import in_thread

_NAME_LENGTH = 64


class JudgedUpload(NamedTuple):
    upload: UploadReview
    study: studies.Packed


def key_of(data: bytes, variant: Variant) -> str:
    return hashlib.sha256(variant.name.encode() + data).hexdigest()[: uploads.KEY_LENGTH]


def identity_of(read: ReviewableMatch, now: float) -> Identity:
    """A match without a date, or with one that is still to come, counts as played just now."""
    played_at = read.played_at.replace(tzinfo=UTC).timestamp() if read.played_at else now
    return Identity(
        fingerprint(first_plays(read.decisions)), len(read.decisions), min(played_at, now)
    )


async def judge(
    manager: SessionManager, engines: Engines, key: str, read: ReviewableMatch, priority: Priority
) -> AsyncIterator[float | JudgedUpload]:
    """Yield the share that is done, and last the result. A known file is not judged again."""
    async with manager.database.read() as tx:
        known, study = await uploads.get(tx, key), await studies.load(tx, key)
    if known and known.review.breakdowns and study:
        yield JudgedUpload(known, study)
        return
    judged = []
    for decided in read.decisions:
        judged.append(await engines.judge(decided, priority))
        yield len(judged) / len(read.decisions)
    review = await in_thread(build_review, read.rules, judged, read.winner, read.lead)
    names = Pair(*(name[:_NAME_LENGTH] for name in read.players))
    upload = UploadReview(key, names, read.skipped, review)
    yield JudgedUpload(upload, await in_thread(studies.pack, judged))


async def keep(change: Change, sender: PlayerId, judged: JudgedUpload, identity: Identity) -> None:
    """Store the upload. It counts at once if the sender has said which player they are."""
    tx, (upload, study) = change.tx, judged
    earlier = await claims.of_player(tx, sender)
    number = await uploads.save(tx, sender, upload, study, change.now)
    await claims.add(tx, number, upload.players, identity, upload.review)
    same = next((each for each in earlier if each.key == upload.key and each.is_answered), None)
    seat = same.seat if same else claiming.known_seat(upload.players, earlier)
    if same or seat is not None:
        await claims.answer(tx, [number], seat)
