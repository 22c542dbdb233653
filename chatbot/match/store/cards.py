"""The messages of cards: notices that edit their last message, such as a sign-up list."""

from sqlalchemy import delete, insert, select

from chatbot.db.database import Transaction
from chatbot.identity import ChatId
from chatbot.match.store.notices import Kind, Notice
from chatbot.match.tables import cards


async def message_of(tx: Transaction, notice: Notice) -> str | None:
    message: str | None = await tx.scalar(select(cards.c.message_id).filter_by(**_key(notice)))
    return message


async def remember(tx: Transaction, notice: Notice, message_id: str | None) -> None:
    await tx.execute(delete(cards).filter_by(**_key(notice)))
    if message_id:
        await tx.execute(insert(cards).values(**_key(notice), message_id=message_id))


async def chats_showing(tx: Transaction, kind: Kind, subject: int) -> set[ChatId]:
    return set(await tx.scalars(select(cards.c.chat_id).filter_by(kind=kind, subject=subject)))


async def forget_messages(tx: Transaction, chat: ChatId) -> None:
    await tx.execute(delete(cards).where(cards.c.chat_id == chat))


def _key(notice: Notice) -> dict[str, object]:
    return {"kind": notice.kind.value, "subject": notice.card, "chat_id": notice.chat.id}
