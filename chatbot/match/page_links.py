"""The address of each match's page, which cannot be guessed."""

import hmac
import re
import secrets
from base64 import urlsafe_b64encode
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from chatbot.db import keys
from chatbot.db.database import Database
from chatbot.identity import MatchId
from chatbot.match.store.records import StoredMatch

PATH = "table"
"""The folder of the pages, under the public address."""
OPEN = "open"
"""The verb of the Open board button, and the kind of its deep link. Both carry the page's key."""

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
        """The platforms refuse a whole message if a button leads to a host such as `localhost`."""
        return "." in (urlsplit(self.public_url).hostname or "")

    @property
    def can_be_mini_app(self) -> bool:
        return self.public_url.startswith("https://") and self.fits_in_buttons

    def key(self, stored: StoredMatch) -> str:
        """Return the key that lets anybody watch the match. It gives no seat."""
        # A restored database uses ids again, so the time of the offer is signed too.
        return f"{stored.id}-{signature(self.secret, f'{stored.id} {stored.created_at}')}"

    def is_key_of(self, stored: StoredMatch, key: str) -> bool:
        return match_named_by(key) == stored.id and hmac.compare_digest(key, self.key(stored))

    def url(self, key: str = "") -> str:
        return f"{self.public_url}/{PATH}/{key}"


def match_named_by(key: str) -> MatchId | None:
    """Return the match that a key claims to be for, or None if it is malformed."""
    found = _KEY.fullmatch(key)
    return MatchId(int(found[1])) if found else None


def signature(secret: bytes, message: str) -> str:
    """Sign a message with 24 characters that are safe in a URL and in Telegram's deep links."""
    return urlsafe_b64encode(hmac.digest(secret, message.encode(), "sha256")[:18]).decode()
