"""The queries for notices: messages that are stored until they have reached their chat."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto

from sqlalchemy import Integer, bindparam, delete, insert, select

from chatbot.db.database import Transaction
from chatbot.db.prepared import Prepared
from chatbot.db.statements import delete_some
from chatbot.identity import Address, ChatId, MatchId, Platform, PlayerId
from chatbot.match.store.records import StoredMatch
from chatbot.match.tables import notices
from chatbot.people.store.chats import CHAT_COLUMNS, IS_WRITABLE, Chat, at_given_address, chat_from
from chatbot.people.tables import chats

_WAITING = Prepared(
    select(notices, *CHAT_COLUMNS)
    .join(chats)
    .where(at_given_address(chats), IS_WRITABLE)
    .order_by(notices.c.id)
)
_ADD = insert(notices)
_REMOVE_EQUAL = delete(notices).where(
    notices.c.chat_id == bindparam("chat_id"),
    notices.c.kind == bindparam("kind"),
    notices.c.tournament_id.is_not_distinct_from(bindparam("tournament_id", type_=Integer)),
    notices.c.decision.in_(bindparam("numbers")),
)


class Kind(StrEnum):
    YOUR_TURN = auto()
    CROWDED = auto()
    WARNING = auto()
    RESULT = auto()
    LONELY = auto()
    TOURNAMENT = auto()
    ADJOURNED = auto()
    RESUMED = auto()
    RESTORED = auto()
    NO_PICTURES = auto()
    FORGIVEN = auto()
    VACATION = auto()
    VACATION_OVER = auto()
    SIGNUP = auto()
    REMINDER = auto()
    PAIRINGS = auto()
    EVENT_LOG = auto()
    LEAGUE = auto()
    FIXTURES = auto()
    LADDER = auto()
    CLUB_REQUEST = auto()
    CLUB_CHANGE = auto()
    SEASON_OVER = auto()
    DIGEST = auto()
    ARCHIVE = auto()
    ARCHIVE_REPORT = auto()
    DAILY_PUZZLE = auto()
    DAILY_SOLUTION = auto()

    @property
    def is_card(self) -> bool:
        """Whether it edits its earlier message, while that has buttons, instead of posting anew."""
        return self in (Kind.SIGNUP, Kind.ARCHIVE)

    @property
    def can_wait(self) -> bool:
        """Whether boards go first, because members can cause it as often as they like."""
        return self in (
            Kind.SIGNUP,
            Kind.EVENT_LOG,
            Kind.LADDER,
            Kind.CLUB_REQUEST,
            Kind.CLUB_CHANGE,
            Kind.ARCHIVE,
            Kind.ARCHIVE_REPORT,
        )


REPOST = 1
"""The `decision` of a card's notice that asks for a new message, at the bottom of the chat."""


@dataclass(frozen=True)
class Notice:
    id: int
    match: MatchId | None
    subject: int | None
    """The id of what the notice is about, such as a tournament, if that is not a match."""
    chat: Chat
    topic: str | None
    kind: Kind
    decision: int
    """The match's decision number. Without a match, each kind uses it for a number of its own."""
    expires_at: float
    player: PlayerId | None = None
    """The player whom the notice is about, for the kinds that need one."""

    @property
    def card(self) -> int:
        """The number that identifies its card within its kind: `subject`, or else `decision`."""
        return self.decision if self.subject is None else self.subject

    @property
    def is_repost(self) -> bool:
        return self.subject is not None and self.decision == REPOST


async def add(
    tx: Transaction,
    stored: StoredMatch,
    chat: Chat,
    topic: str | None,
    kind: Kind,
    expires_at: float,
    player: PlayerId | None = None,
) -> None:
    await tx.execute(
        insert(notices).values(
            match_id=stored.id,
            chat_id=chat.id,
            topic=topic,
            kind=kind.value,
            decision=stored.decision,
            expires_at=expires_at,
            player_id=player,
        )
    )


async def add_about(
    tx: Transaction, player: PlayerId, chat: Chat, topic: str | None, kind: Kind, expires_at: float
) -> None:
    """Add a notice that is about a player, and about no single match."""
    named = {"kind": kind.value, "player_id": player}
    place = {"chat_id": chat.id, "topic": topic}
    await tx.execute(insert(notices).values(**named, **place, decision=0, expires_at=expires_at))


async def replace_for(
    tx: Transaction,
    kind: Kind,
    subject: int | None,
    chat: Chat,
    topic: str | None,
    expires_at: float,
    *numbers: int,
) -> None:
    """Add a notice for each number, in place of any equal one that waits in the chat.

    They are about no match.
    """
    named = {"kind": kind.value, "tournament_id": subject, "chat_id": chat.id}
    await tx.execute(_REMOVE_EQUAL, named | {"numbers": numbers})
    shared = named | {"topic": topic, "expires_at": expires_at}
    await tx.execute(_ADD, [shared | {"decision": number} for number in numbers])


async def chats_owed(tx: Transaction, kind: Kind, subject: int) -> set[ChatId]:
    waiting = select(notices.c.chat_id).filter_by(kind=kind, tournament_id=subject)
    return set(await tx.scalars(waiting))


async def remove(tx: Transaction, *handled: Notice) -> None:
    await tx.execute(delete(notices).where(notices.c.id.in_([each.id for each in handled])))


async def remove_all(tx: Transaction, match: MatchId, kind: Kind) -> None:
    await tx.execute(delete(notices).where(notices.c.match_id == match, notices.c.kind == kind))


async def remove_all_in(tx: Transaction, chat: ChatId, kind: Kind) -> None:
    await tx.execute(delete(notices).where(notices.c.chat_id == chat, notices.c.kind == kind))


async def remove_about(tx: Transaction, player: PlayerId, kinds: Iterable[Kind] = Kind) -> None:
    about = notices.c.player_id == player, notices.c.kind.in_(list(kinds))
    await tx.execute(delete(notices).where(*about))


async def prune(tx: Transaction, now: float) -> bool:
    return await delete_some(tx, notices, notices.c.expires_at < now)


async def is_warning_unsent(tx: Transaction, match: MatchId, decision: int, now: float) -> bool:
    unsent = notices.c.match_id == match, notices.c.decision == decision, notices.c.expires_at > now
    query = select(notices.c.id).join(chats).where(*unsent, notices.c.kind == Kind.WARNING)
    return await tx.scalar(query.where(~chats.c.lost)) is not None


async def waiting_in(tx: Transaction, chat: Address) -> list[Notice]:
    """Return the chat's unsent notices, oldest first."""
    return [
        Notice(
            id=row.id,
            match=row.match_id,
            subject=row.tournament_id,
            chat=chat_from(row, row.chat_id),
            topic=row.topic,
            kind=Kind(row.kind),
            decision=row.decision,
            expires_at=row.expires_at,
            player=row.player_id,
        )
        for row in await tx.run(_WAITING, chat._asdict())
    ]


async def chats_waiting(tx: Transaction) -> set[Address]:
    query = select(chats.c.platform, chats.c.external_id).join(notices).where(IS_WRITABLE)
    return {Address(Platform(platform), chat) for platform, chat in await tx.execute(query)}
