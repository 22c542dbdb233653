"""Moving the rows of matches to another player or chat, or deleting them with a chat."""

from sqlalchemy import delete, select, update

from chatbot.db.database import Transaction
from chatbot.db.statements import delete_some
from chatbot.identity import CommunityId, PlayerId
from chatbot.match.store import cards
from chatbot.match.store.boards import Purpose
from chatbot.match.store.records import Status
from chatbot.match.tables import boards, matches, notices, seats
from chatbot.people.store.chats import Chat
from chatbot.people.tables import chats


async def move_open_seats(tx: Transaction, kept: PlayerId, absorbed: PlayerId) -> None:
    """Give `kept` the offers, running matches and notices of `absorbed`."""
    await tx.repoint([notices.c.player_id], absorbed, kept)
    is_open = seats.c.player_id == absorbed, seats.c.ended_at.is_(None)
    await tx.execute(update(seats).where(*is_open).values(player_id=kept))


async def move_seats(tx: Transaction, kept: PlayerId, absorbed: PlayerId, most: int) -> int:
    """Give `kept` about `most` of the seats of `absorbed`, and return how many were moved."""
    is_theirs = seats.c.player_id == absorbed
    some = select(seats.c.match_id).where(is_theirs).order_by(seats.c.match_id).limit(most)
    moving = update(seats).where(is_theirs, seats.c.match_id.in_(some.correlate(None)))
    return (await tx.execute(moving.values(player_id=kept))).rowcount


async def merge_chats(tx: Transaction, kept: Chat, absorbed: Chat) -> None:
    await tx.repoint([boards.c.chat_id, notices.c.chat_id], absorbed.id, kept.id)
    await cards.forget_messages(tx, absorbed.id)
    await tx.repoint([matches.c.community_id], absorbed.community, kept.community)


async def move_open_matches(tx: Transaction, old: CommunityId, new: CommunityId) -> None:
    """Have one club's offers and running matches count in another."""
    is_open = matches.c.status.in_([Status.OFFERED, Status.RUNNING])
    await tx.execute(
        update(matches).where(matches.c.community_id + 0 == old, is_open).values(community_id=new)
    )


async def return_running_matches(tx: Transaction, club: CommunityId, own: CommunityId) -> None:
    """Have a club's running matches that are played within one community count in that one."""
    is_table = boards.c.match_id == matches.c.id, boards.c.purpose == Purpose.TABLE
    tables, community = select(boards.c.id).join(chats).where(*is_table), chats.c.community_id + 0
    is_within = tables.where(community == own).exists(), ~tables.where(community != own).exists()
    is_running = matches.c.status == Status.RUNNING, matches.c.community_id + 0 == club
    await tx.execute(update(matches).where(*is_running, *is_within).values(community_id=own))


async def clear_chat(tx: Transaction, chat: Chat) -> bool:
    """Delete the chat's notices and cards, and a batch of its boards. True if more may remain."""
    await cards.forget_messages(tx, chat.id)
    await tx.execute(delete(notices).where(notices.c.chat_id == chat.id))
    return await delete_some(tx, boards, boards.c.chat_id == chat.id)
