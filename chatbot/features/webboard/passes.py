"""The signed tokens that admit a player to their own seats.

A link carries a short-lived one. The page that it opens is then given one for a week.
"""

import hmac
import re
from typing import NamedTuple

from chatbot.db.database import Transaction
from chatbot.features.webboard import store
from chatbot.identity import Address, Person, Platform, PlayerId
from chatbot.match.manager import SessionManager
from chatbot.match.page_links import signature
from chatbot.people.store import players
from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.clock import DAY, HOUR

LINK, PAGE = "link", "page"
LIFETIMES = {LINK: HOUR, PAGE: 7 * DAY}

_TOKEN = re.compile(
    rf"(({LINK}|{PAGE})\.([0-9]{{1,9}})\.({'|'.join(Platform)})\.([0-9]{{1,12}}))\.([\w-]+)",
    re.ASCII,
)


class NotAdmitted(Reason):
    LINK = N_(
        "This link has expired, or is not a valid one. To get a new link, press Open board under "
        "your match in the chat, or send me /table."
    )


class Holder(NamedTuple):
    """The player whom a token admits."""

    player: PlayerId
    person: Person
    kind: str


async def issue(manager: SessionManager, account: Address, kind: str) -> str | None:
    """Return a new token for the account's player, or None if the account is unknown."""
    async with manager.database.read() as tx:
        player = await players.find(tx, account)
        known = await store.secret_and_person(tx, player, account.platform) if player else None
    if player is None:
        return None
    if known:
        secret = known[0]
    else:
        async with manager.change() as change:
            if await players.find(change.tx, account) != player:  # Just forgotten, or linked.
                return None
            secret = await store.ensure_secret(change.tx, player)
    claims = f"{kind}.{player}.{account.platform}.{int(manager.now() + LIFETIMES[kind])}"
    return f"{claims}.{signature(secret, claims)}"


async def holder_of(tx: Transaction, token: str, now: float) -> Holder:
    """Return whom the token admits. Raises `Refusal` if it is forged, expired or withdrawn."""
    if found := _TOKEN.fullmatch(token):
        claims, kind, number, platform, expires_at, signed = found.groups()
        player = PlayerId(int(number))
        if now < int(expires_at) and (
            known := await store.secret_and_person(tx, player, Platform(platform))
        ):
            secret, person = known
            if hmac.compare_digest(signed, signature(secret, claims)):
                return Holder(player, person, kind)
    raise Refusal(NotAdmitted.LINK)
