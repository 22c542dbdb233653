"""Finding who has sent an uploaded file."""

from sqlalchemy import select

from chatbot.db.database import Transaction
from chatbot.features.reviews.tables import uploads
from chatbot.identity import PlayerId


async def senders_of(tx: Transaction, key: str) -> list[PlayerId]:
    return list(await tx.scalars(select(uploads.c.player_id).filter_by(key=key)))
