"""The queries for boards: the messages that show matches, and which of them need redrawing."""

from collections.abc import Collection, Iterable
from enum import StrEnum, auto
from typing import Any, NamedTuple

from sqlalchemy import Row, bindparam, case, false, func, insert, select, update

from chatbot.db.database import Transaction
from chatbot.db.prepared import Prepared
from chatbot.identity import Address, ChatId, MatchId, Platform
from chatbot.match.store.records import StoredMatch
from chatbot.match.store.snapshot import decode_seat
from chatbot.match.tables import boards, matches
from chatbot.people.store.chats import (
    CHAT_COLUMNS,
    IS_WRITABLE,
    Chat,
    at_given_address,
    chat_from,
    chat_id_of,
)
from chatbot.people.tables import chats
from chatbot.rules.seats import Seat

FORGOTTEN_AT_ONCE = 500


class Purpose(StrEnum):
    """What a board shows: the offer of a match, or (`TABLE`) the match being played."""

    OFFER = auto()
    TABLE = auto()


class Board(NamedTuple):
    """A message that shows a match.

    `shown` is the revision of the match that it shows, and `wanted` the one that it should show.
    """

    id: int
    match: MatchId
    chat: Chat
    topic: str | None
    purpose: Purpose
    viewpoint: Seat | None
    """The seat whose own board this is, or None if both players share it."""
    message_id: str | None
    wants_thread: bool
    """Whether it is to be posted in a thread of its own, which has yet to be opened."""
    wanted: int
    needed: int
    """The last revision that a player must see to play on. Later ones only preview a draft."""
    repost_requested: int
    """The last revision at which a repost at the bottom of the chat was requested."""
    shown: int
    is_topic_closed: bool = False
    """Whether both its topic and the forum's general topic refused the last write."""

    @property
    def is_lost(self) -> bool:
        return self.chat.is_lost or self.is_topic_closed

    @property
    def is_behind(self) -> bool:
        return self.wanted > self.shown

    @property
    def needs_only_repost(self) -> bool:
        """Whether a repost is pending although the message already shows the `needed` revision."""
        return self.needed <= self.shown < self.repost_requested

    def serves(self, seat: Seat) -> bool:
        return self.purpose is Purpose.TABLE and self.viewpoint in (None, seat)


def played_on(match_boards: Iterable[Board], seat: Seat) -> list[Board]:
    """Return the boards that a player uses: their own if it is reachable, else the shared one."""
    theirs = [board for board in match_boards if board.serves(seat)]
    own = [board for board in theirs if board.viewpoint is seat and not board.is_lost]
    private = [board for board in own if board.chat.is_private]
    return private or own or [board for board in theirs if board.viewpoint is None] or theirs


def is_unreachable(match_boards: Iterable[Board], seat: Seat) -> bool:
    """Return whether the player has boards, and the bot can write to none of them."""
    theirs = played_on(match_boards, seat)
    return bool(theirs) and all(board.is_lost for board in theirs)


def chats_played_in(match_boards: Collection[Board]) -> set[ChatId]:
    return {board.chat.id for seat in Seat for board in played_on(match_boards, seat)}


_WITH_CHAT = select(boards, *CHAT_COLUMNS).join(chats)
_ALL_OF_MATCH = _WITH_CHAT.where(boards.c.match_id == bindparam("match")).order_by(boards.c.id)
_OF_MATCH = Prepared(_ALL_OF_MATCH)
_WITH_PURPOSE = Prepared(_ALL_OF_MATCH.where(boards.c.purpose == bindparam("purpose")))
_BEHIND = boards.c.behind_since.is_not(None), IS_WRITABLE
_BEHIND_IN = Prepared(
    _WITH_CHAT.where(at_given_address(chats), *_BEHIND).order_by(boards.c.behind_since, boards.c.id)
)
_ONE = update(boards).where(boards.c.id == bindparam("board"))
_UPDATE = Prepared(_ONE)
_CREATE = Prepared(insert(boards).inline())
# A board keeps its place in the redraw queue only if a needed revision is already waiting.
_MARK_BEHIND = Prepared(
    _ONE.values(
        behind_since=case(
            (boards.c.needed > boards.c.shown, boards.c.behind_since), else_=bindparam("now")
        )
    )
)
_MARK_SHOWN = Prepared(
    _ONE.values(behind_since=case((boards.c.wanted > bindparam("revision"), boards.c.behind_since)))
)


async def create(
    tx: Transaction,
    stored: StoredMatch,
    chat: ChatId,
    topic: str | None,
    purpose: Purpose,
    now: float,
    viewpoint: Seat | None = None,
    *,
    wants_thread: bool = False,
) -> None:
    place = {"match_id": stored.id, "chat_id": chat, "topic": topic, "wants_thread": wants_thread}
    shows = {"purpose": purpose.value, "viewpoint": viewpoint, "behind_since": now}
    revisions = {"wanted": stored.revision, "needed": stored.revision, "lowered": 0, "shown": 0}
    await tx.run(_CREATE, place | shows | revisions)


async def of_match(tx: Transaction, match: MatchId) -> list[Board]:
    return [_board(row) for row in await tx.run(_OF_MATCH, {"match": match})]


async def with_purpose(tx: Transaction, match: MatchId, purpose: Purpose) -> list[Board]:
    rows = await tx.run(_WITH_PURPOSE, {"match": match, "purpose": purpose.value})
    return list(map(_board, rows))


async def match_shown_by(tx: Transaction, chat: Address, message_id: str) -> MatchId | None:
    shown = boards.c.chat_id == chat_id_of(chat), boards.c.message_id == message_id
    match: MatchId | None = await tx.scalar(select(boards.c.match_id).where(*shown))
    return match


async def mark_behind(
    tx: Transaction, board: Board, revision: int, now: float, *, needed: bool
) -> None:
    revisions = {"wanted": revision, "needed": revision} if needed else {"wanted": revision}
    await tx.run(_MARK_BEHIND, {"board": board.id, "now": now, **revisions})


async def mark_not_needed(tx: Transaction, board: Board) -> None:
    """Give the board's pending redraw the low priority of a draft's preview."""
    await tx.run(_UPDATE, {"board": board.id, "needed": min(board.needed, board.shown)})


async def request_repost(
    tx: Transaction, board: Board, revision: int, topic: str | None, now: float
) -> None:
    revisions = {"lowered": revision, "wanted": revision}
    await tx.run(_MARK_BEHIND, {"board": board.id, "now": now, "topic": topic, **revisions})


async def set_chat(tx: Transaction, board: Board, chat: ChatId) -> None:
    """Move a board that wanted a thread to `chat`: the new thread, or else the channel."""
    await tx.run(_UPDATE, {"board": board.id, "chat_id": chat, "wants_thread": False})


async def mark_shown(tx: Transaction, board: Board, revision: int, message_id: str) -> None:
    shown = {"revision": revision, "shown": revision, "message_id": message_id}
    await tx.run(_MARK_SHOWN, {"board": board.id, "topic_closed": False, **shown})


async def mark_topic_closed(tx: Transaction, board: Board) -> None:
    await tx.run(_UPDATE, {"board": board.id, "topic_closed": True})


async def stop_redrawing(tx: Transaction, board: Board) -> None:
    """Take the board out of the redraw queue, although it is still out of date."""
    await tx.run(_UPDATE, {"board": board.id, "behind_since": None})


async def share(tx: Transaction, board: Board) -> None:
    """Turn one player's own board into a board that both players share."""
    await tx.run(_UPDATE, {"board": board.id, "viewpoint": None})


async def forget_messages(tx: Transaction, *, chat: ChatId, board: int | None = None) -> None:
    """Clear the stored message id of `board`, because that message can no longer be edited.

    Without `board`, it clears those of all the chat's boards that are open or await a redraw.
    """
    in_use = boards.c.is_over == false(), boards.c.behind_since.is_not(None)
    for wanted in in_use if board is None else [boards.c.id == board]:
        await tx.execute(
            update(boards).where(boards.c.chat_id == chat, wanted).values(message_id=None)
        )


async def forget_old_messages(tx: Transaction, chat: int) -> bool:
    """Clear the message ids of a batch of a chat's ended matches. True if more may remain."""
    is_old = boards.c.chat_id == chat, boards.c.message_id > "", boards.c.is_over.is_not(false())
    some = select(boards.c.id).where(*is_old).limit(FORGOTTEN_AT_ONCE).correlate(None)
    forgetting = update(boards).where(boards.c.id.in_(some)).values(message_id=None)
    return (await tx.execute(forgetting)).rowcount == FORGOTTEN_AT_ONCE


async def behind_in(tx: Transaction, chat: Address) -> list[Board]:
    """Return the chat's boards that need redrawing, the one that has waited longest first."""
    return [_board(row) for row in await tx.run(_BEHIND_IN, chat._asdict())]


async def behind_with_clock(tx: Transaction, chat: Address) -> dict[MatchId, float]:
    """Return the matches whose clock runs while their board here is out of date, and since when."""
    query = select(boards.c.match_id, boards.c.behind_since).select_from(boards.join(matches))
    behind = boards.c.chat_id == chat_id_of(chat), boards.c.behind_since.is_not(None)
    running = boards.c.purpose == Purpose.TABLE, matches.c.deadline.is_not(None)
    return dict((await tx.execute(query.where(*behind, *running))).all())


async def chats_behind(tx: Transaction) -> set[Address]:
    query = select(chats.c.platform, chats.c.external_id).join(boards).where(*_BEHIND)
    return {Address(Platform(platform), chat) for platform, chat in await tx.execute(query)}


async def backlog(tx: Transaction) -> tuple[int, float | None]:
    """Return how many boards need redrawing, and since when the oldest has waited."""
    query = select(func.count(), func.min(boards.c.behind_since)).join_from(boards, chats)
    count, since = (await tx.execute(query.where(*_BEHIND, ~boards.c.topic_closed))).one()
    return count, since


def _board(row: Row[Any]) -> Board:
    return Board(
        id=row.id,
        match=row.match_id,
        chat=chat_from(row, row.chat_id),
        topic=row.topic,
        purpose=Purpose(row.purpose),
        viewpoint=decode_seat(row.viewpoint),
        message_id=row.message_id,
        wants_thread=row.wants_thread,
        wanted=row.wanted,
        needed=row.needed,
        repost_requested=row.lowered,
        shown=row.shown,
        is_topic_closed=row.topic_closed,
    )
