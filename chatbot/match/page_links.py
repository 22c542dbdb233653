"""Unguessable addresses for a match's web board, and for the page that steps through a review."""

import hmac
import re
import secrets
from base64 import urlsafe_b64encode
from dataclasses import dataclass, field
from urllib.parse import urlencode, urlsplit

from chatbot.db import keys
from chatbot.db.database import Database
from chatbot.identity import MatchId, PlayerId
from chatbot.match.store.records import StoredMatch
from chatbot.people.store.preferences import Preferences
from chatbot.rules.seats import Seat

PATH = "table"
"""The folder of the pages, under the public address."""
OPEN = "open"
"""The verb of the Open board button, and the kind of its deep link. Both carry the page's key."""
STUDIES = "study"
"""The folder of the pages that step through a finished match, under `PATH`."""
OPEN_STUDY = "studypage"
"""The verb that asks for such a page. Its words are a review's key and a decision's index."""

_SECRET = "page keys"
_KEY = re.compile(r"([0-9]{1,9})-[\w-]{24}", re.ASCII)


@dataclass(frozen=True)
class PageLinks:
    public_url: str
    """It does not end with a slash."""
    secret: bytes = field(repr=False)

    @classmethod
    async def load(cls, database: Database, public_url: str) -> "PageLinks":
        """Load the secret that all processes share, creating it the first time."""
        async with database.write() as tx:
            if not (secret := await keys.get(tx, _SECRET)):
                await keys.put(tx, _SECRET, secret := secrets.token_bytes(32))
        return cls(public_url, secret)

    @property
    def fits_in_buttons(self) -> bool:
        """Whether a button may link to it. The platforms refuse a host such as `localhost`."""
        return "." in (urlsplit(self.public_url).hostname or "")

    @property
    def can_be_mini_app(self) -> bool:
        return self.public_url.startswith("https://") and self.fits_in_buttons

    def key(self, stored: StoredMatch) -> str:
        """Return the key that lets anybody watch the match. It does not let them play."""
        # A restored database uses ids again, so the time of the offer is signed too.
        return f"{stored.id}-{signature(self.secret, f'{stored.id} {stored.created_at}')}"

    def is_key_of(self, stored: StoredMatch, key: str) -> bool:
        return match_named_by(key) == stored.id and hmac.compare_digest(key, self.key(stored))

    def study_key(self, reviewed: StoredMatch | str, asker: PlayerId | None) -> str:
        """Return the key of the page that steps through a review. Anybody can view with it.

        `reviewed` is a match, or the review key of an uploaded file. Use of the page counts against
        the rate limits of `asker`.
        """
        name, created = (
            (reviewed, 0) if isinstance(reviewed, str) else (reviewed.id, reviewed.created_at)
        )
        named = f"{name}-{asker or 0}"
        return f"{named}-{signature(self.secret, f'study {named} {created}')}"

    def url(self, key: str = "") -> str:
        return f"{self.public_url}/{PATH}/{key}"


def match_named_by(key: str) -> MatchId | None:
    """Return the match that a key claims to be for, or None if it is malformed."""
    found = _KEY.fullmatch(key)
    return MatchId(int(found[1])) if found else None


def study_address(
    key: str, language: str, chosen: Preferences, seat: Seat | None, index: int = 0
) -> str:
    """Return a study's address within `PATH`.

    Its query says only how the study is shown, so it is not signed, and the page may change it.
    """
    query = {
        "at": index,
        "language": language,
        "theme": chosen.theme,
        "flip": 1 if chosen.flip else None,
        "plays": chosen.buttons,
        "seat": None if seat is None else seat.value,
    }
    given = {name: value for name, value in query.items() if value is not None}
    return f"{STUDIES}/{key}?{urlencode(given)}"


def signature(secret: bytes, message: str) -> str:
    """Sign a message with 24 characters that are safe in a URL and in Telegram's deep links."""
    return urlsafe_b64encode(hmac.digest(secret, message.encode(), "sha256")[:18]).decode()
