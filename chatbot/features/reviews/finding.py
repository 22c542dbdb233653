"""Loading a review by its key, with the names and the title that it is shown with."""

from typing import NamedTuple

from chatbot.analysis.review import Review
from chatbot.db.database import Transaction
from chatbot.features.reviews.store import claims, reviews, uploads
from chatbot.identity import MatchId, Platform, PlayerId
from chatbot.match.store import matches
from chatbot.match.store.records import Practice
from chatbot.match.views.people import names_of
from chatbot.messages.language import Translator
from chatbot.messages.text import quoted
from chatbot.people.store import players
from chatbot.rules.seats import Pair, Seat

KEY = r"[0-9a-f]{24}|[0-9]{1,9}"
"""The pattern of a review's key: an upload's, or a match's number."""


class TitledReview(NamedTuple):
    review: Review
    names: Pair[str]
    title: str
    key: str
    skipped: int = 0
    own_seat: Seat | None = None
    """The reader's seat, if they played the match."""
    practice: Practice | None = None


def match_of(key: str) -> MatchId | None:
    return MatchId(int(key)) if len(key) < uploads.KEY_LENGTH else None


async def load(
    tx: Transaction, _: Translator, platform: Platform, key: str, reader: PlayerId | None
) -> TitledReview | None:
    """Return the review with this key, or None if there is none. Only a finished match has one.

    The caller must have checked that the reader may see it.
    """
    if (match := match_of(key)) is None:
        upload = await uploads.get(tx, key)
        theirs = await claims.of_player(tx, reader, key) if reader else []
        seat = theirs[-1].seat if theirs else None
        return upload and titled_upload(_, upload)._replace(own_seat=seat)
    review, stored = await reviews.of_match(tx, match), await matches.get(tx, match)
    if not (review and stored):
        return None
    names = names_of(stored, await players.named(tx, platform, *stored.players))
    seat = next((seat for seat in Seat if stored.seated[seat] == reader), None)
    title = _.label("Review of #{match}", match=match)
    return TitledReview(review, names, title, key, own_seat=seat, practice=stored.practice)


def titled_upload(_: Translator, upload: uploads.UploadReview) -> TitledReview:
    fallback_names = _.label("White"), _.label("Black")
    names = (
        quoted(name or other) for name, other in zip(upload.players, fallback_names, strict=True)
    )
    return TitledReview(upload.review, Pair(*names), _.label("Review"), upload.key, upload.skipped)
