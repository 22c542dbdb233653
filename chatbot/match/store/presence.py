"""The queries for the matches in which somebody is playing on a page."""

from collections import defaultdict

from sqlalchemy import select, update

from chatbot.db.database import Transaction
from chatbot.db.prepared import Prepared
from chatbot.identity import ChatId, MatchId
from chatbot.match.store.boards import Purpose
from chatbot.match.tables import boards, matches

_HAS_PAGE = matches.c.on_page.is_not(None)
_WITH_PAGES = select(matches.c.id).where(_HAS_PAGE)
_ANY = Prepared(_WITH_PAGES.limit(1))


async def is_anybody_on_a_page(tx: Transaction) -> bool:
    return await tx.value(_ANY, {}) is not None


async def matches_with_pages(tx: Transaction) -> list[MatchId]:
    return list(await tx.scalars(_WITH_PAGES))


async def clear(tx: Transaction, match: MatchId) -> None:
    """Record that nobody is on a page, without decoding the match."""
    await tx.execute(update(matches).where(matches.c.id == match).values(on_page=None))


async def most_outdated(tx: Transaction, per_chat: int) -> set[MatchId]:
    """Return the matches with pages whose boards are furthest out of date, a few for each chat.

    A chat that already has boards waiting to be redrawn is left out.
    """
    busy = select(boards.c.chat_id).where(boards.c.behind_since.is_not(None))
    lag = matches.c.revision - boards.c.wanted
    query = select(boards.c.chat_id, boards.c.match_id).join_from(matches, boards)
    # As a subquery, or SQLite would scan the boards of every match that was ever played.
    has_page = matches.c.id.in_(_WITH_PAGES.correlate(None))
    outdated = has_page, boards.c.purpose == Purpose.TABLE, lag > 0, boards.c.chat_id.not_in(busy)
    by_chat: defaultdict[ChatId, list[MatchId]] = defaultdict(list)
    for chat, match in await tx.execute(query.where(*outdated).order_by(lag.desc())):
        by_chat[chat].append(match)
    return {match for found in by_chat.values() for match in found[:per_chat]}
