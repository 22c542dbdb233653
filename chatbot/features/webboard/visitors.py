"""Working out from its first message whose a page is, and which match it may show."""

from typing import NamedTuple

from chatbot.features.webboard import passes
from chatbot.features.webboard.mini_app import read_launch
from chatbot.features.webboard.passes import Holder, NotAdmitted
from chatbot.features.webboard.requests import Hello
from chatbot.identity import MatchId
from chatbot.match.page_links import match_named_by
from chatbot.match.store import matches
from chatbot.refusal import N_, Reason, Refusal
from chatbot.routing.sites import SiteContext
from chatbot.rules.seats import Seat


class NothingToShow(Reason):
    NO_MATCH = N_(
        "To play here, start a match in the chat with /play, and then press Open board under it."
    )


class Visitor(NamedTuple):
    holder: Holder | None
    """None for somebody who has given no token, or has never played."""
    token: str | None
    """The token that the page keeps."""
    match: MatchId | None
    """None for a page that only lists the player's matches."""
    seat: Seat | None


async def admit(context: SiteContext, hello: Hello) -> Visitor:
    """Raises `Refusal` if any part of the link is forged or has expired."""
    manager, key, token = context.manager, hello.key, hello.token or None
    if hello.init_data:
        launch = read_launch(hello.init_data, context.telegram_token, manager.now())
        key = key or launch.start_param
        token = await passes.issue(manager, launch.account, passes.PAGE)
    match = MatchId(int(key)) if key.isdecimal() and len(key) < 10 else match_named_by(key)
    async with manager.database.read() as tx:
        holder = await passes.holder_of(tx, token, manager.now()) if token else None
        stored = await matches.get(tx, match) if match else None
    seat = stored.seat_of(holder.player) if stored and holder else None
    if not (key or holder):
        raise Refusal(NothingToShow.NO_MATCH)
    # A match's number alone is enough for its own players.
    is_own = seat is not None and key.isdecimal()
    if key and not (stored and stored.state and (is_own or context.links.is_key_of(stored, key))):
        raise Refusal(NotAdmitted.LINK)
    if holder and holder.kind == passes.LINK:
        token = await passes.issue(manager, holder.person.account, passes.PAGE)
    return Visitor(holder, token, match, seat)
