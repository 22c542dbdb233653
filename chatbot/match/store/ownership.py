"""Moving the rows of matches to another player or chat, or deleting them with a chat."""

from sqlalchemy import delete, update

from chatbot.db.database import Transaction
from chatbot.identity import CommunityId, PlayerId
from chatbot.match.store import cards
from chatbot.match.store.records import Status
from chatbot.match.tables import boards, matches, notices, seats
from chatbot.people.store.chats import Chat


async def merge_players(tx: Transaction, kept: PlayerId, absorbed: PlayerId) -> None:
    await tx.repoint([seats.c.player_id, notices.c.player_id], absorbed, kept)


async def merge_chats(tx: Transaction, kept: Chat, absorbed: Chat) -> None:
    await tx.repoint([boards.c.chat_id, notices.c.chat_id], absorbed.id, kept.id)
    await cards.forget_messages(tx, absorbed.id)
    await tx.repoint([matches.c.community_id], absorbed.community, kept.community)


async def move_open_matches(tx: Transaction, old: CommunityId, new: CommunityId) -> None:
    """Have one club's offers and running matches count in another."""
    is_open = matches.c.status.in_([Status.OFFERED, Status.RUNNING])
    await tx.execute(
        update(matches).where(matches.c.community_id == old, is_open).values(community_id=new)
    )


async def clear_chat(tx: Transaction, chat: Chat) -> None:
    """Delete the chat's boards and notices, so that the chat itself can be deleted."""
    for table in (notices, boards):
        await tx.execute(delete(table).where(table.c.chat_id == chat.id))
